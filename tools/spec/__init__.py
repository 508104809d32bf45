"""Asking Z3 about the model: its theorems, and the conformance vectors."""
