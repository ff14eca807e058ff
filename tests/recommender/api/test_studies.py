from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from learners.api.figures.scope import Scope
from recommender.api import recommendations, rereading, studies
from recommender.models import Recommendation
from recommender.models.studies import Study
from tests.cast import answer, enrol
from tests.weather import join_weather, questions_on, respond
from textbook.api import generated
from textbook.errors import Refusal


def miss(student):
    answer(student, "is called", "osmosis")
    return Recommendation.objects.filter(answer__enrolment=student)


def meet_again(student, right):
    answer(student, "Diffusion costs", "False" if right else "True")


def test_halves_are_even_and_differ_from_study_to_study():
    one, other = (Study(first="a", second="b", seed=seed) for seed in "12")
    assert Counter(map(one.assign, range(200))) == {"a": 100, "b": 100}
    assert 70 < sum(one.assign(pk) == other.assign(pk) for pk in range(200)) < 130


def test_each_student_is_served_their_method_until_the_study_ends(course, instructor):
    study = studies.start_study(course, "bm25", "reread")
    joiners = [enrol(course, f"Late{n}") for n in range(4)]
    served = [miss(student)[0].method for student in joiners]
    assert served == [study.assign(student.pk) for student in joiners]
    assert set(served) == {"bm25", "reread"}
    assert miss(instructor)[0].method == "reread"
    studies.end_study(study)
    student = joiners[served.index("bm25")]
    answer(student, "mostly made of", "Bone")
    assert Recommendation.objects.last().method == "reread"


def test_a_study_costs_an_answer_no_query(student, classmate):
    with CaptureQueriesContext(connection) as before:
        miss(student)
    study = studies.start_study(student.course, "reread", "bm25")
    if study.assign(classmate.pk) != "reread":
        Study.objects.update(first="bm25", second="reread")
    with CaptureQueriesContext(connection) as after:
        miss(classmate)
    assert len(after) == len(before)


def test_one_study_runs_at_a_time_on_two_known_methods(course):
    for methods in (("reread", "reread"), ("reread", "magic")):
        with pytest.raises(Refusal, match="two different methods"):
            studies.start_study(course, *methods)
    first = studies.start_study(course, "reread", "bm25")
    with pytest.raises(Refusal, match="running already"):
        studies.start_study(course, "reread", "bm25")
    studies.end_study(first)
    assert studies.start_study(course, "reread", "bm25").seed != first.seed


def test_a_study_finds_a_planted_difference_from_misses_made_while_it_ran(student):
    miss(student)
    study = studies.start_study(student.course, "reread", "bm25")
    meet_again(student, right=True)
    assert studies.assess_study(study).difference is None
    for number in range(14):
        joiner = enrol(student.course, f"S{number}")
        miss(joiner)
        meet_again(joiner, right=study.assign(joiner.pk) == "bm25")
    finding = studies.assess_study(study)
    assert [arm.success for arm in finding.arms] == [0, 1]
    assert sum(arm.students for arm in finding.arms) == 14
    assert (finding.winner.method, finding.difference.value) == ("bm25", -1)


def test_rereading_counts_only_when_it_came_before_the_next_question(student, classmate):
    card = miss(student)[0]
    recommendations.open_recommendation(card)
    recommendations.rate_recommendation(card, True)
    meet_again(student, right=True)
    late = miss(classmate)[0]
    meet_again(classmate, right=False)
    recommendations.open_recommendation(late)
    scope = Scope(student.course)
    after, without = rereading.observe_rereading(scope)
    assert [(after.answers, after.right), (without.answers, without.right)] == [(1, 1), (1, 0)]
    total = rereading.sum_uptake(rereading.count_uptake(scope))
    assert (total.shown, total.opened) == (Recommendation.objects.count(), 2)
    assert (total.helpful, total.unhelpful) == (1, 0)


def test_the_cards_of_a_rejected_question_count_no_more(db):
    learner = join_weather()
    rejected, kept = questions_on("barometer")
    for question in (rejected, kept):
        respond(learner, question, right=False)
    generated.reject_questions(rejected.book, [rejected.pk])
    shown = rereading.sum_uptake(rereading.count_uptake(Scope(learner.course))).shown
    cards = Recommendation.objects.all()
    assert 0 < shown == cards.filter(answer__question=kept).count() < cards.count()
