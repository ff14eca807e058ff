from datetime import UTC, date, datetime

import pytest

from learners.api import assignments, clock, courses, mastery, members
from learners.models import Answer
from recommender.api import recommendations, teaching
from tests.cast import answer, find_question, run_jobs
from tests.homework import assign, find_section, finish, in_days
from textbook.errors import Refusal


def test_a_chapter_left_out_is_neither_asked_nor_recommended(course, book, student):
    teaching.choose_reading(course, [book], [book.chapters.get(title="Inside the cell").pk])
    run_jobs()
    assert not courses.list_questions(course).filter(section__title="Energy")
    cards = answer(student, "move molecules across", "The sodium pump").question.recommendations
    assert {card.section.title for card in cards} <= {"Pumps", "Looking ahead", "Preface"}
    assert cards


def test_an_assigned_chapter_or_the_last_one_cannot_be_left_out(course, book):
    assign(course, "Choose all")
    with pytest.raises(Refusal, match="Week 1"):
        teaching.choose_reading(course, [book], [book.chapters.get(title="Moving things").pk])
    with pytest.raises(Refusal, match="at least one"):
        teaching.choose_reading(course, [book], [chapter.pk for chapter in book.chapters.all()])
    assert not course.left_out.exists()


def test_a_copy_keeps_the_teaching_and_the_time_of_day_but_no_student_data(
    course, book, instructor, student
):
    courses.describe_course(course, "Biology", "America/New_York")
    courses.set_reading(course, [book], [book.chapters.get(title="Preface").pk])
    week = assign(course, "made of", read=["Energy"], due_at=datetime(2025, 2, 24, 23, 59))
    assign(course, "Choose all", due_at=datetime(2025, 3, 10, 9), late_credit=30)
    assignments.extend_assignment(week, student, in_days(1))
    members.ensure_group(course, "Monday").members.add(student)
    question = find_question(course, "made of")
    recommendations.pin_reading(course, question, find_section(course, "Pumps"), hidden=True)
    answer(student, "made of")
    courses.set_archived(course, True)

    copy = teaching.copy_course(course, instructor.user, "Autumn", date(2025, 10, 27))
    run_jobs()
    first, second = copy.assignments.all()
    assert first.due_at == datetime(2025, 10, 28, 3, 59, tzinfo=UTC)
    assert clock.write_time(copy, second.due_at) == "Mon 10 Nov 2025, 09:00 New York time"
    assert (first.questions.get(), first.sections.get().title) == (question, "Energy")
    assert (second.late_credit, copy.left_out.get().title) == (30, "Preface")
    assert (copy.groups.get().name, copy.pins.get().hidden) == ("Monday", True)
    assert copy.shortlists.exists() and not copy.archived and copy.code != course.code
    assert copy.enrolments.get().user == instructor.user
    assert not copy.groups.get().members.exists() and not first.extensions.exists()
    assert not Answer.objects.filter(enrolment__course=copy)


def test_an_archived_course_takes_no_students_or_answers(course, student, outsider):
    courses.set_archived(course, True)
    with pytest.raises(Refusal, match="archived"):
        answer(student, "made of")
    with pytest.raises(Refusal, match="archived"):
        courses.join_course(outsider, course)
    courses.set_archived(course, False)
    assert answer(student, "made of").recorded


def test_clearing_a_trial_spares_students_and_an_assistants_own_time_as_one(
    course, instructor, student, classmate
):
    for who in (instructor, student, classmate):
        answer(who, "made of", "Bone")
        finish(who, "The membrane")
    before = mastery.load_states(classmate)
    members.set_role(course, [classmate], "assistant")
    answer(classmate, "About how many")
    finish(classmate, "Energy")
    teaching.clear_trial(instructor)
    teaching.clear_trial(classmate)
    assert [(w.answers.count(), w.visits.count()) for w in (instructor, student, classmate)] == [
        (0, 0),
        (1, 1),
        (1, 1),
    ]
    assert (mastery.load_states(instructor), mastery.load_states(classmate)) == ({}, before)
    with pytest.raises(Refusal):
        teaching.clear_trial(student)
