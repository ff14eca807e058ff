from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from learners.api import answers, clock, courses, mastery
from learners.api.figures import log, questions
from learners.api.figures.scope import Scope
from learners.models import Answer
from recommender.api import (
    answering,
    asking,
    practice,
    replaying,
    rereading,
    reviews,
    screening,
    today,
)
from tests.cast import answer, enrol, find_question, values_for
from tests.homework import assign, in_days, points
from tests.weather import join_weather, questions_on, respond, section_called
from textbook.errors import Refusal

FAT, HOME = "mostly made of", "/courses/biology/"


def wait(student, days=1):
    student.answers.update(at=F("at") - timedelta(days=days))
    replaying.replay_course(student.course)


def answer_the_rest(student):
    for question in practice.list_unanswered(student):
        respond(student, question)


def do_review(student, **focus):
    """Rightly; gives each question's id and view."""
    review = reviews.start_review(student, **focus)
    for row, (_, view) in zip(reviews.list_review_questions(review), review.questions, strict=True):
        values = values_for(student, row)
        assert answering.submit_answer(student, row.pk, values, view=view).recorded
    return [tuple(asked) for asked in review.questions]


@pytest.fixture
def missed(student):
    """The one question that the student missed, of all that the course has."""
    answer(student, FAT, "Starch")
    answer_the_rest(student)
    return find_question(student.course, FAT)


def test_a_gap_can_always_be_closed(db):
    learner = join_weather()
    for question in practice.list_unanswered(learner):
        respond(learner, question, right=False)
    assert not today.plan_today(learner).practicable
    for _ in range(8):
        wait(learner)
        while (plan := today.plan_today(learner)).practicable:
            do_review(learner, section=plan.gaps[0].section.pk)
    assert not today.plan_today(learner).gaps
    stored = mastery.load_states(learner)
    replaying.replay_course(learner.course)
    assert mastery.load_states(learner) == stored


def test_a_missed_question_returns_the_next_day_and_a_known_one_when_it_fades(student, missed):
    with pytest.raises(Refusal, match=r"no more practice questions .* until"):
        reviews.start_review(student)
    wait(student)
    assert (missed.pk, 2) in do_review(student)
    for _ in range(3):
        wait(student)
        if today.plan_today(student).can_review:
            do_review(student)
    wait(student)
    assert not today.plan_today(student).can_review
    wait(student, 400)
    fading = today.plan_today(student).fading[0].section
    assert all(view > 1 for _, view in do_review(student, section=fading.pk))
    assert fading not in [each.section for each in today.plan_today(student).fading]


def test_unanswered_questions_come_first(student):
    answer(student, FAT, "Starch")
    wait(student)
    views = [view for _, view in do_review(student)]
    assert views == [1] * (len(views) - 1) + [2] and len(views) > 1


def test_questions_from_one_sentence_take_turns_to_return(db):
    learner, twins = join_weather(), questions_on("barometer")
    tools = section_called(learner, "Instruments")
    tools.questions.exclude(pk__in=[twin.pk for twin in twins]).update(retired=True)
    for twin in twins:
        respond(learner, twin, right=False)
    wait(learner)
    asked = do_review(learner, section=tools.pk)
    wait(learner)
    assert asked + do_review(learner, section=tools.pk) == [(twin.pk, 2) for twin in twins]


def test_a_gap_that_showed_in_another_section_is_practised_there(db):
    learner = join_weather()
    tools, question = section_called(learner, "Instruments"), questions_on("barometer")[0]
    question.section = section_called(learner, "Winds")
    question.save()
    tools.questions.update(retired=True)
    respond(learner, question, right=False)
    wait(learner)
    assert do_review(learner, section=tools.pk) == [(question.pk, 2)]


def test_today_says_when_questions_return_and_puts_workable_gaps_first(db, client):
    learner = join_weather()
    tools, winds = section_called(learner, "Instruments"), section_called(learner, "Winds")
    for question in (*tools.questions.all(), questions_on("tornado")[0]):
        respond(learner, question, right=False)
    client.force_login(learner.user)
    first, second = (
        client.get("/courses/weather/").text.split('class="errands"')[1].split("<li>")[1:]
    )
    at = learner.answers.first().at + answers.REST
    assert winds.title in first and "Practise" in first and "returns on" not in first
    assert f"returns on {clock.write_time(learner.course, at)}" in second
    assert "Practise" not in second
    gaps = client.get("/api/courses/weather/today/").json()["gaps"]
    assert [(gap["practicable"], bool(gap["returns_at"])) for gap in gaps] == [
        (True, False),
        (False, True),
    ]


def test_a_view_cannot_be_opened_early_or_out_of_turn(student, classmate, missed):
    def refuses(who, view):
        with pytest.raises(Refusal, match="not come back"):
            answer(who, FAT, view=view)

    refuses(student, 2)
    refuses(classmate, 2)
    wait(student)
    refuses(student, 3)
    refuses(student, 10**30)


