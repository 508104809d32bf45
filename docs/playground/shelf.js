// The games that this browser keeps. Each has a key of its own, so none overwrites another.

const SITE = `kofferlift ${location.pathname}`;
const GAME = `${SITE} record`; // Version 0.1.0 kept one bare record under this very key.

/** A browser may refuse any use of its storage. Gives `undefined` then. */
function attempt(action) {
  try {
    return action();
  } catch {}
}

export const recall = (name) => attempt(() => localStorage.getItem(`${SITE} ${name}`));
export const remember = (name, to) => attempt(() => localStorage.setItem(`${SITE} ${name}`, to));

export class Shelf {
  /** Games that the browser would not take. They last until the page is left. */
  unsaved = new Map();
  /** This tab's game, as `{ key, game, title, time }`. It outlasts a reload. */
  current = attempt(() => JSON.parse(sessionStorage.getItem(GAME)));

  constructor() {
    this.#secure();
  }

  /** Every game, the one played last first. */
  list() {
    const stored = attempt(() => Object.keys(localStorage)) ?? [];
    const keys = new Set([...stored.filter((key) => key.startsWith(GAME)), ...this.unsaved.keys()]);
    return [...keys].flatMap((key) => this.read(key) ?? []).sort((a, b) => b.time - a.time);
  }

  read(key) {
    const text = this.unsaved.get(key) ?? attempt(() => localStorage.getItem(key));
    const entry = attempt(() => JSON.parse(text));
    if (typeof entry?.game === "string") return { ...entry, key };
    return text ? { key, game: text, time: 0 } : null;
  }

  /** Keep this tab's game. If another tab has changed it meanwhile, both ways are kept. */
  keep({ game, title, time = Date.now() }) {
    const key = this.#isKept() ? this.current.key : `${GAME} ${Math.random()}`;
    this.#hold({ key, game, title, time });
    this.unsaved.set(key, JSON.stringify(this.current));
    for (const [key, text] of this.unsaved) {
      attempt(() => (localStorage.setItem(key, text), this.unsaved.delete(key)));
    }
  }

  /** Go on with that game in this tab, or after `null` with a new one. Returns the one before. */
  take(entry) {
    this.#secure();
    const before = this.current;
    this.#hold(entry);
    return before;
  }

  remove(key) {
    this.unsaved.delete(key);
    attempt(() => localStorage.removeItem(key));
  }

  #isKept() {
    return this.current && this.read(this.current.key)?.game === this.current.game;
  }

  #secure() {
    if (this.current && !this.#isKept()) this.keep(this.current);
  }

  #hold(entry) {
    this.current = entry;
    attempt(() => sessionStorage.removeItem(GAME)); // If there is no room, none is better than old.
    attempt(() => sessionStorage.setItem(GAME, JSON.stringify(entry)));
  }
}
