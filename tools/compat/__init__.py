"""What the two promises cover. `python -m tools.compat` stores it in `tests/compat/`."""
