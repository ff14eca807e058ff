"""Fills a course with simulated students, for the demo and the benchmarks."""

from collections import defaultdict
from datetime import timedelta
from random import Random

import msgspec
from django.db import transaction
from django.utils import timezone

from learners.api import accounts, courses, mastery
from learners.grading.scores import find_right_answer, grade
from learners.grading.submissions import Given
from learners.models import Answer, Course, Enrolment
from learners.tracing.mastery import State, observe
from recommender.api import recommendations, replaying
from recommender.evaluation.simulation import DAYS, SimulatedAnswer, simulate_class
from recommender.models import Recommendation
from recommender.ranking.data import Candidates
from textbook.api import concepts
from textbook.formats import data
from textbook.models import Question
from textbook.progress import Progress, silent

FIRST_CARD_OPENED = 0.7


@transaction.atomic
def simulate_course(course: Course, size: int, seed: int = 1, progress: Progress = silent) -> None:
    """Stores what answering one by one would, in bulk. The course's shortlists must be ready."""
    plans = defaultdict(list)
    for book in course.books.all():
        for planned in simulate_class(concepts.load_annotated_book(book), size, seed):
            plans[planned.student].append(planned)
    simulator = _Simulator(course, Random(seed))
    for number in range(size):
        progress("Simulating a class", number / size)
        name = f"Simulated student {number + 1:0{len(str(size))}}"
        user = accounts.create_account(f"{course.slug} {name}", name, None, simulated=True)
        plan = sorted(plans[number], key=lambda planned: planned.day)
        simulator.study(courses.join_course(user, course), plan)


class _Simulator:
    def __init__(self, course: Course, chance: Random) -> None:
        self.chance = chance
        self.start = timezone.now() - timedelta(days=DAYS)
        self.questions = {str(row.pk): row for row in courses.list_questions(course)}
        self.templates = replaying.load_templates(course)
        self.tracer = mastery.load_tracer(course)
        self.candidates = {
            pk: msgspec.convert(stored, Candidates)
            for pk, stored in course.shortlists.values_list("question_id", "candidates")
        }

    def study(self, student: Enrolment, plan: list[SimulatedAnswer]) -> None:
        states: dict[str, State] = {}
        answers, cards = [], []
        for planned in plan:
            if not (question := self.questions.get(planned.question)):
                continue
            answer = self._answer(student, question, planned)
            answers.append(answer)
            if answer.attempt == 1:
                evidence = replaying.make_evidence(self.templates[question.pk], answer)
                states |= observe(states, evidence, self.tracer)
            if answer.is_wrong:
                found = self.candidates[question.pk]
                drawn = recommendations.draw_cards(answer, found, states, self.tracer)
                if drawn and self.chance.random() < FIRST_CARD_OPENED:
                    drawn[0].opened_at = answer.at
                cards += drawn
        Answer.objects.bulk_create(answers)
        Recommendation.objects.bulk_create(cards)
        mastery.store_states(student, states)

    def _answer(self, student: Enrolment, question: Question, planned: SimulatedAnswer) -> Answer:
        content = question.as_data()
        given = find_right_answer(content) if planned.right else self._miss(content)
        return Answer(
            enrolment=student,
            question=question,
            wording=question.wording,
            attempt=planned.attempt,
            given=given,
            score=grade(content, given),
            at=self.start + timedelta(days=planned.day),
        )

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
