import random

import pytest

from learners.api import accounts, courses
from learners.tracing.data import Response
from recommender.api import answering, pipeline
from recommender.evaluation.methods import rank_source
from recommender.evaluation.sources import Experiment
from reread.demo import BOOK
from tests.cast import enrol, values_for
from textbook.api import editions
from textbook.formats.books import read_book


@pytest.mark.django_db
def test_the_site_and_the_experiments_give_the_same_lists_for_the_same_history():
    """A log does not say which option was picked, so only misses that pick none are compared."""
    content, chance = read_book(BOOK), random.Random(4)
    book = editions.store_edition(content)
    course = courses.create_course(accounts.create_account("i", "I", None), "IR", [book])
    pipeline.refresh_book(book.pk)
    student, responses, on_site = enrol(course, "Sam"), {}, {}
    for row in courses.list_questions(course).filter(origin="book").exclude(wording__kind="open"):
        kind, question = row.wording.kind, row.as_data()
        typed = kind in ("short", "numeric")
        miss = ["-77"] if typed else question.distractors[:1] if chance.random() < 0.4 else []
        asked = answering.submit_answer(student, row.pk, values_for(student, row, *miss)).question
        responses[row.key] = Response("sam", row.key, (), asked.score)
        if typed:
            on_site[row.key] = [card.section.key for card in asked.recommendations]

    offline = rank_source(Experiment("demo", content, responses=responses), personal=True)
    assert {key: [section for section, _ in offline[key]] for key in on_site} == on_site
    assert sum(len(sections) > 1 for sections in on_site.values()) > 3
