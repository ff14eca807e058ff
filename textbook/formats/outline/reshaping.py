"""Merging, splitting and dropping sections, so that questions, terms and links follow the text.

These change the book and its chapters, but replace sections and never alter them.
"""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from html import escape
from itertools import count

from textbook.formats.data import Book, Chapter, Passage, Question, Section
from textbook.formats.outline import terms, titles
from textbook.formats.sanitise import anchor

Target = Callable[[str, str], tuple[str, str] | None]
"""From a link's section key and anchor to its new ones, or to None where it leads nowhere."""

_LINK = re.compile(r' href="section:([\w-]+)(?:#([\w-]+))?"')
_ID = re.compile(r' id="(bk-[\w-]*)"')


def drop_sections(book: Book, chapter: Chapter, keys: Collection[str]) -> None:
    chapter.sections = [section for section in chapter.sections if section.key not in keys]
    book.questions = [question for question in book.questions if question.section not in keys]
    _relink(book, keys, lambda key, name: None)


def merge_sections(book: Book, chapter: Chapter, place: int) -> None:
    """The section at `place` joins the one before, under its title as a heading."""
    first, second = chapter.sections[place - 1], chapter.sections.pop(place)
    taken = _list_anchors(first.passages)
    top = _free(anchor(second.key), taken | _list_anchors(second.passages))

    def own(name: str) -> str:
        return f"{top}-{name}" if name in taken else name

    html = f'<h2 id="{top}">{escape(second.title, quote=False)}</h2>'
    heading = Passage(second.key, "heading", html, second.title)
    passages, keys = [*first.passages], {passage.key for passage in first.passages}
    for passage in (heading, *second.passages):
        html = _ID.sub(lambda found: f' id="{own(found[1])}"', passage.html)
        passages.append(replace(passage, key=_free(passage.key, keys), html=html))
        keys.add(passages[-1].key)
    both = terms.merged(first.terms + second.terms, {})
    chapter.sections[place - 1] = Section(first.key, first.title, passages, both)
    book.questions = [
        replace(q, section=first.key) if q.section == second.key else q for q in book.questions
    ]
    _relink(book, {second.key}, lambda key, name: (first.key, own(name) or top))


def split_section(book: Book, chapter: Chapter, place: int, cut: int, title: str) -> None:
    """A new section starts at passage number `cut`. A heading there gives way to its title."""
    whole = chapter.sections[place]
    key = _free(titles.slugify(title) or "section", {section.key for section in book.sections})
    rest = whole.passages[cut:]
    moved = _list_anchors(rest)
    if rest[0].kind == "heading" and rest[0].text == title and len(rest) > 1:
        rest = rest[1:]
    first, second = Section(whole.key, whole.title, whole.passages[:cut]), Section(key, title, rest)
    before, after = first.text.casefold(), f"{title} {second.text}".casefold()
    for term in whole.terms:
        name = term.name.casefold()
        is_marked = any(f">{name}<" in passage.html.casefold() for passage in rest)
        is_later = is_marked or (name in after and name not in before)
        (second if is_later else first).terms.append(term)
    chapter.sections[place : place + 1] = [first, second]
    earlier, later = _words(before), _words(after)
    book.questions = [
        replace(q, section=key) if q.section == whole.key and _is_nearer(q, later, earlier) else q
        for q in book.questions
    ]
    kept = _list_anchors(rest)
    _relink(
        book,
        {whole.key},
        lambda old, name: (key, name if name in kept else "") if name in moved else (old, name),
    )


def _is_nearer(question: Question, these: set[str], those: set[str]) -> bool:
    words = _words(" ".join([question.text, *question.right_answers]).casefold())
    return len(words & these) > len(words & those)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{3,}", text))


def _list_anchors(passages: Iterable[Passage]) -> set[str]:
    return {name for passage in passages for name in _ID.findall(passage.html)}


def _free(name: str, taken: Collection[str]) -> str:
    names = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return next(name for name in names if name not in taken)


def _relink(book: Book, keys: Collection[str], target: Target) -> None:
    """Redirects the links into the sections that have these keys."""

    def redirected(link: re.Match[str]) -> str:
        if link[1] not in keys:
            return link[0]
        found = target(link[1], link[2] or "")
        return f' href="section:{"#".join(filter(None, found))}"' if found else ""

    def mended(html: str) -> str:
        return _LINK.sub(redirected, html) if '"section:' in html else html

    def passage(old: Passage) -> Passage:
        return old if (html := mended(old.html)) == old.html else replace(old, html=html)

    def question(old: Question) -> Question:
        options = tuple(
            replace(o, html=mended(o.html), feedback=mended(o.feedback))
            if '"section:' in o.html + o.feedback
            else o
            for o in old.options
        )
        return replace(
            old, html=mended(old.html), explanation=mended(old.explanation), options=options
        )

    for chapter in book.chapters:
        chapter.sections = [
            replace(section, passages=list(map(passage, section.passages)))
            for section in chapter.sections
        ]
    book.questions = list(map(question, book.questions))
