// The games and the settings that this browser keeps. Each game has a storage key of its own.

// The page has two addresses. We write under the first, but earlier versions used either.
const FOLDER = `kofferlift ${new URL(".", location).pathname}`;
const PREFIXES = [`${FOLDER} `, `${FOLDER}index.html `];
const GAME = `${PREFIXES[0]}record`; // Version 0.1.0 kept one bare record under this very key.
const newKey = () => `${GAME} ${Math.random()}`;

/** Run an action on the storage, which a browser may refuse. The result is then `undefined`. */
function attempt(action) {
  try {
    return action();
  } catch {}
}

const find = (storage, name) =>
  PREFIXES.map((prefix) => attempt(() => window[storage].getItem(prefix + name))).find(Boolean);
export const recall = (name) => find("localStorage", name);
export const remember = (name, to) => attempt(() => localStorage.setItem(PREFIXES[0] + name, to));

/**
 * A game on the shelf is an entry: `{ key, game, title, details, time }`.
 * A game from "Try from here" also has `origin`, which is the key of the finished game, and
 * `originPly`, which is where the review of that game stood. Until a person changes the new game,
 * it also has `start`, which is the ply at which it began.
 */
export class Shelf {
  /** The entries that the browser refused to store, by key. They last until the page is left. */
  unsaved = new Map();
  /** This tab's entry. It is also in the session storage, so it outlasts a reload. */
  current = attempt(() => JSON.parse(find("sessionStorage", "record")));

  constructor() {
    addEventListener("storage", ({ key }) => this.unsaved.has(key) && this.#moveAside(key));
  }

  /** Return the entry to open at the start. Until it has opened, no entry is current. */
  takeLast() {
    // If the storage was full, or another tab has deleted the game, the session has its only copy.
    const own = this.current;
    if (own && (!this.read(own.key) || (this.newer() && !own.isSaved))) this.keep(own);
    const last = this.read(this.current?.key ?? recall("last")) ?? this.list()[0];
    this.current = null; // If that game does not open, the new game must not overwrite it.
    return last;
  }

  /** Return every entry, beginning with the one that was played last. */
  list() {
    const isGame = (key) => PREFIXES.some((prefix) => key.startsWith(`${prefix}record`));
    const stored = attempt(() => Object.keys(localStorage).filter(isGame)) ?? [];
    const keys = new Set([...stored, ...this.unsaved.keys()]);
    return [...keys].flatMap((key) => this.read(key) ?? []).sort((a, b) => b.time - a.time);
  }

  read(key) {
    const text = this.unsaved.get(key) ?? attempt(() => localStorage.getItem(key));
    const entry = attempt(() => JSON.parse(text));
    if (typeof entry?.game === "string") return { ...entry, key };
    return text ? { key, game: text, time: 0 } : null;
  }

  /** Return the stored version of this tab's game, if another tab has changed it. */
  newer() {
    const stored = this.current && this.read(this.current.key);
    return stored && stored.game !== this.current.game ? stored : null;
  }

  /** Store this tab's game. If another tab has just changed it too, keep both versions. */
  keep({ game, title, details, time = Date.now(), start, ...given }) {
    const { origin, originPly } = { ...this.current, ...given };
    const key = this.current && !this.newer() ? this.current.key : newKey();
    const entry = { key, game, title, details, time, origin, originPly, start };
    this.unsaved.set(key, JSON.stringify(entry));
    for (const [key, text] of this.unsaved) {
      attempt(() => (localStorage.setItem(key, text), this.unsaved.delete(key)));
    }
    this.open(entry);
  }

  /** Mark this tab's game as a new try. It replaces an unplayed try from the same position. */
  keepAsTry(origin, originPly, start) {
    const twin = this.list().find((entry) => entry.origin === origin && entry.start === start);
    if (twin) this.remove(twin);
    this.keep({ ...this.current, origin, originPly, start });
  }

  /** Return the finished game that this tab's game was tried from, if it is still there. */
  origin() {
    return this.current?.origin && this.read(this.current.origin);
  }

  /** Make an entry this tab's game. After `null`, the next game that is kept gets a new key. */
  open(entry) {
    this.current = entry && { ...entry, isSaved: !this.unsaved.has(entry.key) };
    if (entry) remember("last", entry.key);
    attempt(() => sessionStorage.removeItem(GAME)); // If the new entry does not fit, keep none.
    attempt(() => sessionStorage.setItem(GAME, JSON.stringify(this.current)));
  }

  /** Delete a game, unless it has changed since this entry was read. Return whether it is gone. */
  remove({ key, game }) {
    if ((this.read(key)?.game ?? game) !== game) return false;
    this.unsaved.delete(key);
    attempt(() => localStorage.removeItem(key));
    return true;
  }

  /** Give an unsaved game a new key, so that it will not overwrite what another tab has stored. */
  #moveAside(key) {
    const entry = { ...this.read(key), key: newKey() };
    this.unsaved.delete(key);
    this.unsaved.set(entry.key, JSON.stringify(entry));
    if (this.current?.key === key) this.open(entry);
  }
}
