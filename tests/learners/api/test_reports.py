import pytest

from learners.api import courses, reports
from tests.cast import enrol
from tests.weather import join_weather, questions_on
from textbook.api import generated
from textbook.errors import Refusal
from textbook.models import Question


@pytest.fixture
def learner(db):
    return join_weather()


def count_withdrawn():
    return Question.objects.filter(withdrawn=True).count()


def test_a_report_withdraws_a_generated_question_unless_it_is_approved(learner):
    plain, approved = questions_on("barometer")
    generated.approve_questions(approved.book, [approved.pk])
    for question in (plain, approved, approved):
        reports.report_question(learner, question, "Two options fit.")
    offered = courses.list_questions(learner.course)
    assert (plain in offered, approved in offered, learner.reports.count()) == (False, True, 2)


def test_one_students_unsettled_reports_withdraw_five_questions_across_their_courses(learner):
    course = learner.course
    second = courses.create_course(course.enrolments.first().user, "Second", course.books.all())
    *many, last, other = courses.list_questions(course)[:10]
    for question in many:
        reports.report_question(learner, question, "Bad")
    reports.report_question(courses.join_course(learner.user, second), last, "Bad")
    assert (count_withdrawn(), learner.reports.count()) == (5, 8)
    reports.report_question(enrol(course, "Cleo Classmate"), other, "Bad")
    assert count_withdrawn() == 6
    reports.settle_report(learner.reports.get(question=many[0]))
    reports.report_question(learner, last, "Bad")
    assert count_withdrawn() == 7


def test_a_report_by_staff_withdraws_nothing(learner):
    instructor = learner.course.enrolments.get(role="instructor")
    reports.report_question(instructor, questions_on("barometer")[0], "Trying the button")
    assert (count_withdrawn(), instructor.reports.count()) == (0, 1)


def test_a_report_that_cannot_be_kept_is_refused(learner):
    for text in ("x" * 2001, "a\0b"):
        with pytest.raises(Refusal):
            reports.report_question(learner, questions_on("barometer")[0], text)
    assert (count_withdrawn(), learner.reports.count()) == (0, 0)
