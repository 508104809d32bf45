// Plays a whole match through `kofferlift engine`, without knowing any rule of the game.
// This program picks Ann's moves at random, and the engine's own bot plays red.
// Run it with `node engine_client.mjs`. The `kofferlift` command must be on your PATH.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const engine = spawn("kofferlift", ["engine"], { stdio: ["pipe", "pipe", "inherit"] });
engine.on("error", (error) => {
  console.error(`Cannot start kofferlift: ${error.message}`);
  process.exit(1);
});
const replies = createInterface({ input: engine.stdout })[Symbol.asyncIterator]();
let id = 0;

// The engine answers in order, so the next line is the reply to this request.
async function call(method, params) {
  engine.stdin.write(JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params }) + "\n");
  const { value, done } = await replies.next();
  if (done) throw new Error("the engine has stopped");
  const { result, error } = JSON.parse(value);
  if (error) throw Object.assign(new Error(error.message), error);
  return result;
}

const pick = (items) => items[Math.floor(Math.random() * items.length)];

// `match` is a text that holds the secret seed of the dice, so never send it to a player.
// `screen` is what the player at `seat` may see.
const seat = "blue";
let { match, screen } = await call("match_new", {
  rules: { players: 2 },
  tags: { blue: "Ann", "red bot": "greedy" },
  seat,
});

// The bot moves before the engine replies, so Ann has choices until the match is over.
while (Object.keys(screen.choices).length > 0) {
  const move = pick(Object.keys(screen.choices));
  // With `since`, the next screen's log holds only the moves that are new.
  const since = screen.view.revision;
  ({ match, screen } = await call("match_play", { match, seat, move, since }));
  for (const entry of screen.log) console.log(entry);
}
console.log(screen.status);
engine.stdin.end();
