"""What a maintainer runs, from the project's root, as `python -m tools.NAME`."""
