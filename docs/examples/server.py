"""A game server. Run `pip install fastapi uvicorn`, then `python server.py`.

Each request reads its match from SQLite, and writes it back in the same transaction. Nothing stays
in memory, so the server can be killed at any time, or run as several workers.
"""

import argparse
import asyncio
import hashlib
import os
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, Any

import uvicorn
from fastapi import Body, Depends, FastAPI, Header, HTTPException
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, PlainTextResponse
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

import kofferlift as kl
from kofferlift.ai import BOTS
from kofferlift.formats import write_record
from kofferlift.frontend import Match, MatchError, describe, label, narrate, render_svg, view

DATABASE = os.environ.get("MATCHES_DB", "matches.db")
TABLES = """
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS matches (id TEXT PRIMARY KEY, revision INTEGER, json TEXT);
    CREATE TABLE IF NOT EXISTS seats (id TEXT, person TEXT, seat INTEGER, PRIMARY KEY (id, person));
"""
with closing(sqlite3.connect(DATABASE)) as new:
    new.executescript(TABLES)

app = FastAPI(docs_url=None, redoc_url=None)
app.add_middleware(RequestBodyLimitMiddleware, max_body_size=4096)


def identify(authorization: Annotated[str, Header(pattern=r"^Bearer \S{32,}$")]) -> str:
    """A client makes up its secret token, so a lost reply cannot lose a seat. We keep a hash."""
    return hashlib.sha256(authorization.encode()).hexdigest()


Person = Annotated[str, Depends(identify)]
Revision = Annotated[int, Body(embed=True)]


@contextmanager
def transaction(kind: str = "DEFERRED") -> Iterator[sqlite3.Connection]:
    """An IMMEDIATE one has its turn alone, so of two racing requests the second is stale."""
    with closing(sqlite3.connect(DATABASE, timeout=30)) as db, db:
        db.execute(f"BEGIN {kind}")
        yield db


def load(db: sqlite3.Connection, id: str, person: str = "") -> tuple[Match, kl.Player | None]:
    """A match, and that person's seat in it."""
    if not (row := db.execute("SELECT json FROM matches WHERE id = ?", [id]).fetchone()):
        raise HTTPException(404, "There is no such match.")
    seat = db.execute("SELECT seat FROM seats WHERE id = ? AND person = ?", [id, person]).fetchone()
    return Match.from_json(row[0]), kl.Player(seat[0]) if seat else None


def save(db: sqlite3.Connection, id: str, match: Match) -> None:
    """Play on until a person is needed, so that no stored match ever waits for a bot."""
    bots = {seat: BOTS[name] for seat, name in match.bot_names.items()}
    match = match.advance(bots, auto_roll=False, play_forced=True)
    db.execute("REPLACE INTO matches VALUES (?, ?, ?)", [id, match.revision, match.to_json()])


def change(id: str, person: str, act: Callable[[Match, kl.Player], Match]) -> None:
    with transaction("IMMEDIATE") as db:
        match, seat = load(db, id, person)
        if seat is None:
            raise HTTPException(403, "You have no seat in this match.")
        try:
            save(db, id, act(match, seat))
        except MatchError as error:
            why = describe(error.violation, state=match.state, move=error.move, names=match.names)
            raise HTTPException(409, {"code": error.violation.code, "message": why}) from None


def empty_seats(match: Match) -> list[kl.Player]:
    """Those that can still be taken."""
    seats = () if match.is_over else match.state.rules.seats
    return [seat for seat in seats if seat not in match.names]


@app.exception_handler(kl.KofferliftError)
def bad_value(request: object, error: kl.KofferliftError) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, 422)


@app.exception_handler(RequestValidationError)
def bad_request(request: object, error: RequestValidationError) -> JSONResponse:
    """FastAPI's own reply repeats the input, and fails on one such as NaN."""
    return JSONResponse({"detail": "{loc}: {msg}".format(**error.errors()[0])}, 422)


@app.get("/")
def page() -> FileResponse:
    return FileResponse(Path(__file__).with_name("server.html"))


