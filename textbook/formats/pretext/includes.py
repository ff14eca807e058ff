"""Joins a PreTeXt project's files into one tree. Only files of the upload can be included."""

from lxml import etree
from lxml.etree import _Element

from textbook.errors import Refusal
from textbook.formats import limits
from textbook.formats.data import Skipped
from textbook.formats.parsing import check_nesting
from textbook.formats.source import Source

INCLUDE = "{http://www.w3.org/2001/XInclude}include"
FILE = "included-from"  # the attribute that marks the root of each file
REPEATED_BYTES = 5 * limits.MB  # of files that are included again


def load_project(source: Source, name: str, skipped: list[Skipped]) -> _Element:
    root = _Loader(source, skipped).load((name,))
    check_nesting(root, name)
    return root


def place_of(element: _Element) -> str:
    file = next(e.get(FILE) for e in (element, *element.iterancestors()) if e.get(FILE))
    return f"{file}, line {element.sourceline}"


class _Loader:
    def __init__(self, source: Source, skipped: list[Skipped]) -> None:
        self.source, self.skipped = source, skipped
        self.loaded: set[str] = set()
        self.repeated_bytes = 0

    def load(self, chain: tuple[str, ...]) -> _Element:
        root = self.source.xml(chain[-1])
        root.set(FILE, chain[-1])
        for include in list(root.iterdescendants(INCLUDE)):
            if (name := self._target(include, chain)) is None:
                include[:] = include.findall("{*}fallback/*")
            elif include.get("parse") == "text":
                include[:], include.text = [], self.source.text(name)
            else:
                include[:] = [self.load((*chain, name))]
        etree.strip_tags(root, INCLUDE)
        return root

    def _target(self, include: _Element, chain: tuple[str, ...]) -> str | None:
        href, place = include.get("href", ""), f"{chain[-1]}, line {include.sourceline}"
        name = None if href.startswith("/") else self.source.resolve(chain[-1], href)
        if name is None:
            self.skipped.append(Skipped(place, f"The included file {href} is not in the upload."))
            return None
        if name in chain and include.get("parse") != "text":
            raise Refusal(f"{place}: {name} includes itself.")
        if len(chain) > limits.INCLUDES:
            raise Refusal(f"{place}: files include each other more than {limits.INCLUDES} deep.")
        if name in self.loaded:  # a few small files can multiply without any loop
            self.repeated_bytes += max(self.source.size(name), 1024)
            if self.repeated_bytes > REPEATED_BYTES:
                raise Refusal(f"{place}: the same files are included too many times.")
        self.loaded.add(name)
        return name
