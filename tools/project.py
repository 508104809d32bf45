"""Where things are in the checkout."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
NODE_MODULES = DOCS / "playground" / "node_modules"
LOCK = ROOT / "requirements.lock"
