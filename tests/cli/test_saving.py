"""`kofferlift play` never loses a game, nor what another program wrote."""

import errno
import os
import random
import shlex
import signal
import stat
from pathlib import Path

import pytest

from kofferlift import legal_moves, new_game
from kofferlift._cli import play, saving
from kofferlift.formats import Record, to_json, write_record
from tests.cli.support import (
    COMMAND,
    FIRST_CHOICES,
    GAME,
    LOADING,
    PLAY,
    posix_only,
    read_until,
    saved,
    started,
    stream_of,
)
from tests.support import BLUE, RED, TWO, moves

LOCK = Path(".game.txt.lock")


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_game_is_interrupted_resumed_and_replayed(command, name):
    number = getattr(signal, name)
    args = ["play", "--seed", "1", "--players", "2", "--tips-to-win", "1", "--bot", "red=greedy"]
    with started([*COMMAND, *args]) as process:
        for _ in range(4):
            read_until(process.stdout.fileno(), "Your choice")
            os.write(process.stdin.fileno(), b"1\n")
        read_until(process.stdout.fileno(), "Your choice")
        process.send_signal(number)
        assert process.wait() == 128 + number
        assert process.stderr.read().decode().splitlines() == [
            "The game is saved in kofferlift-game.txt.",
            "To go on: kofferlift play --save kofferlift-game.txt --seed 1",
        ]
    rescued = Path("kofferlift-game.txt")
    begun = saved(rescued).moves
    last_line = command("play", "--save", rescued, stdin=FIRST_CHOICES).out.splitlines()[-1]
    assert len(begun) > 4
    assert saved(rescued).moves[: len(begun)] == begun
    assert last_line == command("replay", rescued).out.splitlines()[-1]
    assert last_line.endswith(" wins.")


def test_the_end_of_input_keeps_the_game_and_overwrites_no_file(command):
    Path("kofferlift-game.txt").write_text("mine")
    assert command("play", "--seed", 1, stdin="1\n1\n").status == 0
    assert Path("kofferlift-game.txt").read_text() == "mine"
    assert len(saved(Path("kofferlift-game-2.txt")).moves) >= 3


def test_a_save_that_fails_leaves_the_old_file_whole(command, loading, monkeypatch):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    def typing():
        monkeypatch.setattr(os, "fsync", full_disk)
        yield b"1\n"

    status, _, err = command(*PLAY, stdin=stream_of(typing()))
    assert (status, saved(), list(Path().iterdir())) == (1, Record(LOADING), [GAME])
    assert "No space left" in err
    assert "load blue" in err.partition("Copy the game from here:")[2]


