"""Small questions about, and changes to, a CNXML tree whose namespaces have been dropped."""

from typing import Any

from textbook.formats.parsing import drop_namespaces
from textbook.formats.source import Source

Element = Any  # lxml's stubs type too little of an element to be of use here


def load(source: Source, name: str) -> Element:
    return drop_namespaces(source.xml(name))


def text_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def classes(element: Element) -> set[str]:
    return set(element.get("class", "").lower().split())


def remove(element: Element) -> None:
    """Take an element out, and leave the text that follows it."""
    parent, previous = element.getparent(), element.getprevious()
    if previous is None:
        parent.text = (parent.text or "") + (element.tail or "")
    else:
        previous.tail = (previous.tail or "") + (element.tail or "")
    element.tail = None
    parent.remove(element)
