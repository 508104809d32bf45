// <kofferlift-board> shows what kofferlift.frontend.screen() returns, and reports what the player
// does. It knows no rule: a screen's gestures say what can be clicked, and its keyframes say what
// moves. The manual's reference on the board describes its methods, events and parts.

// Times are in milliseconds, and distances are in pixels.
const DOUBLE_CLICK_TIME = 700;
const CLICK_DISTANCE = 16;
const ANSWER_TIME = 5000;
const POST_TIME = 15000;
const GET_TIME = 60000; // A server may hold a GET open until the match changes.
const NOTICE_TIME = 6000;
const RETRY_TIME = 2000;
const GLIDE_TIME = 300;
const EVENT_TIMES = { rolled: 650, lift_moved: 550, turn_passed: 150 };
const LONGEST_ANIMATION = 6000;
const SEATS = ["blue", "red", "yellow", "green"]; // A state lists its counts in this order.
const OFFLINE = "The server is not answering. Please try again in a moment.";

const TEMPLATE = `<div id="frame" class="empty"><div id="main">
<div id="header" tabindex="-1">
<p><b id="turn"></b> <span id="status" role="status"></span></p>
<button id="cancel"></button><ol id="standings"></ol><button id="rematch"></button></div>
<p id="notice" role="alert"></p><div id="picture" tabindex="-1"></div></div>
<div id="side"><div id="choices" tabindex="-1"></div>
<div id="tools"><button id="take-back"></button><slot name="tools"></slot></div><slot></slot>
<div id="log" role="log" tabindex="0"><div></div></div></div></div>`;

// Each box has a fixed height, so that no control moves when the text or the choices change.
const STYLE = `
:host { display: block; position: relative; container-type: inline-size; line-height: 1.3;
  overflow-wrap: anywhere }
* { box-sizing: border-box }
[hidden], :host([hidden]), .empty :is(#header, #side), :host(:empty:not([controls])) #side,
:host(:not([controls~=choices])) #choices, :host(:not([controls~=log])) #log,
:host(:not([controls~=rematch])) #rematch, :host(:not([controls~=take-back])) #take-back {
  display: none !important }
#frame { display: flex; flex-wrap: wrap; gap: .5em 1.5em; justify-content: center }
#main { position: relative; padding-top: 4.2em; min-width: 0;
  width: var(--board-width, clamp(288px, 75svh - 4em, 480px)) }
#side { flex: 1 1 16em; min-width: 0; max-width: 480px; display: flex; flex-direction: column;
  gap: .5em }
#header, #notice { position: absolute; inset: 0 0 auto; height: 4em; margin: 0; display: flex;
  gap: .6em; align-items: center }
#header p { flex: 1; margin: 0; max-height: 100%; overflow: auto }
#notice { height: auto; min-height: 4em; padding: .2em .8em; border-radius: .5em;
  color: #1d2233; background: #ffd98a; pointer-events: none }
#notice:empty { opacity: 0 }
#turn { padding: .05em .6em; border-radius: 1em; white-space: nowrap }
#picture { touch-action: manipulation; -webkit-user-select: none; user-select: none;
  -webkit-tap-highlight-color: transparent }
svg { display: block; width: 100%; height: auto }
button, ::slotted(button) { min-height: 2.5em; padding: 0 .8em; border: 1px solid #888;
  border-radius: .5em; font: inherit; color: inherit; background: #8882; cursor: pointer;
  touch-action: manipulation }
button:disabled, ::slotted(:disabled) { opacity: .45; cursor: default }
#turn, #rematch { border: 0; color: #fff; background: #b8148d }
:focus { outline: 0 }
:is(button, g, #log):focus-visible { outline: 3px solid #08f }
#choices, #tools { display: flex; flex-wrap: wrap; gap: .4em; align-content: start; padding: 3px }
#choices { height: 7em; overflow: auto }
#log { display: flex; flex-direction: column-reverse; height: 10em; overflow: auto }
#log > div { margin-bottom: auto }
#log p { margin: .3em 0 }
.over #header { inset: 24% 33% auto 3%; height: auto; flex-direction: column; padding: .8em;
  border: 3px solid #f3c14f; border-radius: 1em; color: #1d2233; background: #fff7e6;
  box-shadow: 0 .3em 2em #000a }
.over #header p { flex: none; font-size: 1.3em; font-weight: bold; text-align: center }
#standings { margin: 0; padding-left: 1.6em }
.playing #turn { display: none }
.playing :is([data-cue], [data-ring], [data-part=trail], [data-part=last-roll]) {
  visibility: hidden }
.playing :is(#status, #choices) { opacity: .4 }
.playing [data-part=player]:not([data-turn]) { opacity: .7 }
[data-selected] > [data-cue=behind] { fill: #d61fa6 }
[data-dimmed]:not([data-marked]) > :is([data-ring], [data-cue=behind]) { opacity: .15 }
[data-dragged] * { pointer-events: none }
[data-marked] [data-ring] rect { stroke: #06301a; stroke-width: 7 }
[data-marked] [data-ring] rect + rect { stroke: #3dff8f; stroke-width: 4; stroke-dasharray: 4 7 }
button[data-marked] { border: 1px dashed #0a9448; box-shadow: 0 0 0 3px #0a9448 }
@container (max-width: 22em) { #header p { font-size: .85em; line-height: 1.15 } }
@container (min-width: 48em) {
  #side { padding-top: 4.2em }
  #choices { height: 12em }
  #log { height: 18em }
}
@media (prefers-reduced-motion: no-preference) { .over #header { animation: appear .4s } }
@keyframes appear { from { scale: .6; opacity: 0 } }`;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const isNear = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) < CLICK_DISTANCE;
const eventTime = ({ event }) => EVENT_TIMES[event?.type] ?? GLIDE_TIME;

