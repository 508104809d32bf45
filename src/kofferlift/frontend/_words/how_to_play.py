"""How to play under some options, for someone who has never seen the game."""

import attrs

from kofferlift import (
    FLOOR_SPACES,
    LIFT_SPACES,
    SUITCASES_EACH,
    SUITCASES_PER_TIP,
    TOP_FLOOR,
    Rules,
)
from kofferlift.frontend._words.language import BLANKS
from kofferlift.frontend._words.voice import Voice

_PARAGRAPHS = (
    ("goal",),
    ("setup", "players"),
    ("roll", "ride", "roll_suitcase"),
    ("load_own", "load_other", "swap"),
    ("alike", "bonus_floors"),
    ("deliver", "tip", "restock"),
)

_BOX = {
    "top": TOP_FLOOR,
    "each": SUITCASES_EACH,
    "floor_spaces": FLOOR_SPACES,
    "lift_spaces": LIFT_SPACES,
    "per_tip": SUITCASES_PER_TIP,
}


def describe_rules(voice: Voice, rules: Rules) -> str:
    """Paragraphs, with an empty line between two. Every option is a blank by its own name."""
    options = attrs.asdict(rules)
    blanks: dict[str, object] = {**_BOX, "seats": voice.all_of(rules.seats)}
    for name, value in options.items():
        blanks[name] = voice.either(value) if value and isinstance(value, tuple | list) else value
    return "\n\n".join(
        " ".join(voice.say(_key(topic, options), **blanks) for topic in paragraph)
        for paragraph in _PARAGRAPHS
    )


def _key(topic: str, options: dict[str, object]) -> str:
    """An option takes over a topic by a phrase `rules.TOPIC.OPTION`, so it needs no code here.

    That holds while a flag is on, a number is 1 (the singular), or a set of floors is empty.
    """
    for name, value in options.items():
        if (key := f"rules.{topic}.{name}") in BLANKS and value in (True, (), []):
            return key
    return f"rules.{topic}"
