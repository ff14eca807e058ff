from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfTransformer

from recommender.ranking.candidates import place_questions
from tests.recommender.ranking.shelf import section
from textbook.formats.data import Book, Chapter, Question
from textbook.search.index import Index
from textbook.search.scope import Postings, Scope
from textbook.search.terms import Pairs, Vocabulary
from textbook.search.weighting import bm25, scores, tfidf

texts = st.lists(st.lists(st.sampled_from("abcd"), max_size=6), min_size=1, max_size=4)


def test_counts_add_up_from_sentences_to_sections_and_empty_text_is_left_out():
    sections = [
        section("a", ["Cats purr. A cat naps.", " ", "Dogs chase cats."]),
        section("b", [""]),
    ]
    index = Index([Book("", "", [Chapter("", sections=sections)])])
    by_passage, cat = index.by_passage(index.words.counts), index.words.columns["cat"]
    assert [passage.key for passage in index.passages] == ["1", "3"]
    assert by_passage.toarray()[:, cat].tolist() == [2, 1]
    assert index.by_section(by_passage).toarray()[:, cat].tolist() == [3]


def test_no_question_is_placed_in_a_study_aid_unless_the_book_has_nothing_else():
    glossary = section("glossary", ["Yeast: a fungus that turns sugar into gas."])
    question = Question("q", "short", "", "Which fungus turns sugar into gas?")

    def placed(*sections):
        book = Book("", "", [Chapter("", sections=[*sections])])
        return place_questions(book, [question])[0].section

    assert placed(glossary, section("rising", ["A fungus makes the dough rise."])) == "rising"
    assert placed(glossary) == "glossary"


def test_bm25_follows_its_formula():
    vocabulary = Vocabulary([["a", "a", "b"], ["b"]])
    found = scores(vocabulary.queries([["a", "z"]]), bm25(vocabulary.counts))[0]
    assert found == pytest.approx([np.log(2) * 2 / (2 + 1.5 * (0.25 + 0.75 * 3 / 2)), 0])


@given(texts, texts)
def test_scores_are_the_product_of_queries_and_weights(words, asked):
    vocabulary = Vocabulary(words)
    queries, weights = vocabulary.queries(asked), bm25(vocabulary.counts)
    assert scores(queries, weights) == pytest.approx((queries @ weights).toarray())


@given(texts)
def test_tfidf_agrees_with_scikit_learn(words):
    counts = Vocabulary(words).counts
    expected = TfidfTransformer().fit_transform(counts.toarray()).toarray()
    assert tfidf(counts, counts).toarray() == pytest.approx(expected, abs=1e-5)


@given(texts, st.lists(st.sampled_from("abcz"), max_size=8))
def test_pairs_count_shared_neighbours_within_each_text(words, query):
    pairs, asked = Pairs(words), Counter(pairwise(query))
    shared = [sum(asked[pair] for pair in pairwise(text)) for text in words]
    assert (pairs.queries([query]) @ pairs.counts.T).toarray()[0].tolist() == shared


@given(st.lists(texts, min_size=1, max_size=4), texts, st.integers(1, 5))
def test_scores_within_a_scope_are_those_in_the_whole_book(sections, asked, most):
    vocabulary = Vocabulary(text for section in sections for text in section)
    starts = np.cumsum([0, *map(len, sections)])
    queries, weights = vocabulary.queries(asked), bm25(vocabulary.counts)
    whole = np.maximum.reduceat((queries @ weights).toarray(), starts[:-1], axis=1)
    scope = Scope.best(whole, most)
    expected = scope.narrow(whole)
    assert np.sort(expected) == pytest.approx(np.sort(whole)[:, -most:])
    assert scope.highest(queries, Postings(weights, starts)) == pytest.approx(expected)
    assert scope.nearest(queries.toarray(), weights.T.toarray(), starts) == pytest.approx(expected)
