// Draws what table.py sends. It knows no rule.

export const KEYS = [..."1234567890abcde"];
export const root = document.querySelector("#pg");
export const $ = (name) => root.querySelector(`#pg-${name}`);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const inColour = (colour) => ({ style: `--seat: ${colour}` });
const percent = (share) => `${Math.round(100 * share)}%`;

/** `before` is the screen that is on show, if there is one. */
export function draw(screen, before, board) {
  const focus = document.activeElement;
  const place = focus.closest("#pg-board, #pg-points") ?? $("choices");
  const index = [...place.children].indexOf(focus);
  if (screen.svg !== before?.svg) board.show(screen.svg);
  if (screen.status !== before?.status) $("status").textContent = screen.status;
  if (screen.form !== before?.form) $("fields").innerHTML = screen.form; // Its text is escaped.
  $("hint").disabled = !screen.can_hint;
  $("undo").disabled = !screen.can_undo;
  $("again").hidden = !screen.is_over;
  const entries = screen.log.map(([colour, text]) => element("li", inColour(colour), text));
  $("log").replaceChildren(...entries);
  $("who").textContent = screen.who;
  $("goal").textContent = screen.how_to_play[0];
  $("rules").replaceChildren(...screen.how_to_play.map((text) => element("p", {}, text)));
  drawSeats(screen);
  drawChoices(screen);
  drawReport(screen);
  showSeatFields();
  // What had the focus may be gone, or unable to hold it. The keyboard's next step then gets it.
  if (focus === place || !focus.isConnected || focus.disabled || focus.closest("[hidden]")) {
    const next = place === $("points") ? place.children[index] : nextStep(place, screen);
    (next ?? place).focus({ preventScroll: true });
  }
}

function nextStep(place, screen) {
  if (screen.is_over) return $("choices"); // One Enter too many must not start another game.
  const likely = place.querySelector(".hinted, [data-move][tabindex]");
  return likely ?? place.querySelector("button, [tabindex]");
}

function drawSeats({ seats, chances }) {
  const chips = seats.map(([colour, name, role], seat) => {
    const chance = chances ? element("b", {}, percent(chances[seat])) : "";
    return element("li", inColour(colour), element("span", {}, name), `(${role})`, chance);
  });
  const shares = (chances ?? []).map((share, seat) =>
    element("span", { style: `--seat: ${seats[seat][0]}; flex: ${share}` }),
  );
  $("seats").replaceChildren(...chips);
  $("bar").replaceChildren(...shares);
}

function drawChoices({ choices, note }) {
  const buttons = choices.map(([move, text], index) => {
    const key = element("kbd", { ariaHidden: true }, KEYS[index] ?? "");
    const button = element("button", { ariaKeyShortcuts: KEYS[index] }, key, text);
    button.classList.toggle("hinted", move === note.move);
    button.dataset.move = move;
    return button;
  });
  $("choices").replaceChildren(...buttons);
}

function drawReport({ report }) {
  $("report").hidden = !report;
  if (!report) return;
  const { chart, points, slider, caption } = report;
  $("chart").innerHTML = chart; // It holds nothing but numbers.
  $("caption").textContent = caption;
  $("back").disabled = slider.value === slider.min;
  $("forward").disabled = slider.value === slider.max;
  if (root.ariaBusy !== "true") Object.assign($("slider"), slider); // Else it is being dragged.
  const buttons = points.map(([value, text]) =>
    element("button", { value, ariaPressed: value === slider.value }, text),
  );
  $("points").replaceChildren(...buttons);
}

export function showSeatFields() {
  const players = +$("form").elements.players.value;
  $("form").querySelectorAll(".seat").forEach((row, seat) => (row.hidden = seat >= players));
}

/** Show a note, or clear it. What happens `unasked` only clears one that is about the board. */
export function tell({ kind = "", text = "", rule }, { unasked, more = "" } = {}) {
  const box = $("note").parentElement.dataset;
  if (unasked && !kind && !["hint", "refusal"].includes(box.kind)) return;
  const href = new URL(`../spec/rules/#${rule?.toLowerCase()}`, import.meta.url);
  const link = rule ? element("a", { href, target: "_blank" }, rule) : "";
  box.kind = kind;
  $("note").replaceChildren(...(text && [text, " ", link, more]));
}

/** The markup has each English text in place, and the German one beside it. */
export function translate(lang) {
  root.lang = $("lang").value = lang;
  for (const label of root.querySelectorAll("[data-de]")) {
    label.dataset.en ??= label.textContent;
    label.textContent = label.dataset[lang];
  }
}
