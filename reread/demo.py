"""The sample course and its simulated class."""

from datetime import timedelta
from pathlib import Path
from random import Random

from django.db import transaction
from django.utils import timezone

from learners.api import accounts, answers, courses
from learners.grading.scores import find_right_answer
from learners.grading.submissions import Given, write_submission
from learners.models import Course, Enrolment
from recommender.api import answering, pipeline
from recommender.evaluation.simulation import DAYS, simulate_class
from recommender.models import Job
from textbook.api import concepts, editions
from textbook.errors import Refusal
from textbook.formats import data
from textbook.formats.books import read_book
from textbook.progress import Progress

BOOK = Path(__file__).with_name("demo_book")
STUDENTS = 30


def claim_folder(folder: Path) -> None:
    """Anyone can walk into the demo, so it never shares a folder with real courses."""
    marker = folder / "demo"
    if (folder / "reread.sqlite3").exists() and not marker.exists():
        raise Refusal(
            f"{folder} holds real courses, and the demo lets anyone in. "
            "Unset REREAD_DATA_DIR, or point it at an empty folder."
        )
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    marker.write_text("This folder holds Reread's demo. Delete the folder to start afresh.\n")


@transaction.atomic
def build_demo(progress: Progress) -> None:
    if Course.objects.filter(slug="demo").exists():
        return
    book = editions.store_edition(read_book(BOOK, progress=progress), shared=True)
    instructor = accounts.create_account(
        "demo-instructor", "Demo instructor", None, is_instructor=True
    )
    course = courses.create_course(instructor, "Information Retrieval", [book], slug="demo")
    pipeline.refresh_book(book.pk, progress)
    courses.join_course(accounts.create_account("demo-student", "Demo student", None), course)
    _simulate(course, progress)
    Job.objects.all().delete()  # refits that the simulated answers asked for


def _simulate(course: Course, progress: Progress) -> None:
    students = [_enrol(course, number + 1) for number in range(STUDENTS)]
    questions = {str(question.pk): question for question in courses.list_questions(course)}
    start, chance = timezone.now() - timedelta(days=DAYS), Random(1)
    simulated = simulate_class(concepts.load_annotated_book(course.books.get()), STUDENTS, seed=1)
    for done, answer in enumerate(simulated):
        progress("Simulating a class", done / len(simulated))
        student, question = students[answer.student], questions[answer.question]
        content = question.as_data()
        given = find_right_answer(content) if answer.right else _miss(content, chance)
        values = write_submission(
            content, answers.lay_out_wording(student, question.wording), given
        )
        answering.submit_answer(student, question.pk, values, at=start + timedelta(days=answer.day))


def _enrol(course: Course, number: int) -> Enrolment:
    name = f"Simulated student {number:02}"
    user = accounts.create_account(f"simulated-{number:02}", name, None, simulated=True)
    return courses.join_course(user, course)


def _miss(question: data.Question, chance: Random) -> Given:
    if question.kind == "short":
        return ["not sure"] * len(find_right_answer(question))
    if question.kind == "numeric":
        return [f"{(question.options[0].high or 0) * chance.choice([2, 3, 10]) + 1:g}"]
    wrong = [index for index, option in enumerate(question.options) if option.weight <= 0]
    return chance.choices(wrong or [0], [1 / (rank + 1) for rank in range(len(wrong) or 1)])
