"""The answer log as other systems exchange it: responses in, responses out."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from learners.api import accounts, answers, courses
from learners.models import Answer, Course, Enrolment
from learners.models.accounts import LOGGED
from learners.tracing.data import Response
from textbook.models import Concept, Question, QuestionTags

FOREIGN = "kc:"  # before the name of a log's concept that none of the course's books has


def list_responses(course: Course) -> Iterator[Response]:
    """The students' scored answers, under pseudonyms."""
    questions = _name_questions(course)
    names = dict(Concept.objects.filter(book__courses=course).values_list("key", "name"))
    tags = dict(
        QuestionTags.objects.filter(question__book__courses=course).values_list("pk", "concepts")
    )
    pseudonyms = {student.pk: _pseudonym(student) for student in courses.list_students(course)}
    rows = Answer.objects.filter(enrolment__in=courses.list_students(course), score__isnull=False)
    for student, question, item, foreign, score, at, attempt in rows.values_list(
        "enrolment_id", "question_id", "item", "concepts", "score", "at", "attempt"
    ).iterator():
        assert score is not None
        keys = foreign or [key for key, _ in tags.get(question, ())]
        concepts = tuple(names.get(key) or key.removeprefix(FOREIGN) for key in keys)
        name = questions.get(question, f"#{question}") if question else item
        yield Response(pseudonyms[student], name, concepts, score, at.timestamp(), attempt)


def store_responses(course: Course, responses: Iterable[Response]) -> int:
    """Adds those that are not in the log yet, and counts them. Mastery must then be replayed.

    A student whom the course does not know gets an account that nobody can log in to.
    """
    by_student = defaultdict(list)
    for response in responses:
        by_student[response.student].append(response)
    students, questions = _index_students(course), _index_questions(course)
    concepts = _index_concepts(course)
    added = 0
    for name, theirs in by_student.items():
        with transaction.atomic():  # by student, so that the class goes on answering
            student = students.get(name) or students.get(name.casefold()) or _enrol(course, name)
            answers.lock_answers(student)
            fresh = list(_continue_log(student, theirs, questions, concepts))
            added += len(Answer.objects.bulk_create(fresh, batch_size=1000))
    return added


def _continue_log(
    student: Enrolment,
    responses: list[Response],
    questions: dict[str, int],
    concepts: dict[str, str],
) -> Iterator[Answer]:
    """A first attempt at a question that the student has met before opens its next view."""
    timed = all(response.time is not None for response in responses)
    logged: Counter[tuple[object, ...]] = Counter()
    last: dict[int | str, tuple[int, int]] = {}
    for row in student.answers.order_by("view", "attempt"):
        asked = row.question_id or row.item
        logged[asked, row.attempt == 1, row.at if timed else row.score] += 1
        last[asked] = (row.view, row.attempt)
    at = timezone.now()
    for response in responses:
        question_id = questions.get(response.question)
        asked = question_id or response.question
        at = at if response.time is None else datetime.fromtimestamp(response.time, UTC)
        mark = (asked, response.attempt == 1, at if timed else response.score)
        if logged[mark]:
            logged[mark] -= 1
            continue
        view, attempt = last.get(asked, (0, 0))
        retry = (max(view, 1), max(response.attempt, attempt + 1))
        view, attempt = last[asked] = (view + 1, 1) if response.attempt == 1 else retry
        keys = (concepts.get(name.casefold(), FOREIGN + name) for name in response.concepts)
        yield Answer(
            enrolment=student,
            question_id=question_id,
            item="" if question_id else response.question,
            concepts=[] if question_id else list(dict.fromkeys(keys)),
            view=view,
            attempt=attempt,
            score=response.score,
            at=at,
        )


def _pseudonym(student: Enrolment) -> str:
    return "S" + salted_hmac("pseudonym", str(student.pk), algorithm="sha256").hexdigest()[:12]


def _index_students(course: Course) -> dict[str, Enrolment]:
    """A username is its owner's choice, so an id from a roster outranks it."""
    students = list(course.enrolments.select_related("user"))
    index = {student.user.username: student for student in students}
    index |= {student.student_id: student for student in students if student.student_id}
    return index | {_pseudonym(student): student for student in students}


def _enrol(course: Course, name: str) -> Enrolment:
    user = accounts.create_account(LOGGED + secrets.token_hex(12), name[:200], None)
    return Enrolment.objects.create(course=course, user=user, student_id=name)


def _name_questions(course: Course) -> dict[int, str]:
    """Names that hold wherever the same book and banks are imported."""
    rows = Question.objects.filter(book__courses=course).values_list("pk", "book__slug", "key")
    uses = Counter((slug, key) for _, slug, key in rows)
    return {
        pk: f"{slug}/{key}" if key and uses[slug, key] == 1 else f"{slug}/#{pk}"
        for pk, slug, key in rows
    }


def _index_questions(course: Course) -> dict[str, int]:
    """By the name that we export, or by the question's whole text where no other has it."""
    rows = Question.objects.filter(book__courses=course).exclude(wording__kind="open")
    texts = dict(rows.values_list("pk", "wording__text"))
    uses = Counter(texts.values())
    by_text = {text: pk for pk, text in texts.items() if uses[text] == 1}
    return by_text | {name: pk for pk, name in _name_questions(course).items()}


def _index_concepts(course: Course) -> dict[str, str]:
    rows = Concept.objects.filter(book__courses=course).values_list("key", "name", "variants")
    return {n.casefold(): key for key, name, variants in rows for n in (*variants, name)}
