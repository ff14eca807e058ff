"""OpenStax books: a repository of CNXML modules, put in order by a collection."""

import re
from collections.abc import Iterator

from textbook.formats.cnxml.collection import Collection, Module, find_collections, read_collection
from textbook.formats.cnxml.convert import Converter
from textbook.formats.cnxml.elements import Element, classes, remove, text_of
from textbook.formats.cnxml.exercises import take_questions
from textbook.formats.cnxml.labels import Labels
from textbook.formats.data import Book, Skipped
from textbook.formats.licences import licence_name
from textbook.formats.markup import anchor_html
from textbook.formats.media import Media
from textbook.formats.outline import Block, File, Heading, Item, build_book, slugify
from textbook.formats.source import Source
from textbook.progress import Progress, silent


def detect(source: Source) -> bool:
    return bool(find_collections(source) or source.ending(".cnxml"))


def read(source: Source, progress: Progress = silent, slug: str | None = None) -> Book:
    collection = read_collection(source, slug)
    modules = [module for chapter in collection.chapters for module in chapter.modules]
    items: list[Item] = [*collection.skipped]
    for module in modules:
        items += _drop_teacher_notes(module)
    labels = Labels(collection.chapters)
    references: list[Item] = []
    for done, chapter in enumerate(collection.chapters):
        progress("Reading the chapters", done / len(collection.chapters))
        cited = [item for module in chapter.modules for item in _take_references(module, labels)]
        if cited:
            key = f"references-{chapter.modules[0].id}"
            references += [Heading(2, f"References: {chapter.title}", key=key), *cited]
        items.append(Heading(1, chapter.title, matter=chapter.matter, part=False))
        for module in chapter.modules:
            items += _section(module, Converter(module, labels), collection.language)
    if references:
        items += [Heading(1, "References", matter="back"), *references]
    book = build_book(items, Media(source), collection.title, progress)
    introductions = {slugify(module.id) for module in modules if module.introduces}
    for built in book.chapters:
        built.opens_unnumbered = built.sections[0].key in introductions
    _describe(book, collection, modules)
    return book


def _section(module: Module, converter: Converter, language: str) -> Iterator[Item]:
    yield File(module.file)
    yield Heading(2, module.title, key=module.id)
    yield from take_questions(module, converter, language)
    abstract = module.root.find("metadata/abstract")
    if abstract is not None and text_of(abstract):
        yield Block(f'<aside class="note">{converter.flow(abstract)}</aside>')
    for content in module.root.iterchildren("content"):
        yield from _content(content, converter, 3)
    if definitions := module.root.findall("glossary/definition"):
        yield Heading(3, "Key terms" if language.startswith("en") else "Glossary")
        yield from (Block(converter.html(definition)) for definition in definitions)
    yield from map(Block, converter.take_footnotes())
    yield from converter.skipped


def _content(parent: Element, converter: Converter, level: int) -> Iterator[Item]:
    for piece in converter.pieces(parent, keep="section"):
        if isinstance(piece, str):
            yield Block(piece)
        elif inner := list(_content(piece, converter, level + 1)):
            title, name = piece.find("title"), piece.get("id", "")
            if title is not None and text_of(title):
                yield Heading(level, text_of(title), name, html=converter.inline(title), minor=True)
            else:
                yield Block(anchor_html(name))
            yield from inner


def _drop_teacher_notes(module: Module) -> Iterator[Skipped]:
    for element in list(module.root.iter("note", "section", "para")):
        if re.search(r"\bos.teacher", element.get("class", "")):
            yield Skipped(
                module.place(element), "A note for teachers, which may give answers away."
            )
            remove(element)


def _take_references(module: Module, labels: Labels) -> Iterator[Item]:
    """They go to the back of the book, as in print, where nothing is recommended."""
    for section in list(module.root.iter("section")):
        if classes(section) & {"references", "reference"}:
            converter = Converter(module, labels)
            blocks = list(_content(section, converter, 3))
            remove(section)
            if blocks:
                yield from [File(module.file), *blocks, *map(Block, converter.take_footnotes())]


def _describe(book: Book, collection: Collection, modules: list[Module]) -> None:
    book.slug = slugify(collection.slug) or book.slug
    book.language = collection.language
    book.licence = licence_name(collection.licence_url) or collection.licence
    book.licence_url = collection.licence_url
    authors = ", ".join(collection.authors or _senior_authors(modules[0].root))
    publisher = "OpenStax, Rice University. Access for free at openstax.org"
    book.credit = "; ".join(filter(None, (authors, publisher if collection.by_openstax else "")))


def _senior_authors(preface: Element) -> Iterator[str]:
    """The preface gives each a line: a name, then a comma or bracket, and perhaps a biography."""
    for section in preface.iter("section"):
        if text_of(section.find("title")).lower().startswith("senior contributing author"):
            for line in (part for para in section.iter("para") for part in _lines(para)):
                name = re.split(r"[,(]", line)[0].strip()
                if re.fullmatch(r"(?!Dr\.)(?:[A-ZÀ-Ý][\w.'’-]* ?){2,4}", name):
                    yield name
            return


def _lines(para: Element) -> list[str]:
    parts = [para.text or ""]
    for child in para:
        parts += ["\0" if child.tag == "newline" else text_of(child), child.tail or ""]
    return "".join(parts).split("\0")
