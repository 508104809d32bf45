// Connects the page to table.py. Each button makes one call, and each answer says what to show.
// <kofferlift-board> takes the clicks on the board, and animates the moves.
import "./runtime/board.js";
import { $, button, draw, drawShelf, element, root } from "./display.js";
import { showSeatFields, tell, titleOf, translate } from "./display.js";
import { startPython } from "./python.js";
import { recall, remember, Shelf } from "./shelf.js";

const PAUSE = 600; // The least time, in milliseconds, for which each move of a bot stays in view.
const WAIT = 5000; // How long we wait for another tab's bot, and before we download again.
const MAX_FILE = 8 * 2 ** 20; // With one byte more than this, the reader refuses the file.
const CHOICE_KEYS = [..."1234567890abcde"];

const board = $("board");
const shelf = new Shelf();
const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));
let python, page;
let calls = 0; // How many calls have not been answered yet.

/** Call table.py, and show its answer. `onAccepted` runs before the game is stored. */
async function act(method, params, onAccepted) {
  root.ariaBusy = ++calls > 0;
  const next = await python.call(method, params);
  root.ariaBusy = --calls > 0;
  if (next.failure) return fail(next);
  if (next.accepted) onAccepted?.();
  // A bot plays the same move in every tab, so its move is not worth a second copy of the game.
  const isKept = [(page ?? next).entry.game, shelf.current?.game].includes(next.entry.game);
  const start = method === "step" ? shelf.current?.start : undefined;
  if (!isKept && !(method === "step" && shelf.newer())) shelf.keep({ ...next.entry, start });
  $("origin").hidden = !shelf.origin();
  $("unsaved").hidden = !shelf.unsaved.size;
  draw(next, page);
  page = next;
  if (next.note.text || !["step", "start_review"].includes(method)) tell(next.note);
  goOn(next, board.show(next.screen), method === "follow" ? WAIT : PAUSE);
  board.mark(...next.marks);
  if (next.accepted) catchUp();
  return next;
}

/** After the animation, play a bot's move or start the review, unless the player has acted. */
async function goOn(shown, animation, pause) {
  await Promise.all([animation, shown.goes_on && sleep(pause)]);
  if (calls || page !== shown) return;
  if (page.goes_on) act("step");
  else if (page.is_over && !page.review) act("start_review");
}

/** Show the moves that another tab has made in this game. */
function catchUp() {
  const entry = page && !calls && shelf.newer();
  if (entry) act("follow", { stored: entry.game }, () => shelf.open(entry));
}

/** Replace the game with another one, and offer to bring the old one back. */
async function begin(method, params, entry = null) {
  const [old, oldPly] = [shelf.current, page?.ply];
  const { accepted, note, ply } = await act(method, params, () => shelf.open(entry));
  if (!accepted) return;
  backToBoard();
  const isBackInReview = params?.ply !== undefined;
  if (!old || method === "rematch" || isBackInReview) return;
  if (method === "try_again") {
    shelf.keepAsTry(old.key, oldPly, ply);
    return offerOrigin(note.text);
  }
  const text = `${note.text ?? ""} ${$("kept").textContent}`.trim();
  tell({ kind: "notice", text }, button("bring-back", () => resume(old)));
}

/** If this game is a new try, offer the way back to the finished game. */
function offerOrigin(text = $("retried").textContent) {
  $("origin").hidden = !shelf.origin();
  if (shelf.origin()) tell({ kind: "notice", text }, button("origin", $("origin").onclick));
}

function resume(listed, ply) {
  const entry = shelf.read(listed.key) ?? listed; // Another tab may have played on.
  return begin("resume", { stored: entry.game, ply }, entry);
}

function backToBoard() {
  $("setup").open = $("earlier").open = false;
  root.focus({ preventScroll: true });
  root.scrollIntoView();
}

async function reseat(fields, confirmed) {
  const { accepted, note } = await act("reseat", { fields, confirmed });
  if (note?.kind === "question") tell(note, button("anyway", () => reseat(fields, true)));
  else if (accepted) backToBoard();
}

function listGames() {
  $("origin").hidden = !shelf.origin();
  drawShelf(shelf.list().filter(({ key }) => key !== shelf.current?.key), resume, (entry) => {
    const confirm = button("delete", () => {
      tell(shelf.remove(entry) ? {} : { kind: "error", text: $("changed").textContent });
      listGames();
      $("earlier").firstElementChild.focus();
    });
    tell({ kind: "question", text: `${titleOf(entry)}: ${$("sure").textContent}` }, confirm);
    confirm.focus();
  });
}

function configure() {
  const [forced, chances] = [$("forced").checked, $("chances").checked];
  return act("configure", { lang: root.lang, forced, chances });
}

/** Open the position in the address. It is removed there, or a reload would open it again. */
async function followLink() {
  const code = new URLSearchParams(location.hash.slice(1)).get("position");
  if (code === null || !page) return;
  history.replaceState(null, "", location.pathname);
  await begin("visit", { code });
}

