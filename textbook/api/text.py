"""Writing an edition's chapters, sections and passages over the rows that they continue."""

from itertools import count

import msgspec

from textbook.formats import data
from textbook.models import Book, Chapter, Passage, Section
from textbook.pairing import Pairing
from textbook.rows import Rewrite


def store_text(
    book: Book,
    edition: data.Book,
    pairing: Pairing[Section, data.Section],
    old_passages: list[Passage],
) -> dict[str, int]:
    """Gives the row of each section's key."""
    sections = _store_sections(book, edition, pairing)
    _store_passages(edition, sections, old_passages)
    return {section.key: section.pk for section in sections}


def _store_chapters(book: Book, edition: data.Book, old: dict[str, Section]) -> list[Chapter]:
    def home(chapter: data.Chapter) -> int | None:
        return next((old[s.key].chapter_id for s in chapter.sections if s.key in old), None)

    pairing = Pairing(list(book.chapters.order_by("retired", "position")), edition.chapters)
    pairing.by_equal(lambda row: row.title, lambda new: new.title)
    pairing.by_equal(lambda row: row.pk, home)
    rewrite, numbers = Rewrite(Chapter), count(1)
    chapters = [
        rewrite.put(
            row,
            book_id=book.pk,
            position=position,
            number=str(next(numbers)) if new.matter == "body" else "",
            title=new.title,
            matter=new.matter,
            retired=False,
        )
        for position, (new, row) in enumerate(zip(edition.chapters, pairing.matches, strict=True))
    ]
    rewrite.retire(pairing.dropped)
    rewrite.save()
    return chapters


def _store_sections(
    book: Book, edition: data.Book, pairing: Pairing[Section, data.Section]
) -> list[Section]:
    old = {new.key: row for new, row in zip(edition.sections, pairing.matches, strict=True) if row}
    rewrite = Rewrite(Section)
    sections: list[Section] = []
    for chapter, row in zip(edition.chapters, _store_chapters(book, edition, old), strict=True):
        for new, number in zip(chapter.sections, _number_sections(chapter, row), strict=True):
            section = rewrite.put(
                old.get(new.key),
                book_id=book.pk,
                chapter_id=row.pk,
                key=new.key,
                position=len(sections),
                number=number,
                title=new.title,
                words=new.words,
                terms=msgspec.to_builtins(new.terms),
                retired=False,
            )
            sections.append(section)
    rewrite.retire(pairing.dropped)
    rewrite.save()
    return sections


def _number_sections(chapter: data.Chapter, row: Chapter) -> list[str]:
    """Numbers as books print them, where a chapter's opening page has none of its own."""
    if not row.number or not chapter.sections:
        return [""] * len(chapter.sections)
    title = chapter.sections[0].title
    opening = title == chapter.title or chapter.opens_unnumbered
    numbers = [f"{row.number}.{n + 1}" for n in range(len(chapter.sections))]
    return ["", *numbers[:-1]] if opening else numbers


def _store_passages(edition: data.Book, sections: list[Section], old: list[Passage]) -> None:
    new = [
        (row.pk, position, passage)
        for section, row in zip(edition.sections, sections, strict=True)
        for position, passage in enumerate(section.passages)
    ]
    pairing = Pairing(old, new)
    pairing.by_equal(lambda row: (row.section_id, row.text), lambda n: (n[0], n[2].text))
    pairing.by_equal(lambda row: row.text, lambda n: n[2].text)
    pairing.by_likeness(lambda row: (row.section_id, row.text), lambda n: (n[0], n[2].text), 0.6)
    rewrite = Rewrite(Passage)
    for (section_id, position, passage), row in zip(new, pairing.matches, strict=True):
        rewrite.put(
            row,
            section_id=section_id,
            position=position,
            kind=passage.kind,
            html=passage.html,
            text=passage.text,
            page=passage.page,
            retired=False,
        )
    rewrite.retire(pairing.dropped)
    rewrite.save()
