"""A simulated class for the demo. Its students differ in ability, in pace and in their gaps."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import exp
from random import Random

from recommender.ranking.evidence import luck, needs
from textbook.concepts.data import AnnotatedBook
from textbook.formats.data import Question

DAYS = 28
SHARED_GAP = 4.5  # added to a few sections' hardness, so that only the ablest know them


@dataclass(frozen=True, slots=True)
class SimulatedAnswer:
    student: int  # from 0
    question: str
    attempt: int  # 1, or 2 after a wrong answer
    right: bool
    day: float  # since the course began; less than DAYS
    reread: bool = False  # whether they went on to open the first recommendation


def simulate_class(book: AnnotatedBook, students: int, seed: int) -> list[SimulatedAnswer]:
    """Answers to the book's graded questions, in time order. One seed always gives one class."""
    random = Random(seed)
    hardness = {section.key: random.gauss(0, 0.4) for section in book.book.body}
    questions = [
        question
        for section in hardness
        for question in book.book.questions
        if question.graded and question.section == section
    ]
    asked = list(dict.fromkeys(question.section or "" for question in questions))
    early = asked[: len(asked) * 3 // 4]  # where most of the class will have been
    for section in random.sample(early, (len(early) + 5) // 6):
        hardness[section] += SHARED_GAP
    answers = [
        answer
        for student in range(students)
        for answer in _study(student, book, questions, hardness, random)
    ]
    return sorted(answers, key=lambda answer: answer.day)


def _study(
    student: int,
    book: AnnotatedBook,
    questions: list[Question],
    hardness: dict[str, float],
    random: Random,
) -> Iterator[SimulatedAnswer]:
    ability = random.gauss(2.0, 1.0)
    known = {s for s, hard in hardness.items() if random.random() < 1 / (1 + exp(hard - ability))}
    slip = random.uniform(0.03, 0.12)
    diligence = random.uniform(0.6, 1.0)
    pace = min(max(random.gauss(0.7 + 0.08 * ability, 0.16), 0.2), 1.0)
    reached = questions[: max(1, round(pace * len(questions)))]
    last_day = DAYS - min(random.expovariate(1 / 2.5), DAYS / 2)
    days = sorted(random.uniform(0, last_day) for _ in range(2 * len(reached)))
    for question, day, later in zip(reached, days[::2], days[1::2], strict=False):
        used = needs(book.annotation, question.key)
        needed = {question.section, *(n.section for n in used if random.random() < n.weight / 2)}
        gaps = (needed & hardness.keys()) - known
        guess = luck(question) or 0.1
        right = random.random() < (guess if gaps else 1 - slip)
        reread = not right and random.random() < 0.7 * diligence
        yield SimulatedAnswer(student, question.key, 1, right, day, reread)
        learned = not gaps or (reread and random.random() < 0.8)
        if learned and random.random() < 0.6:  # what was looked up does not always stay
            known.update(filter(None, gaps))
        if not right and random.random() < diligence:
            right = random.random() < (1 - slip if learned else guess)
            yield SimulatedAnswer(student, question.key, 2, right, min(day + 0.004, later))
