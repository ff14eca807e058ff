from dataclasses import replace

import numpy as np

from recommender.ranking.foundations import authors_foundations, find_suspects
from recommender.ranking.signals import Matcher, Query
from recommender.ranking.training import PAIRED, train
from tests.recommender.ranking.shelf import bread, section
from textbook.formats.data import Chapter
from textbook.language import language
from textbook.search.index import Index


def lengthen(text):
    book = bread().book
    book.chapters.insert(1, Chapter("", sections=[section(f"s{n}", [text]) for n in range(PAIRED)]))
    return book


def test_a_book_is_ranked_with_weights_that_never_saw_it():
    def version(title, filler):
        book = replace(bread().book, title=title)
        book.body[0].passages += section("", [f"{filler * 30} {n}." for n in "xyz"]).passages
        return book

    first, second, third = version("A", "rye "), version("B", "oats "), version("C", "spelt ")
    first.questions = [replace(question, section="keeping") for question in first.questions]
    model = train([first, second, third])
    assert model.weights_for(replace(first, title="Renamed")) == train([second, third]).weights
    assert model.weights_for(bread().book) == model.weights != model.weights_for(first)


def test_a_question_builds_on_the_earlier_sections_whose_terms_it_uses():
    found = authors_foundations(bread().book)
    assert {key: earlier for key, earlier in found.items() if earlier} == {"rest": {"yeast"}}


def test_a_term_that_is_used_everywhere_is_no_foundation():
    assert authors_foundations(lengthen("Yeasts are everywhere."))["rest"] == set()


def test_earlier_sections_are_suspected_before_a_later_one_that_is_more_alike():
    book = bread().book
    colour = Query.of(book.questions[-1], language("en"))
    suspects = find_suspects(Matcher(Index([book])), [colour], np.arange(5)[None] < 2, 2)
    assert suspects.sections.tolist() == [[0, 1]]


def test_a_long_book_still_teaches_that_shared_words_mark_a_foundation():
    weights = train([lengthen("Rivers run downhill."), lengthen("Owls hunt by night.")]).weights
    assert weights["foundations"]["home of a word"] > 0
