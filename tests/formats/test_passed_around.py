"""Records as they come out of mail, chats, spreadsheets and people's hands."""

import csv
import io
import re
import textwrap

import attrs
import pytest

from kofferlift import KofferliftError, ParseError, Rules, new_game, position
from kofferlift.formats import (
    Record,
    from_code,
    from_json,
    read_record,
    to_code,
    to_json,
    write_record,
)
from kofferlift.formats._internal import format_of
from kofferlift.frontend import Match
from tests.support import BLUE, THREE, TWO, moves, random_game

HEAD = "kofferlift 1\nplayers: 2\n"
GAME = Record(
    new_game(TWO), moves("roll 3, ride 3, load blue, again, roll 5, ride 8, pass, roll 2")
)
MIDWAY = position(Rules(players=3, tips_to_win=1), lift=4, cargo="RY")


def whole_game(start, seed=1, **more):
    return Record(start, [move for _, move, _ in random_game(start, seed)], **more)


def refusal(text, **options):
    with pytest.raises(ParseError) as caught:
        read_record(text, **options)
    return str(caught.value)


def test_a_long_turn_is_written_on_lines_of_at_most_72_columns():
    text = write_record(Record(new_game(), moves("roll suitcase, again") * 4))
    assert text.partition("\n\n")[2].splitlines() == [
        "roll suitcase, again, roll suitcase, again, roll suitcase, again",
        "roll suitcase, again",
    ]


@pytest.mark.parametrize("start", [new_game(attrs.evolve(TWO, tips_to_win=1)), MIDWAY], ids=[0, 1])
@pytest.mark.parametrize("width", [1, 20, 40, 72])
def test_moves_and_a_start_may_be_wrapped_at_any_width(start, width):
    record = whole_game(start)
    lines = write_record(record).splitlines()
    for number, line in enumerate(lines):
        if line.startswith(("start:", "roll")):
            lines[number] = textwrap.fill(line, width, break_long_words=False)
    assert read_record("\n".join(lines)) == record


def test_a_start_may_be_cut_anywhere():
    for width in (7, 72, 80):
        cut = "\n\n".join(re.findall(f".{{1,{width}}}", f"start: {to_json(MIDWAY)}"))
        assert read_record(f"kofferlift 1\n{cut}\nroll 1") == Record(MIDWAY, moves("roll 1"))


@pytest.mark.parametrize(
    "body",
    [
        "1. roll 3, ride 3, load blue, again, roll 5, ride 8, pass\n2. roll 2",
        "1) roll 3, ride 3, load blue, again, roll 5, ride 8, pass 2)roll 2",
        " 1: roll 3, ride 3, load blue, again, roll 5, ride 8, pass\n10:\nroll 2\n11:",
        "Roll 3. Ride 3. Load blue. Roll again. Roll 5, ride 8, pass.\nRoll 2.",
        "1. roll 3, ride 3, load blue, again, roll 5, ride 8, pass.\n2. roll 2.",
        "roll 3 ride 3 load blue roll again roll 5 ride 8 pass roll 2",
        "Roll\n3, Ride\n\n3, Load\nBlue, Roll\nAgain\troll 5\tride 08; pass\n,roll 2",
    ],
)
def test_moves_read_as_people_write_them_down(body):
    assert read_record(HEAD + body) == GAME


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ("roll 3, ride", "line 3: 'ride' is not a move: write it as 'ride LEVEL'"),
        ("roll\n\n# end", "line 3: 'roll' is not a move: write it as 'roll FACE'"),
        ("roll 3, ride,\n3", "line 3: 'ride' is not a move"),
        ("roll 3, ride\n@a: b\n3", "line 3: 'ride' is not a move"),
        ("roll 3, ride\n3. roll 1", "line 3: 'ride 3.' is not a move"),
        ("1. roll 2, ride 2. roll 1", "line 3: 'ride 2.' is not a move: delete the full stop"),
        ("roll 1, ride 1...", "line 3: '..' is not a move"),
        ("roll 3, ride.\n3", "line 3: 'ride' is not a move"),
        ("roll 3, ride\n3: roll 1", "line 3: 'ride 3:' is not a move"),
        ("roll 3, ride 3, load\nroll 1", "line 3: 'load roll' is not a move"),
        ("roll 3, ride 3, load bl", "line 3: 'load bl' is not a move"),
        ("roll suit\ncase", "line 3: 'roll suit' is not a move"),
        ("roll 1, ride 1\n0", "line 4: '0' is not a move"),
        ("roll 3\nride\n4", "line 4: 'ride 4' is illegal"),
        ("roll 3, ride 4\nnonsense", "line 3: 'ride 4' is illegal"),
    ],
)
def test_a_move_cut_short_is_never_guessed_and_the_first_fault_names_its_line(body, error):
    assert refusal(HEAD + body).startswith(error)


