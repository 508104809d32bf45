"""Trains the nets behind `win_chances` in self-play: `python -m tools.trainer`."""
