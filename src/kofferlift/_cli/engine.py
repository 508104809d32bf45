"""`kofferlift engine`: the rules for programs in any language."""

import argparse
import sys

from kofferlift._cli.console import write_document
from kofferlift.engine._jsonrpc import replies
from kofferlift.engine._methods import METHODS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"One message a line. The methods are {', '.join(METHODS)}."


def run(args: argparse.Namespace) -> int:
    for reply in replies(METHODS, sys.stdin.buffer):
        write_document(reply)
    return 0
