import re
from random import Random

import numpy as np
import pytest

from kofferlift import Rules, legal_moves, position
from kofferlift.ai._evaluation.net import Net, shipped_net
from tests.support import needs

pytestmark = needs("module:numba")


def test_a_short_run_learns_and_repeats(tmp_path):
    from tools.strength.ladder import duel
    from tools.trainer.__main__ import main
    from tools.trainer.training import train

    main(["--players", "2", "--updates", "600", "--into", str(tmp_path / "new")])
    net = Net.from_bytes((tmp_path / "new" / "2.bin").read_bytes())
    before, after = (duel(each, games=200, seed=1)[0] for each in (train(2, 1, updates=0), net))
    assert before < 0.25 < 0.4 < after < 0.51
    assert train(2, 1, updates=20) == train(2, 1, updates=20) != train(2, 2, updates=20)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_shipped_nets_cannot_overflow(players):
    from tools.trainer.training import check_range

    net = shipped_net(players)
    check_range(net)
    with pytest.raises(OverflowError):
        check_range(net._replace(input_weights=tuple(np.sign(net.input_weights) * 2000)))
    with pytest.raises(OverflowError):
        check_range(net._replace(output_weights=(30_000,) * len(net.output_weights)))


@pytest.mark.parametrize(
    "rules", [Rules(players=2), Rules.reviewed(3), Rules(players=4, tips_to_win=2, bonus_floors=[])]
)
def test_the_chances_come_true(rules):
    from tools.strength.calibration import curve

    found = curve(rules, games=3000, seed=1)
    assert (len(found.predicted), found.stalled) == (10, 0)
    assert found.worst < 0.04  # The promised 3 points, and a little for so few games.


def test_the_tables_have_a_row_for_each_pairing(capsys):
    from tools.strength import ladder

    contest = ladder.Contest("SearchBot(nodes=1)", Rules(players=2), "default", 1000)
    ladder.report([contest], scale=0.01, seed=1, executor=None)
    *_, row = capsys.readouterr().out.splitlines()
    assert row.startswith("| `SearchBot(nodes=1)` | 2 | default | 10 |")
    raw, adjusted = (float(margin) for margin in re.findall(r"± ([\d.]+)", row))
    assert adjusted < raw / 3


def test_the_times_are_relative_to_the_greedy_bot(capsys, monkeypatch):
    from tools.strength import times

    def mean_seconds(job, inputs):
        if job is not times.review:  # A whole review would take a second.
            job(inputs[0])
        return 0.002 if times.BOTS["greedy"] in getattr(job, "args", ()) else 0.005

    monkeypatch.setattr(times, "_mean_seconds", mean_seconds)
    times.report(games=1, seed=1)
    _head, _rule, greedy, *others = capsys.readouterr().out.splitlines()
    assert greedy == "| `greedy`, one decision | 2 ms | 1 | 2 ms | 1 |"
    assert len(others) == 5
    assert all(row.endswith("| 5 ms | 2.5 | 5 ms | 2.5 |") for row in others)


@pytest.mark.parametrize(("cargo", "floor"), [("BB", 2), ("B", 6)])
def test_the_novice_rides_down_with_two_and_otherwise_to_its_own(cargo, floor):
    from tools.strength.novice import novice

    state = position(Rules(players=2), floors={2: "R", 6: "B"}, lift=4, cargo=cargo, pips=2)
    assert len(legal_moves(state)) == 2
    assert {novice(state, Random(seed)).to for seed in range(20)} == {floor}
