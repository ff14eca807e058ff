import random
from collections import Counter
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from learners.api import assignments, courses, gradebook, homework, members
from learners.models import Answer, Visit
from recommender.api import asking, pipeline, practice
from tests.cast import CELLS, answer, enrol, find_question
from tests.homework import assign, finish, in_days, points
from textbook.api import editions
from textbook.errors import Refusal
from textbook.formats.books import read_book
from textbook.models import Question

FAT, ATP, WHY = "mostly made of", "About how many", "Why does a muscle"


@pytest.fixture
def revise(book, tmp_path):
    def revise(old, new):
        assert old in CELLS.read_text()
        (tmp_path / "cells.md").write_text(CELLS.read_text().replace(old, new))
        editions.store_edition(read_book(tmp_path / "cells.md"), book)
        pipeline.refresh_book(book.pk)

    return revise


def test_a_first_attempt_earns_a_point_a_second_half_and_reading_one(course, student):
    week = assign(course, FAT, ATP, read=["Energy", "Pumps"])
    answer(student, ATP)
    answer(student, FAT, "Bone")
    assert points(student, week) == 1
    answer(student, FAT)
    finish(student, "Energy")
    finish(student, "The membrane")
    assert points(student, week) == 2.5
    week.second_credit, week.reading_points = 80, 3
    week.save()
    assert points(student, week) == 4.8
    header, [row] = gradebook.tabulate_gradebook(course)
    assert header[3:] == [
        "Week 1 (out of 8)",
        "Total (out of 8)",
        "Percent of work due or finished",
    ]
    assert row == ["Sam Student", "sam", "", 4.8, 4.8, None]


def test_the_percent_is_of_work_that_is_due_for_each_student_or_finished_early(
    course, student, classmate
):
    def percents():
        return {row[1]: row[-1] for row in gradebook.tabulate_gradebook(course)[1]}

    extended = enrol(course, "Eve Extended")
    answer(student, FAT)
    past = assign(course, FAT, days=0)
    assign(course, ATP, read=["Energy", "Pumps"], days=7)
    assignments.extend_assignment(past, extended, in_days(2))
    answer(classmate, ATP)
    assert percents() == {"sam": 100, "cleo": 0, "eve": None}
    finish(classmate, "Energy")
    finish(classmate, "Pumps")
    answer(extended, FAT)
    assert percents() == {"sam": 100, "cleo": 75, "eve": 100}


def test_a_second_attempt_earns_half_of_what_it_adds_to_a_partial_score(course, student):
    week = assign(course, "Choose all")
    assert answer(student, "Choose all", "It is a protein").question.score == 0.5
    answer(student, "Choose all")
    assert points(student, week) == 0.75


def test_what_was_done_before_the_assignment_was_set_counts(course, student):
    answer(student, FAT)
    finish(student, "Energy")
    assert points(student, assign(course, FAT, read=["Energy"])) == 2


def test_an_extension_after_a_late_answer_restores_its_credit(course, student, classmate):
    week = assign(course, FAT, read=["Energy"], days=-1, late_credit=25)
    for who in (student, classmate):
        answer(who, FAT)
        finish(who, "Energy")
    assert points(student, week) == 0.5
    assignments.extend_assignment(week, student, in_days(1))
    assert (points(student, week), points(classmate, week)) == (2, 0.5)
    assignments.end_extension(week, student)
    assert points(student, week) == 0.5


def test_an_extension_never_makes_work_due_sooner(course, student):
    week = assign(course, FAT, days=-3)
    with pytest.raises(Refusal, match="must end after"):
        assignments.extend_assignment(week, student, in_days(-4))
    assignments.extend_assignment(week, student, in_days(-2))
    week.due_at = in_days(2)
    week.save()
    answer(student, FAT)
    assert points(student, week) == 1
    assert homework.get_homework(student, week).due_at == week.due_at


def test_a_corrected_key_changes_the_grades(course, student, classmate, revise):
    week = assign(course, FAT)
    answer(student, FAT, "Starch")
    answer(classmate, FAT, "Fat")
    revise("[x] Fat\n   - [ ] Starch", "[ ] Fat\n   - [x] Starch")
    assert (points(student, week), points(classmate, week)) == (1, 0)


def test_a_new_edition_loses_no_grade_and_a_dropped_question_can_return(course, student, revise):
    week = assign(course, FAT, ATP, read=["Energy"])
    answer(student, FAT)
    finish(student, "Energy")
    revise("## The membrane", "## Walls\n\nPlants have them.\n\n## The outer membrane")
    answer(student, ATP)
    assert points(student, week) == 3
    revise(
        "2. About how many molecules of ATP does one sugar molecule yield?\n\n   Answer: 30 ± 2\n",
        "",
    )
    summary = gradebook.sum_up_assignment(week)
    assert (points(student, week), summary.load.possible, summary.lapsed) == (2, 2, 1)
    sections = [section.pk for section in assignments.list_assigned_sections(week)]
    assignments.save_assignment(week, sections, [find_question(course, FAT).pk])
    revise("# Preface", "# Preface")
    assert points(student, week) == 3


def test_written_answers_are_read_not_graded_and_generated_ones_cannot_be_set(course, student):
    week = assign(course, WHY)
    assert not homework.get_homework(student, week).is_done
    answer(student, WHY, "It works hard.")
    assert homework.get_homework(student, week).is_done
    assert gradebook.tabulate_gradebook(course)[1][0][3:] == [0, 0, None]
    assert gradebook.tabulate_written_answers(week)[1][0][4] == "It works hard."
    Question.objects.filter(pk=find_question(course, FAT).pk).update(origin="generated")
    with pytest.raises(Refusal):
        assign(course, FAT)


