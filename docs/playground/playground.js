// Wires the page to table.py: each button is one call, and each answer is a screen to draw.
import { Board } from "./board.js";
import "./input.js";
import { startPython } from "./python.js";
import { $, draw, element, root, showSeatFields, tell, translate } from "./screen.js";
import { recall, remember, Shelf } from "./shelf.js";

const PAUSE = 700; // Milliseconds in which to follow a move that is played for someone.
const MAX_FILE = 8 * 2 ** 20; // One byte more than this is enough for the reader to refuse it.

const python = startPython((share) => ($("progress").value = share));
const play = (click) => calls || act("play", click); // Else it was meant for the board before.
const board = new Board($("board"), play);
const shelf = new Shelf();
let screen, timer;
let calls = 0; // Those that are under way.

/** Call table.py, and show the result. `onAccepted` runs before the game is put on the shelf. */
async function act(method, params, onAccepted) {
  root.ariaBusy = ++calls > 0;
  clearTimeout(timer);
  const [next, before] = [await python(method, params).catch(fail), screen];
  root.ariaBusy = --calls > 0;
  if (!next) return {};
  screen = next;
  if (next.accepted) onAccepted?.();
  const changed = before && next.stored !== before.stored && next.stored !== shelf.current?.game;
  if (changed) shelf.keep({ game: next.stored, title: next.title });
  $("unsaved").hidden = !shelf.unsaved.size;
  draw(next, before, board);
  tell(next.note, { unasked: ["step", "review"].includes(method) });
  if (calls) return next;
  if (next.goes_on) timer = setTimeout(() => act("step"), PAUSE);
  else if (next.is_over && !next.report) act("review");
  return next;
}

/** Another game takes this one's place, which stays on the shelf. `entry` is the other's there. */
async function begin(method, params, entry = null) {
  const wasOver = screen.is_over;
  let old;
  const { accepted, note } = await act(method, params, () => (old = shelf.take(entry)));
  if (!accepted) return;
  backToTheBoard();
  if (!old || wasOver) return;
  const back = element("button", { onclick: () => resume(old) }, $("bring-back").textContent);
  tell({ kind: "notice", text: `${note.text ?? ""} ${$("kept").textContent}`.trim() }, { more: back });
}

function backToTheBoard() {
  $("setup").open = $("earlier").open = false;
  $("choices").focus({ preventScroll: true });
  $("board").scrollIntoView({ block: "nearest" });
}

const resume = (entry) => begin("resume", { stored: entry.game }, entry);

function drawShelf() {
  const others = shelf.list().filter(({ game }) => game !== screen.stored);
  const rows = others.map((entry) => {
    const style = { dateStyle: "medium", timeStyle: "short" };
    const time = entry.time ? new Date(entry.time).toLocaleString(root.lang, style) : "";
    const title = entry.title?.[root.lang] ?? entry.title ?? $("untitled").textContent;
    const when = element("small", {}, time);
    const remove = () => {
      if (!confirm($("sure").textContent)) return;
      shelf.remove(entry.key);
      drawShelf();
      $("earlier").firstElementChild.focus();
    };
    const open = element("button", { onclick: () => resume(entry) }, title, when);
    return element("li", {}, open, element("button", { onclick: remove }, $("delete").textContent));
  });
  $("shelf").replaceChildren(...rows);
}

function fail(error) {
  root.dataset.state = "failed";
  $("cause").textContent = error.message;
}

function configure() {
  const [forced, chances] = [$("forced").checked, $("chances").checked];
  return act("configure", { lang: root.lang, forced, chances });
}

/** Open the position in the address, and take it off there, or a reload would start again. */
async function followLink() {
  const code = new URLSearchParams(location.hash.slice(1)).get("position");
  if (code === null) return;
  history.replaceState(null, "", location.pathname);
  await begin("visit", { code });
}

const look = (ply) => act("look", { ply: ($("slider").value = ply) });

$("choices").onclick = ({ target }) => {
  const button = target.closest("button");
  if (button) play({ move: button.dataset.move });
};
$("hint").onclick = async () => {
  await act("hint");
  $("choices").querySelector(".hinted")?.focus({ preventScroll: true });
};
$("undo").onclick = () => act("undo");
$("dismiss").onclick = () => (tell({}), $("choices").focus({ preventScroll: true }));
$("load").onclick = () => $("file").click();
$("again").onclick = () => ($("form").reset(), $("form").requestSubmit());
$("earlier").ontoggle = drawShelf;
$("setup").ontoggle = ({ target }) => target.open && tell({}); // It would lie over the form.
$("form").onchange = showSeatFields;
$("slider").oninput = () => look(+$("slider").value);
$("back").onclick = () => look(+$("slider").value - 1);
$("forward").onclick = () => look(+$("slider").value + 1);
$("points").onclick = async ({ target }) => {
  if (!target.value) return;
  await look(+target.value);
  $("board").scrollIntoView({ block: "nearest" });
};
$("got-it").onclick = () => {
  remember("welcomed", ($("welcome").hidden = true));
  $("choices").focus({ preventScroll: true });
};
$("settings").onchange = ({ target }) => {
  remember(target.name, target.checked ?? target.value);
  translate($("lang").value);
  drawShelf();
  configure();
};
$("form").onsubmit = async (event) => {
  event.preventDefault();
  const fields = [...new FormData($("form"))];
  if (event.submitter !== $("reseat")) begin("new", { fields });
  else if ((await act("reseat", { fields })).accepted) backToTheBoard();
};
$("save").onclick = async () => {
  const { result } = await act("save");
  if (!result) return;
  const href = URL.createObjectURL(new Blob([result], { type: "text/plain" }));
  element("a", { href, download: "kofferlift-game.txt" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
};
$("file").onchange = async ({ target }) => {
  const bytes = new Uint8Array(await target.files[0].slice(0, MAX_FILE + 1).arrayBuffer());
  target.value = "";
  begin("load", { file: Array.from(bytes, (byte) => String.fromCharCode(byte)).join("") });
};
$("link").onclick = async () => {
  const href = new URL(`#position=${screen.code}`, location.href).href;
  const copied = await navigator.clipboard?.writeText(href).then(() => true, () => false);
  const text = $(copied ? "copied" : "copy").textContent;
  tell({ kind: "notice", text }, { more: element("a", { href, target: "_blank" }, href) });
};
addEventListener("hashchange", () => screen && followLink());
addEventListener("beforeunload", (event) => shelf.unsaved.size && event.preventDefault());

translate((recall("lang") ?? navigator.language).startsWith("de") ? "de" : "en");
for (const name of ["forced", "chances"]) $(name).checked = recall(name) === "true";
$("welcome").hidden = !!recall("welcomed");
if ((await configure()).accepted) {
  const last = shelf.current ?? shelf.list()[0];
  shelf.current = null; // If it does not open, the game on the table must not take its place.
  if (last) await act("resume", { stored: last.game }, () => shelf.take(last));
  await followLink();
  if (root.dataset.state === "loading") root.dataset.state = "ready";
}