@pytest.mark.parametrize(
    "fence", ["```\n{}```\n", "\n ```text \r\n{}\n```", "~~~~ json\n{}~~~~", "```{}```", "`{}`"]
)
def test_a_code_fence_is_dropped(fence):
    assert read_record(fence.format(write_record(GAME))) == GAME
    assert from_json(fence.format(to_json(MIDWAY) + "\n")) == MIDWAY


def test_lines_keep_their_numbers_in_a_fence_and_nothing_after_it_is_lost():
    assert refusal(f"\n```text\n{HEAD}ride 1\n```").startswith("line 5: ")
    assert refusal(f"```\n{HEAD}roll 3\n```\nride 3").startswith("line 6: 'ride 3' comes after")


def quoted(text, mark="> "):
    return textwrap.indent(text, mark, lambda line: True)


@pytest.mark.parametrize(
    "message",
    [
        quoted,
        lambda text: "Well played!\n\nOn Monday, Ann wrote:\n" + quoted(text, ">>"),
        lambda text: quoted(f"```\n{text}```\n", " > > "),
        lambda text: f"{text}\n-- \nAnn Lee\n3 Market Place\nTel: 0123, @ann",
        lambda text: quoted(f"{text}--\nAnn\n") + "\n-- \nBo",
        lambda text: f"Here it is:\n```text\n{text}```\nWhat do you think of `that`?",
        lambda text: f"~~~\n{text}~~~ Have fun",
    ],
)
def test_every_reader_takes_its_text_out_of_a_message(message):
    record = attrs.evolve(GAME, tags={"blue": "> ``` ~~~ --"}, comments={2: "--\n```\n> Up"})
    read = read_record(message(write_record(record)))
    assert (read, read.comments) == (record, record.comments)
    assert from_json(message(f"{to_json(MIDWAY)}\n")) == MIDWAY
    assert from_code(message(f"{to_code(MIDWAY)}\n")) == MIDWAY
    assert Match.from_json(message(Match(record).to_json() + "\n")).to_record() == record


@pytest.mark.parametrize(
    "words", ["Thanks again!", "I would ride 3, or pass", "Nochmal danke", "@ann: see", "first: hi"]
)
@pytest.mark.parametrize(
    "message", ["{words}\n```\n{text}\n```\n{words}", "{words}\n> {text}", "{text}\n-- \n{words}"]
)
def test_words_that_only_a_record_could_hold_are_dropped_around_the_other_formats(message, words):
    def sent(text):
        return message.format(text=text, words=words)

    assert from_json(sent(to_json(MIDWAY))) == MIDWAY
    assert from_code(sent(to_code(MIDWAY))) == MIDWAY
    assert Match.from_json(sent(Match(GAME).to_json())).to_record() == GAME
    assert format_of(sent(to_json(MIDWAY))) == "json"
    assert format_of(sent(to_code(MIDWAY))) == "code"
    assert format_of(sent("kofferlift 1")) == "record"
    assert "delete the rest" in refusal(sent("kofferlift 1"))


