import os
import subprocess
import sysconfig

from tests.cli.support import environment
from tests.support import EXAMPLES, needs


@needs("node")
def test_node_plays_a_whole_match_through_the_engine():
    env = environment(PATH=sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"])
    command = ["node", EXAMPLES / "engine_client.mjs"]
    out = subprocess.check_output(command, env=env, encoding="utf-8", timeout=120)
    winner = {"You win.": "Ann", "Red wins.": "Red"}[out.splitlines()[-1]]
    assert out.count(f"{winner} gets a tip") == 5
    assert out.startswith("Ann rolls")
