"""Bundle every file of the package that is not Python: the nets, the schemas and `board.js`."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]

datas = [
    (str(file), str(file.parent.relative_to(_PACKAGE.parent)))
    for file in sorted(_PACKAGE.rglob("*"))
    if file.is_file() and file.suffix != ".py" and "__pycache__" not in file.parts
]