@pytest.mark.parametrize("second", [HEAD, to_json(MIDWAY), to_code(MIDWAY)], ids=range(3))
@pytest.mark.parametrize(("read", "write"), [(from_json, to_json), (from_code, to_code)])
def test_a_second_position_is_never_dropped(read, write, second):
    with pytest.raises(ParseError, match=r"^line 4: .* comes after the code fence"):
        read(f"```\n{write(MIDWAY)}\n```\nor rather {second}")


def test_a_reply_may_go_on_with_the_game_and_lines_keep_their_numbers():
    mail = "Ann wrote:\n" + quoted(f"{HEAD}roll 3\n")
    assert read_record(f"{mail}ride 3").moves == moves("roll 3, ride 3")
    assert refusal(f"{mail}ride 4").startswith("line 5: 'ride 4' is illegal")


@pytest.mark.parametrize("length", range(55, 75))
def test_our_comment_stays_one_when_a_reply_to_a_reply_is_wrapped(length):
    record = Record(new_game(TWO), moves("roll 3, ride 3"), comments={2: "x" * length + " pass"})
    lines = quoted(write_record(record), "> > ").splitlines()
    assert read_record("\n".join(textwrap.fill(line, 72) for line in lines)) == record


@pytest.mark.parametrize(
    "rest", ["ride 3", "Then I **Ride** 3!", "so I pass", "Fahren 3", "@blue: Ann", "first: red"]
)
def test_nothing_of_a_game_is_dropped_with_the_words_around_it(rest):
    for text in (f"{HEAD}roll 3\n\n-- \n{rest}", f"```\n{HEAD}roll 3\n```\n{rest}"):
        assert re.fullmatch("line 6: .* comes after .* delete the rest", refusal(text))
    for text in (quoted(HEAD), f"```\n{HEAD}```", HEAD):
        assert re.fullmatch("line 1: .* delete the rest before that", refusal(f"{rest}\n{text}"))


@pytest.mark.parametrize("text", [HEAD, to_json(MIDWAY), to_code(MIDWAY)], ids=range(3))
def test_a_second_fence_with_a_game_is_not_dropped(text):
    assert "comes after the code fence" in refusal(f"```\n{HEAD}```\nor\n```\n{text}\n```")


@pytest.mark.parametrize("start", [new_game(MIDWAY.rules), MIDWAY], ids=[0, 1])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("layout", ["a line a cell", "a move a cell", "a column in"])
def test_a_spreadsheet_may_pad_and_quote(start, quoting, delimiter, layout):
    tags = {"blue": 'Ann "Ace"; Lee, Jr.,', "red": "Bo"}
    record = whole_game(start, tags=tags, comments={0: "Well, well; fine."})
    rows = [
        [line] if layout == "a line a cell" or line.startswith(("@", "#")) else line.split(",")
        for line in write_record(record).splitlines()
    ]
    rows = [["", *row] for row in rows] if layout == "a column in" else rows
    width, sheet = max(map(len, rows)), io.StringIO()
    writer = csv.writer(sheet, delimiter=delimiter, quoting=quoting)
    writer.writerows(row + [""] * (width - len(row)) for row in rows)
    read = read_record(sheet.getvalue())
    assert (read, read.comments) == (record, record.comments)


def test_a_name_and_its_value_may_have_a_cell_each():
    record = read_record("sep=;\nkofferlift 1;;\nplayers:;2;\n@blue:;Ann;")
    assert record == Record(new_game(TWO), tags={"blue": "Ann"})


@pytest.mark.parametrize("name", ["Ann,,,,,,", "Ann;", ',"Ann"', '"Ann"'])
def test_a_name_that_only_looks_padded_is_kept(name):
    assert read_record(write_record(attrs.evolve(GAME, tags={"blue": name}))).names == {BLUE: name}


@pytest.mark.parametrize(
    ("tag", "line"),
    [
        ("@players: 2", "players: 2"),
        ("@First: red", "first: red"),
        ("@must take own: yes # as at home", "must_take_own: yes"),
    ],
)
def test_an_option_written_as_a_tag_is_refused_before_the_moves_that_it_makes_illegal(tag, line):
    error = refusal(f"kofferlift 1\n{tag}\nroll 3, ride 3, load red")
    assert error == f"line 2: a tag cannot set an option, so drop the @ and write '{line}'"


