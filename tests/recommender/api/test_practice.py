from dataclasses import replace

import pytest

from learners.api import courses, mastery
from recommender.api import pipeline, practice, reviews, screening
from tests.cast import enrol
from tests.weather import WEATHER, join_weather, questions_on, respond, section_called
from textbook.api import books, editions, generated, questions
from textbook.formats.books import read_book
from textbook.models import Question, Wording


@pytest.fixture
def learner(db):
    return join_weather()


@pytest.fixture
def weather(learner):
    return learner.course.books.get()


@pytest.fixture
def revise(weather, tmp_path):
    def revise(*changes):
        text = WEATHER.read_text()
        for old, new in changes:
            text = text.replace(old, new)
        (tmp_path / "weather.md").write_text(text)
        editions.store_edition(read_book(tmp_path / "weather.md"), weather)
        pipeline.refresh_book(weather.pk)

    return revise


def test_a_section_is_topped_up_to_three_and_keeps_what_was_answered(learner):
    section = section_called(learner, "Instruments")
    shown = practice.list_section_questions(learner, section)
    extra = questions_on("radiosonde")[0]
    assert len(shown) == 3 and extra not in shown
    respond(learner, extra)
    assert practice.list_section_questions(learner, section) == [*shown, extra]


def test_a_section_with_enough_questions_of_its_own_shows_no_generated_one(student):
    shown = practice.list_section_questions(student, section_called(student, "The membrane"))
    assert [question.origin for question in shown] == ["book"] * 3


def concepts_of(asked):
    return sorted(key for question in asked for key, _ in question.tags.concepts)


def test_a_sections_end_shows_no_two_questions_from_one_sentence(learner, weather):
    section, (term, meaning) = section_called(learner, "Instruments"), questions_on("barometer")
    generated.approve_questions(weather, [term.pk, meaning.pk])
    shown = practice.list_section_questions(learner, section)
    assert len(set(concepts_of(shown))) == 3 and term in shown
    respond(learner, meaning)
    assert term not in practice.list_section_questions(learner, section)


def test_a_review_asks_no_two_questions_from_one_sentence(learner):
    section = section_called(learner, "Instruments")
    for _ in range(3):  # by term, by meaning and by matching, in whichever order
        asked = reviews.list_review_questions(reviews.start_review(learner, section=section.pk))
        assert concepts_of(asked) == ["anemometer", "barometer", "hygrometer", "radiosonde"]
        for question in asked:
            respond(learner, question)


def test_a_follow_up_is_on_the_same_concept_but_from_another_sentence(
    learner, revise, django_assert_num_queries
):
    more = "A barometer is a glass tube of mercury whose height tracks coming storms."
    revise(("A falling barometer warns of storms.", more))
    first, second = questions_on("barometer")
    respond(learner, first, right=False)
    with django_assert_num_queries(4):
        assert practice.find_follow_up(learner, first) == second
    assert "mercury" in second.wording.text and "mercury" not in first.wording.text


def test_failing_that_a_follow_up_is_from_a_new_sentence_of_the_section(learner):
    asked = [questions_on("barometer")[0]]
    while asked[-1]:
        respond(learner, asked[-1], right=False)
        asked.append(practice.find_follow_up(learner, asked[-1]))
    assert concepts_of(asked[:-1]) == ["anemometer", "barometer", "hygrometer", "radiosonde"]


def test_tagging_again_changes_no_question(weather):
    before = list(Question.objects.values()), Wording.objects.count()
    books.revise_book(weather)
    pipeline.refresh_book(weather.pk)
    assert (list(Question.objects.values()), Wording.objects.count()) == before


def test_answers_and_decisions_survive_a_new_edition(learner, weather, revise):
    answered, approved, rejected, edited, dropped = (
        questions_on(concept)[0]
        for concept in ("barometer", "anemometer", "hygrometer", "radiosonde", "blizzard")
    )
    respond(learner, answered)
    generated.approve_questions(weather, [approved.pk])
    generated.reject_questions(weather, [rejected.pk])
    mine = replace(edited.as_data(), text="What flies?", html="<p>What flies?</p>")
    questions.write_question(weather, mine, edited)
    revise(
        ("above a place", "over a place"),
        ("a room or a greenhouse", "a room or a cellar"),
        ("under a balloon", "beneath a balloon"),
        ("is a gale that drives loose snow so thickly that travellers cannot see", "hurts"),
    )
    now = Question.objects.in_bulk()
    assert "over a place" in now[answered.pk].wording.text
    assert mastery.load_states(learner)["barometer"].right == 1
    assert (now[approved.pk].approved, now[approved.pk].wording) == (True, approved.wording)
    assert (now[edited.pk].wording.text, now[edited.pk].retired) == ("What flies?", False)
    assert now[rejected.pk].retired and now[dropped.pk].retired
    assert [q.key[:7] for q in questions_on("hygrometer")] == ["meaning"]
    revise()
    assert dropped in questions_on("blizzard")


def test_a_rejected_questions_answers_are_no_evidence_until_it_is_brought_back(learner, weather):
    question = questions_on("barometer")[0]
    respond(learner, question, right=False)
    before = mastery.load_states(learner)
    generated.reject_questions(weather, [question.pk])
    pipeline.refresh_book(weather.pk)
    assert (mastery.load_states(learner), learner.answers.count()) == ({}, 1)
    generated.approve_questions(weather, [question.pk])
    pipeline.refresh_book(weather.pk)
    assert mastery.load_states(learner) == before != {}


def test_a_question_is_withdrawn_when_strong_students_miss_it_not_when_it_is_hard(learner):
    choices = courses.list_questions(learner.course).filter(wording__kind="choice")
    broken, hard, *easy = choices[:13]
    for number in range(7):
        respond(enrol(learner.course, f"Weak{number} Student"), broken, right=False)
    for number in range(7):
        assert screening.withdraw_missed_questions(learner.course_id) == 0
        strong = enrol(learner.course, f"Strong{number} Student")
        for question in easy:
            respond(strong, question)
        respond(strong, hard, right=number % 3 == 0)
        respond(strong, broken, right=False)
    assert screening.withdraw_missed_questions(learner.course_id) == 1
    assert learner.course.withdrawn.get() == broken
