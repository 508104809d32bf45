// Keys, and a guard against double taps.
import { $, KEYS, root } from "./screen.js";

const ACTS = "[data-move], #pg-undo, #pg-again";
const TOOLS = { h: "hint", u: "undo", arrowleft: "back", arrowright: "forward" };
const BOUNCE = { time: 400, distance: 40 }; // Milliseconds and pixels.
let tap; // The last one that changed the game.

/** The second of two quick taps would land on the next screen, and make a move there. */
function dropDoubleTap(event) {
  const { target, timeStamp, clientX: x, clientY: y } = event;
  if (!event.detail || !target.closest(ACTS)) return; // Keys have no detail.
  const near = tap && Math.hypot(x - tap.x, y - tap.y) < BOUNCE.distance;
  if (near && timeStamp - tap.timeStamp < BOUNCE.time) event.stopPropagation();
  else tap = { timeStamp, x, y };
}

function press(event) {
  const { target, key: typed = "", repeat } = event;
  const key = typed.toLowerCase();
  const steps = key.startsWith("arrow");
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (["p", "n", ",", "."].includes(key)) event.stopPropagation(); // Or the page would turn.
  if (target.closest("form") || (steps && target.matches("input, select"))) return;
  const button = $("choices").children[KEYS.indexOf(key)] ?? $(TOOLS[key]);
  if (repeat && !steps && (button || (["enter", " "].includes(key) && target.closest(ACTS)))) {
    event.preventDefault(); // A key that is held makes one move.
    event.stopPropagation();
  } else if (button?.offsetParent) {
    if (!root.contains(target)) $("choices").focus({ preventScroll: true });
    button.click();
  }
}

root.addEventListener("click", dropDoubleTap, true);
document.addEventListener("keydown", press, true);
