"""Environments for reinforcement learning.

Import the module for the library that you use: `pettingzoo`, `gymnasium` or `openspiel`. Each
module needs the extra of the same name. Importing it registers the game with that library.
"""

__all__: list[str] = []
