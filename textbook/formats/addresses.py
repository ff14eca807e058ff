"""Where a link or a picture's address leads, and the order in which file names are read."""

import posixpath
import re
from urllib.parse import unquote

OUTSIDE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.I)  # the start of one that leaves the upload
REMOTE = re.compile(r"(?:https?:)?//", re.I)  # the same, of one on the web


def join(base: str, href: str) -> str:
    """The name that the address `href` has when written in the file `base`."""
    path = unquote(href.partition("#")[0].partition("?")[0]).replace("\\", "/").strip()
    if not path:
        return base
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), path)).lstrip("/")


def reading_order(name: str) -> list[str]:
    """A key to sort by: a folder's index comes first, and 2 before 10."""
    name = re.sub(r"(^|/)(_?index|readme)\.\w+$", r"\1", name.casefold())
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name).split("/")