def test_an_assigned_question_waits_for_its_due_date_and_a_repeat_earns_nothing(student, missed):
    wait(student)
    reviews.start_review(student)
    week = assign(student.course, FAT, days=3, late_credit=100)
    with pytest.raises(Refusal, match="assignment"):
        answer(student, FAT, view=2)
    student.reviews.all().delete()
    assert missed.pk not in dict(do_review(student) if today.plan_today(student).can_review else ())
    week.due_at = in_days(-0.1)
    week.save()
    assert (missed.pk, 2) in do_review(student)
    assert points(student, week) == 0


def test_a_repeat_is_answered_on_its_page_once_and_the_first_view_stays(client, student, missed):
    wait(student)
    client.force_login(student.user)
    page = client.post(f"{HOME}review/", follow=True).text
    address = f"{HOME}questions/{missed.pk}/answers/?view=2"
    assert f'action="{address}"' in page and "Seen before" in page and "Right answer" not in page
    sent = {"value": values_for(student, missed), "attempt": 1, "wording": missed.wording_id}
    for _ in range(2):
        assert "That’s right" in client.post(address, sent).text
    assert list(missed.answers.values_list("view", "score")) == [(1, 0), (2, 1)]
    assert asking.ask(student, [missed])[0].verdict == "wrong"
    result = reviews.sum_up_review(student.reviews.get())
    assert (result.answered, result.right) == (1, 1)


def test_the_api_asks_again_too(student, missed):
    wait(student)
    api = APIClient()
    api.force_authenticate(student.user)
    review = api.post(f"/api{HOME}reviews/", {}, format="json").json()
    [asked] = [question for question in review["questions"] if question["id"] == missed.pk]
    assert (asked["view"], asked["verdict"], asked["key"]) == (2, "unanswered", [])
    sent = {"values": values_for(student, missed), "view": 2, "attempt": 1}
    address = f"/api{HOME}questions/{missed.pk}/answers/"
    assert [api.post(address, sent, format="json").status_code for _ in range(2)] == [201, 200]


def test_a_repeat_moves_mastery_but_no_class_figure(student, missed):
    def figures():
        scope = Scope(student.course)
        analysis = questions.analyse_question(scope, missed)
        uses = rereading.count_uptake(scope), rereading.observe_rereading(scope)
        return analysis.tally, analysis.rival, scope.retries.total, *uses

    wait(student)
    before, known = figures(), mastery.load_states(student)
    question = find_question(student.course, FAT)
    values = values_for(student, question, "Starch")
    with CaptureQueriesContext(connection) as queries:
        outcome = answering.submit_answer(student, question.pk, values, view=2)
    assert outcome.question.recommendations and len(queries) <= 15
    answer(student, FAT, view=2)
    assert figures() == before and mastery.load_states(student) != known


def test_the_rest_runs_from_the_last_attempt_which_showed_the_key(student):
    answer(student, FAT, "Bone")
    wait(student)
    assert answer(student, FAT, "Chalk").question.key
    with pytest.raises(Refusal, match="not come back"):
        answer(student, FAT, view=2)


def test_a_spare_attempt_is_over_once_a_review_has_shown_the_key(student):
    week = assign(student.course, FAT, days=-1, late_credit=100)
    answer(student, FAT, "Bone")
    wait(student)
    answer(student, FAT, "Bone", view=2)
    assert answer(student, FAT, "Chalk", view=2).question.key
    with pytest.raises(Refusal, match="attempt is over"):
        answer(student, FAT)
    assert points(student, week) == 0


def test_a_written_answer_is_never_asked_for_again(student):
    answer(student, "so many", "No idea.")
    wait(student)
    with pytest.raises(Refusal, match="not come back"):
        answer(student, "so many", "The model answer.", view=2)


def test_a_chapters_page_offers_practice_where_only_repeats_are_left(client, db):
    learner = join_weather()
    for question in practice.list_unanswered(learner):
        respond(learner, question, right=False)
    client.force_login(learner.user)
    address = f"/courses/{learner.course.slug}/knowledge/{question.section.chapter_id}/"
    assert "Practise" not in client.get(address).text
    wait(learner)
    assert "Practise" in client.get(address).text


def test_the_download_of_answers_tells_a_repeat(student):
    answer(student, FAT, "Bone")
    wait(student)
    answer(student, FAT, view=2)
    lines = log.spell_out(log.list_answers(Scope(student.course)))
    assert [(line.seen_before, line.attempt) for line in lines] == [(True, 1), (False, 1)]


@pytest.mark.parametrize(
    ("students", "scores", "withdrawn"), [(14, [0], 1), (14, [0, 1], 1), (1, [0] * 14, 0)]
)
def test_repeats_neither_save_nor_sink_a_generated_question(course, students, scores, withdrawn):
    question = courses.list_questions(course).filter(origin="generated", wording__kind="short")[0]
    for number in range(students):
        strong = enrol(course, f"S{number} Strong")
        others = [{"item": f"q{n}", "score": 1} for n in range(60)]
        own = [
            {"question": question, "wording": question.wording, "view": view, "score": score}
            for view, score in enumerate(scores, 1)
        ]
        Answer.objects.bulk_create(
            Answer(enrolment=strong, attempt=1, at=in_days(0), **row) for row in [*others, *own]
        )
    assert screening.withdraw_missed_questions(course.pk) == withdrawn
