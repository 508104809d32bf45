"""Helpers that know no rule of the game: errors, argument checks, text and value classes."""
