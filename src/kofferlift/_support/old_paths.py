"""Keeping users' pickles readable after one of our functions has moved to another file."""

import sys


def answer_for(package: str, *old_modules: str) -> None:
    """Let a public package stand in for its private modules that earlier releases had.

    A pickle of a function, such as `partial(describe, lang="de")`, names the file that defined the
    function. Opening the pickle imports that name, and so finds the package instead.
    """
    for name in old_modules:
        sys.modules[f"{package}.{name}"] = sys.modules[package]