/** Start Python and open the last game. This also recovers from a failure. */
async function start() {
  root.dataset.state = "loading";
  python = startPython((share) => ($("progress").value = share));
  if (!(await configure()).accepted) return;
  const last = shelf.takeLast();
  if (last) await act("resume", { stored: last.game }, () => shelf.open(last));
  offerOrigin();
  await followLink();
  if (page) root.dataset.state = "ready";
}

function fail({ failure, cause }) {
  const failed = python;
  failed.stop();
  [page, calls, root.dataset.state, $("cause").textContent] = [null, 0, failure, cause];
  if (failure === "offline") sleep(WAIT).then(() => python === failed && start());
  return {};
}

// Playing.
const undo = () => (page.is_over ? begin("try_again") : act("undo"));
board.addEventListener("move", ({ detail }) => act("play", detail));
board.addEventListener("explain", ({ detail }) => act("play", detail));
board.addEventListener("take-back", undo);
board.addEventListener("rematch", () => begin("rematch"));
$("hint").onclick = async () => {
  await act("hint");
  board.shadowRoot.querySelector("button[data-marked]")?.focus({ preventScroll: true });
};

// The review. While Python is busy, dragging across the chart skips positions.
const look = (ply) => page.review && act("look", { ply });
board.addEventListener("click", (event) => {
  const isOnPicture = event.composedPath().some(({ id }) => id === "picture");
  if (!isOnPicture || root.dataset.review !== "earlier" || !page.screen.can_take_back) return;
  tell({ kind: "notice", text: $("only-looking").textContent });
});
$("origin").onclick = () => shelf.origin() && resume(shelf.origin(), shelf.current.originPly);
$("back").onclick = () => look(page.review?.ply - 1);
$("forward").onclick = () => look(page.review?.ply + 1);
$("points").onclick = ({ target }) => target.value && (look(+target.value), root.scrollIntoView());
$("chart").onclick = $("chart").onpointermove = ({ type, buttons, target, clientX }) => {
  if (type === "pointermove" && (!buttons || calls)) return;
  const [{ first, last }, { left, width }] = [page.review, $("chart").getBoundingClientRect()];
  look(+(target.value ?? Math.round(first + ((last - first) * (clientX - left)) / width)));
};

// Other games, files and links.
$("new").onclick = () => (($("setup").open = true), $("setup").scrollIntoView());
$("form").onchange = showSeatFields;
$("form").onsubmit = (event) => {
  event.preventDefault();
  const fields = [...new FormData($("form"))];
  if (event.submitter === $("reseat")) reseat(fields, false);
  else begin("new", { fields });
};
$("earlier").ontoggle = listGames;
$("save").onclick = async () => {
  const { result } = await act("save");
  if (!result) return;
  const href = URL.createObjectURL(new Blob([result], { type: "text/plain" }));
  element("a", { href, download: "kofferlift-game.txt" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
};
$("load").onclick = () => $("file").click();
$("file").onchange = async ({ target }) => {
  const bytes = new Uint8Array(await target.files[0].slice(0, MAX_FILE + 1).arrayBuffer());
  target.value = "";
  begin("load", { file: Array.from(bytes, (byte) => String.fromCharCode(byte)).join("") });
};
$("link").onclick = async () => {
  const href = new URL(`#position=${page.code}`, location.href).href;
  const copied = await navigator.clipboard?.writeText(href).then(() => true, () => false);
  const text = $(copied ? "copied" : "copy").textContent;
  tell({ kind: "notice", text, link: { href, text: $("position").textContent } });
};

// The rest of the page.
$("retry").onclick = start;
$("dismiss").onclick = () => (tell({}), root.focus({ preventScroll: true }));
$("got-it").onclick = () => (remember("welcomed", ($("welcome").hidden = true)), backToBoard());
$("settings").onchange = $("lang").onchange = ({ target }) => {
  remember(target.name, target.checked ?? target.value);
  translate($("lang").value);
  listGames();
  configure();
};
addEventListener("storage", () => (catchUp(), $("earlier").open && listGames()));
addEventListener("pageshow", catchUp); // A page gets no events while it waits in the history.
addEventListener("hashchange", followLink);
addEventListener("beforeunload", (event) => shelf.unsaved.size && event.preventDefault());
addEventListener("keydown", pressKey, true);

function pressKey(event) {
  const key = event.key?.toLowerCase();
  if (!page || event.altKey || event.ctrlKey || event.metaKey) return;
  if (["p", "n", ",", "."].includes(key)) event.stopPropagation(); // They would leave the page.
  if (event.target.closest("form, select")) return;
  if (key === "arrowleft") $("back").click();
  if (key === "arrowright") $("forward").click();
  if (event.repeat) return;
  if (key === "h") $("hint").click();
  if (key === "u" && page.screen.can_take_back) undo();
  const move = Object.keys(page.screen.choices)[CHOICE_KEYS.indexOf(key)];
  if (move) board.play(move);
}

translate((recall("lang") ?? navigator.language).startsWith("de") ? "de" : "en");
for (const name of ["forced", "chances"]) $(name).checked = recall(name) === "true";
$("welcome").hidden = Boolean(recall("welcomed"));
start();
