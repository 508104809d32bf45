"""The example server, as a process of its own on loopback, with real clients."""

import asyncio
import json
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from threading import Barrier
from xml.etree import ElementTree

import pytest

from docs.examples import server_storage as storage
from kofferlift import Rules, new_game
from kofferlift.ai import BOTS
from kofferlift.formats import read_record
from kofferlift.frontend import Game, Match, narrate
from tests.cli.support import posix_only
from tests.examples.serving import LOADING, MARKUP, RED_CAN_LOSE, SWAPPING, table, watcher
from tests.support import TWO
from tools import load
from tools.example_server import PATIENCE, Client, Server
from tools.project import ROOT

STALE = "The game has moved on"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    """A server with three workers, at which a player counts as away at once."""
    folder = tmp_path_factory.mktemp("server")
    with Server(folder, workers=3, env={"AWAY_SECONDS": "0"}) as server:
        yield server


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "DATABASE", tmp_path / "matches.db")
    return storage.DATABASE


def refusal(reply, status=409):
    assert reply.status_code == status
    return reply.json()["text"]


def at_once(*requests):
    barrier = Barrier(len(requests))
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda request: (barrier.wait(), request())[1], requests))


# Playing


def test_two_people_and_a_bot_finish_a_game_across_a_kill(server):
    people, rng = table(server, "Ann", "Bo", players=3, tips_to_win=2), Random(1)
    people[1].post("bots", bot="greedy").raise_for_status()
    screens, requests = [person.look() for person in people], 0
    while not screens[0]["view"]["winner"]:
        [mover] = [person for person in people if person.screen["choices"]]
        if mover.screen["can_take_back"] and rng.random() < 0.1:
            reply = mover.post("take-back", revision=mover.revision)
        else:
            move = rng.choice(list(mover.screen["choices"]))
            reply = mover.post("play", move=move, revision=mover.revision)
        reply.raise_for_status()
        if (requests := requests + 1) == 25:  # Nobody has seen the result of this request yet.
            server.kill()
            server.start()
            assert STALE in refusal(mover.post("play", move="pass", revision=mover.revision))
        screens = [person.look(since=person.revision) for person in people]
    record = read_record(people[0].get("/record").content)
    story = [narrate(*step, names=record.names) for step in Game.from_record(record).history()]
    assert requests > 25
    assert [person.log for person in people] == [story, story]
    assert list(record.names.values()) == ["Ann", "Bo", "Yellow bot"]
    assert screens[1]["view"]["winner"] == str(record.end.winner)


def test_the_game_waits_until_every_seat_is_taken(server):
    [ann] = table(server, "Ann", players=3)
    assert (ann.screen["status"], ann.screen["choices"]) == ("Waiting for 2 more players.", {})
    assert "every seat is taken" in refusal(ann.post("play", move="roll", revision=ann.revision))
    Client(server, ann.id, "b" * 32).join("Bo")
    assert ann.look()["status"] == "Waiting for 1 more player."
    assert list(ann.show(ann.post("bots", bot="easy"))["choices"]) == ["roll"]


def test_a_resent_request_does_nothing(server):
    ann, _ = table(server, "Ann", "Bo")
    before = ann.screen
    assert ann.join("Another name").look() == before
    ann.play("roll")
    request = {"move": "pass", "revision": ann.revision}
    assert ann.post("play", **request).status_code == 200
    after = ann.look()
    assert "pass" in after["choices"]  # It would now end her turn.
    assert STALE in refusal(ann.post("play", **request))
    assert ann.look() == after


def test_the_others_are_told_of_an_undo_once(server):
    ann, bo = table(server, "Ann", "Bo", start=LOADING)
    ann.play("pass")
    bo.look()
    seen = bo.revision
    assert "notice" not in ann.show(ann.post("take-back", revision=ann.revision))
    ann.play("load blue")  # The notice must survive a move that follows at once.
    assert bo.look(since=seen)["notice"] == "Ann undid a move."
    assert watcher(ann).look(since=seen)["notice"] == "Ann undid a move."
    assert "notice" not in watcher(ann).look()
    bo.play("roll")
    assert "notice" not in watcher(ann).look(since=ann.revision)


# Ending


def test_the_loser_cannot_undo_the_win(server):
    _, bo = table(server, "Ann", "Bo", start=RED_CAN_LOSE)
    assert Match(RED_CAN_LOSE).play("red", "ride 0").can_take_back("red")
    assert not bo.play("ride 0")["can_take_back"]
    assert "result stands" in refusal(bo.post("take-back", revision=bo.revision))
    assert bo.look()["view"]["winner"] == "blue"


