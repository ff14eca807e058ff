"""Storing a book so that whatever a new edition keeps also keeps its identity."""

from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, field

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet

from textbook.api import books, media, search
from textbook.api.imports import QuestionChanges, compare_book_questions, store_book_questions
from textbook.api.text import store_text
from textbook.formats import data
from textbook.models import Book, Notes, Passage, Question, Section
from textbook.pairing import Pairing
from textbook.slugs import free_slug


@dataclass
class Changes:
    """What an edition changed: sections by title, and questions."""

    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    questions: QuestionChanges = field(default_factory=QuestionChanges)
    chapters: list[str] = field(default_factory=list)  # new, renamed, or of another matter

    @property
    def is_empty(self) -> bool:
        return self == Changes()


def find_earlier_edition(edition: data.Book, among: QuerySet[Book]) -> Book | None:
    """A book of the same name and much the same content. A name alone could be a coincidence."""
    titles = {section.title for section in edition.body}
    texts = {passage.text for section in edition.body for passage in section.passages}
    for book in among.filter(Q(slug=edition.slug) | Q(title__iexact=edition.title)):
        old_titles = set(book.sections.values_list("title", flat=True))
        old_texts = set(Passage.objects.filter(section__book=book).values_list("text", flat=True))
        if _overlap(texts, old_texts) >= 0.3 or _overlap(titles, old_titles) > 0.5:
            return book
    return None


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / max(1, min(len(one), len(other)))


def compare_edition(edition: data.Book, book: Book) -> Changes:
    """What `store_edition` would change."""
    old_passages = _list_passages(book)
    pairing = _pair_sections(book, edition, old_passages)
    changes = _compare_text(book, edition, pairing, old_passages)
    ids = {
        new.key: row.pk for new, row in zip(edition.sections, pairing.matches, strict=True) if row
    }
    changes.questions = compare_book_questions(book, edition.questions, ids)
    return changes


def load_changes(book: Book) -> Changes | None:
    """What its latest edition changed, unless that was its first."""
    return msgspec.convert(book.notes.changes, Changes) if book.notes.changes else None


@transaction.atomic
def store_edition(edition: data.Book, book: Book | None = None, *, shared: bool = False) -> Book:
    """Stores a new book, or the next edition of `book`. Readers see all of it or none."""
    is_new = book is None
    if book is None:
        book = Book.objects.create(slug=free_slug(Book, edition.slug, "book"), shared=shared)
    book = books.revise_book(book)
    media.mark_original(book)
    for name in ("title", "language", "licence", "licence_url", "credit", "original"):
        setattr(book, name, getattr(edition, name))
    old_passages = _list_passages(book)
    pairing = _pair_sections(book, edition, old_passages)
    changes = _compare_text(book, edition, pairing, old_passages)
    ids = store_text(book, edition, pairing, old_passages)
    changes.questions = store_book_questions(book, edition.questions, ids)
    Question.objects.filter(book=book, section__retired=True, retired=False).update(
        section=None, moved=False
    )
    book.save()
    search.index_book(book)
    skipped, changed = msgspec.to_builtins(edition.skipped), {} if is_new else asdict(changes)
    Notes.objects.update_or_create(book=book, defaults={"skipped": skipped, "changes": changed})
    media.store_media(book, edition.media)
    media.mark_original(book)  # it may be one that an earlier edition replaced
    return book


def _list_passages(book: Book) -> list[Passage]:
    return list(Passage.objects.filter(section__book=book).order_by("retired", "position"))


def _compare_text(
    book: Book,
    edition: data.Book,
    pairing: Pairing[Section, data.Section],
    old_passages: list[Passage],
) -> Changes:
    changes, old_html = Changes(), defaultdict(list)
    for passage in old_passages:
        if not passage.retired:
            old_html[passage.section_id].append(passage.html)
    for new, old in zip(edition.sections, pairing.matches, strict=True):
        if old is None or old.retired:
            changes.added.append(new.title)
        elif old.title != new.title or old_html[old.pk] != [p.html for p in new.passages]:
            changes.changed.append(new.title)
    changes.removed = [section.title for section in pairing.dropped if not section.retired]
    known = set(book.chapters.filter(retired=False).values_list("title", "matter"))
    changes.chapters = [c.title for c in edition.chapters if (c.title, c.matter) not in known]
    return changes


def _pair_sections(
    book: Book, edition: data.Book, old_passages: list[Passage]
) -> Pairing[Section, data.Section]:
    """Text comes before keys: a key made from a title such as "Summary" shifts with each insert."""
    repeats = Counter(passage.text for passage in old_passages)
    homes = {p.text: p.section_id for p in old_passages if repeats[p.text] == 1}

    def home(section: data.Section) -> int | None:
        votes = Counter(homes[p.text] for p in section.passages if p.text in homes)
        return next((pk for pk, n in votes.most_common(1) if 3 * n > len(section.passages)), None)

    pairing = Pairing(list(book.sections.order_by("retired", "position")), edition.sections)
    pairing.by_equal(lambda old: (old.pk, old.title), lambda new: (home(new), new.title))
    pairing.by_equal(lambda old: old.pk, home)
    pairing.by_equal(lambda old: old.key, lambda new: new.key)
    pairing.by_equal(lambda old: old.title.casefold(), lambda new: new.title.casefold())
    return pairing
