"""How `server.py` keeps its matches in SQLite, and how it waits for a match to change.

The database holds everything, so the server can be killed at any time, or run as several workers.
"""

import asyncio
import os
import secrets
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from weakref import WeakValueDictionary

from kofferlift import Player
from kofferlift.frontend import Match

DATABASE = os.environ.get("MATCHES_DB", "matches.db")
BUSY_SECONDS = 30  # How long to wait while another worker has locked the database.
CHECK_SECONDS = 0.1  # How often each worker asks the database which matches have changed.

# `last_changes` has one row for each match. Every change replaces that row, which gives the row a
# new and higher `number`. One query for the higher numbers then finds all matches that changed.
SCHEMA = """
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS matches (id TEXT PRIMARY KEY, revision INTEGER, json TEXT);
    CREATE TABLE IF NOT EXISTS seats (id TEXT, person TEXT, seat INTEGER, PRIMARY KEY (id, person));
    CREATE TABLE IF NOT EXISTS last_changes (
        number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT UNIQUE, time REAL, previous_game TEXT,
        notice_text TEXT, notice_seat INTEGER, notice_revision INTEGER
    );
"""

# Reading a match replays its moves. All pages of a match read the same text, so we do it once.
read_match = lru_cache(maxsize=16)(Match.from_json)


class NoSuchMatchError(LookupError):
    """The database has no match with that id."""


@dataclass(frozen=True)
class Notice:
    """A sentence that tells everyone else what `seat` did at `revision`."""

    text: str
    seat: Player
    revision: int


@dataclass(frozen=True)
class Room:
    """A match, together with what only the server knows about it."""

    match: Match
    seats: dict[str, Player]  # The seat of each person who has joined.
    changed_at: float = 0
    previous_game: str | None = None  # After a rematch, the id of a copy of the finished game.
    notice: Notice | None = None


def create_tables() -> None:
    """Prepare the database. Several workers may do this at the same time."""
    deadline = time.monotonic() + BUSY_SECONDS
    with closing(sqlite3.connect(DATABASE, timeout=BUSY_SECONDS)) as db:
        while True:
            try:
                db.executescript(SCHEMA)
                return
            except sqlite3.OperationalError as error:
                # While it changes the journal mode, SQLite does not wait for another writer.
                if "BUSY" not in error.sqlite_errorname or time.monotonic() > deadline:
                    raise
                time.sleep(CHECK_SECONDS)


@contextmanager
def transaction(kind: str = "DEFERRED") -> Iterator[sqlite3.Connection]:
    """Open a transaction. An IMMEDIATE one keeps all other writers out until it ends."""
    with closing(sqlite3.connect(DATABASE, timeout=BUSY_SECONDS)) as db, db:
        db.execute(f"BEGIN {kind}")
        yield db


def create(room: Room) -> str:
    """Store a new room, and return its id, which nobody can guess."""
    id = secrets.token_hex(10)
    with transaction("IMMEDIATE") as db:
        write(db, id, room)
    return id


def load(id: str) -> Room:
    with transaction() as db:
        stored = db.execute("SELECT json FROM matches WHERE id = ?", [id]).fetchone()
        seats = db.execute("SELECT person, seat FROM seats WHERE id = ?", [id]).fetchall()
        last_change = db.execute("SELECT * FROM last_changes WHERE id = ?", [id]).fetchone()
    if not stored:
        raise NoSuchMatchError(id)
    room = Room(read_match(stored[0]), {person: Player(seat) for person, seat in seats})
    if not last_change:  # An earlier version of this server stored the match.
        return room
    _, _, changed_at, previous_game, text, seat, revision = last_change
    notice = Notice(text, Player(seat), revision) if text else None
    return replace(room, changed_at=changed_at, previous_game=previous_game, notice=notice)


def update(id: str, change: Callable[[Room], Room]) -> Room:
    """Store the result of `change`, and return the room as it is then.

    `change` runs outside the transaction, so that a thinking bot does not lock the database. If
    another request changes the match meanwhile, `change` runs again on the newer room.
    """
    while True:
        old = load(id)
        new = replace(change(old), changed_at=time.time())
        if new.match.revision == old.match.revision:
            return old
        with transaction("IMMEDIATE") as db:
            if revision_of(db, id) == old.match.revision:
                write(db, id, new)
                return new


def write(db: sqlite3.Connection, id: str, room: Room) -> None:
    match, notice = room.match, room.notice
    db.execute("REPLACE INTO matches VALUES (?, ?, ?)", [id, match.revision, match.to_json()])
    seats = [(id, person, seat) for person, seat in room.seats.items()]
    db.executemany("INSERT OR IGNORE INTO seats VALUES (?, ?, ?)", seats)
    notice_columns = [notice.text, notice.seat, notice.revision] if notice else [None] * 3
    db.execute(
        "REPLACE INTO last_changes VALUES (NULL, ?, ?, ?, ?, ?, ?)",
        [id, room.changed_at, room.previous_game, *notice_columns],
    )


def revision_of(db: sqlite3.Connection, id: str) -> int | None:
    row = db.execute("SELECT revision FROM matches WHERE id = ?", [id]).fetchone()
    return row[0] if row else None


class Changes:
    """Lets any number of requests wait for changes, at the cost of one regular query in all.

    Its queries run on the event loop. They are quick, because in WAL mode a reader never has to
    wait for a writer.
    """

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        # An event disappears from here when the last request stops waiting for it.
        self.events: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()

    async def wait(self, id: str, revision: int, seconds: float) -> bool:
        """Wait until the match is no longer at that revision. Return false if time runs out."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while revision_of(self.db, id) == revision:
                    event = self.events.setdefault(id, asyncio.Event())
                    await event.wait()
                return True
        return False

    async def wake_waiters(self) -> None:
        """Keep waking the requests whose match has changed, whichever worker changed it."""
        [seen] = self.db.execute("SELECT coalesce(max(number), 0) FROM last_changes").fetchone()
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            query = "SELECT number, id FROM last_changes WHERE number > ? ORDER BY number"
            for number, id in self.db.execute(query, [seen]).fetchall():
                seen = number
                if event := self.events.pop(id, None):
                    event.set()


@asynccontextmanager
async def following_changes() -> AsyncIterator[Changes]:
    """Follow the database's changes for as long as a worker runs."""
    with closing(sqlite3.connect(DATABASE, timeout=BUSY_SECONDS)) as db:
        changes = Changes(db)
        task = asyncio.create_task(changes.wake_waiters())
        try:
            yield changes
        finally:
            task.cancel()