def test_a_rematch_keeps_the_result_of_the_last_game(server):
    ann, bo = table(server, "Ann", "Bo", start=RED_CAN_LOSE)
    refusal(bo.post("rematch", revision=bo.revision))
    bo.play("ride 0")
    bo.post("rematch", revision=bo.revision).raise_for_status()
    assert STALE in refusal(ann.post("rematch", revision=bo.revision))
    screen = ann.look(since=ann.revision)
    assert (screen["seat"], screen["view"]["ply"], ann.log) == ("blue", 0, [])
    assert screen["notice"] == "Bo started a rematch. Last game: Ann wins."
    last = Client(server, screen["previous_game"], bo.token)
    assert last.look()["status"] == "Ann wins."
    refusal(last.post("rematch", revision=last.revision), 403)


@pytest.mark.parametrize(("names", "winner"), [("AB", "blue"), ("ABC", None)])
def test_a_resignation_counts_after_an_opponents_move(server, names, winner):
    ann, bo, *_ = table(server, *names, players=len(names))
    ann.play("roll")
    bo.post("resign", revision=bo.revision).raise_for_status()
    view = ann.look()["view"]
    assert (view["stop_reason"], view["winner"]) == ("resigned", winner)
    assert ann.screen["status"].startswith("B resigned.")
    assert "stopped" in refusal(ann.post("play", move="pass", revision=ann.revision))


def test_nobody_joins_or_wins_a_match_that_was_given_up_alone(server):
    [ann] = table(server, "Ann")
    ann.post("resign").raise_for_status()
    before = ann.look()
    assert refusal(watcher(ann).post("join", name="Ben"), 403) == "The match is over."
    ann.post("bots", bot="easy")
    assert (ann.look(), before["view"]["winner"], before["empty_seats"]) == (before, None, [])


@pytest.mark.parametrize(("names", "winner"), [("AB", "red"), ("ABC", None)])
def test_only_the_others_can_end_a_match_whose_mover_has_left(impatient, names, winner):
    ann, bo, *_ = table(impatient, *names, players=len(names))
    refusal(ann.post("end"))
    refusal(watcher(ann).post("end"), 403)
    screen = bo.show(bo.post("end"))
    assert screen["status"].startswith("A left the match.")
    assert (screen["view"]["winner"], screen["standings"]["blue"]) == (winner, len(names))


def test_a_player_has_five_minutes_from_the_last_change_or_the_servers_start(server):
    ann, bo = table(server, "Ann", "Bo")
    server.sql("UPDATE last_changes SET time = 0 WHERE id = ?", ann.id)
    from_the_start = bo.look()["seconds_until_away"]
    assert 0 < from_the_start < 300
    assert "300 seconds" in refusal(bo.post("end"))
    ann.play("roll")
    assert from_the_start < bo.look()["seconds_until_away"] <= 300
    assert ann.screen["seconds_until_away"] is None


def test_a_game_is_stopped_at_2000_moves(server):
    bots = dict.fromkeys(TWO.seats, BOTS["random"])
    endless = Match(new_game(Rules(players=2, tips_to_win=100)), seed=1)
    people = server.seat(endless.advance(bots, max_moves=1990), ["Ann", "Bo"])
    while movers := [person for person in people if person.look()["choices"]]:
        assert movers[0].screen["view"]["ply"] < 2000
        movers[0].play(next(iter(movers[0].screen["choices"])))
    screen = people[0].screen
    assert (screen["view"]["ply"], screen["view"]["winner"]) == (2000, None)
    assert "limit of 2,000 moves" in screen["status"]


# Names and bad requests


def test_two_people_of_one_name_are_told_apart(server):
    alex, _ = table(server, "Alex", "Alex", start=SWAPPING)
    assert alex.screen["names"] == {"blue": "Alex (Blue)", "red": "Alex (Red)"}
    assert len(set(alex.screen["choices"].values())) == 4


def test_direction_controls_in_a_name_reach_no_text(server):
    ann, bo = table(server, "A\u202enn\u2067", "Bo", start=LOADING)
    seen, replies = bo.revision, [bo.post("play", move="pass", revision=bo.revision)]
    ann.play("pass")
    replies += [ann.post("take-back", revision=ann.revision), bo.get(since=seen)]
    replies += [ann.post("resign"), bo.get()]
    replies += [ann.post("rematch", revision=bo.look()["view"]["revision"]), bo.get(since=seen)]
    for reply in replies:
        shown = str(reply.json() | {"view": None})  # The view is data, and holds names as typed.
        assert "Ann" in shown
        assert "202e" not in shown and "2067" not in shown


@pytest.mark.parametrize("name", [" ", "\u202e", "\u200b"], ids=ascii)
def test_an_invisible_name_takes_the_seat_and_is_shown_as_the_colour(server, name):
    first, second = table(server, name, "Bo")
    assert (first.screen["seat"], second.screen["seat"]) == ("blue", "red")
    assert second.screen["status"] == "Blue must roll the die."