/** Return the name that gestures use for a part of the picture, such as "level 3". */
function handleOf({ dataset: { part, piece, level } }) {
  return part === "suitcase" || part === "level" ? `${part} ${piece ?? level}` : part;
}

/** Move a part to a transform, also from where it was dropped. Return whether it has moved. */
function glide(part, to, duration) {
  const from = part?.getAttribute("transform");
  if (!from || from === to) return false;
  const translate = [part.style.translate || "0", "0"];
  part.style.translate = "";
  part.setAttribute("transform", to);
  part.animate({ transform: [from, to], translate }, { duration, easing: "ease-in-out" });
  return true;
}

/** Return a server's reply or refusal, or nothing if there is neither. */
async function ask(url, body, headers) {
  const signal = AbortSignal.timeout(body ? POST_TIME : GET_TIME);
  const options = { headers: { "content-type": "application/json", ...headers }, signal };
  if (body) Object.assign(options, { method: "POST", body: JSON.stringify(body) });
  try {
    const response = await fetch(url, options);
    const data = response.status === 204 ? {} : await response.json();
    if (data && (response.ok || data.text)) return { ok: response.ok, data };
  } catch {
    // Neither a lost connection nor a proxy's error page gives any JSON.
  }
}

class KofferliftBoard extends HTMLElement {
  #ui = {};
  #screen;
  #animation; // Stands for the animation that is running, if there is one.
  #marked = [];
  #selected; // The handle that was clicked first, while the second click is still due.
  #press; // The pointer that is down on the picture, and what it may drag.
  #releaseTime = -Infinity; // When a pointer was last released on the picture.
  #lastClick; // The last click that did something, to recognise a double click.
  #lastMove; // The move that was fired last, with its seat and its ply.
  #answerTimer; // Set while the page has not answered the last move.
  #queue = []; // What the player did meanwhile, as functions to call for the next screen.
  #noticeTimer;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    root.adoptedStyleSheets = [sheet];
    root.innerHTML = TEMPLATE;
    for (const node of root.querySelectorAll("[id]")) {
      node.part = node.matches("button") ? `${node.id} button` : node.id;
      this.#ui[node.id] = node;
    }
    const { picture, cancel } = this.#ui;
    picture.onpointerdown = (event) => this.#pointerDown(event);
    picture.onpointermove = (event) => this.#pointerMove(event);
    picture.onpointerup = picture.onpointercancel = (event) => this.#pointerUp(event);
    // A finger that holds a piece must not scroll the page.
    const holdPage = (event) => this.#press?.source && event.cancelable && event.preventDefault();
    picture.addEventListener("touchmove", holdPage, { passive: false });
    root.addEventListener("keydown", (event) => this.#keyDown(event));
    root.addEventListener("click", (event) => this.#click(event), true);
    cancel.onclick = () => this.#select();
  }

  /** The screen that was shown last. */
  get screen() {
    return this.#screen;
  }

  /** Show a screen. The promise resolves when its animation has ended or has been skipped. */
  async show(screen) {
    const old = this.#screen;
    const isNew = screen.view.revision !== old?.view.revision || screen.board !== old.board;
    if (isNew) this.#skipAnimation();
    this.#screen = screen;
    const log = this.#ui.log.firstChild;
    while (log.children.length > screen.log_from) log.lastChild.remove();
    for (const textContent of screen.log) log.append(make("p", { textContent, hidden: true }));
    let animation;
    if (isNew) {
      this.#marked = [];
      this.#selected = this.#press = undefined;
      if (old && !reducedMotion.matches && !document.hidden) animation = this.#animate(screen);
    }
    if (!this.#animation) this.#draw();
    const queue = this.#stopWaiting();
    if (isNew) for (const action of queue) this.#whenAnswered(action);
    await animation;
  }

  /** Mark these choices, such as a hint, until the position changes. */
  mark(...moves) {
    this.#marked = moves;
    if (this.#screen && !this.#animation) this.#drawMarks();
  }

  /** Make one of the screen's choices, as a click would. */
  play(move, prefer = []) {
    this.#whenAnswered(() => {
      const { choices, view, seat } = this.#screen;
      if (!Object.hasOwn(choices, move)) return;
      this.#lastMove = { move, seat, ply: view.ply };
      // "Roll again" only makes the die due, and the player should not have to click twice.
      if (move === "again") this.#queue.unshift(() => this.#followUp("roll"));
      this.#answerTimer = setTimeout(() => this.tell(""), ANSWER_TIME);
      this.#fire("move", { move, prefer });
    });
  }

  /** Show a notice, such as why a move was refused, and take clicks again. A time of 0 keeps it. */
  tell(text, time = NOTICE_TIME) {
    this.#notify(text, time);
    this.#stopWaiting();
    if (this.#screen && !this.#animation) this.#draw();
  }

  /**
   * Ask a server, with POST if there is a body, and show the screen or the refusal that it sends.
   * A GET is repeated until the server answers. Resolves to the reply, or to null after a failure.
   */
  async request(url, body, headers) {
    const revision = this.#screen?.view.revision;
    const address = new URL(url, document.baseURI);
    if (this.#screen) address.searchParams.set("since", revision);
    const offline = this.#screen?.texts.offline ?? OFFLINE;
    let reply;
    while (!(reply = await ask(address, body, headers))) {
      if (body || this.#ui.notice.textContent !== offline) this.tell(offline, 0);
      if (body) return null;
      address.searchParams.delete("since"); // A long poll would hide that the server is back.
      await sleep(RETRY_TIME);
    }
    const { ok, data } = reply;
    if (this.#ui.notice.textContent === offline) this.#notify("");
    if (!ok) this.tell(data.text);
    const screen = data.view ? data : data.screen;
    const shown = this.#screen?.view.revision;
    // Another request may have brought a newer screen while this one was on its way.
    const isOvertaken = shown !== revision && screen?.view.revision <= shown;
    if (screen && !isOvertaken) this.show(screen);
    return ok ? data : null;
  }

  #fire(type, detail) {
    this.#notify("");
    detail = { ...detail, revision: this.#screen.view.revision };
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  #notify(text, time) {
    clearTimeout(this.#noticeTimer);
    this.#ui.notice.textContent = text;
    if (text && time) this.#noticeTimer = setTimeout(() => this.#notify(""), time);
  }

  /** Run an action now, or with the next screen if the last move is still unanswered. */
  #whenAnswered(action) {
    if (this.#answerTimer) this.#queue.push(action);
    else if (this.#screen) action();
  }

  #stopWaiting() {
    this.#answerTimer = clearTimeout(this.#answerTimer);
    return this.#queue.splice(0);
  }

  /** Make a move only if nothing has happened since this seat's last one. */
  #followUp(move) {
    const { view, seat } = this.#screen;
    if (view.ply === this.#lastMove.ply + 1 && seat === this.#lastMove.seat) this.play(move);
  }

  // Drawing

  #find(selector) {
    return this.#ui.picture.querySelector(selector);
  }

  #draw() {
    const { board, texts, choices, view, seat, names, standings, can_take_back } = this.#screen;
    const ui = this.#ui;
    const focused = this.shadowRoot.activeElement;
    const focusBox = focused?.closest("#picture, #choices, #header");
    const isOver = Boolean(view.winner || view.stop_reason);
    ui.picture.innerHTML = board; // This is the only markup, and the library escapes its names.
    ui.frame.lang = this.#find("svg").getAttribute("lang");
    ui.frame.className = isOver ? "over" : "";
    for (const id of ["cancel", "rematch", "take-back"]) {
      ui[id].textContent = texts[id.replace("-", "_")];
    }
    ui.turn.textContent = texts.your_turn;
    ui.log.ariaLabel = texts.log;
    ui["take-back"].disabled = !can_take_back;
    ui.rematch.hidden = !isOver || !seat;
    ui.standings.hidden = !isOver;
    const places = Object.entries(standings).sort((a, b) => a[1] - b[1]);
    const score = (colour) => `${texts.tips}:\u00a0${view.state.tips[SEATS.indexOf(colour)]}`;
    ui.standings.replaceChildren(
      ...places.map(([colour, value]) =>
        make("li", { value, textContent: `${names[colour]} · ${score(colour)}` }),
      ),
    );
    ui.choices.replaceChildren(
      ...Object.entries(choices).map(([value, textContent]) =>
        make("button", { value, textContent, part: "choice button" }),
      ),
    );
    for (const entry of ui.log.querySelectorAll("[hidden]")) entry.hidden = false;
    this.#drawMarks();
    if (!focusBox) return;
    // The focus stays off the rematch button, where one more Enter would wipe the result.
    const box = isOver ? ui.header : focusBox === ui.choices ? ui.choices : ui.picture;
    const buttons = isOver ? [] : [...box.querySelectorAll("[data-highlight], button")];
    const nameOf = (node) => node.value ?? handleOf(node);
    const same = buttons.find((button) => nameOf(button) === nameOf(focused));
    (same ?? buttons[0] ?? box).focus({ preventScroll: true });
  }

  /** Show the selection, its prompt and the marked moves. */
  #drawMarks() {
    const { gestures, choices, status, texts } = this.#screen;
    const ui = this.#ui;
    const open = gestures.filter(({ source }) => source === this.#selected);
    for (const part of this.shadowRoot.querySelectorAll("[data-highlight], #choices button")) {
      const moves = part.value ?? part.dataset.highlight;
      const isMarked = moves.split(",").some((move) => this.#marked.includes(move));
      part.toggleAttribute("data-marked", isMarked);
      part.ariaDescription = isMarked ? texts.marked : null;
      if (part.value) continue;
      const isSelected = handleOf(part) === this.#selected;
      const gesture = open.find(({ target }) => target === handleOf(part));
      part.toggleAttribute("data-selected", isSelected);
      part.toggleAttribute("data-dimmed", open.length > 0 && !gesture && !isSelected);
      if (part.ariaPressed) part.ariaPressed = isSelected;
      part.dataset.name ??= part.ariaLabel;
      part.ariaLabel = gesture ? choices[gesture.choice] : part.dataset.name;
    }
    const prompt = open[0]?.target.startsWith("suitcase") ? texts.pick_suitcase : texts.pick_level;
    const text = open.length ? prompt : status;
    if (ui.status.textContent !== text) ui.status.textContent = text; // Announce it only once.
    ui.cancel.hidden = !open.length;
    ui.turn.hidden = open.length || !gestures.length;
  }

  /** Play the keyframes in the old picture, so that the new one does not give away their end. */
  async #animate({ keyframes }) {
    const animation = (this.#animation = {});
    const total = keyframes.reduce((sum, keyframe) => sum + eventTime(keyframe), 0);
    const pace = Math.min(1, LONGEST_ANIMATION / total);
    this.#ui.frame.classList.add("playing");
    // Unlike `disabled`, this keeps the focus, and lets a click skip the animation.
    for (const button of this.#ui.choices.children) button.ariaDisabled = true;
    for (const keyframe of keyframes) {
      const { event, pieces, lift_at, ply, turn } = keyframe;
      const time = eventTime(keyframe) * pace;
      const moved = pieces.map(({ id, at }) => glide(this.#find(`[data-piece="${id}"]`), at, time));
      moved.push(glide(this.#find("[data-part=lift]"), lift_at, time));
      for (const card of this.#ui.picture.querySelectorAll("[data-part=player]")) {
        card.toggleAttribute("data-turn", card.dataset.owner === turn);
      }
      if (event?.type === "rolled") this.#rollDie(event.face, time);
      if (event) this.#ui.log.firstChild.children[ply - 1]?.removeAttribute("hidden");
      if (event || moved.includes(true)) await sleep(time);
      if (this.#animation !== animation) return;
    }
    this.#skipAnimation();
  }

  #rollDie(face, time) {
    for (const side of this.#ui.picture.querySelectorAll("[data-side]")) {
      const isUp = side.dataset.side === face;
      side.setAttribute("display", isUp ? "inline" : "none");
      if (isUp) side.animate({ rotate: ["-90deg", "0deg"], scale: [0.6, 1] }, time / 3);
    }
  }

  #skipAnimation() {
    if (!this.#animation) return;
    this.#animation = undefined;
    this.#draw();
  }

  // Input

  #select(handle) {
    const hadFocus = this.shadowRoot.activeElement;
    const before = this.#find("[data-selected]");
    this.#selected = handle;
    this.#notify("");
    this.#drawMarks();
    const partner = handle && this.#find("[data-highlight]:not([data-dimmed], [data-selected])");
    if (hadFocus) (partner || before)?.focus({ preventScroll: true });
  }

  /** Act on a click on these handles, the topmost first. Return whether it meant anything. */
  #activate(handles) {
    this.#skipAnimation();
    if (this.#complete(this.#selected, handles)) return true;
    for (const handle of handles) {
      const own = this.#screen.gestures.filter((g) => g.source === handle || g.target === handle);
      if (!own.length) continue;
      if (own.every(({ choice }) => choice === own[0].choice)) {
        // Prefer only the suitcase that was clicked, and leave the others to the library.
        const touched = own[0].prefer.filter((id) => own.every((g) => g.prefer.includes(id)));
        this.play(own[0].choice, touched);
      } else if (own.some(({ source }) => source === handle)) {
        this.#select(handle === this.#selected ? undefined : handle);
      } else continue;
      return true;
    }
    return false;
  }

  /** Play the gesture from a source to one of these handles. Return whether there is one. */
  #complete(source, handles) {
    const gesture = this.#screen.gestures.find(
      (g) => g.source === source && handles.includes(g.target),
    );
    if (gesture) this.play(gesture.choice, gesture.prefer);
    return Boolean(gesture);
  }

  /** Tell whether a click is the second half of a double click. `key` names what was clicked. */
  #isRepeat(event, key) {
    const last = this.#lastClick;
    if (!last || event.timeStamp - last.timeStamp > DOUBLE_CLICK_TIME) return false;
    return key === last.key || isNear(event, last);
  }

  /**
   * Run the action of a click, unless it is the second half of a double click.
   * An action returns false if it did nothing, so that the next click counts in any case.
   */
  #once(event, key, action) {
    const { timeStamp, clientX, clientY } = event;
    if (!this.#isRepeat(event, key)) {
      const lastMove = this.#lastMove;
      const click = { timeStamp, clientX, clientY, key };
      this.#whenAnswered(() => {
        if (action() === false) click.timeStamp = -Infinity;
        if (this.#lastMove !== lastMove) click.move = this.#lastMove.move;
      });
      this.#lastClick = click;
      return;
    }
    // Players put several suitcases back on one floor by clicking it several times.
    const first = this.#lastClick;
    this.#whenAnswered(() => first.move?.startsWith("place") && this.#followUp(first.move));
  }

  #partsAt({ clientX, clientY }) {
    const nodes = this.shadowRoot.elementsFromPoint(clientX, clientY);
    return [...new Set(nodes.flatMap((node) => node.closest("g[data-part]") ?? []))];
  }

  /** Handle a click on these parts of the picture, the topmost first. */
  #clickParts(event, parts) {
    const handles = parts.map(handleOf);
    const wasBusy = this.#animation || this.#answerTimer || this.#press?.wasBusy;
    this.#once(event, handles[0], () => {
      if (this.#activate(handles)) return true;
      // A click on a picture that has changed since then needs no explanation.
      const move = parts[0]?.dataset.move;
      if (this.#selected) this.#select();
      else if (move && !wasBusy && this.#screen.gestures.length) this.#fire("explain", { move });
      return false;
    });
  }

  // The picture may be redrawn between a press and its release, and the browser would then drop
  // the click. So clicks on the picture are built from pointer events.
  #pointerDown(event) {
    if (event.button || !event.isPrimary) return;
    const wasBusy = Boolean(this.#animation);
    if (!this.#isRepeat(event)) this.#skipAnimation();
    const parts = this.#partsAt(event);
    const canDrag = (part) =>
      this.#screen.gestures.some(({ source, target }) => target && source === handleOf(part));
    const source = this.#animation || this.#answerTimer ? undefined : parts.find(canDrag);
    this.#press = { start: event, parts, source, wasBusy };
    this.#ui.picture.setPointerCapture(event.pointerId);
  }

  #pointerMove(event) {
    const press = this.#press;
    if (!press?.source || !event.isPrimary) return;
    if (!press.dragged && isNear(event, press.start)) return;
    const isLift = handleOf(press.source) === "lift";
    press.dragged ??= isLift
      ? this.#ui.picture.querySelectorAll("[data-part=lift], [data-area=lift]")
      : [press.source];
    const zoom = this.#find("svg").getScreenCTM().a;
    const x = isLift ? 0 : (event.clientX - press.start.clientX) / zoom;
    const y = (event.clientY - press.start.clientY) / zoom;
    for (const part of press.dragged) {
      part.dataset.dragged = "";
      part.style.translate = `${x}px ${y}px`;
    }
  }

  #pointerUp(event) {
    if (!event.isPrimary) return;
    const { start, parts, source, dragged } = this.#press ?? {};
    const isReleased = start && event.type === "pointerup";
    this.#releaseTime = event.timeStamp;
    if (dragged) {
      const handles = this.#partsAt(event).map(handleOf);
      if (!isReleased || !this.#complete(handleOf(source), handles)) this.#draw();
    } else if (isReleased && (isNear(event, start) || this.#partsAt(event)[0] === parts[0])) {
      this.#clickParts(event, parts);
    }
    this.#press = undefined;
  }

  #click(event) {
    const { target, detail, timeStamp } = event;
    // A click without a pointer has no place, so only its target can make it a repeat.
    const click = detail ? event : { timeStamp };
    if (this.#ui.picture.contains(target)) {
      // Screen readers click without pressing. Any other click has been handled at its release.
      if (timeStamp - this.#releaseTime > DOUBLE_CLICK_TIME) this.#clickFocused(click, target);
    } else if (target.parentNode === this.#ui.choices) {
      this.#once(click, target.value, () => {
        this.#skipAnimation();
        // The button may be from the last screen, where "pass" declined something else.
        if (this.#screen.choices[target.value] === target.textContent) this.play(target.value);
      });
    } else if (target === this.#ui.rematch || target === this.#ui["take-back"]) {
      this.#once(click, target.id, () => this.#fire(target.id));
    } else if (this.#isRepeat(click, target)) {
      // One of the page's own controls has appeared under a double click.
      event.preventDefault();
      event.stopPropagation();
    }
  }

  #clickFocused({ timeStamp }, target) {
    const part = target.closest("g[data-part]");
    this.#clickParts({ timeStamp }, part ? [part] : []);
  }

  #keyDown(event) {
    const { key, target, repeat } = event;
    if (key === "Escape" && this.#selected) this.#select();
    if ((key !== "Enter" && key !== " ") || !this.#ui.frame.contains(target)) return;
    const isInPicture = this.#ui.picture.contains(target);
    if (repeat || isInPicture) event.preventDefault(); // A held key makes one move.
    if (!repeat && isInPicture) this.#clickFocused(event, target);
  }
}

if (!customElements.get("kofferlift-board")) {
  customElements.define("kofferlift-board", KofferliftBoard);
}
