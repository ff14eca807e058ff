"""One answer, in one transaction: grade it, log it, trace it, and recommend."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from learners.api import answers, assignments, courses, mastery
from learners.grading.scores import carry_over
from learners.grading.submissions import read_submission
from learners.models import Answer, Course, Enrolment
from learners.tracing.mastery import Evidence, observe
from recommender.api import asking, recommendations, replaying
from recommender.models import Recommendation, Shortlist
from recommender.ranking.data import Candidates
from textbook.api import questions
from textbook.errors import Refusal
from textbook.models import Question
from textbook.prepared import prepared_row


@dataclass(frozen=True, slots=True)
class Outcome:
    question: asking.AskedQuestion
    recorded: bool  # false where this attempt, or this very answer, was already in the log


@transaction.atomic
def submit_answer(
    enrolment: Enrolment,
    question_id: int,
    values: Sequence[str],
    *,
    view: int = 1,
    attempt: int | None = None,
    wording_id: int | None = None,
) -> Outcome:
    """Sending an answer again changes nothing, so a client may retry as often as it must.

    `attempt` and `wording_id` are those that the student saw; left out, they are the current ones.
    A `view` after the first is the question as a review asks it again.
    """
    courses.check_open(enrolment.course)
    answers.lock_answers(enrolment)
    if (question := courses.find_question(enrolment.course, question_id)) is None:
        raise Question.DoesNotExist
    wording = questions.find_wording(question, wording_id or question.wording_id)
    if wording is None:
        raise Refusal("That is not a wording of this question.")
    given = read_submission(wording.as_data(), answers.lay_out_wording(enrolment, wording), values)
    if carry_over(wording.as_data(), given, question.as_data()) is None:
        raise Refusal("This question has just been changed. Reload the page; no attempt is spent.")
    earlier = answers.list_answers(enrolment, [question.pk])
    attempts = [answer for answer in earlier if answer.view == view]
    repeated = any((a.wording_id, a.given) == (wording.pk, given) for a in attempts)
    number = answers.number_next_attempt(attempts)
    stale = attempt is not None and attempt < number
    recorded = not (repeated or stale) and answers.count_attempts_left(attempts) > 0
    seals = assignments.find_seals(enrolment, [question.pk]) if view > 1 else None
    if recorded:
        if seals:
            raise Refusal("This question is in an assignment, so it waits until that is due.")
        if earlier and view < earlier[-1].view:
            raise Refusal("You have since met this question in a review, so this attempt is over.")
        if not attempts and not _can_open(view, earlier):
            raise Refusal("This question has not come back for review yet.")
        answer = answers.record_answer(enrolment, question, wording, given, view, number)
        attempts.append(answer)
        _trace_and_recommend(enrolment, question, answer)
    asked = asking.ask(enrolment, [question], {question.pk: view}, {question.pk: attempts}, seals)
    return Outcome(asked[0], recorded)


def _can_open(view: int, earlier: list[Answer]) -> bool:
    """An answer given soon after its key was shown would be no evidence."""
    if not earlier:
        return view == 1
    last = earlier[-1]
    return (
        view == last.view + 1
        and last.score is not None
        and last.at + answers.REST <= timezone.now()
    )


def _trace_and_recommend(enrolment: Enrolment, question: Question, answer: Answer) -> None:
    if not answers.is_evidence(answer) and not answer.is_wrong:
        return
    shortlist = _find_shortlist(enrolment.course, question)
    if shortlist is None:  # the job that makes it will also replay this answer
        if answer.is_wrong:
            recommendations.recommend_own_section(answer, question)
        return
    template = msgspec.convert(shortlist.evidence, Evidence)
    candidates = msgspec.convert(shortlist.candidates, Candidates) if answer.is_wrong else None
    skills = template.skills | (candidates.skills if candidates else set())
    states = before = mastery.load_states(enrolment, skills)
    tracer = mastery.load_tracer(enrolment.course, skills)
    if answers.is_evidence(answer):
        changed = observe(states, replaying.make_evidence(template, answer), tracer)
        mastery.store_states(enrolment, changed)
        states = before | changed
    if candidates:
        steering = recommendations.load_steering(enrolment.course, question)
        cards = recommendations.draw_recommendations(
            answer, candidates, before, states, tracer, steering
        )
        Recommendation.objects.bulk_create(cards)


@prepared_row
def _find_shortlist(course: Course, question: Question) -> QuerySet[Shortlist]:
    return Shortlist.objects.filter(course=course, question=question)
