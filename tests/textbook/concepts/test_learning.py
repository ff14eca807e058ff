from dataclasses import replace

import numpy as np
import pytest

from recommender.evaluation.concepts import evaluate_concepts, load_labelled
from tests.textbook.concepts.books import demo
from textbook.concepts.corpus import Corpus
from textbook.concepts.face.learning import Lessons
from textbook.concepts.face.scores import score
from textbook.concepts.face.store import load_models
from textbook.concepts.keys import fold
from textbook.language import language


def test_reviews_that_take_common_terms_for_concepts_raise_them_in_other_sections():
    body = demo().book.body
    before = score(Corpus(body, language("en")))
    reviewed = {section.key: ["query", "document"] for section in body[:10]}
    after = before.after(Lessons(reviewed, set(reviewed)))
    rows = np.unique(before.found.rows_of("query"))
    rows = rows[before.found.section[rows] >= 10]
    assert before.chances[rows].mean() < 0.1 < 0.3 < after.chances[rows].mean()


def test_one_removal_leaves_the_other_phrases_much_as_they_were():
    before = score(Corpus(demo().book.body, language("en")))
    after = before.after(Lessons(rejected={"document"}))
    best, still = (set(np.argsort(-scores.chances)[:100]) for scores in (before, after))
    assert len(best & still) >= 90


def test_learning_reaches_its_targets_on_dense_labels(test_data):
    iir = load_labelled(test_data / "experiments" / "iir")
    _, by_chapter, replay = evaluate_concepts([iir], ["face"]).tables
    assert by_chapter.rows[0][-1] >= 0.55
    assert replay.rows[0][3] > 0.3


@pytest.mark.parametrize("name", ["psychology", "sociology", "economics"])
def test_a_training_book_gets_weights_that_have_not_seen_it(test_data, name):
    body = load_labelled(test_data / "experiments" / name).book.body
    model, unseen = load_models().choose(Corpus(body[:20], language("en")))
    assert unseen
    assert not any(name in seen for seen in model.books)
    assert "physics" in model.books


def test_face_is_timed_before_anything_else_has_read_the_book():
    cached = {}
    gold = replace(demo(), concepts=dict(list(demo().concepts.items())[:2]))
    fold.cache_clear()

    def progress(step, _):
        cached[step.split()[1]] = fold.cache_info().currsize

    table = evaluate_concepts([gold], ["tfidf", "face"], progress).tables[0]
    assert cached["face"] == 0 < cached["tfidf"]
    assert [row[0] for row in table.rows] == ["tfidf", "face"]
