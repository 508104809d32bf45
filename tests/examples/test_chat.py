import random
import re

import pytest

from docs.examples import chat
from kofferlift import position
from kofferlift.frontend import Match
from tests.support import BLUE, RED, THREE

RIDING = Match(position(THREE, lift=4, pips=3))


@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_whole_game_is_played_by_typing_what_the_chat_offers(monkeypatch, capsys, lang):
    rng, typed = random.Random(1), []

    def type_an_offer(prompt):
        assert len(typed) < 2000
        typed.append(rng.choice(re.findall(r"^- (.*)", capsys.readouterr().out, re.MULTILINE)))
        return typed[-1].lower() + "!"

    monkeypatch.setattr("builtins.input", type_an_offer)
    match = chat.main(lang, seed=1)
    assert match.state.is_over
    # Each message made one move, and no move was made for the player.
    assert len(typed) == sum(state.to_move is BLUE for state, _ in match.game.history())


def test_a_short_answer_is_played_and_told():
    match, reply = chat.answer(RIDING, BLUE, "up please", "en")
    assert match.state.lift == 7
    assert reply.startswith("Blue takes the lift to floor 7.")


def test_an_unclear_answer_plays_nothing_and_gets_a_question():
    swapping = Match(position(THREE, floors={4: "BR"}, lift=4, cargo="BRR", phase="load"))
    for text, offers in (("red", 2), ("not red", 4)):
        match, reply = chat.answer(swapping, BLUE, text, "en")
        assert match is swapping
        assert reply.startswith("You must swap")
        assert reply.count("\n- Swap") == offers


def test_another_player_cannot_answer_for_the_one_who_is_to_move():
    match, reply = chat.answer(RIDING, RED, "up", "en")
    assert match is RIDING
    assert reply == "Blue rolled a 3 and must take the lift to floor 1 or to floor 7."


def test_the_end_of_the_input_ends_the_match(monkeypatch, capsys):
    def leave(prompt):
        raise EOFError

    monkeypatch.setattr("builtins.input", leave)
    assert chat.main().stopped_by is BLUE
    assert capsys.readouterr().out.endswith("You left the match.\n")
