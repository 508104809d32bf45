"""`kofferlift play`: choosing moves."""

import re
from random import Random

import pytest

from kofferlift import Roll, Rules, position, roll
from kofferlift.ai import BOTS
from kofferlift.formats import Record, write_record
from tests.cli.support import FIRST_CHOICES, GAME, LOADING, PLAY, saved
from tests.support import RED, TWO, moves


def test_people_play_a_whole_game_under_the_flags(command):
    flags = ["--players", 3, "--tips-to-win", 1, "--bonus-floors", "2,8", "--auto-express"]
    status, out, _ = command(
        *PLAY, *flags, "--first", "red", "--name", "red=Ann", stdin=FIRST_CHOICES
    )
    record = saved()
    assert (status, record.end.is_over, record.start.turn) == (0, True, RED)
    assert record.start.rules == Rules(
        players=3, tips_to_win=1, bonus_floors=(2, 8), auto_express=True
    )
    assert "Ann rolls" in out
    assert out.endswith(" wins.\n")


@pytest.mark.parametrize(
    ("lang", "typed"),
    [("en", "1"), ("en", " LOAD blue\r"), ("de", "laden blau"), ("de", "load blue")],
)
def test_a_choice_is_a_number_or_a_move(command, loading, lang, typed):
    command(*PLAY, "--lang", lang, stdin=f"{typed}\n")
    assert saved().moves[:1] == moves("load blue")


@pytest.mark.parametrize(
    ("lang", "typed", "move"),
    [("en", "Roll again", "again"), ("en", "end turn", "pass"), ("de", "Zug beenden", "pass")],
)
def test_a_choice_may_be_typed_as_its_label(command, lang, typed, move):
    GAME.write_text("kofferlift 1\nroll suitcase")
    command(*PLAY, "--lang", lang, stdin=f"{typed}\n")
    assert saved().moves[1:2] == moves(move)


RIDING = position(TWO, lift=5, pips=3)  # The menu is: 1) ride 2, 2) ride 8.
SWAPPING = position(TWO, floors={4: "BB"}, lift=4, cargo="RRB", phase="load")
BONUS = position(TWO, lift=3, phase="bonus")


def answer(command, state, typed, *flags):
    """The first move that is played, if any, and what the command says in reply."""
    GAME.write_text(write_record(Record(state)))
    out = command(*PLAY, *flags, stdin=f"{typed}\n".encode()).out
    return saved().moves[:1], out.partition(f": {typed}\n")[2]


@pytest.mark.parametrize(
    ("state", "lang", "typed", "move"),
    [
        (RIDING, "en", "up", "ride 8"),
        (RIDING, "en", "To 8, please!", "ride 8"),
        (RIDING, "en", "down to 2", "ride 2"),
        (RIDING, "en", "level 2", "ride 2"),
        (RIDING, "de", "runter", "ride 2"),
        (RIDING, "de", "Etage 2", "ride 2"),
        (position(TWO, lift=3, pips=3), "de", "fahren Rezeption", "ride 0"),
        (LOADING, "en", "mine", "load blue"),
        (LOADING, "en", "no", "pass"),
        (LOADING, "de", "ja", "load blue"),
        (SWAPPING, "en", "red for blue", "swap red blue"),
        (BONUS, "en", "roll", "again"),
    ],
)
def test_a_short_answer_plays_its_choice(command, state, lang, typed, move):
    assert answer(command, state, typed, "--lang", lang)[0] == moves(move)


@pytest.mark.parametrize("typed", ["2", "2.", "2)"])
def test_a_bare_number_is_a_menu_number_even_if_it_is_a_floor_too(command, typed):
    assert answer(command, RIDING, typed)[0] == moves("ride 8")


@pytest.mark.parametrize("typed", ["8", "8.", "**8**", "#2", "02", "\uff18", "not 8"])
def test_a_bare_number_is_never_a_floor(command, typed):
    played, reply = answer(command, RIDING, typed)
    assert played == ()
    assert "is none of the choices" in reply


@pytest.mark.parametrize("typed", ["ride", "I choose 2", "two"])
def test_an_answer_with_several_meanings_is_asked_about(command, typed):
    played, reply = answer(command, RIDING, typed)
    assert played == ()
    assert re.match(r"Which of these do you mean\?\n  1\) ride 2 .*\n  2\) ride 8 ", reply)