def test_a_file_that_another_program_changed_is_not_overwritten(command, loading):
    def typing():
        GAME.write_text("theirs")
        yield b"1\n"

    assert command(*PLAY, stdin=stream_of(typing())).status == 1
    assert GAME.read_text() == "theirs"
    assert saved(Path("kofferlift-game.txt")).moves[:1] == moves("load blue")


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        ("my diary", [], "game.txt: line 1: a record begins"),
        ("kofferlift 1\nroll 1, ride 2", [], "game.txt: line 2: 'ride 2' is illegal"),
        (to_json(LOADING), [], "which looks like JSON\n"),
        ("kofferlift 1", ["--players", 2], "--players contradicts the game in game.txt"),
        ("kofferlift 1\n@red bot: os:abort", [], "which is not one of our bots"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_resumed_is_left_alone(command, content, flags, message):
    GAME.write_text(content)
    status, _, err = command(*PLAY, *flags)
    assert (status, GAME.read_text()) == (1, content)
    assert message in err


def test_tags_and_comments_are_kept_and_no_other_file_is_made(command):
    GAME.write_text("# Cup final\nkofferlift 1\n@Event: Cup\nroll 1 # lucky\n")
    command(*PLAY, stdin="1\n")
    assert (saved().tags, saved().comments) == ({"Event": "Cup"}, {0: "Cup final", 1: "lucky"})
    assert (saved().moves[:2], list(Path().iterdir())) == (moves("roll 1, ride 1"), [GAME])


def test_at_every_question_the_file_is_the_record_that_we_would_write(command):
    comments = {0: "Start.", 2: "Now load.", 3: "Undone."}
    GAME.write_text(
        write_record(Record(new_game(TWO), moves("roll 2, ride 2, pass"), {}, comments))
    )
    rng, lengths = random.Random(1), []

    def typing():
        for line in ["undo", *rng.choices(["1", "2", "undo"], [3, 2, 1], k=80)]:
            assert GAME.read_bytes() == write_record(saved()).encode()
            lengths.append(len(saved().moves))
            yield f"{line}\n".encode()

    assert command(*PLAY, stdin=stream_of(typing())).status == 0
    assert lengths[1] == 2
    assert lengths[-1] > 30
    assert saved().comments == {0: "Start.", 2: "Now load."}


def test_a_second_play_on_one_file_is_refused_until_the_first_is_gone(command, loading):
    with started([*COMMAND, *PLAY]) as first:
        read_until(first.stdout.fileno(), "Your choice")
        os.write(first.stdin.fileno(), b"1\n")
        read_until(first.stdout.fileno(), "Your choice")
        before = GAME.read_bytes()
        status, _, err = command(*PLAY, "--name", "red=Bo", stdin="1\n")
        assert (status, GAME.read_bytes()) == (1, before)
        assert "game.txt: another game is being played in this file" in err
        first.kill()
        first.wait()
    assert (saved().moves[:1], set(Path().iterdir())) == (moves("load blue"), {GAME, LOCK})
    assert command(*PLAY, stdin="1\n").status == 0
    assert list(Path().iterdir()) == [GAME]


def test_without_locks_the_play_that_saves_second_keeps_its_game_elsewhere(
    command, loading, monkeypatch
):
    monkeypatch.setattr(saving, "_try_lock", lambda file: True)

    def typing():
        command(*PLAY, stdin="pass\n")
        yield b"load blue\n"

    assert command(*PLAY, stdin=stream_of(typing())).status == 1
    assert saved().moves[:1] == moves("pass")
    assert saved(Path("kofferlift-game.txt")).moves[:1] == moves("load blue")


@posix_only
@pytest.mark.parametrize("fate", ["deleted", "emptied", "replaced by a copy"])
def test_a_file_that_holds_nothing_of_anyone_else_is_written_again(command, loading, fate):
    def typing():
        content = GAME.read_bytes()
        if fate != "emptied":
            GAME.unlink()
        if fate != "deleted":
            GAME.write_bytes(b"" if fate == "emptied" else content)
        yield b"1\n"

    assert command(*PLAY, stdin=stream_of(typing())).status == 0
    assert (saved().start, saved().moves[:1]) == (LOADING, moves("load blue"))


def test_a_crash_while_the_file_is_tidied_leaves_it_whole_and_the_next_play_clears_up(
    command, monkeypatch
):
    GAME.write_text("kofferlift 1\nroll 1")
    with monkeypatch.context() as crash:
        crash.setattr(Path, "replace", lambda *args: 1 / 0)
        crash.setattr(Path, "unlink", lambda *args, **options: None)
        with pytest.raises(ZeroDivisionError):
            command(*PLAY)
    assert GAME.read_text() == "kofferlift 1\nroll 1"
    assert sorted(path.suffix for path in Path().iterdir()) == [".lock", ".tmp", ".txt"]
    assert command(*PLAY).status == 0
    assert list(Path().iterdir()) == [GAME]


@posix_only
def test_a_link_stays_a_link_and_a_file_keeps_its_permissions(command):
    real = Path("real.txt")
    real.write_text("kofferlift 1")
    real.chmod(0o640)
    GAME.symlink_to(real)
    command(*PLAY, stdin="1\n")
    assert (GAME.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)
    assert saved(real).moves


def test_the_mail_around_a_game_is_kept_and_one_without_a_game_is_left_alone(command):
    GAME.write_text(mail := "> kofferlift 1\n> roll 3\n\n-- \nAnn\n")
    command(*PLAY)
    assert Path("game.txt.bak").read_text() == mail
    GAME.write_text(notes := "```\n```\nMy notes\n")
    assert (command(*PLAY).status, GAME.read_text()) == (1, notes)


def test_a_guessed_encoding_is_named_and_the_file_as_it_was_is_kept(command):
    data = "kofferlift 1\n@blue: さくら\n".encode("shift_jis")
    GAME.write_bytes(data)
    assert "read as Windows-1252" in command(*PLAY).err
    assert Path("game.txt.bak").read_bytes() == data
    GAME.write_bytes(data)
    for _ in range(2):  # The same command line still works once the file is UTF-8.
        assert "Windows-1252" not in command(*PLAY, "--encoding", "shift_jis").err
        assert saved().names == {BLUE: "さくら"}


@posix_only
def test_the_command_to_go_on_works_with_a_bot_of_ones_own(command, monkeypatch):
    Path("mine.py").write_text("from kofferlift.ai import GreedyBot as Bot\n")
    monkeypatch.syspath_prepend(Path.cwd())
    flags = ["--save=-my game.txt", "--bot", "red=mine:Bot", "--bot", "green=easy", "--lang", "de"]
    line = command("play", *flags, stdin="1\n").err.splitlines()[-1].partition(": ")[2]
    assert line == "kofferlift play '--save=-my game.txt' --bot red=mine:Bot --lang de"
    assert command(*shlex.split(line)[1:], stdin="1\n").status == 0


def test_a_failing_bot_is_named_and_the_game_is_kept(command, loading, monkeypatch):
    Path("faulty.py").write_text("def crash(state, rng):\n    return 1 / 0\n")
    monkeypatch.syspath_prepend(Path.cwd())
    status, _, err = command(*PLAY, "--bot", "red=faulty:crash", stdin="1\n")
    assert (status, saved().end.to_move) == (1, RED)
    assert "the bot 'crash' failed as red" in err


@pytest.mark.parametrize(
    ("lang", "notice"), [("en", "The comment after move"), ("de", "Der Kommentar nach Zug")]
)
def test_undo_shows_each_comment_that_it_removes_and_keeps_the_others(command, lang, notice):
    comments = {2: "Stays.", 3: "Hasty.\nVery.", 4: "A good roll."}
    played = moves("roll 2, ride 2, load blue, roll 4")
    GAME.write_text(write_record(Record(new_game(TWO), played, {}, comments)))
    err = command(*PLAY, "--lang", lang, stdin="undo\n").err
    assert saved().comments == {2: "Stays."}
    third, first_line, second_line, fourth, line, *_ = err.splitlines()
    assert third.startswith(f"{notice} 3 ")
    assert fourth.startswith(f"{notice} 4 ")
    assert [first_line, second_line, line] == ["  # Hasty.", "  # Very.", "  # A good roll."]
    assert "Stays." not in err


def test_a_game_between_bots_is_saved_once_a_second(command, monkeypatch):
    seconds, lengths = [0], []

    def slow_bot(state, rng):
        lengths.append(len(saved().moves))
        seconds[0] += 0.25
        return rng.choice(legal_moves(state))

    monkeypatch.setattr(saving, "monotonic", lambda: seconds[0])
    monkeypatch.setattr(play, "load_bot", lambda name: slow_bot)
    bots = ["--bot", "blue=random", "--bot", "red=random"]
    assert command(*PLAY, "--players", 2, "--tips-to-win", 1, *bots).status == 0
    assert saved().end.is_over
    saves = [call for call in range(1, len(lengths)) if lengths[call] != lengths[call - 1]]
    assert len(saves) > 5
    assert saves == list(range(4, len(lengths), 4))


def test_a_save_that_failed_is_reported_once_and_made_up_for(command, loading, monkeypatch):
    def held_open_on_windows(*args):
        raise PermissionError(errno.EACCES, "Access is denied")

    def typing():
        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", held_open_on_windows)
            yield from [b"1\n"] * 3
            assert (saved(), set(Path().iterdir())) == (Record(LOADING), {GAME, LOCK})
        yield b"quit\n"

    status, _, err = command(*PLAY, stdin=stream_of(typing()))
    assert (status, err.count("cannot be saved: game.txt: Access is denied")) == (0, 1)
    assert len(saved().moves) > 3


@posix_only
def test_the_draft_and_then_its_folder_reach_the_disk_before_a_question(command, monkeypatch):
    steps, replace = [], Path.replace
    monkeypatch.setattr(os, "fsync", lambda file: steps.append(stat.S_IFMT(os.fstat(file).st_mode)))
    monkeypatch.setattr(Path, "replace", lambda *args: steps.append("rename") or replace(*args))

    def typing():
        assert steps[-3:] == [stat.S_IFREG, "rename", stat.S_IFDIR]
        yield b"quit\n"

    assert command(*PLAY, stdin=stream_of(typing())).status == 0


def test_a_read_only_file_is_not_replaced(command, loading, monkeypatch):
    GAME.chmod(0o444)
    if os.access(GAME, os.W_OK):  # The tests run as root, who may write to any file.
        monkeypatch.setattr(os, "access", lambda path, mode: bool(path.stat().st_mode & 0o200))
    status, out, err = command(*PLAY, stdin="1\n")
    assert (status, out, saved(), list(Path().iterdir())) == (1, "", Record(LOADING), [GAME])
    assert "game.txt: the file is read-only" in err


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give files away")
def test_a_file_keeps_its_owner_and_group(command, loading):
    os.chown(GAME, 1234, 5678)
    command(*PLAY, stdin="1\n")
    assert (GAME.stat().st_uid, GAME.stat().st_gid) == (1234, 5678)
    assert saved().moves


@posix_only
@pytest.mark.parametrize("name", ["game.txt", "g" * 255], ids=len)
def test_a_link_shares_the_lock_of_its_file_however_long_the_name_is(command, name):
    Path("link.txt").symlink_to(name)
    errors = []

    def typing():
        errors.append(command("play", "--save", "link.txt").err)
        yield b"quit\n"

    assert command("play", "--save", name, stdin=stream_of(typing())).status == 0
    assert "link.txt: another game is being played in this file" in errors[0]
    assert {path.name for path in Path().iterdir()} == {"link.txt", name}


@posix_only
def test_a_lock_on_a_file_that_was_deleted_meanwhile_does_not_count(command, loading, monkeypatch):
    def handed_on(file):
        LOCK.unlink()
        LOCK.touch()
        return True

    monkeypatch.setattr(saving, "_try_lock", handed_on)
    assert "another game is being played" in command(*PLAY, stdin="1\n").err
    assert (saved(), LOCK.exists()) == (Record(LOADING), True)
