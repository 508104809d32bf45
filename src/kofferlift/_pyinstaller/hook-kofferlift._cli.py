"""Bundle the subcommands, which the command imports by name."""

import pkgutil
from pathlib import Path

_COMMAND = Path(__file__).parents[1] / "_cli"

hiddenimports = [
    module.name for module in pkgutil.iter_modules([str(_COMMAND)], prefix="kofferlift._cli.")
]
