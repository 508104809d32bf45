"""The German words for moves, which players type into `kofferlift play --lang de`.

A record holds only the English words. Its reader needs the German ones too, so that it can say
what to write instead, and so that it never throws away a German move as if it were small talk.
"""

MOVE_WORDS = {
    "roll": "wurf",
    "suitcase": "koffer",
    "ride": "fahren",
    "load": "laden",
    "swap": "tauschen",
    "again": "nochmal",
    "pass": "passen",
    "place": "stellen",
    "blue": "blau",
    "red": "rot",
    "yellow": "gelb",
    "green": "grün",
}
"""The German for each word of the move notation, except `express`, which is the same in German."""

RECEPTION_WORDS = ("reception", "rezeption")
"""What people call level 0, in English and in German."""