@app.post("/matches")
def create(rules: dict[str, Any]) -> dict[str, str]:
    try:
        start = kl.new_game(kl.Rules(**rules))
    except TypeError as error:
        raise HTTPException(422, str(error).encode(errors="replace").decode()) from None
    id = secrets.token_urlsafe(12)
    with transaction("IMMEDIATE") as db:
        save(db, id, Match(start))
    return {"id": id}


@app.post("/matches/{id}/join")
def join(id: str, person: Person, name: Annotated[str, Body(embed=True, max_length=40)]) -> None:
    with transaction("IMMEDIATE") as db:
        match, seat = load(db, id, person)
        if seat is None:
            if not (empty := empty_seats(match)):
                raise HTTPException(
                    403, "The match is over." if match.is_over else "Every seat is taken."
                )
            seat = empty[0]
            db.execute("INSERT INTO seats VALUES (?, ?, ?)", [id, person, seat])
        save(db, id, match.with_tags({str(seat): name.strip() or describe(seat)}))


@app.post("/matches/{id}/bots")
def add_bots(id: str, person: Person, bot: Annotated[str, Body(embed=True)]) -> None:
    if bot not in BOTS:
        raise HTTPException(422, f"The bots are {', '.join(BOTS)}.")

    def fill(match: Match, _: kl.Player) -> Match:
        for seat in empty_seats(match):
            match = match.with_tags({str(seat): f"{describe(seat)} bot", f"{seat} bot": bot})
        return match

    change(id, person, fill)


@app.post("/matches/{id}/play")
def play(id: str, person: Person, move: Annotated[str, Body()], revision: Revision) -> None:
    change(id, person, lambda match, seat: match.play(seat, move, revision=revision))


@app.post("/matches/{id}/take-back")
def take_back(id: str, person: Person, revision: Revision) -> None:
    change(id, person, lambda match, seat: match.take_back(seat, revision=revision))


@app.post("/matches/{id}/resign")
def resign(id: str, person: Person, revision: Revision) -> None:
    def give_up(match: Match, seat: kl.Player) -> Match:
        other, *more = (other for other in match.state.rules.seats if other != seat)
        winner = other if other in match.names and not more else None
        stopped = match.stop("resigned", winner=winner, revision=revision)
        return stopped.with_tags({"resigned by": match.names[seat]})

    change(id, person, give_up)


@app.get("/matches/{id}/record", response_class=PlainTextResponse)
def record(id: str) -> str:
    with transaction() as db:
        return write_record(load(db, id)[0].to_record())


@app.get("/matches/{id}")
async def watch(
    id: str, person: Person, since: int | None = None, selected: int | None = None
) -> dict[str, Any]:
    """A long poll: the reply comes once the match is past that revision, or in five seconds."""
    for _ in range(50):
        if since is None or not await asyncio.to_thread(is_at, id, since):
            break
        await asyncio.sleep(0.1)
    return await asyncio.to_thread(screen, id, person, since, selected)


def is_at(id: str, revision: int) -> bool:
    with transaction() as db:
        rows = db.execute("SELECT revision FROM matches WHERE id = ?", [id]).fetchall()
    return rows == [(revision,)]


def screen(id: str, person: str, since: int | None, selected: int | None) -> dict[str, Any]:
    """All that the page shows. It keeps `log_from` entries of its log, and adds `log`."""
    with transaction() as db:
        match, seat = load(db, id, person)
    choices = () if seat is None else match.choices(seat)
    ply, names = 0 if since is None else match.common_ply(since), match.names
    status = describe(match)
    if quitter := match.tags.get("resigned by"):
        status += f" The one who resigned is {quitter}."
    return {
        "view": view(match),
        "seat": None if seat is None else str(seat),
        "empty_seats": len(empty_seats(match)),
        "rules": describe(match.state.rules),
        "status": status,
        "board": render_svg(
            match, highlight=choices, selected=() if selected is None else [selected]
        ),
        "choices": {choice: label(match.state, choice, names=names) for choice in choices},
        "can_take_back": seat is not None and match.can_take_back(seat),
        "log_from": ply,
        "log": [narrate(state, move, names=names) for state, move in match.game.history(ply)],
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    args = parser.parse_args()
    uvicorn.run(app, host=args.host, port=args.port, access_log=False)