def test_the_choices_that_an_answer_can_mean_keep_their_menu_numbers(command):
    state = position(TWO, floors={4: "BR"}, lift=4, cargo="BRR", phase="load")
    _, reply = answer(command, state, "swap")
    assert re.findall(r"(\d)\) (\w+)", reply) == re.findall(r"(\d)\) (swap)", command(*PLAY).out)
    assert "pass" not in reply


def test_a_name_is_a_short_answer_but_never_hides_a_command_or_a_move(command):
    assert answer(command, LOADING, "ann", "--name", "blue=Ann")[0] == moves("load blue")
    played, reply = answer(command, LOADING, "hint", "--name", "blue=Hint")
    assert (played, reply[:5]) == ((), "Hint:")
    assert answer(command, LOADING, "again", "--name", "blue=Again")[0] == ()


def test_asking_for_the_die_out_of_time_is_named(command, loading):
    assert "The die cannot be rolled right now." in command(*PLAY, stdin="roll\n").out


def test_a_wrong_choice_is_explained_and_asked_again(command, loading):
    out = command(
        *PLAY, stdin=b"load red\nlod blue\n7\nroll 1\n\xff\x1b\n" + b"x" * 99_999 + b"\n"
    ).out
    assert "Red's suitcase" in out.partition("load red")[2].splitlines()[1]
    assert "(LOAD-1)" in out
    assert "Did you mean 'load blue'?" in out
    assert "'7' is none of the choices" in out
    assert "\x1b" not in out
    assert saved().moves == ()


def test_a_move_stands_apart_from_its_label_and_the_reception_is_level_0(command):
    GAME.write_text(write_record(Record(position(TWO, lift=3, pips=3))))
    out = command(*PLAY, "--lang", "de", stdin="faren Rezeption\n").out
    assert "fahren 6   (6. Etage)" in out
    assert "Meinst du 'fahren 0'?" in out


def test_undo_goes_back_over_bots_and_buys_no_other_roll(command, loading):
    command(*PLAY, "--bot", "red=greedy", stdin="1\n")
    once = saved().moves
    assert len(once) > 3
    command(*PLAY, stdin="undo\n")
    assert saved().moves == ()
    assert "no choice to take back" in command(*PLAY, stdin="undo\n1\nundo\n1\n").out
    assert saved().moves == once


def test_undo_skips_forced_moves(command):
    GAME.write_text("kofferlift 1\nplayers: 2\nroll 5, ride 5, pass, roll suitcase, pass, roll 5")
    command(*PLAY, stdin="ride 0\nundo\nundo\nundo\n")
    assert saved().moves == moves("roll 5, ride 5")
    assert "no choice to take back" in command(*PLAY, stdin="undo\n").out


def test_enter_plays_an_only_choice_and_no_other(command):
    GAME.write_text("kofferlift 1\nroll 2")
    out = command(*PLAY, stdin="\n\n").out
    assert (out.count("or just Enter"), saved().moves) == (1, moves("roll 2, ride 2"))


def test_the_seed_gives_the_dice_that_the_manual_promises(command):
    command(*PLAY, stdin="1\n" * 20)
    rolls = [move for move in saved().moves if isinstance(move, Roll)]
    assert len(rolls) > 5
    assert rolls == [roll(Random(f"1 roll {number}")) for number in range(len(rolls))]


@pytest.mark.parametrize(
    ("lang", "word", "advice"),
    [("en", "hint", r"Hint: express\. .* 100\.0%"), ("de", "Tipp", r"Tipp: express\. .* 100,0 %")],
)
def test_a_hint_finds_the_win_and_plays_nothing(command, lang, word, advice):
    state = position(TWO, lift=7, cargo="BBB", phase="express", tips=(4, 4), delivered=(2, 4))
    GAME.write_text(write_record(Record(state)))
    assert re.search(advice, command(*PLAY, "--lang", lang, stdin=f"{word}\n").out)
    assert saved().moves == ()


@pytest.mark.parametrize("name", BOTS)
def test_every_bot_of_the_library_takes_a_seat_and_keeps_it(command, loading, name):
    assert command(*PLAY, "--bot", f"blue={name}").status == 0
    assert (saved().tags, saved().end.to_move) == ({"blue bot": name}, RED)
    assert command(*PLAY).status == command(*PLAY, "--bot", "blue=none").status == 0
    assert saved().tags == {}


def test_a_stopped_match_is_shown_and_not_played_on(command):
    GAME.write_text(text := "kofferlift 1\n@match stopped: resigned\n@match winner: red\nroll 1")
    status, out, _ = command(*PLAY, stdin="1\n")
    assert (status, GAME.read_text()) == (0, text)
    assert "Red wins" in out
