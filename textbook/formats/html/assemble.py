"""From pages and their contents list, if any, to a book. EPUB, HTML and Word end here."""

from collections import defaultdict

from textbook.formats.data import Book, Skipped
from textbook.formats.html.contents import Entry, Flow, Title, attach_entries, flow_of, join_labels
from textbook.formats.html.footnotes import place_footnotes
from textbook.formats.html.formulas import convert_formulas
from textbook.formats.html.furniture import strip_furniture, without_repeats
from textbook.formats.html.guess import guess_headings
from textbook.formats.html.idioms import rewrite_idioms
from textbook.formats.html.levels import settle
from textbook.formats.html.openings import with_opening_sections
from textbook.formats.html.page import Page, link_share
from textbook.formats.html.styles import Styles, apply_styles
from textbook.formats.markup import HEADINGS, parse_html
from textbook.formats.media import Media
from textbook.formats.outline import Block, File, Heading, Item, build_book, slugify
from textbook.formats.source import Source
from textbook.progress import Progress

CONTENTS = {
    *("contents", "table-of-contents", "brief-contents", "detailed-contents", "inhalt"),
    *("inhaltsverzeichnis", "sumario", "contenido", "table-des-matieres", "sommaire"),
}
OWN_CONTENTS = Skipped("Table of contents", "Reread makes its own contents list.")


def tidy_pages(pages: list[Page], source: Source, progress: Progress) -> None:
    """Leave each page as the book's text, in plain HTML."""
    styles = Styles(source)
    for done, page in enumerate(pages):
        progress("Reading the pages", done / len(pages))
        sheets = styles.of(page)
        convert_formulas(page)
        strip_furniture(page.body)
        apply_styles(page.body, sheets)
        rewrite_idioms(page.body)
        place_footnotes(page)


def assemble_book(
    pages: list[Page], entries: list[Entry], media: Media, title: str, progress: Progress
) -> Book:
    if sum(1 for page in pages for _ in page.body.iter(*HEADINGS)) < max(2, len(pages) / 4):
        guess_headings([page.body for page in pages])
    entries_in = defaultdict(list)
    for entry in entries:
        entries_in[entry.file].append(entry)
    flows = [
        _without_contents(attach_entries(join_labels(flow), entries_in[page.name]))
        for page, flow in zip(pages, without_repeats([flow_of(p) for p in pages]), strict=True)
    ]
    _count_words(flows)
    settle([[item for item in flow if isinstance(item, Title)] for flow in flows], title)
    items: list[Item] = []
    for page, flow in zip(pages, flows, strict=True):
        items += [File(page.name), *(i.heading if isinstance(i, Title) else i for i in flow)]
    return build_book(list(with_opening_sections(items)), media, title, progress)


def _without_contents(flow: Flow) -> Flow:
    """The site shows its own contents list."""
    kept: Flow = []
    within = False
    for item in flow:
        if isinstance(item, Title):
            names = (slugify(name.partition("(")[0]) for name in item.names)
            within = not CONTENTS.isdisjoint(names)
            if within:
                kept.append(OWN_CONTENTS)
                continue
        if not (within and isinstance(item, Block) and link_share(parse_html(item.html)) > 0.6):
            kept.append(item)
    return kept


def _count_words(flows: list[Flow]) -> None:
    """Roughly: tags count too."""
    title = Title(Heading(0, ""))
    for item in (item for flow in flows for item in flow):
        if isinstance(item, Title):
            title = item
        elif isinstance(item, Block):
            title.words += item.html.count(" ") + 1
