"""The key terms that an author marked: defined, in a glossary, or in bold."""

import re
from collections.abc import Iterator

from lxml.html import HtmlElement

from textbook.formats.data import Book, Term
from textbook.formats.markup import plain_text
from textbook.formats.outline.emphasis import is_introduced, stressed

LABEL = re.compile(
    r"none|yes|true|false|note|tip|warning|important|hint|example"
    r"|(?:figure|table|step|example|exercise|chapter|q)\s*\d.*",
    re.I,
)
QUOTED = re.compile(r'[“”„«"]\s*([^“”„«»"]+?)\s*[“”»"]')
QUOTE = re.compile(r'[“”„«»"]')


class Bold(Term):
    """A term only if the rest of the book allows it."""


class Introduced(Bold):
    """Bold that its own sentence treats as a name."""


def marked_terms(root: HtmlElement, bold: bool) -> Iterator[Term]:
    """Bold that is a label ("Note:") or a whole line is no term."""
    for element in root.iter("dfn", "strong", "b") if bold else root.iter("dfn"):
        name = plain_text(element)
        if element.tag == "dfn":
            if 0 < len(name := name.strip(" ,.;:")) <= 100:
                yield Term(name)
        elif len(name) <= 100 and not _is_label(element):
            name = QUOTED.sub(r"\1", name).rstrip(", ")
            if _names_something(name):
                yield Introduced(name) if is_introduced(element) else Bold(name)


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


def settle_terms(book: Book) -> None:
    """Drops mere stress, unless the author gave it as a term elsewhere, and merges the rest."""
    every = [term for section in book.sections for term in section.terms]
    given = {_singular(term.name) for term in every if not isinstance(term, Bold)}
    bold = [term.name for term in every if isinstance(term, Bold)]
    glossed = [name for name in bold if _singular(name) in given]
    introduced = {term.name for term in every if isinstance(term, Introduced)}
    stress = stressed(bold, introduced, book, 2 * len(glossed) > len(bold)) if bold else set()
    stress -= set(glossed)
    glossary = _definitions(every)
    for section in book.sections:
        kept = [Term(t.name, t.definition) for t in section.terms if t.name not in stress]
        section.terms = merged(kept, glossary)


def _definitions(terms: list[Term]) -> dict[str, Term]:
    return {_singular(term.name): term for term in reversed(terms) if term.definition}


def merged(terms: list[Term], glossary: dict[str, Term]) -> list[Term]:
    """Each term once, as the section defines it, or else as the book's glossary does."""
    own = _definitions(terms)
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
        and not LABEL.fullmatch(name)
        and not QUOTE.search(name)
    )


def _is_label(bold: HtmlElement) -> bool:
    parent = bold.getparent()
    if parent.tag in ("td", "th", "dt", "caption", "figcaption"):
        return True
    opens = bold.getprevious() is None and not (parent.text or "").strip()
    return opens and bold.getnext() is None and not (bold.tail or "").strip(" :.\n")
