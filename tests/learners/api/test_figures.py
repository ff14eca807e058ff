from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from math import exp
from random import Random

import pytest
from django.db.models import F
from django.utils import timezone

from learners.api import accounts, assignments, courses, logs, visits
from learners.api.figures import concepts, heat_map, questions, students
from learners.api.figures.scope import Scope
from learners.models import Answer, Enrolment
from learners.tracing.data import Response
from recommender.api import pipeline, replaying
from recommender.api.simulating import play_plans
from recommender.evaluation.simulation import SimulatedAnswer
from reread import demo
from tests.cast import answer, enrol, find_question
from tests.homework import assign, finish, in_days
from tests.weather import join_weather, questions_on, respond
from textbook.api import editions, generated
from textbook.formats.books import read_book
from textbook.models import Wording


def draw(scope, measure="knowing", grain="sections", within=None, sort=""):
    columns = heat_map.choose_columns(scope, measure, grain, within)
    found = heat_map.build_heat_map(scope, columns, measure, sort)
    return {row.student.user.name.split()[0]: row.cells for row in found.rows}


def list_lessons(course):
    scope = Scope(course)
    return concepts.list_lessons(scope, questions.analyse_questions(scope))


def list_concerns(course):
    summaries = students.summarise_students(Scope(course))
    return {s.student.user.name: [c.kind for c in s.concerns] for s in summaries if s.concerns}


def reword(question, options):
    old = question.wording
    fields = {"kind": old.kind, "html": old.html, "text": old.text, "options": options}
    question.wording = Wording.objects.create(book_id=old.book_id, replaces=old, **fields)
    question.save()


def list_written(scope):
    return sorted(pk for pk, (_, origin) in scope.asked.items() if origin == "book")


def plan_class(scope, seed, hard=(), strugglers=(), size=40):
    chance = Random(seed)
    hardness = {pk: 4 if pk in hard else chance.gauss(0, 0.5) for pk in list_written(scope)}
    plans = []
    for student in range(size):
        ability = -2.5 if student in strugglers else chance.gauss(1.3, 0.5)
        odds = {pk: 0.25 + 0.75 / (1 + exp(bar - ability)) for pk, bar in hardness.items()}
        plans.append(
            [
                SimulatedAnswer(student, str(pk), 1, chance.random() < p, 27)
                for pk, p in odds.items()
            ]
        )
    return plans


def test_each_planted_fault_tops_its_list_and_a_sound_class_is_left_in_peace(
    db, settings, tmp_path
):
    settings.MEDIA_ROOT = tmp_path
    book = editions.store_edition(read_book(demo.BOOK))
    owner = accounts.create_account("ines", "Ines", None, is_instructor=True)
    sound, faulty = (courses.create_course(owner, title, [book]) for title in ("Sound", "Faulty"))
    pipeline.refresh_book(book.pk)

    play_plans(sound, plan_class(Scope(sound), seed=1))
    flagged = [analysis for analysis in questions.analyse_questions(Scope(sound)) if analysis.flags]
    weak = [lesson for lesson in list_lessons(sound) if lesson.grasp.weak]
    assert len(flagged) + len(weak) + len(list_concerns(sound)) <= 1

    scope = Scope(faulty)
    written = set(list_written(scope))
    concept = min(key for key, pks in scope.needing.items() if len(pks & written) in (2, 3))
    hard = scope.needing[concept] & written
    play_plans(faulty, plan_class(scope, 2, hard, strugglers={4, 14, 24}))
    miskeyed = (
        courses.list_questions(faulty)
        .filter(wording__kind="choice", origin="book")
        .exclude(pk__in=hard)[9]
    )
    options = miskeyed.wording.options
    weights = [option["weight"] for option in options]
    reword(miskeyed, [o | {"weight": weights[n - 1]} for n, o in enumerate(options)])
    replaying.replay_course(faulty)

    first = questions.analyse_questions(Scope(faulty))[0]
    assert (first.question, first.flags[0]) == (miskeyed, "Likely wrong key")
    assert first.rival.text == options[weights.index(1)]["text"]
    lessons = list_lessons(faulty)
    assert {analysis.item for analysis in lessons[0].analyses} <= hard and lessons[0].grasp.weak
    assert all(analysis.question != miskeyed for lesson in lessons for analysis in lesson.analyses)
    assert set(list(list_concerns(faulty))[:3]) == {
        f"Simulated student {n:02}" for n in (5, 15, 25)
    }


