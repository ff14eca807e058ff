"""The sample course and its simulated class."""

from pathlib import Path

from django.conf import settings
from django.db import transaction

from learners.api import accounts, courses
from learners.models import Course
from recommender.api import pipeline
from recommender.api.simulating import simulate_course
from textbook.api import editions
from textbook.errors import Refusal
from textbook.formats.books import read_book
from textbook.progress import Progress

BOOK = Path(__file__).with_name("demo_book")
STUDENTS = 30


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


def _in_real_use(folder: Path) -> Refusal:
    return Refusal(
        f"{folder} holds real courses, and the demo lets anyone in. "
        "Unset REREAD_DATA_DIR, or point it at an empty folder."
    )
