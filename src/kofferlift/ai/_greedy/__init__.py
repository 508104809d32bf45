"""The yardstick. Nothing in this package may change a move, so that figures stay comparable."""
