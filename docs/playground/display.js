// Fills in the page around the board. table.py has escaped all text in the HTML that it sends.

export const root = document.querySelector("#pg");
export const $ = (name) => root.querySelector(`#pg-${name}`);
export const button = (text, onclick) => element("button", { onclick }, $(text).textContent);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Draw what table.py has sent. `before` is what it sent last time, if anything. */
export function draw(page, before) {
  const { review } = page;
  $("hint").disabled = !page.can_hint;
  $("seats").innerHTML = page.seats;
  $("who").textContent = page.who;
  $("goal").textContent = page.how_to_play[0];
  $("rules").replaceChildren(...page.how_to_play.map((text) => element("p", {}, text)));
  if (page.form !== before?.form) drawForm(page.form, before && page.lang !== before.lang);
  root.dataset.review = !review ? "" : review.ply < review.last ? "earlier" : "end";
  if (!review) return;
  for (const name of ["chart", "points"]) {
    if (review[name] !== before?.review?.[name]) $(name).innerHTML = review[name];
    for (const point of $(name).children) point.ariaCurrent = +point.value === review.ply;
  }
  $("chart").style.setProperty("--cursor", review.cursor);
  $("caption").textContent = review.caption;
}

function drawForm(html, keepsEntries) {
  const old = keepsEntries ? [...$("fields").querySelectorAll("[name]")] : [];
  $("fields").innerHTML = html;
  const fields = $("fields").querySelectorAll("[name]");
  old.forEach(({ value, checked }, index) => Object.assign(fields[index], { value, checked }));
  showSeatFields();
}

export function showSeatFields() {
  const players = +$("form").elements.players.value;
  $("form").querySelectorAll(".seat").forEach((row, seat) => (row.hidden = seat >= players));
}

/** List the earlier games. `open` and `remove` get the entry whose button was pressed. */
export function drawShelf(entries, open, remove) {
  const rows = entries.map((entry) => {
    const style = { dateStyle: "medium", timeStyle: "short" };
    const time = entry.time ? new Date(entry.time).toLocaleString(root.lang, style) : "";
    const lines = [entry.details?.[root.lang] ?? "", time].map((row) => element("small", {}, row));
    if (entry.origin) lines.unshift(element("small", {}, $("retried").textContent));
    const game = element("button", { onclick: () => open(entry) }, titleOf(entry), ...lines);
    return element("li", {}, game, button("delete", () => remove(entry)));
  });
  $("shelf").replaceChildren(...rows);
}

export const titleOf = ({ title }) => title?.[root.lang] ?? title ?? $("untitled").textContent;

/** Show a note, or clear it. Unlike the board's own notices, a note can hold a link or a button. */
export function tell({ kind = "", text = "", link }, ...controls) {
  if (link) controls.push(element("a", { href: link.href, target: "_blank" }, link.text));
  $("note").parentElement.dataset.kind = kind;
  $("note").replaceChildren(...(text && [`${text} `, ...controls]));
}

/** Switch the labels. The markup has each English text in place, and the German one beside it. */
export function translate(lang) {
  root.lang = $("lang").value = lang;
  for (const label of root.querySelectorAll("[data-de]")) {
    label.dataset.en ??= label.textContent;
    label.textContent = label.dataset[lang];
  }
}
