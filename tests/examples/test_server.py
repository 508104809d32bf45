"""The server, as a process of its own on loopback, with real clients."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from functools import partial
from random import Random
from threading import Barrier
from xml.etree import ElementTree

import pytest

from kofferlift.formats import read_record
from kofferlift.frontend import Game, narrate
from tests.examples.serving import MARKUP, Client, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


def code(reply):
    assert reply.status_code == 409
    return reply.json()["detail"]["code"]


def at_once(*requests):
    barrier = Barrier(len(requests))
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda request: (barrier.wait(), request())[1], requests))


def test_two_people_and_a_bot_finish_a_game_across_a_kill(server):
    people, rng = server.table("Ann", "Bo", players=3, tips_to_win=2), Random(1)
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
        if (requests := requests + 1) == 25:  # Before anyone has seen what came of it.
            server.kill()
            server.start()
            assert (
                code(mover.post("play", move="pass", revision=mover.revision)) == "stale_revision"
            )
        screens = [person.look(since=person.revision) for person in people]
    record = read_record(people[0].get("/record").content)
    story = [narrate(*step, names=record.names) for step in Game.from_record(record).history()]
    assert requests > 25
    assert [person.log for person in people] == [story, story]
    assert list(record.names.values()) == ["Ann", "Bo", "Yellow bot"]
    assert screens[1]["view"]["winner"] == str(record.end.winner)


def test_of_requests_that_race_for_one_revision_one_wins(server):
    for _ in range(5):
        ann, _ = server.table("Ann", "Bo")
        before = ann.play("roll")["view"]
        tries = [
            partial(ann.post, "play", move=move, revision=ann.revision)
            for move in ["pass", "load blue"] * 3
        ]
        winner, *losers = sorted(at_once(*tries), key=lambda reply: reply.status_code)
        assert (winner.status_code, set(map(code, losers))) == (200, {"stale_revision"})
        after = ann.look()["view"]
        assert after["ply"] == before["ply"] + 1
        assert bool(after["state"]["cargo"]) == (b"load" in winner.request.content)


def test_of_people_who_race_for_the_last_seat_one_gets_it(server):
    [ann] = server.table("Ann")
    rivals = [Client(server, ann.id, letter * 32) for letter in "wxyz"]
    replies = at_once(*(partial(rival.post, "join", name="Bo") for rival in rivals))
    assert sorted(reply.status_code for reply in replies) == [200, 403, 403, 403]
    assert [rival.look()["seat"] for rival in rivals].count("red") == 1


def test_a_resent_request_does_nothing(server):
    [ann] = server.table("Ann")
    before = ann.look()
    assert ann.join("Ann").look() == before
    ann.play("roll")
    request = {"move": "pass", "revision": ann.revision}
    assert ann.post("play", **request).status_code == 200
    after = ann.look()
    assert "pass" in after["choices"]  # It would now end her turn.
    assert code(ann.post("play", **request)) == "stale_revision"
    assert ann.look() == after


def test_a_watcher_waits_for_the_next_change_of_its_own_match(server):
    (ann, bo), [other] = server.table("Ann", "Bo"), server.table("Cy")
    seen = bo.look()["view"]["revision"]
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(bo.look, since=seen)
        other.play("roll")
        assert not wait([waiting], timeout=0.3).done
        played = ann.play("roll")
        assert waiting.result()["view"] == played["view"]
    assert (bo.log, bo.screen["choices"]) == (ann.log, {})


def test_resigning_gives_a_match_of_two_to_the_other(server):
    for players, winner in [(2, "blue"), (3, None)]:
        ann, bo = server.table("Ann", "Bo", players=players)
        bo.post("resign", revision=bo.look()["view"]["revision"]).raise_for_status()
        view = ann.look()["view"]
        assert (view["stop_reason"], view["winner"]) == ("resigned", winner)
        assert code(ann.post("play", move="roll", revision=ann.revision)) == "stopped"
        assert ann.screen["status"].endswith("The one who resigned is Bo.")


def test_nobody_joins_or_wins_a_match_that_was_given_up_alone(server):
    [ann] = server.table("Ann")
    ann.post("resign", revision=ann.look()["view"]["revision"]).raise_for_status()
    before, reply = ann.look(), Client(server, ann.id, "b" * 32).post("join", name="Ben")
    assert (reply.status_code, reply.json()["detail"]) == (403, "The match is over.")
    ann.post("bots", bot="easy")
    assert (ann.look(), before["view"]["winner"], before["empty_seats"]) == (before, None, 0)


def test_what_a_client_may_not_do_is_refused_and_changes_nothing(server):
    ann, bo = server.table("Ann", "Bo")
    stranger, now = Client(server, ann.id, "s" * 32), ann.look()["view"]["revision"]
    before = ann.screen
    assert code(ann.post("play", move="roll 5", revision=now)) == "own_roll"
    assert code(bo.post("play", move="roll", revision=now)) == "wrong_seat"
    assert code(ann.post("play", move="fly \ud800", revision=now)) == "unreadable"
    assert code(ann.post("take-back", revision=now)) == "no_take_back"
    for status, reply in [
        (403, stranger.post("play", move="roll", revision=now)),
        (403, stranger.post("bots", bot="easy")),
        (403, stranger.post("join", name="Eve")),
        (404, Client(server, "nothing", "s" * 32).get(since=0)),
        (422, Client(server, ann.id, "short").post("join", name="Eve")),
        (422, ann.post("play", move="roll")),
        (422, ann.post("play", move="roll", revision=None)),
        (422, ann.post("play", move="roll", revision=float("nan"))),
        (422, ann.post("bots", bot="os:system")),
        (422, ann.post("join", name="Ann\n@red bot: easy")),
        (422, ann.post("join", name="\ud800")),
        (422, ann.post("join", name="A" * 41)),
        (422, ann.get(since=10**30)),
        (422, ann.get(selected=99)),
        (422, server.http.post("/matches", json={"players": 5})),
        (422, server.http.post("/matches", json={"players": "2"})),
        (422, server.http.post("/matches", json={"colour": "pink"})),
    ]:
        assert reply.status_code == status, reply.request.content
    assert ann.look() == before


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_is_refused(server, chunked):
    [ann] = server.table("Ann")
    body = json.dumps({"name": "Bo"}).encode() + b" " * 5000
    headers = ann.headers | {"content-type": "application/json"}
    content = iter([body[:3000], body[3000:]]) if chunked else body
    reply = server.http.post(f"/matches/{ann.id}/join", content=content, headers=headers)
    assert reply.status_code == 413
    assert "Ann" in ann.look()["status"]


def test_a_name_with_markup_stays_text(server):
    [ann] = server.table(MARKUP)
    screen, record = ann.play("roll"), ann.get("/record")
    board = ElementTree.fromstring(screen["board"])
    assert MARKUP in screen["status"]
    assert not [part for part in board.iter() if "onerror" in part.attrib]
    assert record.headers["content-type"].startswith("text/plain")
    assert read_record(record.content).tags["blue"] == MARKUP


def test_no_client_sees_the_seed_and_the_database_holds_no_token(server):
    id = server.http.post("/matches", json={}).json()["id"]
    ann = Client(server, id, "secret" * 6).join("Ann")
    with closing(sqlite3.connect(server.folder / "matches.db")) as db:
        [(stored,)] = db.execute("SELECT json FROM matches WHERE id = ?", [id])
        assert "secret" not in "".join(db.iterdump())
    assert json.loads(stored)["seed"] not in ann.get().text + ann.get("/record").text
