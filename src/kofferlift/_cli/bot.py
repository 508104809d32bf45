"""`kofferlift bot`: a Python bot as a program that speaks the protocol of `ProcessBot`."""

import argparse
import sys
from functools import partial
from random import Random
from typing import Any

from kofferlift import KofferliftError, apply
from kofferlift._cli.bots import PYTHON_BOTS, load_bot, prints_to_stderr
from kofferlift._support.bots import ask_bot, describe_error
from kofferlift.ai import Bot
from kofferlift.engine._internal import INTERNAL_ERROR, INVALID_PARAMS, RpcError, replies
from kofferlift.formats import from_dict


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help=f"the bot: {PYTHON_BOTS}")
    parser.epilog = "It reads one JSON-RPC request on each line. The only method is choose."


def run(args: argparse.Namespace) -> int:
    with prints_to_stderr() as output:
        methods = {"choose": partial(_choose, load_bot(args.name))}
        for reply in replies(methods, sys.stdin.buffer):
            output.write(reply.encode() + b"\n")
            output.flush()
    return 0


def _choose(bot: Bot, params: dict[str, Any]) -> str:
    """Answer one request. Unknown params are ignored, because later releases may add some."""
    view, seed = params.get("view"), params.get("seed")
    if not isinstance(view, dict) or not isinstance(view.get("state"), dict):
        raise RpcError(INVALID_PARAMS, "view: expected an object that has a state")
    if type(seed) is not int:
        raise RpcError(INVALID_PARAMS, "seed: expected an integer")
    try:
        state = from_dict(view["state"])
    except KofferliftError as error:
        raise RpcError(INVALID_PARAMS, f"view: {error}") from None
    if state.is_over or state.is_chance:
        raise RpcError(INVALID_PARAMS, "view: no player has a decision to make in this state")
    try:
        move, _ = ask_bot(bot, state, Random(seed), apply)
    except KofferliftError as failure:
        # The caller knows the bot's name and seat, so it needs only the cause.
        raise RpcError(INTERNAL_ERROR, describe_error(failure.__cause__ or failure)) from None
    return str(move)
