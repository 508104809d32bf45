"""Play against a bot by chatting. Run `python chat.py`, or `python chat.py de` for German.

Answer in your own words, such as "roll", "up please", "red for blue" or "no thanks".

Only `main` knows about the terminal. For a real chat service, keep one match for each channel, and
call `answer` with each message that a player sends.
"""

import sys

import kofferlift as kl
from kofferlift.ai import BOTS
from kofferlift.frontend import Match, describe, interpret, label, narrate, render_text

YOU = kl.Player.BLUE


def answer(match: Match, seat: kl.Player, text: str, lang: str) -> tuple[Match, str]:
    """Handle one message from a player. Return the new match, and the reply to send."""
    # `interpret` answers for whoever is to move, so ignore the text of any other seat.
    meant = interpret(match, text, lang=lang) if match.choices(seat) else ()
    if len(meant) != 1:  # Offer what the text could mean, or every choice if it meant nothing.
        status = describe(match, you=seat, lang=lang)
        return match, status + menu(match, meant or match.choices(seat), lang)
    after = match.play(seat, meant[0]).advance(match.bots(BOTS), auto_roll=False)
    moves = after.game.history(match.game.ply)
    log = [narrate(state, move, lang=lang, names=match.names) for state, move in moves]
    return after, "\n".join([*log, "", board(after, seat, lang)])


def board(match: Match, seat: kl.Player, lang: str) -> str:
    """Show the position and the seat's choices."""
    return render_text(match, lang=lang) + menu(match, match.choices(seat), lang)


def menu(match: Match, choices: tuple[str, ...], lang: str) -> str:
    """List the choices without numbers, because `interpret` reads a number as a floor."""
    labels = [label(match.state, choice, lang=lang, names=match.names) for choice in choices]
    return "".join(f"\n- {text}" for text in labels)


def main(lang: str = "en", seed: int | None = None) -> Match:
    """Chat in the terminal until the match is over or the player leaves."""
    rules = kl.Rules(players=2, tips_to_win=2)
    match = Match(kl.new_game(rules), seed=seed, tags={"red": "Robo", "red bot": "greedy"})
    print(describe(rules, lang=lang, names=match.names), board(match, YOU, lang), sep="\n\n")
    while not match.is_over:
        try:
            text = input("> ")
        except (EOFError, KeyboardInterrupt):
            match = match.stop("abandoned", by=YOU)
            print(describe(match, you=YOU, lang=lang))
        else:
            match, reply = answer(match, YOU, text, lang)
            print(reply)
    return match


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "en")
