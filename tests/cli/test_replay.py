import re
from itertools import repeat
from pathlib import Path

import attrs
import pytest

from kofferlift import Rules, legal_moves, new_game, position
from kofferlift._cli import replay
from kofferlift.ai import review
from kofferlift.formats import Record, from_json, read_record, to_code, to_json, write_record
from kofferlift.frontend import render_svg, render_text
from tests.cli.support import stream_of
from tests.support import BLUE, TWO, moves, play

TEXT = "kofferlift 1\nplayers: 2\n@blue: Ann\nroll 3, ride 3, load blue, again\n"
START = new_game(Rules(players=2))
END = play(START, "roll 3, ride 3, load blue, again")


def test_it_shows_the_end_of_a_file_as_text_svg_or_a_clean_record(command):
    Path("game.txt").write_text(TEXT, encoding="utf-16")
    names = {BLUE: "Ann"}
    assert command("replay", "game.txt").out.endswith(render_text(END, names=names) + "\n")
    assert (
        command("replay", "game.txt", "--format", "svg").out == render_svg(END, names=names) + "\n"
    )
    assert read_record(command("replay", "game.txt", "--format", "record").out) == read_record(TEXT)


@pytest.mark.parametrize(("at", "played"), [(0, ""), (2, "roll 3, ride 3"), (-3, "roll 3")])
def test_it_gives_the_state_at_any_move(command, at, played):
    out = command("replay", "-", "--format", "json", "--at", at, stdin=TEXT).out
    assert from_json(out) == play(START, played)


def test_a_stop_shows_at_the_end_and_not_before(command):
    text = TEXT.replace("@blue", "@match stopped: resigned\n@match winner: red\n@blue")
    ending = "The match ended by resignation. Red wins."
    assert command("replay", "-", stdin=text).out.endswith(f"{ending}\n")
    assert ending in command("replay", "-", "--format", "svg", stdin=text).out
    assert read_record(command("replay", "-", "--format", "record", stdin=text).out).tags == (
        read_record(text).tags
    )
    assert "resign" not in command("replay", "-", "--at", 3, stdin=text).out
    cut = command("replay", "-", "--at", 3, "--format", "record", stdin=text).out
    assert read_record(cut).tags == {"blue": "Ann"}


def test_tags_that_make_no_stop_are_kept_with_a_warning(command):
    text = TEXT.replace("@blue", "@match winner: Ann\n@blue")
    status, out, err = command("replay", "-", "--format", "record", stdin=text)
    assert (status, read_record(out)) == (0, read_record(text))
    assert err.startswith("standard input: tag 'match winner': goes only with")


def test_it_tells_every_move(command):
    assert "   4. Ann takes another roll.\n" in command("replay", "-", "--moves", stdin=TEXT).out


def test_it_shows_a_state_too(command):
    assert command("replay", "-", stdin=to_json(END)).out.endswith(render_text(END) + "\n")


def test_a_name_stays_text(command):
    out = command("replay", "-", stdin=TEXT.replace("Ann", "\u202eשרה")).out
    assert all(line.isprintable() for line in out.splitlines())
    assert out.endswith("\nשרה must roll the die.\n")


def test_a_fault_anywhere_in_the_record_fails_it(command):
    status, out, err = command("replay", "-", "--at", 1, stdin=TEXT + "ride 2")
    assert (status, out) == (1, "")
    assert err.startswith("kofferlift: error: standard input: line 5: 'ride 2' is illegal")


def test_a_move_past_the_end_is_refused(command):
    assert "the game ends at move 4" in command("replay", "-", "--at", 5, stdin=TEXT).err


def test_endless_input_is_refused(command):
    assert "too large" in command("replay", "-", stdin=stream_of(repeat(b"\n" * 65536))).err


def test_it_writes_a_position_code_and_reads_one_from_a_file_or_the_command_line(command):
    code = command("replay", "-", "--format", "code", stdin=TEXT).out
    assert code == f"{to_code(END)}\n"
    assert from_json(command("replay", "-", "--format", "json", stdin=code.upper()).out) == END
    assert from_json(command("replay", code.strip(), "--format", "json").out) == END


@pytest.mark.parametrize(
    "form", ["`{}`", "<{}>", "http://example.org/#position={}", "[x](http://a.org/#position={})"]
)
def test_a_code_may_be_pasted_with_its_link_or_its_marks(command, form):
    text = form.format(to_code(END))
    assert from_json(command("replay", text, "--format", "json").out) == END
    assert from_json(command("replay", "-", "--format", "json", stdin=text).out) == END


def test_a_link_is_not_fetched_and_one_in_a_record_is_not_its_position(command):
    assert "nothing is fetched" in command("replay", "https://example.org/game").err
    text = f"# http://example.org/#position={to_code(START)}\n{TEXT}"
    assert from_json(command("replay", "-", "--format", "json", stdin=text).out) == END


