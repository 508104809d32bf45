"""The rules of the game. No other part of the library decides what is legal or what a move does.

Every table here is a tuple, a frozenset or a read-only mapping, and no module here uses `assert`.
The prover requires both, so that the code it proves is the code that runs.
"""
