"""Hooks that tell PyInstaller what it cannot find by following our imports.

PyInstaller calls `get_hook_dirs` through the entry point `pyinstaller40`. It then runs the file
`hook-NAME.py` of this folder if the app imports the module `NAME`.
"""

from pathlib import Path


def get_hook_dirs() -> list[str]:
    """Return the folders that hold our hooks."""
    return [str(Path(__file__).parent)]
