// A bot in JavaScript. Try it with: kofferlift simulate "cmd=node bot.mjs" random
// Standard output is only for answers, so print anything else with console.error.
import { createInterface } from "node:readline";

// `view.legal_moves` holds moves such as "ride 7", "load blue" and "swap red blue".
function choose({ state, to_move: me, legal_moves: moves }, seed) {
  const aboard = state.cargo.filter((owner) => owner === me).length;

  function worth(move) {
    const [verb, first, second] = move.split(" ");
    if (verb === "load") return first === me ? 3 : -1;
    if (verb === "swap") return 3 * ((second === me) - (first === me));
    if (verb === "again") return 1;
    if (verb === "express" || move === "ride 0") return aboard > 0 ? 1 + aboard : -1;
    if (verb === "ride" && state.floors[first]?.includes(me)) return 2.5;
    return 0;
  }

  const best = Math.max(...moves.map(worth));
  const equals = moves.filter((move) => worth(move) === best);
  // Taking the randomness from `seed` makes the games repeat.
  return equals[seed % equals.length];
}

// The loop ends when the input does, and the program then exits.
for await (const line of createInterface({ input: process.stdin })) {
  const { id, params } = JSON.parse(line);
  const result = choose(params.view, params.seed);
  console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
}