def test_only_present_students_count(student, classmate, instructor):
    gone = enrol(student.course, "Gil Gone")
    for person in (student, instructor, gone):
        answer(person, "mostly made of", "Starch")
    Enrolment.objects.filter(pk=gone.pk).update(removed=True)
    levels = {name: [c.level for c in cells] for name, cells in draw(Scope(student.course)).items()}
    assert levels == {"Cleo": ["unknown"] * 3, "Sam": ["weak", "unknown", "unknown"]}
    assert Scope(student.course).marks.total.answers == 1


def test_answers_to_a_rejected_question_count_in_no_figure(db):
    learner = join_weather()
    rejected, kept = questions_on("barometer")
    respond(learner, kept)
    respond(learner, rejected, right=False)
    logs.store_responses(learner.course, [Response("lee", "q1", ("ratios",), 1.0, 1e9)])
    generated.reject_questions(rejected.book, [rejected.pk])
    scope = Scope(learner.course)
    [summary] = students.summarise_students(scope)
    assert (summary.tally.answers, summary.tally.share) == (2, 1)
    assert {analysis.item for analysis in questions.analyse_questions(scope)} == {kept.pk, "q1"}
    assert summary.active_at == learner.answers.get(question=rejected).at
    generated.approve_questions(rejected.book, [rejected.pk])
    assert Scope(learner.course).marks.total.answers == 3


def test_a_concept_counts_first_attempts_and_names_the_commonest_wrong_answer(student, classmate):
    answer(student, "is called", "osmosis")
    answer(student, "is called")
    answer(classmate, "is called", "Osmosis")
    answer(enrol(student.course, "Rae Right"), "is called")
    worst = list_lessons(student.course)[0]
    assert (worst.concept.name, worst.missed, worst.grasp.tally.answers) == ("diffusion", 2, 3)
    assert (worst.stumble.rival.text.lower(), len(worst.stumble.rival.students)) == ("osmosis", 2)
    assert (worst.concept.section.title, worst.later_sections) == ("The membrane", 1)
    assert "crowded place" in concepts.find_passages([worst.concept])[worst.concept.key].text
    assert not worst.grasp.weak


def test_of_two_concepts_missed_alike_the_one_that_more_builds_on_comes_first(course):
    names = ("sodium pump", "diffusion")
    log = (Response(f"s{n}", name, (name,), 0.0) for n in range(12) for name in names)
    logs.store_responses(course, log)
    ranked = [lesson.concept.name for lesson in list_lessons(course) if lesson.grasp.weak]
    assert ranked == ["diffusion", "sodium pump"]


def test_picks_follow_an_option_through_a_rewording(student, classmate):
    answer(student, "mostly made of", "Starch")
    question = find_question(student.course, "mostly made of")
    reword(question, question.wording.options[::-1])
    answer(classmate, "mostly made of", "Starch")
    choices = questions.list_choices(Scope(student.course), question)
    assert {c.text: c.students for c in choices} == {"Chalk": 0, "Bone": 0, "Starch": 2, "Fat": 0}


def test_reading_trying_and_knowing_are_apart(student, classmate):
    membrane = find_question(student.course, "mostly made of").section
    visits.record_visit(classmate, membrane, finished=True)
    answer(student, "mostly made of", "Bone")
    shares = {
        measure: {
            name: cells[0].share for name, cells in draw(Scope(student.course), measure).items()
        }
        for measure in ("reading", "trying", "knowing")
    }
    assert shares["reading"] == {"Cleo": 1, "Sam": 0}
    assert shares["trying"] == {"Cleo": 0, "Sam": pytest.approx(1 / 3)}
    assert shares["knowing"]["Cleo"] is None and shares["knowing"]["Sam"] < 0.5


