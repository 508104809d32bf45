"""A MkDocs hook that adds what the playground loads to the site: Pyodide, wheels and the board."""

import contextlib
import io
import json
import os
import tempfile
import zipfile
from importlib import metadata, resources
from pathlib import Path

from hatchling.build import build_wheel
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

PAGE = "playground/index.md"
NPM = "docs/playground"
PLACEHOLDER = "<!-- playground -->"
PYODIDE_MODULES = ("pyodide.mjs", "pyodide.asm.mjs")
PYODIDE_DATA = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")


def on_files(files: Files, config: MkDocsConfig) -> None:
    """Add `playground/runtime/`, with a manifest of the sizes that the progress bar counts."""
    root = _root(config)
    if missing := _missing(root):
        if os.environ.get("KOFFERLIFT_REQUIRE_TOOLS") == "1":
            raise PluginError(f"cannot build the playground: {missing}")
        get_plugin_logger("playground").info(f"left out: {missing}")
        return
    pyodide = root / NPM / "node_modules" / "pyodide"
    modules = {name: (pyodide / name).read_bytes() for name in PYODIDE_MODULES}
    modules["board.js"] = (resources.files("kofferlift.frontend") / "web/board.js").read_bytes()
    data = {name: (pyodide / name).read_bytes() for name in PYODIDE_DATA}
    data |= [_installed_wheel("attrs"), _built_wheel(root)]
    manifest = json.dumps({name: len(content) for name, content in data.items()})
    for name, content in {**modules, **data, "manifest.json": manifest.encode()}.items():
        files.append(File.generated(config, f"playground/runtime/{name}", content=content))


def on_page_content(html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    """Put the playground on its page, or else a note that says what is missing."""
    if page.file.src_uri != PAGE:
        return html
    if missing := _missing(_root(config)):
        title = '<p class="admonition-title">This copy of the manual has no playground</p>'
        note = f'<div class="admonition warning">{title}<p>When it was built, {missing}.</p></div>'
        return html.replace(PLACEHOLDER, note)
    markup = Path(config.docs_dir, "playground", "playground.html")
    return html.replace(PLACEHOLDER, markup.read_text(encoding="utf-8"))


def _root(config: MkDocsConfig) -> Path:
    return Path(config.config_file_path).parent


def _missing(root: Path) -> str | None:
    """Return what is wrong with the installed Pyodide, or `None` if it is the pinned version."""
    pinned = json.loads((root / NPM / "package.json").read_bytes())["devDependencies"]["pyodide"]
    installed = root / NPM / "node_modules" / "pyodide" / "package.json"
    if installed.exists() and json.loads(installed.read_bytes())["version"] == pinned:
        return None
    return (
        f"Pyodide {pinned} was not installed. "
        f"With Node.js on the PATH, run 'npm ci --prefix {NPM}' in the clone "
        "and build the manual again"
    )


def _built_wheel(root: Path) -> tuple[str, bytes]:
    """Build the project's wheel, and return its name and its content."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(root):
        name = build_wheel(folder)
        return name, Path(folder, name).read_bytes()


def _installed_wheel(project: str) -> tuple[str, bytes]:
    """Pack an installed pure-Python package into a wheel, so that the build needs no network."""
    distribution = metadata.distribution(project)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as wheel:
        for file in distribution.files or ():
            if file.suffix != ".pyc":
                entry = zipfile.ZipInfo(file.as_posix())
                wheel.writestr(entry, file.read_binary(), zipfile.ZIP_DEFLATED)
    return f"{project}-{distribution.version}-py3-none-any.whl", buffer.getvalue()
