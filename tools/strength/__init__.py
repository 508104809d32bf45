"""Measures the bots and the win chances for the manual: `python -m tools.strength`."""
