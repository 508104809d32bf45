"""`kofferlift demo`: a whole game between bots, shown in about a hundred lines."""

import argparse
from random import SystemRandom

from kofferlift import apply
from kofferlift._cli import options
from kofferlift._cli.bots import load_bot
from kofferlift._cli.console import say
from kofferlift._cli.words import Narrator
from kofferlift.ai import BOTS, play_game
from kofferlift.frontend import TipPaid, events

OPENING_TURNS = 4
"""How many turns are told move by move. After those, only the tips are told."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed",
        type=options.whole_number,
        metavar="N",
        help="make the game repeatable (default: a random seed)",
    )
    parser.add_argument(
        "--bot",
        default="greedy",
        help=f"the bot that plays every colour: {', '.join(BOTS)}, or your own bot as module:name "
        "(default: greedy)",
    )
    options.add_language_option(parser)
    options.add_rule_options(parser)


def run(args: argparse.Namespace) -> int:
    rules = options.rules_from(args)
    seed = SystemRandom().randrange(1_000_000) if args.seed is None else args.seed
    record = play_game([load_bot(args.bot) for _ in rules.seats], rules=rules, seed=seed)
    narrator = Narrator(args.lang, {})
    words = narrator.words

    say(words.demo.format(players=rules.players, bot=args.bot, seed=seed))
    narrator.show_board(record.start)
    state, turn = record.start, 1
    for move in record.moves:
        after = apply(state, move)
        if turn <= OPENING_TURNS:
            say(f"  {narrator.narrate(state, move)}")
        else:
            for event in events(state, move):
                if isinstance(event, TipPaid):
                    score = ":".join(map(str, after.tips))
                    say(f"  {words.turn.format(number=turn)} {narrator.describe(event)} ({score})")
        if after.turn is not state.turn:
            if turn == OPENING_TURNS:
                say(f"\n{words.only_tips}")
            turn += 1
        state = after
    narrator.show_board(record.end)
    if not record.end.is_over:
        say(words.unfinished.format(moves=len(record.moves)))
    return 0
