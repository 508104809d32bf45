"""Train the nets, and write them into the package: `python -m tools.trainer`.

Without arguments, it reproduces the shipped weights bit for bit.
"""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

import attrs
from tqdm import tqdm

from kofferlift import Rules
from tools.project import ROOT
from tools.trainer.training import UPDATES, train

PLAYERS = attrs.fields(Rules).players.metadata["range"]


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m tools.trainer", description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", choices=PLAYERS, default=PLAYERS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--updates", type=int, default=UPDATES, help="how many updates each net gets"
    )
    parser.add_argument("--into", type=Path, default=ROOT / "src/kofferlift/ai/_evaluation/weights")
    args = parser.parse_args(arguments)
    if args.updates < 0:
        parser.error("--updates cannot be negative")
    args.into.mkdir(parents=True, exist_ok=True)
    for players in args.players:
        with tqdm(total=args.updates, desc=f"{players} players", disable=None) as bar:
            net = train(players, args.seed, args.updates, bar.update)
        path = args.into / f"{players}.bin"
        print(f"{path}: {path.write_bytes(net.to_bytes()):,} bytes")


if __name__ == "__main__":
    main()