def test_the_heat_map_sorts_either_way_with_the_unknown_last(student, classmate):
    enrol(student.course, "Abe Absent")
    answer(student, "mostly made of", "Bone")
    answer(classmate, "mostly made of")
    section = find_question(student.course, "mostly made of").section
    scope, key = Scope(student.course), str(section.chapter_id)
    assert list(draw(scope, grain="chapters", sort=key)) == ["Sam", "Cleo", "Abe"]
    assert list(draw(scope, grain="chapters", sort=f"-{key}")) == ["Cleo", "Sam", "Abe"]
    columns = heat_map.choose_columns(scope, "knowing", "concepts", section.pk)
    assert "diffusion" in [column.title for column in columns]


def test_filters_take_a_group_and_the_days_of_the_courses_zone(student, classmate):
    course = student.course
    course.time_zone = "Asia/Taipei"
    group = course.groups.create(name="Monday")
    group.members.add(student)
    for person in (student, classmate):
        answer(person, "mostly made of")
    Answer.objects.update(at=datetime(2025, 3, 1, 16, 30, tzinfo=UTC))
    second = Scope(course, since=date(2025, 3, 2), until=date(2025, 3, 2))
    assert second.marks.total.answers == 2
    assert replace(second, group=group).marks.students.keys() == {student.pk}
    assert Scope(course, until=date(2025, 3, 1)).marks.total.answers == 0


def test_a_learning_curve_counts_each_students_turns(course):
    scores = {"a": [0, 0, 1], "b": [0, 1]}
    log = [
        Response(who, f"q{who}{turn}", ("ratios",), float(score), 1e9 + turn)
        for who, theirs in scores.items()
        for turn, score in enumerate(theirs)
    ]
    logs.store_responses(course, log)
    curve = concepts.trace_learning_curve(Scope(course), "kc:ratios")
    assert [(tally.answers, tally.share) for tally in curve] == [(2, 0), (2, 0.5), (1, 1)]


def test_the_absent_the_slow_and_the_stuck_are_named_and_a_holiday_alarms_nobody(course):
    now = timezone.now().timestamp()

    def work(name, count, days_ago=0, missed=()):
        return [
            Response(name, f"q{n}", (f"k{n // 5}",), float(n not in missed), now - days_ago * 86400)
            for n in range(count)
        ]

    log = [response for n in range(12) for response in work(f"s{n}", 40, missed={n, n + 20})]
    log += work("Away", 30, days_ago=10) + work("Done", 40, days_ago=10) + work("Slow", 10)
    log += work("Stuck", 40, missed=range(5))
    logs.store_responses(course, log)
    enrol(course, "Never Came")
    replaying.replay_course(course)
    named = {
        "Stuck": ["stuck"],
        "Away": ["inactive"],
        "Never Came": ["inactive"],
        "Slow": ["behind"],
    }
    assert list_concerns(course) == named
    Answer.objects.update(at=F("at") - timedelta(days=30))
    assert list_concerns(course) == named


def test_the_idle_are_named_when_they_are_most_of_the_class_but_not_for_one_keen_student(course):
    def work(name):
        logs.store_responses(course, [Response(name, f"q{n}", ("k",), 1.0) for n in range(8)])

    idle = [enrol(course, f"Idle{n}").user.name for n in range(5)]
    work("a")
    assert list_concerns(course) == {}
    work("b")
    work("c")
    assert list_concerns(course) == {name: ["inactive"] for name in idle}


def test_unfinished_work_is_a_concern_after_each_students_own_due_date(course, student, classmate):
    extended = enrol(course, "Eve Extended")
    assign(course, "is called", days=3, title="Week 2")
    assert list_concerns(course) == {}
    week = assign(course, "mostly made of", read=["Energy"], days=-1)
    assignments.extend_assignment(week, extended, in_days(1))
    for who in (student, classmate):
        answer(who, "mostly made of", "Bone")
    finish(student, "Energy")
    assert list_concerns(course) == {"Cleo Classmate": ["overdue"]}
    [concern] = students.summarise_student(Scope(course), classmate).concerns
    assert concern.reason == "Has not finished “Week 1”."


def test_classmates_share_is_what_they_got_on_the_questions_in_common(course, student, classmate):
    def classmates():
        return students.summarise_student(Scope(course), student).expected

    answer(student, "mostly made of")
    assert classmates() is None
    answer(classmate, "mostly made of", "Starch")
    assert classmates() == 0
    answer(enrol(course, "Tai Third"), "mostly made of")
    assert classmates() == 0.5
