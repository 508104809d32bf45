"""A game server. Run `pip install fastapi uvicorn`, then `python server.py`.

Keep `server_storage.py` and `server.html` in the same folder as this file.
"""

import argparse
import asyncio
import hashlib
import json
import os
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

import server_storage as storage
import uvicorn
from fastapi import Body, Depends, FastAPI, Header, Request, Response
from fastapi.exceptions import RequestValidationError
from server_storage import Notice, Room
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

import kofferlift as kl
from kofferlift.ai import BOTS
from kofferlift.formats import write_record
from kofferlift.frontend import Match, MatchError, describe, screen

MAX_MOVES = 2000  # A game that reaches this length is stopped. Rolls count as moves.
MAX_BODY_BYTES = 4096
POLL_SECONDS = 25  # How long a page's request waits for a change. Proxies often allow only 30.
AWAY_SECONDS = int(os.environ.get("AWAY_SECONDS", "300"))  # Then the others may end the match.
STARTED_AT = time.time()

PAGE = Path(__file__).with_name("server.html").read_bytes()
SCRIPT = files("kofferlift.frontend").joinpath("web/board.js").read_bytes()


# The application, and its replies to bad requests


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, Any]]:
    storage.create_tables()
    async with storage.following_changes() as changes:
        yield {"changes": changes}


