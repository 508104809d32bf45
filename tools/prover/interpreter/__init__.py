"""Runs real Python functions on unknown values, along all paths at once. It knows no game.

Each module builds on those before it: `conditions`, `values`, `sequences`, `source`, `admission`,
`paths`, `operators`, `containers`, `objects`, `natives`, `expressions`, `statements`, `calls`.
"""
