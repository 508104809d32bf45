"""Proves of the source in `src/` that it does what the model says: `python -m tools.prover`."""
