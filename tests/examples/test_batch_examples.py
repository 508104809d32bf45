import ast
import os
import re
import subprocess
import sys
from random import Random

from docs.examples.rollout_bot import rollout_bot
from kofferlift import Ride, position
from tests.support import EXAMPLES, RED, TWO


def output(name, *args):
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    return subprocess.check_output([sys.executable, EXAMPLES / name, *args], text=True, env=env)


def test_self_play_learns():
    def share(steps):
        return float(re.search(r"without luck: (\S+)%", output("self_play.py", steps, "20"))[1])

    assert share("0") < 20 < 35 < share("10000")


def test_the_rollout_bot_beats_random_play():
    wins, _ = map(ast.literal_eval, output("rollout_bot.py", "50", "4").splitlines())
    assert wins["rollout"] > wins["random"]


def test_the_rollout_bot_does_not_deliver_the_opponents_winning_suitcase():
    state = position(TWO, turn=RED, lift=2, cargo="B", pips=3, tips=(4, 4), delivered=(4, 4))
    assert rollout_bot(state, Random(1)) == Ride(5)