def test_the_gradebook_has_idle_students_but_no_staff_or_removed_ones(
    course, instructor, student, classmate
):
    assign(course, FAT, days=-1, late_credit=50)
    answer(instructor, FAT)
    answer(classmate, FAT)
    members.set_removed(course, [classmate], True)
    assert gradebook.tabulate_gradebook(course)[1] == [["Sam Student", "sam", "", 0, 0, 0]]


def test_grades_match_a_plain_count_in_as_many_queries_for_any_class(course, student):
    def tabulate():
        with CaptureQueriesContext(connection) as queries:
            return gradebook.tabulate_gradebook(course)[1], len(queries)

    chance, expected = random.Random(1), Counter()
    weeks = [assign(course, FAT, ATP, read=["Energy"], days=-5, late_credit=20)]
    _, few = tabulate()
    weeks.append(assign(course, ATP, "Choose all", days=-3, second_credit=40, late_credit=60))
    for number in range(12):
        who = enrol(course, f"Student{number}")
        due = {week: week.due_at + timedelta(days=chance.choice([0, 2])) for week in weeks}
        for week in weeks:
            week.extensions.create(enrolment=who, due_at=due[week])
        for question in courses.list_questions(course).exclude(wording__kind="open"):
            best, at = 0, in_days(-8)
            for attempt in (1, 2)[: chance.randrange(3)]:
                score, at = chance.choice([0, 0.5, 1]), at + timedelta(days=chance.uniform(0, 4))
                Answer.objects.create(
                    enrolment=who, question=question, attempt=attempt, score=score, at=at
                )
                for week in question.assignments.all():
                    share = 1 if attempt == 1 else week.second_credit / 100
                    share *= 1 if at <= due[week] else week.late_credit / 100
                    expected[who.user.name, week] += max(score - best, 0) * share
                best = score
        at = in_days(-chance.uniform(0, 8))
        section = weeks[0].sections.get()
        Visit.objects.create(enrolment=who, section=section, at=at, finished_at=at)
        expected[who.user.name, weeks[0]] += 1 if at <= due[weeks[0]] else 0.2
    rows, many = tabulate()
    assert many == few
    for name, _, _, *found in rows:
        assert found[:2] == pytest.approx([expected[name, week] for week in weeks])


def test_a_key_is_sealed_until_each_students_own_due_date(course, instructor, student, classmate):
    def ask(who):
        asked = asking.ask(who, [find_question(course, FAT)])[0]
        return asked.sealed_until, bool(asked.key), bool(asked.explanation)

    week = assign(course, FAT)
    assert ask(student) == (None, False, False)
    for who in (student, classmate, instructor):
        answer(who, FAT, "Bone")
        answer(who, FAT, "Chalk")
    assert ask(student) == (week.due_at, False, False)
    assert ask(instructor) == (None, True, True)
    assert answer(student, ATP).question.key

    week.due_at = in_days(-1)
    week.save()
    extension = assignments.extend_assignment(week, classmate, in_days(2))
    assert ask(student) == (None, True, True)
    assert ask(classmate) == (extension.due_at, False, False)
    later, _ = assign(course, FAT, days=9), assign(course, FAT, days=4)
    assert ask(classmate)[0] == later.due_at


def test_a_second_course_on_the_book_gives_no_sealed_key_away(
    course, instructor, student, classmate, django_assert_num_queries
):
    week, question = assign(course, FAT), find_question(course, FAT)
    second = courses.create_course(instructor.user, "Second", course.books.all())
    twin, stranger = courses.join_course(student.user, second), enrol(second, "Stan Stranger")
    for who in (twin, stranger):
        answer(who, FAT, "Bone")
    asked = answer(twin, FAT, "Chalk").question
    assert (asked.sealed_until, asked.key, asked.explanation) == (week.due_at, [], "")
    assert answer(stranger, FAT, "Chalk").question.key

    until = assignments.extend_assignment(week, student, in_days(3)).due_at
    assignments.extend_assignment(week, classmate, in_days(5))
    members.set_role(second, [twin], "assistant")
    with django_assert_num_queries(1):
        assert assignments.find_seals(twin, [question.pk]) == {question.pk: until}
    members.set_removed(course, [student], True)
    assert assignments.find_seals(twin, [question.pk]) == {}


def test_an_assigned_question_is_practice_after_each_students_own_due_date(
    course, student, classmate
):
    question = find_question(course, FAT)
    assign(course, read=["Energy"])
    week = assign(course, FAT, days=-1)
    assignments.extend_assignment(week, classmate, in_days(1))
    assert question in practice.list_unanswered(student)
    assert question not in practice.list_unanswered(classmate)
    assign(course, FAT, days=2)
    assert question not in practice.list_unanswered(student)


def test_the_home_page_lists_what_can_still_earn_points(course, student):
    assign(course, FAT, days=-2, title="Closed")
    assign(course, ATP, days=-2, title="Done late", late_credit=50)
    assign(course, FAT, days=3, title="Next")
    assign(course, FAT, days=-1, title="Overdue", late_credit=50)
    answer(student, ATP)
    listed = homework.list_pressing_homework(student)
    assert [work.assignment.title for work in listed] == ["Overdue", "Next"]
