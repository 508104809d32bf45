import io
import sys
from typing import NamedTuple

import pytest

from kofferlift._cli import main
from kofferlift.formats import Record, write_record
from tests.cli.support import GAME, LOADING


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def loading():
    GAME.write_text(write_record(Record(LOADING)))


@pytest.fixture
def command(capsys, monkeypatch):
    """Runs the command in this process. `stdin` is text, bytes or a binary stream."""

    def run(*args, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        stream = io.BytesIO(data) if isinstance(data, bytes) else data
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream, encoding="utf-8"))
        try:
            status = main([str(arg) for arg in args])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run
