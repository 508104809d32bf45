"""The dice of a match, step by step as the page "Dice" defines them. Nothing here uses `random`."""

from collections.abc import Iterator
from hashlib import sha512

SIZE = 624
WORD = 2**32


def key_of(seed: int, number: int) -> list[int]:
    """Steps 1 and 2: turn the seed and the number of the roll into a list of 32-bit words."""
    text = f"{seed} roll {number}".encode("ascii")
    data = text + sha512(text).digest()
    data = bytes(-len(data) % 4) + data
    return [int.from_bytes(data[i : i + 4], "big") for i in range(0, len(data), 4)][::-1]


def table_of(key: list[int]) -> list[int]:
    """Step 3: fill the generator's table from the key."""
    table = [19650218]

    def before(i: int) -> int:
        return table[i - 1] ^ (table[i - 1] >> 30)

    def store(i: int, word: int) -> int:
        """Store a word at position `i`, and return the next position."""
        table[i] = word % WORD
        if i < SIZE - 1:
            return i + 1
        table[0] = table[i]
        return 1

    for i in range(1, SIZE):
        table.append((1812433253 * before(i) + i) % WORD)
    i = 1
    for k in range(SIZE):
        j = k % len(key)
        i = store(i, (table[i] ^ (1664525 * before(i))) + key[j] + j)
    for _ in range(SIZE - 1):
        i = store(i, (table[i] ^ (1566083941 * before(i))) - i)
    table[0] = 0x80000000
    return table


def draws(table: list[int]) -> Iterator[int]:
    """Step 4: draw 32-bit words for ever. Each draw changes the table."""
    while True:
        for i in range(SIZE):
            y = (table[i] & 0x80000000) | (table[(i + 1) % SIZE] & 0x7FFFFFFF)
            x = table[i] = table[(i + 397) % SIZE] ^ (y >> 1) ^ (0x9908B0DF if y % 2 else 0)
            x ^= x >> 11
            x ^= (x << 7) & 0x9D2C5680
            x ^= (x << 15) & 0xEFC60000
            yield x ^ (x >> 18)


def face(seed: int, number: int) -> str:
    """Step 5: return the face of the roll that has this number."""
    top_bits = (word >> 29 for word in draws(table_of(key_of(seed, number))))
    return ("1", "2", "3", "4", "5", "suitcase")[next(bits for bits in top_bits if bits < 6)]
