"""The sample course and its simulated class."""

from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from learners.api import accounts, answers, assignments, courses, reports
from learners.models import Assignment, Course
from recommender.api import pipeline
from recommender.api.simulating import simulate_course
from textbook.api import editions
from textbook.errors import Refusal
from textbook.formats.books import read_book
from textbook.progress import Progress

BOOK = Path(__file__).with_name("demo_book")
STUDENTS = 30
DUE_IN_DAYS = {"1": -7, "5": 7}  # by the number of the chapter assigned
REPORT = "I have reread the section, and still cannot see why my answer is wrong."


def claim_folder(folder: Path) -> None:
    """Anyone can walk into the demo, so it never shares a folder with real courses."""
    marker = folder / "demo"
    is_used = any((folder / name).exists() for name in ("reread.sqlite3", "secret-key", "media"))
    if is_used and not marker.exists():
        raise _in_real_use(folder)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    marker.write_text("This folder holds Reread's demo. Delete the folder to start afresh.\n")


@transaction.atomic
def build_demo(progress: Progress) -> None:
    if accounts.has_administrator():  # `serve` has made a real site of it
        raise _in_real_use(settings.DATA_DIR)
    if Course.objects.filter(slug="demo").exists():
        return
    book = editions.store_edition(read_book(BOOK, progress=progress), shared=True)
    instructor = accounts.create_account(
        "demo-instructor", "Demo instructor", None, is_instructor=True
    )
    course = courses.create_course(instructor, "Information Retrieval", [book], slug="demo")
    pipeline.refresh_book(book.pk, progress)
    courses.join_course(accounts.create_account("demo-student", "Demo student", None), course)
    simulate_course(course, STUDENTS, progress=progress)
    _assign_chapters(course)
    _report_hardest_question(course)


def _assign_chapters(course: Course) -> None:
    evening = timezone.now().replace(hour=18, minute=0, second=0, microsecond=0)
    for chapter in courses.list_chapters(course.books.all()).filter(number__in=DUE_IN_DAYS):
        due_at = evening + timedelta(days=DUE_IN_DAYS[chapter.number])
        sections = courses.list_sections(course).filter(chapter=chapter)
        questions = assignments.list_assignable_questions(course).filter(section__in=sections)
        assignments.save_assignment(
            Assignment(course=course, title=chapter.title, due_at=due_at, late_credit=50),
            [section.pk for section in sections],
            [question.pk for question in questions if question.wording.kind != "open"],
        )


def _report_hardest_question(course: Course) -> None:
    misses = answers.list_first_attempts().filter(enrolment__course=course, score__lt=1)
    counts = misses.values_list("question").annotate(count=Count("pk"))
    hardest, _ = counts.order_by("-count", "question_id")[0]
    for miss in misses.filter(question=hardest)[:2]:
        assert miss.question
        reports.report_question(miss.enrolment, miss.question, REPORT)


def _in_real_use(folder: Path) -> Refusal:
    return Refusal(
        f"{folder} holds real courses, and the demo lets anyone in. "
        "Unset REREAD_DATA_DIR, or point it at an empty folder."
    )