def limit_bodies(app: ASGIApp) -> ASGIApp:
    """Refuse a long request while it arrives, because FastAPI would read all of it into memory."""

    async def limited_app(scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def limited_receive() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > MAX_BODY_BYTES:
                raise HTTPException(413, f"A request may have at most {MAX_BODY_BYTES} bytes.")
            return message

        await app(scope, limited_receive, send)

    return limited_app


app = FastAPI(lifespan=lifespan, openapi_url=None)
app.add_middleware(limit_bodies)


def reply(data: dict[str, Any], status: int = 200) -> Response:
    return Response(json.dumps(data), status, {"Cache-Control": "no-store"}, "application/json")


@app.exception_handler(HTTPException)
async def refusal(request: Request, error: HTTPException) -> Response:
    """Put the reason under the key `text`, which the board shows to the player."""
    return reply({"text": error.detail}, error.status_code)


@app.exception_handler(RequestValidationError)
async def malformed_request(request: Request, error: RequestValidationError) -> Response:
    problem = error.errors()[0]
    return reply({"text": f"{problem['loc'][-1]}: {problem['msg']}"}, 422)


@app.exception_handler(storage.NoSuchMatchError)
async def unknown_match(request: Request, error: Exception) -> Response:
    return reply({"text": "There is no match at this address."}, 404)


# Who is asking, and what they see


@dataclass(frozen=True)
class Visit:
    """What every request about a match tells us."""

    id: str
    person: str
    since: int | None  # The revision that the page saw last.


async def identify(
    id: str,
    authorization: Annotated[str, Header(pattern=r"^Bearer \S{32,}$")],
    since: int | None = None,
) -> Visit:
    """Each browser makes up its own secret token. We store only the token's hash."""
    return Visit(id, hashlib.sha256(authorization.encode()).hexdigest(), since)


Visitor = Annotated[Visit, Depends(identify)]
Revision = Annotated[int, Body(embed=True)]


def empty_seats(match: Match) -> list[kl.Player]:
    """Return the seats that can still be taken."""
    seats = () if match.is_over else match.state.rules.seats
    return [seat for seat in seats if seat not in match.names]


def seconds_until_away(room: Room, seat: kl.Player | None) -> float | None:
    """Return how long this seat must still wait for the mover, or `None` if it is not waiting."""
    match = room.match
    if seat in (None, match.state.to_move) or match.is_over or empty_seats(match):
        return None
    # Nobody could move while the server was down, so the time starts again after a restart.
    return max(0, max(room.changed_at, STARTED_AT) + AWAY_SECONDS - time.time())


def show(room: Room, visit: Visit) -> Response:
    """Reply with the library's screen, and with the keys that our page needs beyond it."""
    match, seat, notice = room.match, room.seats.get(visit.person), room.notice
    empty = empty_seats(match)
    # Until every seat is taken, everyone gets a watcher's screen, which offers no moves.
    data = screen(match, None if empty else seat, since=visit.since)
    if empty:
        data["status"] = f"Waiting for {len(empty)} more player{'s' if len(empty) > 1 else ''}."
    data["seat"] = None if seat is None else str(seat)
    data["can_take_back"] = data["can_take_back"] and not match.is_over
    data["empty_seats"] = [str(one) for one in empty]
    data["seconds_until_away"] = seconds_until_away(room, seat)
    data["previous_game"] = room.previous_game
    data["how_to_play"] = describe(match.state.rules)
    if notice and notice.seat != seat and visit.since is not None and visit.since < notice.revision:
        data["notice"] = notice.text
    return reply(data)


@app.get("/")
async def page() -> Response:
    return Response(PAGE, media_type="text/html")


@app.get("/board.js")
async def script() -> Response:
    return Response(SCRIPT, media_type="text/javascript")


@app.get("/matches/{id}")
async def watch(visit: Visitor, request: Request) -> Response:
    """Reply as soon as the page is out of date. After a quiet wait, reply with no content."""
    changes: storage.Changes = request.state.changes
    try:
        if visit.since is None or await changes.wait(visit.id, visit.since, POLL_SECONDS):
            return await asyncio.to_thread(lambda: show(storage.load(visit.id), visit))
    except asyncio.CancelledError:
        pass  # The server is shutting down, which is no error. The page will ask again.
    return Response(status_code=204, headers={"Cache-Control": "no-store"})


@app.get("/matches/{id}/record")
def record(id: str) -> Response:
    text = write_record(storage.load(id).match.to_record())
    download = {"Content-Disposition": 'attachment; filename="hotel-checkout.txt"'}
    return Response(text, headers=download, media_type="text/plain")


# Setting up a match


@app.post("/matches")
def create(rules: dict[str, Any]) -> Response:
    try:
        match = Match(kl.new_game(kl.Rules(**rules)))
    except (TypeError, kl.KofferliftError) as error:
        raise HTTPException(422, str(error)) from None
    return reply({"id": storage.create(Room(match, seats={}))})


@app.post("/matches/{id}/join")
def join(visit: Visitor, name: Annotated[str, Body(embed=True, max_length=40)]) -> Response:
    def take_seat(room: Room) -> Room:
        if visit.person in room.seats:
            return room
        if not (empty := empty_seats(room.match)):
            reason = "The match is over." if room.match.is_over else "Every seat is taken."
            raise HTTPException(403, reason)
        seat = empty[0]
        try:
            match = room.match.with_tags({seat: name.strip() or describe(seat)})
        except kl.KofferliftError:
            raise HTTPException(422, "A name must be one line of ordinary text.") from None
        return replace(room, match=match, seats=room.seats | {visit.person: seat})

    return show(storage.update(visit.id, take_seat), visit)


@app.post("/matches/{id}/bots")
def add_bots(visit: Visitor, bot: Annotated[str, Body(embed=True)]) -> Response:
    if bot not in BOTS:
        raise HTTPException(422, f"The bots are {', '.join(BOTS)}.")

    def fill(room: Room, _: kl.Player) -> Room:
        match = room.match
        for seat in empty_seats(match):
            match = match.with_tags({str(seat): f"{describe(seat)} bot", f"{seat} bot": bot})
        return replace(room, match=match)

    return act(visit, fill)


# Playing


def act(visit: Visit, action: Callable[[Room, kl.Player], Room]) -> Response:
    """Carry out a player's request, store the result, and reply with the new screen."""

    def change(room: Room) -> Room:
        if (seat := room.seats.get(visit.person)) is None:
            raise HTTPException(403, "You have no seat in this match.")
        try:
            room = action(room, seat)
        except MatchError as error:
            state, names = room.match.state, room.match.names
            reason = describe(error.violation, state=state, move=error.move, names=names)
            raise HTTPException(409, reason) from None
        return replace(room, match=play_on(room.match))

    return show(storage.update(visit.id, change), visit)


def play_on(match: Match) -> Match:
    """Play until a person must roll or choose, so that no stored match ever waits for a bot."""
    left = max(0, MAX_MOVES - match.game.ply)
    match = match.advance(match.bots(BOTS), auto_roll=False, play_forced=True, max_moves=left)
    if match.game.ply >= MAX_MOVES and not match.is_over:
        return match.stop(f"The game reached the limit of {MAX_MOVES:,} moves")
    return match


def announce(match: Match, seat: kl.Player, news: str) -> Notice:
    # A name must always go through `describe`, which cleans it and tells equal names apart.
    return Notice(f"{describe(seat, names=match.names)} {news}", seat, match.revision)


def forfeit(room: Room, loser: kl.Player, reason: str) -> Room:
    """End the match for everyone. It has a winner only if there is exactly one opponent."""
    other, *more = (seat for seat in room.match.state.rules.seats if seat != loser)
    winner = None if more or empty_seats(room.match) else other
    return replace(room, match=room.match.stop(reason, winner=winner, by=loser))


@app.post("/matches/{id}/play")
def play(
    visit: Visitor,
    move: Annotated[str, Body()],
    revision: Revision,
    prefer: Annotated[list[int] | None, Body()] = None,
) -> Response:
    def make_move(room: Room, seat: kl.Player) -> Room:
        if empty_seats(room.match):
            raise HTTPException(409, "The game begins when every seat is taken.")
        return replace(room, match=room.match.play(seat, move, revision=revision, prefer=prefer))

    return act(visit, make_move)


@app.post("/matches/{id}/take-back")
def take_back(visit: Visitor, revision: Revision) -> Response:
    def undo(room: Room, seat: kl.Player) -> Room:
        if room.match.is_over:  # The library itself would let a player undo the last move.
            raise HTTPException(409, "The match is over, so its result stands.")
        match = room.match.take_back(seat, revision=revision)
        return replace(room, match=match, notice=announce(match, seat, "undid a move."))

    return act(visit, undo)


@app.post("/matches/{id}/resign")
def resign(visit: Visitor) -> Response:
    """This takes no revision, because a resignation counts even if someone has just moved."""
    return act(visit, lambda room, seat: forfeit(room, seat, "resigned"))


@app.post("/matches/{id}/end")
def end(visit: Visitor) -> Response:
    def end_without_mover(room: Room, seat: kl.Player) -> Room:
        if seconds_until_away(room, seat) != 0:
            reason = f"You can do that only when a player has not moved for {AWAY_SECONDS} seconds."
            raise HTTPException(409, reason)
        return forfeit(room, room.match.state.to_move, "abandoned")

    return act(visit, end_without_mover)


@app.post("/matches/{id}/rematch")
def rematch(visit: Visitor, revision: Revision) -> Response:
    def start_again(room: Room, seat: kl.Player) -> Room:
        match = room.match.rematch(revision=revision)
        # Any player can start the rematch, so we keep a copy of the result that nobody can change.
        copy = storage.create(Room(room.match, seats={}, previous_game=room.previous_game))
        notice = announce(match, seat, f"started a rematch. Last game: {describe(room.match)}")
        return replace(room, match=match, previous_game=copy, notice=notice)

    return act(visit, start_again)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--workers", type=int, default=1)
    # Without the timeout, Ctrl-C would wait until every page's long poll has ended.
    uvicorn.run(
        "server:app", **vars(parser.parse_args()), access_log=False, timeout_graceful_shutdown=1
    )
