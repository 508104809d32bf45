"""Both sides of the race in asking another program for a move.

The peer is python-chess, which asks a chess engine over UCI. Each side talks to a small Python
program that answers at once. So the race measures only what the libraries add to each decision:
describing the position, the trip through the pipes, and reading and checking the move.
"""

import sys
from importlib import import_module
from itertools import islice
from random import Random
from typing import Any

import kofferlift as kl
from kofferlift.ai import ProcessBot
from tools.benchmarks.timing import calls

_DECISIONS = 1000
_rng = Random(1)

_BOT = """
import json, sys
for line in sys.stdin:
    request = json.loads(line)
    move = request["params"]["view"]["legal_moves"][0]
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": move}), flush=True)
"""

# This engine knows no chess, so its arguments list the legal move to play in each position.
_CHESS_ENGINE = """
import sys
moves = iter(sys.argv[1:])
for line in sys.stdin:
    word = line.split()[0]
    if word == "quit":
        break
    if word in ("uci", "isready", "go"):
        answer = {"uci": "uciok", "isready": "readyok"}.get(word) or "bestmove " + next(moves)
        print(answer, flush=True)
"""


def process_bot() -> float:
    """Return the decisions a second of a `ProcessBot`, in random games of four players."""
    states, state = list[kl.State](), kl.new_game()
    while len(states) <= _DECISIONS:
        state = kl.apply(state, _rng.choice(kl.legal_moves(state)))
        if state.is_over:
            state = kl.new_game()
        elif not state.is_chance:
            states.append(state)
    with ProcessBot([sys.executable, "-c", _BOT]) as bot:
        bot(states.pop(), _rng)  # Starting the program is not timed.
        return calls(lambda state: bot(state, _rng), states)


def chess_engine() -> float:
    """Return the decisions a second of python-chess's `SimpleEngine.play`, in random games.

    The boards have no history. Like ours, each request then holds only the position.
    """
    chess, uci = import_module("chess"), import_module("chess.engine")
    boards, moves, board = list[Any](), list[str](), chess.Board()
    while len(boards) <= _DECISIONS:
        if board.ply() == 100 or board.is_game_over():
            board = chess.Board()
        boards.append(board.copy(stack=False))
        board.push(move := _rng.choice(list(board.legal_moves)))
        moves.append(move.uci())
    limit = uci.Limit(depth=1)
    with uci.SimpleEngine.popen_uci([sys.executable, "-c", _CHESS_ENGINE, *moves]) as engine:
        engine.play(boards[0], limit)
        return calls(lambda board: engine.play(board, limit), islice(boards, 1, None))