@pytest.mark.parametrize(
    "lines",
    [
        "@players: 2\nplayers: 3",
        "@players: 4",
        "@players: Ann and Bo",
        "players: 2\n@first: green",
        f"@start: {to_json(MIDWAY)}",
        f"@players: 2\nstart: {to_json(MIDWAY)}",
    ],
    ids=range(6),
)
def test_any_other_tag_with_the_name_of_an_option_is_a_tag(lines):
    assert len(read_record(f"kofferlift 1\n{lines}").tags) == 1


def test_we_read_what_we_write_whatever_option_a_tag_is_named_after():
    tags = {field.name: "3" if field.metadata else "true" for field in attrs.fields(Rules)}
    record = Record(new_game(), tags=tags)
    assert read_record(write_record(record)) == record


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("Red: Bo", "a player's name is a tag, so write '@Red: Bo'"),
        ("roll 1\nred: Bo", "a player's name is a tag, so write '@red: Bo'"),
        ("event: Final", "a tag is written '@event: Final'"),
        ("event: Playing again", "a tag is written '@event: Playing again'"),
        ("roll 1, ride Reception.", "write 'ride 0'"),
        ("roll 1\nCheers, Ann", "delete any text that is not part of the game"),
        ("Wurf 3", "'wurf' is German, but records use the English words: roll for wurf, "),
        ("roll 1, ride 1, load gruen", "green for grün"),
    ],
)
def test_an_error_says_what_to_write_instead(body, advice):
    assert advice in refusal(HEAD + body)


@pytest.mark.parametrize("before", ["", "roll suitcase, pass\n"])
@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("Blue: roll 3, ride 3", "drop the name"),
        ("Ann: roll 3, ride 3", "drop the name"),
        ("1. Ann Lee: rol 3, pass", "drop the name"),
        ("blue: wurf 3", "drop the name"),
        ("red: again", "drop the name"),
        ("@Ann roll 3", "drop the @ and any name"),
        ("roll suitcase: lucky", "only options and tags have a colon"),
    ],
)
def test_no_error_advises_turning_moves_into_a_tag(before, line, advice):
    assert advice in refusal(HEAD + before + line)


@pytest.mark.parametrize(("write", "reader"), [(to_json, "from_json"), (to_code, "from_code")])
def test_a_state_is_told_from_a_record_and_only_the_note_names_a_function(write, reader):
    with pytest.raises(ParseError, match="which looks like") as caught:
        read_record(write(new_game(THREE)))
    assert reader not in str(caught.value)
    assert reader in caught.value.__notes__[0]


@pytest.mark.parametrize(
    ("name", "encoding"), [("さくら", "shift_jis"), ("Юлия", "cp1251"), ("Zoë", "mac_roman")]
)
def test_a_legacy_encoding_can_be_named_and_a_byte_order_mark_overrules_it(name, encoding):
    text = f"{HEAD}@blue: {name}\r\n"
    for data in (text.encode(encoding), text.encode("utf-8-sig"), text.encode("utf-16"), text):
        assert read_record(data, encoding=encoding).names == {BLUE: name}


def test_bytes_that_are_not_in_the_encoding_get_their_line():
    data = f"{HEAD}@blue: 山田".encode("shift_jis")
    assert refusal(data, encoding="utf-8").startswith("line 3: the utf-8 text is damaged")
    assert refusal(data + b"\n#\x81").startswith("line 4: byte 0x81 is neither UTF-8 nor")


@pytest.mark.parametrize("encoding", ["klingon", "", "\0", "hex", "rot13", "punycode", 932])
def test_only_an_encoding_of_files_can_be_named(encoding):
    with pytest.raises(KofferliftError, match=r"^encoding: "):
        read_record(b"", encoding=encoding)