def test_a_name_with_markup_stays_text(server):
    ann, bo = table(server, MARKUP, "Bo")
    board, record = ElementTree.fromstring(ann.play("roll")["board"]), ann.get("/record")
    assert MARKUP in bo.look()["status"]
    assert not [part for part in board.iter() if "onerror" in part.attrib]
    assert record.headers["content-type"].startswith("text/plain")
    assert read_record(record.content).tags["blue"] == MARKUP


def test_what_a_client_may_not_do_is_refused_and_changes_nothing(server):
    ann, bo = table(server, "Ann", "Bo")
    [alone] = table(server, "Cy")
    stranger, guest, now, before = watcher(ann), watcher(alone), ann.revision, ann.screen
    for status, reason, reply in [
        (409, "die", ann.post("play", move="roll 5", revision=now)),
        (409, "Ann", bo.post("play", move="roll", revision=now)),
        (409, "move", ann.post("play", move="fly \ud800", revision=now)),
        (409, "move", ann.post("play", move="roll", revision=now, prefer=[99])),
        (409, "no choice", ann.post("take-back", revision=now)),
        (403, "no seat", stranger.post("play", move="roll", revision=now)),
        (403, "no seat", stranger.post("bots", bot="easy")),
        (403, "no seat", stranger.post("resign")),
        (403, "taken", stranger.post("join", name="Eve")),
        (404, "no match", Client(server, "nothing", "s" * 32).get(since=0)),
        (404, "no match", Client(server, "nothing", "s" * 32).get("/record")),
        (422, "authorization", Client(server, ann.id, "short").post("join", name="Eve")),
        (422, "revision", ann.post("play", move="roll")),
        (422, "revision", ann.post("play", move="roll", revision=None)),
        (422, "revision", ann.post("play", move="roll", revision=float("nan"))),
        (422, "The bots are", ann.post("bots", bot="os:system")),
        (422, "one line", guest.post("join", name="Ann\n@red bot: easy")),
        (422, "name", guest.post("join", name="\ud800")),
        (422, "40", guest.post("join", name="A" * 41)),
        (422, "players", server.http.post("/matches", json={"players": 5})),
        (422, "players", server.http.post("/matches", json={"players": "2"})),
        (422, "colour", server.http.post("/matches", json={"colour": "pink"})),
    ]:
        assert reason in refusal(reply, status), reply.request.content
    assert ann.look(since=10**30) == before
    assert alone.look()["empty_seats"] == ["red"]


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_is_refused(server, chunked):
    [ann] = table(server, "Ann")
    body = json.dumps({"name": "Bo"}).encode() + b" " * 5000
    content = iter([body[:3000], body[3000:]]) if chunked else body
    address = f"/matches/{ann.id}/join"
    reply = server.http.post(address, content=content, headers=watcher(ann).headers)
    assert "4096 bytes" in refusal(reply, 413)
    assert ann.look()["empty_seats"] == ["red"]


def test_no_client_sees_the_seed_and_the_database_holds_no_token(server):
    id = server.http.post("/matches", json={}).json()["id"]
    ann = Client(server, id, "secret" * 6).join("Ann")
    [(stored,)] = server.sql("SELECT json FROM matches WHERE id = ?", id)
    with closing(sqlite3.connect(server.database)) as db:
        assert "secret" not in "".join(db.iterdump())
    assert json.loads(stored)["seed"] not in ann.get().text + ann.get("/record").text


# Several workers, and waiting


def test_of_requests_that_race_for_one_revision_one_wins(impatient):
    for _ in range(5):
        ann, _ = table(impatient, "Ann", "Bo")
        before = ann.play("roll")["view"]
        tries = [
            partial(ann.post, "play", move=move, revision=ann.revision)
            for move in ["pass", "load blue"] * 3
        ]
        winner, *losers = sorted(at_once(*tries), key=lambda reply: reply.status_code)
        assert winner.status_code == 200
        assert all(STALE in refusal(loser) for loser in losers)
        after = ann.look()["view"]
        assert after["ply"] == before["ply"] + 1
        assert bool(after["state"]["cargo"]) == (b"load" in winner.request.content)


def test_of_people_who_race_for_the_last_seat_one_gets_it(impatient):
    [ann] = table(impatient, "Ann")
    rivals = [Client(impatient, ann.id, letter * 32) for letter in "wxyz"]
    replies = at_once(*(partial(rival.post, "join", name="Bo") for rival in rivals))
    assert sorted(reply.status_code for reply in replies) == [200, 403, 403, 403]
    assert [rival.look()["seat"] for rival in rivals].count("red") == 1


