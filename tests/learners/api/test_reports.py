import pytest

from learners.api import accounts, courses, reports
from recommender.api import authoring
from tests.cast import enrol
from tests.weather import join_weather, questions_on
from textbook.api import generated
from textbook.errors import Refusal
from textbook.formats.banks.written import write_entry
from textbook.models import Question


@pytest.fixture
def learner(db):
    return join_weather()


def count_withdrawn():
    return Question.objects.filter(withdrawn_from__isnull=False).count()


def test_a_report_withdraws_a_generated_question_unless_it_is_approved(learner):
    plain, approved = questions_on("barometer")
    generated.approve_questions(approved.book, [approved.pk])
    for question in (plain, approved, approved):
        reports.report_question(learner, question, "Two options fit.")
    offered = courses.list_questions(learner.course)
    assert (plain in offered, approved in offered, learner.reports.count()) == (False, True, 2)


def test_one_students_unsettled_reports_withdraw_five_questions(learner):
    *many, last, other = courses.list_questions(learner.course)[:10]
    for question in many:
        reports.report_question(learner, question, "Bad")
    assert (count_withdrawn(), learner.reports.count()) == (5, 8)
    reports.report_question(enrol(learner.course, "Cleo Classmate"), other, "Bad")
    assert count_withdrawn() == 6
    reports.settle_report(learner.reports.get(question=many[0]))
    reports.report_question(learner, last, "Bad")
    assert set(learner.course.withdrawn.all()) == {*many[1:5], other, last}


def test_a_question_returns_with_the_last_of_its_reports(learner):
    question, classmate = questions_on("barometer")[0], enrol(learner.course, "Cleo Classmate")
    made = [reports.report_question(who, question, "Bad") for who in (learner, classmate)]
    for report in made:
        assert question not in courses.list_questions(learner.course)
        reports.settle_report(report)
    assert question in courses.list_questions(learner.course)


def test_a_course_neither_withdraws_anothers_questions_nor_settles_its_reports(learner):
    question, editor = questions_on("barometer")[0], learner.course.enrolments.first().user
    otto = accounts.create_account("otto", "Otto", None)
    stranger = enrol(courses.create_course(otto, "Other", [question.book]), "Stan Stranger")
    reports.report_question(stranger, question, "Bad")
    assert courses.find_question(learner.course, question.pk) == question
    assert courses.find_question(stranger.course, question.pk) is None
    reports.report_question(learner, question, "Bad")
    authoring.save_question(editor, question.book, write_entry(question.as_data()), None, question)
    assert (learner.reports.get().settled, stranger.reports.get().settled) == (True, False)
    assert count_withdrawn() == 0


def test_a_report_by_staff_withdraws_nothing(learner):
    instructor = learner.course.enrolments.get(role="instructor")
    reports.report_question(instructor, questions_on("barometer")[0], "Trying the button")
    assert (count_withdrawn(), instructor.reports.count()) == (0, 1)


def test_a_report_that_cannot_be_kept_is_refused(learner):
    for text in ("x" * 2001, "a\0b"):
        with pytest.raises(Refusal):
            reports.report_question(learner, questions_on("barometer")[0], text)
    assert (count_withdrawn(), learner.reports.count()) == (0, 0)
