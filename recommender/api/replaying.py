"""Rebuilding scores and mastery from the answer log, and refitting the tracer to it."""

from dataclasses import replace

import msgspec
from django.conf import settings
from django.db import transaction

from learners.api import answers, courses, mastery
from learners.models import Answer, Course, Enrolment
from learners.tracing.mastery import Evidence, Need, Tracer, replay
from recommender import locks
from textbook.progress import Progress, silent

REFIT_GROWTH = 1.25  # a refit waits for this many times the answers of the last


def replay_course(course: Course, progress: Progress = silent) -> None:
    """Takes one student at a time under their lock, so the class goes on answering meanwhile."""
    with locks.hold(f"replay-{course.pk}"):  # or one with older shortlists could finish last
        templates, tracer = load_templates(course), mastery.load_tracer(course)
        enrolments = list(course.enrolments.all())
        for done, enrolment in enumerate(enrolments):
            progress("Updating mastery", done / len(enrolments))
            with transaction.atomic():
                replay_student(enrolment, templates, tracer)


def replay_student(enrolment: Enrolment, templates: dict[int, Evidence], tracer: Tracer) -> None:
    """Call it in a transaction."""
    answers.lock_answers(enrolment)
    answers.regrade_answers(enrolment)
    mastery.replace_states(enrolment, replay(load_history(enrolment, templates), tracer))


def is_refit_due(course: Course) -> bool:
    return _count_evidence(course) > REFIT_GROWTH * course.fitted_answers


def _count_evidence(course: Course) -> int:
    return answers.list_evidence().filter(enrolment__in=courses.list_students(course)).count()


def refit_course(course_id: int, progress: Progress = silent) -> bool:
    """Keeps new parameters only if they predict held-out students' answers better."""
    from learners.tracing.refit import refit

    course = Course.objects.get(pk=course_id)
    if not is_refit_due(course):
        return False
    students, count = courses.list_students(course), _count_evidence(course)
    progress("Fitting the model to the class", 0)
    templates = load_templates(course)
    histories = {str(student.pk): load_history(student, templates) for student in students}
    better = refit(histories, mastery.load_tracer(course), settings.FIT_BACKEND)
    if better:
        mastery.store_tracer(course, better)
    replay_course(course, progress)  # even with no change: an earlier run may have been cut short
    Course.objects.filter(pk=course_id).update(fitted_answers=count)
    return better is not None


def load_templates(course: Course) -> dict[int, Evidence]:
    """By question id, the evidence that an answer gives, but for its score and time."""
    rows = course.shortlists.values_list("question_id", "evidence")
    return {question_id: msgspec.convert(evidence, Evidence) for question_id, evidence in rows}


def make_evidence(template: Evidence, answer: Answer) -> Evidence:
    return replace(template, score=answer.score or 0.0, at=answer.at.timestamp())


def load_history(enrolment: Enrolment, templates: dict[int, Evidence]) -> list[Evidence]:
    history = []
    rows = answers.list_evidence().filter(enrolment=enrolment)
    for question_id, item, keys, score, at in rows.values_list(
        "question_id", "item", "concepts", "score", "at"
    ):
        assert score is not None
        if question_id is None:
            needs = tuple(Need(key, 1.0) for key in keys)
            history.append(Evidence(item, None, needs, score, at.timestamp()))
        elif question_id in templates:
            history.append(replace(templates[question_id], score=score, at=at.timestamp()))
    return history