def test_a_change_that_was_overtaken_runs_again(database):
    def tagged(name, room):
        return replace(room, match=room.match.with_tags({name: "yes"}))

    def slow_change(room):
        storage.update(id, partial(tagged, "quick"))
        return tagged("slow", room)

    storage.create_tables()
    id = storage.create(storage.Room(Match(new_game()), seats={}))
    storage.update(id, slow_change)
    assert set(storage.load(id).match.tags) == {"quick", "slow"}


def test_a_worker_starts_while_another_is_preparing_a_new_database(database):
    with closing(sqlite3.connect(database)) as other_worker, ThreadPoolExecutor() as pool:
        other_worker.execute("BEGIN IMMEDIATE")
        starting = pool.submit(storage.create_tables)
        assert not wait([starting], timeout=0.3).done
        other_worker.rollback()
        starting.result()
        assert other_worker.execute("SELECT * FROM matches").fetchall() == []


def test_watchers_at_any_worker_wait_for_the_next_change_of_their_own_match(impatient):
    (ann, bo), (other, _) = table(impatient, "Ann", "Bo"), table(impatient, "Cy", "Di")
    pages = [bo, *(watcher(ann) for _ in range(8))]
    with ThreadPoolExecutor(len(pages)) as pool:
        waiting = [pool.submit(page.look, since=bo.revision) for page in pages]
        other.play("roll")
        assert not wait(waiting, timeout=0.3).done
        played = ann.play("roll")
        assert [page.result()["view"] for page in waiting] == [played["view"]] * len(pages)
    assert (bo.log, bo.screen["choices"]) == (ann.log, {})


def test_a_waiting_request_makes_one_query_and_leaves_nothing_behind(database):
    async def wait_in_vain(id):
        async with storage.following_changes() as changes:
            changes.db.set_trace_callback(queries.append)
            answers = await asyncio.gather(*(changes.wait(id, 0, 0.5) for _ in range(100)))
            return answers, len(changes.events)

    storage.create_tables()
    id, queries = storage.create(storage.Room(Match(new_game()), seats={})), []
    assert asyncio.run(wait_in_vain(id)) == ([False] * 100, 0)
    assert sum("FROM matches" in query for query in queries) == 100


def test_the_load_tool_measures_a_server(server):
    idle = asyncio.run(load.measure_idle(server, count=8, seconds=0.3, arrival=0.1))
    assert idle.megabytes > 10
    assert asyncio.run(load.measure_move(server, length=100, count=10)) > 0
    with pytest.raises(SystemExit):
        load.main(["--watchers", "10001"])


@posix_only
def test_ctrl_c_ends_the_server_without_a_traceback_while_a_page_waits(tmp_path):
    with Server(tmp_path) as server, ThreadPoolExecutor() as pool:
        [ann] = table(server, "Ann")
        waiting = pool.submit(ann.get, since=ann.revision)
        assert not wait([waiting], timeout=0.5).done
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 0  # The page's request alone would last 25 seconds.
    assert "Traceback" not in server.log.read_text(encoding="utf-8")


# Older databases and libraries


def test_a_database_of_release_0_2_0_opens(tmp_path):
    dump = Path(__file__).with_name("server-0.2.0.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(tmp_path / "matches.db")) as db:
        db.executescript(f"PRAGMA journal_mode = WAL; {dump}")
    with Server(tmp_path) as server:
        ann, bo = (Client(server, "running", f"{number:032}") for number in range(2))
        assert list(bo.look()["names"].values()) == ["Ann", "Bo", "Yellow bot"]
        refusal(bo.post("end"))
        ann.play("load blue")
        assert bo.look(since=bo.revision)["view"]["state"]["cargo"] == ["blue"]
        assert bo.log[0] == "Ann rolls a 3."

        resigned = Client(server, "resigned", ann.token)
        assert resigned.look()["view"]["winner"] == "blue"
        assert read_record(resigned.get("/record").content).tags["resigned by"] == "Bo"

        Client(server, "waiting", bo.token).join("Bo")
        assert "load blue" in Client(server, "waiting", ann.token).look()["choices"]


@pytest.mark.release
def test_it_runs_on_the_oldest_fastapi_that_it_states(tmp_path, monkeypatch):
    uv = [sys.executable, "-m", "uv", "--quiet"]
    old = ["fastapi==0.115.0", "uvicorn==0.30.0"]
    monkeypatch.delenv("UV_CONSTRAINT", raising=False)
    for command in (["venv"], ["pip", "install", "--python", ".venv", *old, ROOT]):
        subprocess.run([*uv, *command], cwd=tmp_path, check=True, timeout=5 * PATIENCE)
    monkeypatch.setattr(sys, "executable", str(tmp_path / ".venv/bin/python"))
    with Server(tmp_path, workers=2) as server:
        ann, bo = table(server, "Ann", "Bo")
        assert ann.play("roll")["view"] == bo.look(since=bo.revision)["view"]
        refusal(ann.post("join", name=" " * 5000), 413)
        refusal(ann.post("play"), 422)
