import pytest

from learners.api import courses
from textbook.api import books, editions
from textbook.api.search import search_passages, search_titles
from textbook.errors import Refusal
from textbook.formats.data import Book, Chapter, Passage, Section


def store(language, *texts, book=None):
    passages = [Passage(str(n), "paragraph", text, text) for n, text in enumerate(texts)]
    chapters = [Chapter("One", sections=[Section("one", "Kinds of memories", passages)])]
    return editions.store_edition(Book("b", "B", chapters, language=language), book)


def find(book, query):
    return ["".join(hit.snippet) for hit in search_passages(books.list_sections(book), query)[:]]


@pytest.mark.parametrize(
    ("language", "query", "wanted", "other"),
    [
        ("en", "the memories", "Memory fades.", "The rest stays."),
        ("en", "C++", "C++ is large.", "C is small."),
        ("en", "broca", "Broca’s area.", "Another area."),
        ("en", "“to be”", "To be or not.", "Be good to all."),
        ("en", "long-term", "In the long term.", "A long, long school term."),
        ("de", "haus", "Die Häuser stehen.", "Die Maus läuft."),
        ("es", "informacion", "La información llega.", "La red falla."),
        ("zh", "记忆", "工作记忆很短。", "记得回忆。"),
        ("he", "זיכרון", "זיכרון עבודה", "תא עצב"),
        ("hi", "स्मृति", "स्मृति छोटी है।", "किताब बड़ी है।"),
    ],
)
def test_words_are_found_in_their_forms_and_languages(db, language, query, wanted, other):
    assert find(store(language, other, wanted), query) == [wanted]


def test_words_that_stand_together_come_first(db):
    texts = ["Memory keeps working.", "Our working memory holds little.", "Cats.", "Dogs.", "Owls."]
    book = store("en", *texts)
    assert find(book, "working memory") == [texts[1], texts[0]]
    assert len(search_titles(books.list_sections(book), "memory")) == 1


def test_an_engines_own_syntax_is_only_text(db):
    book = store("en", "Cells divide.")
    for query in ('"cells', "cells*", "-cells", "cells OR", "(cells) & !", "cells\0", "cells:"):
        assert find(book, query) == ["Cells divide."]
    assert find(book, '"" * \0') == []
    with pytest.raises(Refusal, match="too long"):
        find(book, "cells " * 40)


def test_a_snippet_opens_near_the_match(db):
    [snippet] = find(
        store("en", "Filler comes first. " * 50 + "Then, " + "on " * 99 + "owls."), "owl"
    )
    assert snippet.endswith("owls.")
    assert len(snippet) < 250


def test_a_new_edition_replaces_the_old_one(db):
    book = store("en", "Owls hunt at night.")
    assert find(book, "owl")
    book = store("en", "Whales sing.", book=book)
    assert (find(book, "owl"), find(book, "whale")) == ([], ["Whales sing."])


def test_a_search_after_a_change_to_the_book_only_reads(db, django_assert_num_queries):
    book = books.revise_book(store("en", "Owls hunt at night."))
    sections = list(books.list_sections(book).select_related("book", "chapter"))
    with django_assert_num_queries(1):
        assert len(search_passages(sections, "owl")) == 1


def test_questions_and_chapters_left_out_are_not_searched(course, book):
    def count(query):
        return len(search_passages(courses.list_sections(course), query))

    assert (count("sodium"), count("chalk"), count("lipids")) == (1, 0, 0)
    course.left_out.add(book.chapters.get(title="Moving things"))
    assert count("sodium") == 0
