"""Running the web programs that the manual prints, for their tests and their screenshots."""

import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.project import DOCS

_FILE = re.compile(r'^```\w+ title="([\w.]+)"[^\n]*\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def save_files(page: str, folder: Path, port: int, *, up_to: str | None = None) -> None:
    """Save the files that a page prints before the heading `up_to`, as a reader would.

    The port 8000 is replaced, because something else may be using it.
    """
    text = (DOCS / page).read_text(encoding="utf-8")
    for name, content in _FILE.findall(text[: text.index(up_to)] if up_to else text):
        (folder / name).write_text(content.replace("8000", str(port)), encoding="utf-8")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


@contextmanager
def serving(folder: Path, port: int, *arguments: object) -> Iterator[str]:
    """Run Python with these arguments, wait until it listens on the port, and yield its URL."""
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, cwd=folder) as process:
        try:
            while not _is_listening(port):
                if process.poll() is not None:
                    raise RuntimeError(f"{command} ended before it listened on port {port}")
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}/"
        finally:
            process.kill()


def _is_listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
