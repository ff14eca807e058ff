"""Fills a course with simulated students, for the demo and the benchmarks."""

from collections import ChainMap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from random import Random

import msgspec
from django.db import transaction
from django.utils import timezone

from learners.api import accounts, courses, mastery
from learners.grading.scores import find_right_answer, grade
from learners.grading.submissions import Given
from learners.models import Answer, Course, Enrolment, Visit
from learners.tracing.mastery import State, observe
from recommender.api import recommendations, replaying
from recommender.evaluation.simulation import DAYS, SimulatedAnswer, simulate_class
from recommender.models import Recommendation
from recommender.ranking.data import Candidates
from textbook.api import concepts
from textbook.concepts.data import AnnotatedBook
from textbook.formats import data
from textbook.models import Book, Question
from textbook.progress import Progress, silent

CARD_RATED = 0.25
RATED_HELPFUL = 0.75
SECTION_FINISHED = 0.98


@transaction.atomic
def simulate_course(course: Course, size: int, seed: int = 1, progress: Progress = silent) -> None:
    """Stores what answering one by one would, in bulk. The course's shortlists must be ready."""
    plans: list[list[SimulatedAnswer]] = [[] for _ in range(size)]
    for book in course.books.all():
        for planned in simulate_class(_load_set_questions(book), size, seed):
            plans[planned.student].append(planned)
    play_plans(course, plans, seed, progress)


def _load_set_questions(book: Book) -> AnnotatedBook:
    """Generated questions are extra practice, unless the book has no others."""
    loaded = concepts.load_annotated_book(book)
    generated = book.questions.filter(origin=Question.Origin.GENERATED).values_list("pk", flat=True)
    extra = set(map(str, generated))
    written = [q for q in loaded.book.questions if q.graded and q.key not in extra]
    return replace(loaded, book=replace(loaded.book, questions=written)) if written else loaded


def play_plans(
    course: Course,
    plans: Sequence[Sequence[SimulatedAnswer]],
    seed: int = 1,
    progress: Progress = silent,
) -> None:
    """Enrols a simulated student for each plan, who reads and answers as it says."""
    asked = {int(planned.question) for plan in plans for planned in plan}
    simulator, size = _Simulator(course, asked, Random(seed)), len(plans)
    for number in range(size):
        progress("Simulating a class", number / size)
        name = f"Simulated student {number + 1:0{len(str(size))}}"
        user = accounts.create_account(f"{course.slug} {name}", name, None, simulated=True)
        plan = sorted(plans[number], key=lambda planned: planned.day)
        simulator.study(courses.join_course(user, course), plan)


class _Simulator:
    def __init__(self, course: Course, asked: set[int], chance: Random) -> None:
        self.chance = chance
        self.start = timezone.now() - timedelta(days=DAYS)
        questions = courses.list_questions(course).filter(pk__in=asked)
        self.questions = {str(row.pk): row for row in questions}
        self.contents = {row.pk: row.as_data() for row in questions}
        self.templates = replaying.load_templates(course)
        self.tracer = mastery.load_tracer(course)
        stored = course.shortlists.filter(question__in=asked).values_list("question", "candidates")
        self.candidates = {pk: msgspec.convert(found, Candidates) for pk, found in stored}

    def study(self, student: Enrolment, plan: list[SimulatedAnswer]) -> None:
        states: dict[str, State] = {}
        answers, cards = [], []
        for planned in plan:
            if not (question := self.questions.get(planned.question)):
                continue
            answer = self._answer(student, question, planned)
            answers.append(answer)
            changed = {}
            if answer.attempt == 1:
                evidence = replaying.make_evidence(self.templates[question.pk], answer)
                changed = observe(states, evidence, self.tracer)
            if answer.is_wrong:
                found, after = self.candidates[question.pk], ChainMap(changed, states)
                drawn = recommendations.draw_recommendations(
                    answer, found, states, after, self.tracer
                )
                if drawn and planned.reread:
                    self._open(drawn[0])
                cards += drawn
            states |= changed
        Answer.objects.bulk_create(answers)
        Recommendation.objects.bulk_create(cards)
        Visit.objects.bulk_create(self._read(student, answers))
        mastery.store_states(student, states)

    def _open(self, card: Recommendation) -> None:
        card.opened_at = card.answer.at
        if self.chance.random() < CARD_RATED:
            card.helpful = self.chance.random() < RATED_HELPFUL

    def _read(self, student: Enrolment, answers: list[Answer]) -> Iterator[Visit]:
        met = {a.question.section_id: a.at for a in answers if a.question and a.question.section_id}
        for section, at in met.items():
            finished_at = at if self.chance.random() < SECTION_FINISHED else None
            yield Visit(enrolment=student, section_id=section, at=at, finished_at=finished_at)

    def _answer(self, student: Enrolment, question: Question, planned: SimulatedAnswer) -> Answer:
        content = self.contents[question.pk]
        given = self._hit(content) if planned.right else self._miss(content)
        return Answer(
            enrolment=student,
            question=question,
            wording=question.wording,
            attempt=planned.attempt,
            given=given,
            score=grade(content, given),
            at=self.start + timedelta(days=planned.day),
        )

    def _hit(self, question: data.Question) -> Given:
        """A number's key is as its author wrote it, perhaps with a unit, which nobody types."""
        if question.kind != "numeric":
            return find_right_answer(question)
        best = max(question.options, key=lambda option: option.weight)
        return [repr(best.high if best.low is None else best.low)]

    def _miss(self, question: data.Question) -> Given:
        right = find_right_answer(question)
        match question.kind:
            case "short":
                return ["not sure"] * len(right)
            case "numeric":
                return [f"{(question.options[0].high or 0) * self.chance.choice([2, 3, 10]) + 1:g}"]
            case "matching" | "ordering":
                return right[::-1]
        wrong = [index for index, option in enumerate(question.options) if option.weight <= 0]
        wrong = wrong or right
        return self.chance.choices(wrong, [1 / (rank + 1) for rank in range(len(wrong))])
