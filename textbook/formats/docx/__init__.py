"""Reads Word documents, by way of HTML."""

import re
from html import escape

from lxml.html import HtmlElement

from textbook.errors import Refusal
from textbook.formats.data import Book, Skipped
from textbook.formats.docx.blocks import Blocks
from textbook.formats.docx.parts import Numbering, Styles, W, load_links, load_part
from textbook.formats.docx.runs import Runs
from textbook.formats.html.assemble import assemble_book
from textbook.formats.html.footnotes import place_footnotes
from textbook.formats.html.idioms import rewrite_idioms
from textbook.formats.html.page import Page
from textbook.formats.languages import set_language
from textbook.formats.licences import set_licence
from textbook.formats.markup import parse_html, plain_text
from textbook.formats.media import Media
from textbook.formats.source import Source
from textbook.progress import Progress, silent

DOCUMENT = re.compile(r"word/document\d*\.xml")
COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"  # holds a locked .docx, or an old .doc


def detect(source: Source) -> bool:
    return any(map(DOCUMENT.fullmatch, source.names)) or bool(_why_unreadable(source))


def read(source: Source, progress: Progress = silent) -> Book:
    if why := _why_unreadable(source):
        raise Refusal(f"{source.path.name} {why}")
    progress("Reading the document", 0)
    name = next(filter(DOCUMENT.fullmatch, source.names))
    media = Media(source)
    page = Page(name, _body(source, name, media.skipped))
    _number_notes(page.body)
    rewrite_idioms(page.body)
    place_footnotes(page)
    for only in page.body.xpath(".//*[self::li or self::td or self::th][count(p) = 1]/p"):
        only.drop_tag()
    properties = load_part(source, "docProps/core.xml")
    shown = next(map(plain_text, page.body.find_class("book-title")), "")
    title = shown or properties.findtext("{*}title", "").strip() or source.path.stem
    book = assemble_book([page], [], media, title, progress)
    book.credit = properties.findtext("{*}creator", "").strip()
    languages = load_part(source, "word/styles.xml").iterfind(f".//{W}rPrDefault//{W}lang")
    set_language(book, [language.get(f"{W}val", "") for language in languages])
    set_licence(book, "")
    return book


def _why_unreadable(source: Source) -> str:
    if not source.single or not source.head(source.single).startswith(COMPOUND_FILE):
        return ""
    data = source.read(source.single)
    if "EncryptedPackage".encode("utf-16-le") in data:
        return "is locked with a password. Open it in Word, remove the password and save it again."
    if "WordDocument".encode("utf-16-le") in data:
        return "is in Word's old .doc format. Open it in Word and save it as .docx."
    return ""


def _body(source: Source, name: str, skipped: list[Skipped]) -> HtmlElement:
    """The text, and after it the notes that it cites."""
    styles = Styles(load_part(source, "word/styles.xml"))
    numbering = Numbering(load_part(source, "word/numbering.xml"))

    def blocks_of(part: str) -> Blocks:
        return Blocks(Runs(styles, load_links(source, part), skipped), numbering)

    html = [blocks_of(name).html(load_part(source, name))]
    cited = set(re.findall(r'role="doc-noteref" href="#([^"]+)"', html[0]))
    for kind in ("footnote", "endnote"):
        blocks = blocks_of(f"word/{kind}s.xml")
        for note in load_part(source, f"word/{kind}s.xml"):
            if (key := escape(f"{kind}-{note.get(f'{W}id')}")) in cited:
                html.append(f'<aside id="{key}">{blocks.html(note)}</aside>')
    return parse_html("".join(html), source.path.name)


def _number_notes(body: HtmlElement) -> None:
    for number, mark in enumerate(body.iterfind(".//a[@role='doc-noteref']"), 1):
        mark.text = str(number)
