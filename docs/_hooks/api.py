"""A MkDocs hook that makes the API reference easier to search and to read."""

import re
from typing import Any

from mkdocs.structure.pages import Page

FOLDER = "reference/api/"

# The heading of a method or an attribute, up to its name. The id ends in `Class.member`.
_MEMBER_HEADING = re.compile(
    r'(<h\d id="[\w.]+\.([A-Z]\w+)\.(\w+)".*?<span class="doc doc-object-name[^>]*>)\3', re.DOTALL
)
# A type of ours that mkdocstrings could not link, because it has no entry in the reference.
_ALIAS_IN_A_SIGNATURE = re.compile(r'<span title="kofferlift[\w.]*">([A-Z][a-z]\w+)</span>')


def on_page_content(html: str, page: Page, **kwargs: Any) -> str:
    """Head each member with its class, because people search for `Match.play`."""
    if not page.file.src_uri.startswith(FOLDER):
        return html
    return _MEMBER_HEADING.sub(r"\1\2.\3", html)


def on_post_page(output: str, page: Page, **kwargs: Any) -> str:
    """Link the type aliases in signatures to their definitions, as they have no public name."""
    if not page.file.src_uri.startswith(FOLDER):
        return output
    return _ALIAS_IN_A_SIGNATURE.sub(r'<a href="../#types-in-signatures">\1</a>', output)
