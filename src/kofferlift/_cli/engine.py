"""`kofferlift engine`: a loop around `kofferlift.engine.handle`."""

import argparse
import sys

from kofferlift._cli.console import write_document
from kofferlift.engine import handle
from kofferlift.engine._internal import METHODS, read_lines


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Send one request on each line. The engine answers in order, and exits when its input "
        f"ends. The methods are {', '.join(METHODS)}."
    )


def run(args: argparse.Namespace) -> int:
    for line in read_lines(sys.stdin.buffer):
        if reply := handle(line):
            write_document(reply)
    return 0
