"""Searching books with the database's own full-text engine.

The engine is given ready-made terms, so that every language is stemmed as the ranker stems it and
both databases find the same passages. Its table is a cache, made by the migration `search`.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.db import connection, transaction

from textbook.errors import Refusal
from textbook.language import UNSPACED, WORD, Language, language
from textbook.models import Book, Passage, Section

TABLE = "textbook_search"
LONGEST_QUERY = 200
SNIPPET = 240  # characters

_ADD = {
    "sqlite": "INSERT INTO textbook_search (rowid, book, terms) VALUES (%s, %s, %s)",
    "postgresql": "INSERT INTO textbook_search VALUES (%s, %s, to_tsvector('simple', %s))",
}
_FIND = {
    "sqlite": """
        SELECT passage.id, passage.section_id, -rank
        FROM textbook_search JOIN textbook_passage passage ON passage.id = textbook_search.rowid
        WHERE terms MATCH %s AND book = %s AND NOT passage.retired""",
    "postgresql": """
        SELECT passage.id, passage.section_id, ts_rank_cd(terms, query, 1)
        FROM textbook_search JOIN textbook_passage passage ON passage.id = textbook_search.rowid,
            websearch_to_tsquery('simple', %s) query
        WHERE terms @@ query AND book = %s AND NOT passage.retired""",
}
_PHRASE = re.compile(r'["“„«]([^"“”«»]+)["”“»]|(\S+)')
_PLAIN = str.maketrans(
    {"+": "plus", "#": "sharp", "'": ""} | dict.fromkeys(map(chr, range(0x300, 0x370)), "")
)


@dataclass(frozen=True, slots=True)
class Hit:
    passage: int
    section: Section
    snippet: list[str]  # in parts; those at odd indexes are what was searched for


@dataclass(frozen=True, slots=True)
class Hits:
    """For a paginator: only the slice that it takes is read and given snippets."""

    places: list[tuple[int, Section]]
    query: str

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, page: slice) -> list[Hit]:
        rows = Passage.objects.filter(pk__in=[pk for pk, _ in self.places[page]])
        texts = dict(rows.values_list("pk", "text"))
        return [
            Hit(pk, section, _cut_snippet(texts[pk], language(section.book.language), self.query))
            for pk, section in self.places[page]
        ]


def search_passages(sections: Sequence[Section], query: str) -> Hits:
    """The passages with all of the query's words, best first, chapters before the rest.

    Words in quotation marks must stand together.
    """
    if len(query) > LONGEST_QUERY:
        raise Refusal(f"That search is too long. The limit is {LONGEST_QUERY} characters.")
    by_id = {section.pk: section for section in sections}
    ranked = sorted(
        (by_id[section].chapter.matter != "body", -score, pk, section)
        for book in {section.book for section in sections}
        for pk, section, score in _find(book, query)
        if section in by_id
    )
    return Hits([(pk, by_id[section]) for *_, pk, section in ranked], query)


def search_titles(sections: Sequence[Section], query: str) -> list[Section]:
    """The sections whose titles have all of the query's words."""
    wanted = {
        book: _list_wanted(language(book.language), query) for book in {s.book for s in sections}
    }
    return [
        section
        for section in sections
        if (terms := wanted[section.book])
        and terms.issubset(_list_terms(language(section.book.language), section.title))
    ]


@transaction.atomic
def index_book(book: Book) -> None:
    unindex_book(book)
    tongue = language(book.language)
    passages = Passage.objects.filter(section__book=book, retired=False).values_list("pk", "text")
    rows = [(pk, book.pk, " ".join(_list_terms(tongue, text))) for pk, text in passages]
    with connection.cursor() as cursor:
        cursor.executemany(_ADD[connection.vendor], rows)


def unindex_book(book: Book) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {TABLE} WHERE book = %s", [book.pk])


def _find(book: Book, query: str) -> list[tuple[int, int, float]]:
    tongue = language(book.language)
    phrases = _read_query(tongue, query)
    if not phrases:
        return []
    expression = " ".join(f'"{" ".join(phrase)}"' for phrase in phrases)
    if len(phrases) > 1:  # finds nothing more, but lifts the passages that have the words as typed
        expression += f' OR "{" ".join(_list_terms(tongue, query))}"'
    with connection.cursor() as cursor:
        cursor.execute(_FIND[connection.vendor], [expression, book.pk])
        return cursor.fetchall()


def _read_query(tongue: Language, query: str) -> list[list[str]]:
    """The phrases that must occur. Stop words count within one, or where there is nothing else."""
    parts = _PHRASE.findall(query)
    telling = [(q, bare) for q, bare in parts if q or tongue.stems(bare) or UNSPACED.search(bare)]
    phrases = (_list_terms(tongue, quoted or bare) for quoted, bare in telling or parts)
    return [phrase for phrase in phrases if phrase]


def _list_wanted(tongue: Language, query: str) -> set[str]:
    return {term for phrase in _read_query(tongue, query) for term in phrase}


def _list_terms(tongue: Language, text: str) -> list[str]:
    return [term for word in WORD.findall(text) if (term := _make_term(tongue.code, word))]


@lru_cache(maxsize=100_000)
def _make_term(code: str, word: str) -> str:
    """The stem, without accents or any sign that an engine would take for punctuation."""
    stem = language(code).stem(unicodedata.normalize("NFKC", word))
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", stem).translate(_PLAIN))


def _cut_snippet(text: str, tongue: Language, query: str) -> list[str]:
    """From the start of the sentence with the most of the query's words, if that is near."""
    wanted = _list_wanted(tongue, query)
    words = [
        (word.start(), word.end(), term)
        for word in WORD.finditer(text)
        if (term := _make_term(tongue.code, word[0])) in wanted
    ]
    sentence = max(
        tongue.sentence_spans(text) or [(0, 0)],
        key=lambda span: len({term for at, _, term in words if span[0] <= at < span[1]}),
    )[0]
    first = next((at for at, _, _ in words if at >= sentence), sentence)
    start = sentence
    if first - sentence > SNIPPET // 2:
        start = text.find(" ", first - SNIPPET // 3, first) + 1 or first - SNIPPET // 3
    end = start + SNIPPET
    if end < len(text):
        end = max(text.rfind(" ", end - 30, end), 0) or end
    cuts = [cut for at, to, _ in words if start <= at and to <= end for cut in (at, to)]
    parts = [text[a:b] for a, b in zip([start, *cuts], [*cuts, end], strict=True)]
    parts[0] = "… " * (start > sentence) + parts[0]
    parts[-1] += " …" * (end < len(text))
    return parts
