"""What PreTeXt calls each element in headings and cross-references, such as "Theorem 2.3"."""

from collections import Counter

from lxml.etree import _Element

from textbook.formats.pretext.tags import FIGURES, NOTES, PROJECTS

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


def number_blocks(book: _Element) -> dict[_Element, str]:
    """Counted through each chapter, and each kind apart, as printed books do."""
    labels = {}
    chapters = list(book.iter("chapter")) or [book]
    for place, chapter in enumerate(chapters, 1):
        counts: Counter[str] = Counter()
        for element in chapter.iter(*NOTES, *PROJECTS, *FIGURES):
            counts[element.tag] += 1
            prefix = "" if chapter is book else f"{place}."
            labels[element] = f"{element.tag.title()} {prefix}{counts[element.tag]}"
    return labels


def name_of(element: _Element) -> str:
    return element.get(XML_ID) or element.get("label") or ""
