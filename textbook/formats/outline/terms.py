"""The key terms that an author marked: defined, in a glossary, or in bold."""

import re
from collections.abc import Iterator

from lxml.html import HtmlElement

from textbook.formats.data import Term
from textbook.formats.markup import plain_text

STRESSED = re.compile(
    r"not|no|never|always|all|any|and|or|both|only|must|very|none|yes|is|are|do|the|an?|if|this"
    r"|true|false|note|tip|warning|important|hint|example|nicht|não|pas"
    r"|(?:figure|table|step|example|exercise|chapter|q)\s*\d.*",
    re.I,
)


def marked_terms(root: HtmlElement, bold: bool) -> Iterator[Term]:
    """Bold that is a label ("Note:"), a whole line or mere stress is no term."""
    for element in root.iter("dfn", "strong", "b") if bold else root.iter("dfn"):
        name = plain_text(element)
        if element.tag == "dfn":
            name = name.strip(" ,.;:")
        elif not _names_something(name) or _is_label(element):
            continue
        if name and len(name) <= 100:
            yield Term(name.rstrip(","))


def glossary_terms(root: HtmlElement, in_glossary: bool) -> Iterator[Term]:
    for entry in root.iter("dt"):
        if in_glossary or entry.getparent().get("class") == "glossary":
            definition = next(entry.itersiblings("dd"), None)
            name = plain_text(entry).rstrip(" :")
            if name and len(name) <= 100:
                yield Term(name, "" if definition is None else plain_text(definition))
    for line in root.iter("p", "li") if in_glossary else ():
        if len(line) and line[0].tag in ("strong", "b", "dfn") and not (line.text or "").strip():
            name = plain_text(line[0])
            definition = plain_text(line).removeprefix(name).lstrip(" :.–—-")
            if name and definition and next(line.iterancestors("dd"), None) is None:
                yield Term(name.rstrip(" :."), definition)


def definitions_of(terms: list[Term]) -> dict[str, Term]:
    return {_singular(term.name): term for term in reversed(terms) if term.definition}


def merged(terms: list[Term], glossary: dict[str, Term]) -> list[Term]:
    """Each term once, as the section defines it, or else as the book's glossary does."""
    own = definitions_of(terms)
    found: dict[str, Term] = {}
    for term in terms:
        key = _singular(term.name)
        found.setdefault(key, own.get(key) or glossary.get(key) or term)
    return list(found.values())


def _singular(name: str) -> str:
    name = re.sub(r" \(\w+\)$", "", name.casefold())
    return re.sub(r"ies$", "y", name).removesuffix("s")


def _names_something(name: str) -> bool:
    return (
        len(name) > 1
        and len(name.split()) <= 5
        and any(letter.isalpha() for letter in name)
        and not name.endswith((":", ".", "?", "!"))
        and not STRESSED.fullmatch(name)
    )


def _is_label(bold: HtmlElement) -> bool:
    parent = bold.getparent()
    if parent.tag in ("td", "th", "dt", "caption", "figcaption"):
        return True
    opens = bold.getprevious() is None and not (parent.text or "").strip()
    return opens and bold.getnext() is None and not (bold.tail or "").strip(" :.\n")
