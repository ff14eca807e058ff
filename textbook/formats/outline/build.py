"""Finishes each drafted section: pictures, links, sanitising, keys and terms."""

import hashlib
from collections import Counter
from dataclasses import replace
from html import escape

from lxml.html import HtmlElement

from textbook.errors import Refusal
from textbook.formats import limits
from textbook.formats.data import (
    Book,
    Chapter,
    Option,
    Passage,
    PassageKind,
    Question,
    Section,
    Skipped,
    Term,
)
from textbook.formats.markup import HEADINGS, anchor_html, parse_html, plain_text
from textbook.formats.media import Media
from textbook.formats.outline import terms, titles
from textbook.formats.outline.links import Links, unlink_missing
from textbook.formats.outline.stream import Block, Heading, Item
from textbook.formats.outline.tree import SectionDraft, draft_chapters
from textbook.formats.sanitise import sanitise
from textbook.progress import Progress, silent

KINDS: dict[str, PassageKind] = {  # by class or tag
    **dict.fromkeys(HEADINGS, "heading"),
    **dict.fromkeys(("ul", "ol", "dl"), "list"),
    **dict.fromkeys(("aside", "details", "note", "example", "footnote"), "note"),
    **dict.fromkeys(("table", "table-wrap"), "table"),
    **dict.fromkeys(("math", "equation"), "formula"),
    **dict.fromkeys(("figure", "img", "missing-picture"), "figure"),
    "blockquote": "quote",
    "pre": "code",
}


def build_book(items: list[Item], media: Media, title: str, progress: Progress = silent) -> Book:
    """The reader then sets what it knows of the language, licence and credit."""
    if len(items) > limits.PASSAGES:
        raise Refusal(f"The book has more than the limit of {limits.PASSAGES:,} passages.")
    title = " ".join(title.split()) or "Untitled"
    book = Book(titles.slugify(title) or "book", title, media=media.files)
    drafts = draft_chapters(items, title)
    sections = [section for chapter in drafts for section in chapter.sections]
    # An author who marks terms as terms uses bold for other things.
    bold = sum("<dfn" in item.html for item in items if isinstance(item, Block)) < len(sections) / 4
    builder = _Builder(book, media, Links(sections), bold)
    for done, draft in enumerate(drafts):
        progress("Building the sections", done / len(drafts))
        built = [builder.section(section) for section in draft.sections]
        if kept := [section for section in built if section]:
            opens_unnumbered = draft.opens_unnumbered and built[0] is not None
            book.chapters.append(Chapter(draft.title, draft.matter, kept, opens_unnumbered))
    if len(book.sections) < len(sections):
        unlink_missing(book)
    terms.settle_terms(book)
    skipped = [item for item in items if isinstance(item, Skipped)]
    book.skipped = list(dict.fromkeys(skipped + book.skipped + media.skipped))
    return book


class _Builder:
    def __init__(self, book: Book, media: Media, links: Links, bold: bool) -> None:
        self.book, self.media, self.links, self.bold = book, media, links, bold
        self.question_keys: Counter[str] = Counter()

    def section(self, draft: SectionDraft) -> Section | None:
        section = Section(draft.key, draft.title)
        questions = len(self.book.questions)
        keys: Counter[str] = Counter()
        anchors, topic = "", draft.title
        for file, item in draft.items:
            if isinstance(item, Heading) and item.title:
                topic, item = item.title, _heading_block(item)
            if isinstance(item, Term):
                section.terms.append(item)
            elif isinstance(item, Question):
                self.book.questions.append(self._question(item, file, section.key))
            elif isinstance(item, Block):
                anchors = self._add_block(section, item, file, topic, anchors, keys)
        if section.passages or len(self.book.questions) > questions:
            return section
        if draft.title != self.book.title:
            self.book.skipped.append(Skipped(draft.title, "There is nothing under this heading."))
        return None

    def _add_block(
        self,
        section: Section,
        block: Block,
        file: str,
        topic: str,
        anchors: str,
        keys: Counter[str],
    ) -> str:
        """Returns the anchors that still wait for a passage."""
        root = self._parse(block.html, file)
        kind = block.kind or _kind(root)
        html, text = sanitise(root), plain_text(root)
        if not text and not any(mark in html for mark in ("<img", "<math", "missing-picture")):
            ids = root.xpath(".//@id")
            return anchors + sanitise(anchor_html(*ids))
        if kind != "heading":
            in_glossary = titles.is_glossary(topic) or titles.is_glossary(section.title)
            section.terms += terms.glossary_terms(root, in_glossary)
            section.terms += terms.marked_terms(root, self.bold)
        key = _unique(_digest(text or html), keys)
        section.passages.append(Passage(key, kind, anchors + html, text, block.page))
        return ""

    def _question(self, question: Question, file: str, section: str) -> Question:
        stem = self._parse(question.html, file)
        html, text = sanitise(stem), question.text or plain_text(stem)
        options = tuple(self._option(option, file) for option in question.options)
        return replace(
            question,
            key=_unique(question.key or _digest(text or html), self.question_keys),
            html=html,
            text=text,
            options=options,
            explanation=self._finished(question.explanation, file),
            section=question.section or section,
        )

    def _option(self, option: Option, file: str) -> Option:
        html = self._finished(option.html, file)
        text = option.text or (html and (plain_text(html) or "Picture"))
        feedback = self._finished(option.feedback, file)
        return replace(option, text=text, html=html if "<" in html else "", feedback=feedback)

    def _finished(self, html: str, file: str) -> str:
        return html and sanitise(self._parse(html, file))

    def _parse(self, html: str, file: str) -> HtmlElement:
        root = parse_html(html, file or "The text")
        self.media.embed(root, file)
        self.links.resolve(root, file)
        for table in list(root.iter("table")):
            if table.getparent().get("class") != "table-wrap":
                wrap = root.makeelement("div", {"class": "table-wrap"})
                wrap.tail, table.tail = table.tail, None
                table.addprevious(wrap)
                wrap.append(table)
        for heading in root.iter("h1"):
            heading.tag = "h2"
        return root


def _heading_block(heading: Heading) -> Block:
    name = f' id="{escape(heading.id)}"' if heading.id else ""
    content = heading.html or escape(heading.title)
    return Block(f"<h{heading.level}{name}>{content}</h{heading.level}>", heading.page)


def _kind(element: HtmlElement) -> PassageKind:
    """That of the first telling element that is all there is of the block."""
    while len(element) == 1 and not f"{element.text or ''}{element[0].tail or ''}".strip():
        element = element[0]
        for name in (*element.get("class", "").split(), element.tag):
            if name in KINDS:
                return KINDS[name]
    return "paragraph"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def _unique(key: str, seen: Counter[str]) -> str:
    seen[key] += 1
    return key if seen[key] == 1 else f"{key}_{seen[key]}"