@pytest.mark.parametrize("text", [TEXT, to_json(END), to_code(END)], ids=range(3))
def test_it_tells_the_formats_apart_inside_a_code_fence(command, text):
    out = command("replay", "-", "--format", "json", stdin=f"```text\n{text}\n```\n").out
    assert from_json(out) == END


@pytest.mark.parametrize("text", [to_json(END), to_code(END)], ids=["json", "code"])
def test_the_words_around_a_position_may_look_like_moves(command, text):
    message = f"```\n{text}\n```\nThanks, again!\n"
    assert from_json(command("replay", "-", "--format", "json", stdin=message).out) == END


def test_comments_are_told_with_the_moves_and_kept_up_to_the_last_one_shown(command):
    text = TEXT.replace("ride 3,", "ride 3 # Up.\n# Good.\n") + "# Later."
    told = command("replay", "-", "--moves", stdin=text).out
    assert "\n      # Up.\n      # Good.\n   3. " in told
    out = command("replay", "-", "--at", 3, "--format", "record", stdin=text).out
    assert read_record(out).comments == {2: "Up.\nGood."}


def test_it_says_which_encoding_it_guessed_unless_it_is_told_one(command):
    data = TEXT.replace("Ann", "さくら").encode("shift_jis")
    status, _, err = command("replay", "-", stdin=data)
    assert status == 0
    assert re.fullmatch(r"standard input: .*Windows-1252.*--encoding\.\n", err)
    _, out, err = command("replay", "-", "--encoding", "shift_jis", stdin=data)
    assert (out.splitlines()[0], err) == ("blue: さくら", "")
    assert command("replay", "-", stdin=TEXT.replace("Ann", "Zoë")).err == ""


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        ("@event: Final roll 1, ride 1, pass", "The tag 'event' ends in what look like moves"),
        ("@event: Final Roll 1", "The tag 'event' ends in what look like moves"),
        ("roll 1 # Up we go ride 1 pass,\n# More.", "A comment after move 1 ends in what look"),
        ("# Go! 1. roll suitcase, pass 2. roll 4\nroll 1", "A comment after move 0 ends in"),
        ("@Blau: Ann", "The tag 'blau' names no player. This game's names go in @blue, @red, "),
        ("@gruen: Ann", "The tag 'gruen' names no player"),
        ("players: 2\n@green: Ann", "The tag 'green' names no player"),
        ("@blue: Ann\n@blau: Anna", None),
        ("@event: The great bypass, again", None),
        ("roll 1, ride 1 # Or else pass\nload blue", None),
        ("roll 1 # Better than a roll 2", None),
    ],
)
def test_it_warns_of_a_name_that_names_nobody_and_of_swallowed_moves(command, lines, warning):
    status, _, err = command("replay", "-", stdin=f"kofferlift 1\n{lines}")
    assert status == 0
    assert warning in err if warning else not err


@pytest.mark.parametrize(
    ("lang", "mistake", "better"),
    [("en", "Move 1 cost", "Better: Ann"), ("de", "Zug 1 hat", "Besser: Ann")],
)
def test_a_review_gives_luck_losses_and_the_win_that_was_passed_up(command, lang, mistake, better):
    start = position(TWO, lift=5, cargo="B", pips=5, floors={10: ""}, tips=(4, 4), delivered=(4, 4))
    record = Record(start, moves("ride 10, roll suitcase"), {"blue": "Ann"})
    out = command("replay", "-", "--review", "--lang", lang, stdin=write_record(record)).out
    *_, blue, red, _, _, first, plan = out.splitlines()
    passed, rolled = review(record)
    figures = [float(n.replace(",", ".")) for n in re.findall(r"[+-]?\d+[.,]\d", blue + red)]
    assert figures == pytest.approx([0, 100 * passed.loss, 100 * rolled.luck, 0], abs=0.051)
    assert rolled.luck < 0
    assert blue.endswith("Ann")
    assert first.strip().startswith(mistake)
    assert plan.strip().startswith(better)
    assert re.search("re[cz]eption", plan.lower())


def test_a_review_of_faultless_play_says_so(command):
    out = command("replay", "-", "--review", "--at", 2, stdin=TEXT).out
    assert out.endswith("No choice cost 2.0 points or more.\n")


def test_the_better_plan_begins_with_the_move_that_the_review_names(command, monkeypatch):
    start = position(TWO, lift=5, pips=3)
    record = Record(start, moves("ride 2"))
    for best in legal_moves(start):
        verdict = attrs.evolve(review(record)[0], loss=0.5, best=best)
        monkeypatch.setattr(replay, "review", lambda record, verdict=verdict: [verdict])
        out = command("replay", "-", "--review", stdin=write_record(record)).out
        assert f"floor {best.to}" in out.partition("Better:")[2]
