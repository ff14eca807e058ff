from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from learners.api import mastery
from learners.tracing.mastery import section_skill
from recommender.api import answering, asking, pipeline, recommendations, replaying
from tests.cast import answer, find_question, values_for
from textbook.api import questions
from textbook.errors import Refusal
from textbook.formats.data import Option
from textbook.models import Question


def test_a_wrong_answer_is_logged_traced_and_answered_with_readings(student):
    asked = answer(student, "mostly made of", "Starch").question
    assert (asked.verdict, asked.attempts_left, asked.key, asked.explanation) == (
        "wrong",
        1,
        [],
        "",
    )
    card = asked.recommendations[0]
    assert card.section.title == "The membrane"
    assert "thin layer of fat" in card.snippet
    assert "cell membrane" in card.concepts
    assert mastery.load_states(student)[section_skill(str(card.section_id))].known < 0.5


def test_a_right_answer_closes_the_question_and_shows_the_explanation(student):
    asked = answer(student, "mostly made of").question
    assert (asked.verdict, asked.attempts_left, asked.recommendations) == ("right", 0, [])
    assert "lipids" in asked.explanation


def test_all_of_a_questions_concepts_update(student):
    needed = dict(find_question(student.course, "work against").tags.concepts)
    answer(student, "work against")
    assert len(needed) >= 3
    assert all(mastery.load_states(student)[key].answers == 1 for key in needed)


def test_a_second_attempt_is_no_evidence_and_a_third_is_not_taken(student):
    answer(student, "mostly made of", "Starch")
    before = mastery.load_states(student)
    assert answer(student, "mostly made of", "Bone").question.key
    assert not answer(student, "mostly made of").recorded
    assert student.answers.count() == 2
    assert mastery.load_states(student) == before


def test_an_open_answer_shows_the_model_answer_and_is_no_evidence(student):
    asked = answer(student, "so many", "For the energy.").question
    assert (asked.verdict, asked.attempts_left, asked.values) == ("written", 0, ["For the energy."])
    assert "Contracting" in asked.explanation
    assert mastery.load_states(student) == {}


def test_resubmitting_or_a_second_tab_spends_no_attempt(student):
    answer(student, "mostly made of", "Starch", attempt=1)
    assert not answer(student, "mostly made of", "Starch", attempt=1).recorded
    assert not answer(student, "mostly made of", "Starch").recorded
    assert not answer(student, "mostly made of", "Bone", attempt=1).recorded
    assert student.answers.count() == 1


@pytest.mark.django_db(transaction=True)
def test_ten_identical_submits_at_once_are_one_answer_and_one_update(student):
    question = find_question(student.course, "mostly made of")
    values = values_for(student, question, "Starch")

    def submit(_):
        try:
            return answering.submit_answer(student, question.pk, values).recorded
        finally:
            connection.close()

    with ThreadPoolExecutor(10) as pool:
        assert sum(pool.map(submit, range(10))) == 1
    assert student.answers.count() == 1
    assert {state.answers for state in mastery.load_states(student).values()} == {1}


@pytest.mark.parametrize("typed", ["3-e10", "NaN", "1e999999", "1,000", " "])
def test_an_unreadable_number_spends_no_attempt(student, typed):
    with pytest.raises(Refusal):
        answer(student, "how many", typed)
    assert not student.answers.exists()


def test_replay_equals_the_stored_state(student):
    answer(student, "mostly made of", "Starch")
    answer(student, "mostly made of")
    answer(student, "how many", "29")
    answer(student, "sodium pump?", "It is a protein")
    answer(student, "work against")
    stored = mastery.load_states(student)
    student.mastery.all().delete()
    replaying.replay_course(student.course)
    assert mastery.load_states(student) == stored


def test_answering_takes_the_same_few_queries_however_long_the_history(student, classmate):
    for words in ("mostly made of", "is called", "costs the cell", "Which part", "how many"):
        answer(student, words)
    counts = []
    for enrolment in (classmate, student):
        question = find_question(enrolment.course, "work against")
        values = values_for(enrolment, question, "The sodium pump")
        with CaptureQueriesContext(connection) as queries:
            answering.submit_answer(enrolment, question.pk, values)
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 15


def test_an_instructors_pinned_and_hidden_readings_win(student, book):
    question = find_question(student.course, "mostly made of")
    ahead = book.sections.get(title="Looking ahead")
    recommendations.pin_reading(student.course, question, ahead, hidden=False)
    recommendations.pin_reading(student.course, question, question.section, hidden=True)
    cards = answer(student, "mostly made of", "Starch").question.recommendations
    assert (cards[0].section, cards[0].snippet[:11]) == (ahead, "Later books")
    assert question.section not in [card.section for card in cards]


def test_an_answer_before_the_shortlists_are_ready_is_helped_and_later_traced(student):
    student.course.shortlists.all().delete()
    cards = answer(student, "mostly made of", "Starch").question.recommendations
    assert [card.section.title for card in cards] == ["The membrane"]
    pipeline.refresh_course(student.course_id)
    assert mastery.load_states(student)


def test_a_chapter_that_the_course_leaves_out_is_never_recommended(student, book):
    student.course.left_out.add(book.chapters.get(title="Inside the cell"))
    pipeline.refresh_course(student.course_id)
    cards = answer(student, "work against", "The mitochondrion").question.recommendations
    assert {card.section.chapter.title for card in cards} == {"Moving things"}


def test_each_student_keeps_their_own_order_of_options(student):
    question = find_question(student.course, "mostly made of")
    before = asking.ask(student, [question])[0].options
    assert answer(student, "mostly made of", "Starch").question.options == before


def rekey(question, *options):
    content = replace(question.as_data(), options=options)
    questions.write_question(question.book, content, Question.objects.get(pk=question.pk))
    pipeline.refresh_book(question.book_id)


def test_an_option_that_has_been_replaced_cannot_be_picked(student):
    question = find_question(student.course, "mostly made of")
    values = values_for(student, question)
    rekey(question, Option("Lipids", weight=1), Option("Starch"))
    with pytest.raises(Refusal, match="Reload"):
        answering.submit_answer(student, question.pk, values, wording_id=question.wording_id)


def test_a_first_attempt_that_a_corrected_key_makes_right_is_shown_as_right(student):
    answer(student, "mostly made of", "Starch")
    answer(student, "mostly made of", "Bone")
    rekey(
        find_question(student.course, "mostly made of"), Option("Starch", weight=1), Option("Bone")
    )
    assert (
        asking.ask(student, [find_question(student.course, "mostly made of")])[0].verdict == "right"
    )


def test_a_pin_gives_no_card_once_its_chapter_is_left_out(student, book):
    pumps = book.sections.get(title="Pumps")
    question = find_question(student.course, "mostly made of")
    recommendations.pin_reading(student.course, question, pumps, hidden=False)
    student.course.left_out.add(pumps.chapter)
    cards = answer(student, "mostly made of", "Starch").question.recommendations
    assert cards
    assert pumps not in [card.section for card in cards]
