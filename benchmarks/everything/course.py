"""A course four weeks into its term, on the site's one book."""

import csv
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from django.utils import timezone

from learners.api import accounts, assignments, courses
from learners.models import Course, User
from recommender.api import pipeline
from recommender.api.simulating import play_plans
from recommender.evaluation.simulation import simulate_class
from textbook.api import concepts
from textbook.models import Book

PASSWORD = "a benchmark's password"
MOST_SET = 360  # questions, which gives some 300 answers a student
ASSIGNMENTS = 14
FEWEST = 10


def open_course(students: str) -> str:
    """Gives its size in words."""
    book = Book.objects.get()
    instructor = accounts.create_account(
        "instructor@example.org", "Instructor", PASSWORD, is_instructor=True, is_administrator=True
    )
    User.objects.update(email=instructor.username)
    instructor.books.add(book)
    course = courses.create_course(instructor, "Timed", [book])
    pipeline.refresh_course(course.pk)

    loaded = concepts.load_annotated_book(book)
    graded = [question for question in loaded.book.questions if question.graded]
    if sum(question.kind == "choice" for question in graded) < FEWEST:
        raise SystemExit(f"The book needs {FEWEST} choice questions, written or generated.")
    written = set(assignments.list_assignable_questions(course).values_list("pk", flat=True))
    asked = [question for question in graded if int(question.key) in written] or graded
    asked = [asked[n * len(asked) // MOST_SET] for n in range(MOST_SET)]
    asked = list({question.key: question for question in asked}.values())
    plans: list[list] = [[] for _ in range(int(students))]
    shortened = replace(loaded, book=replace(loaded.book, questions=asked))
    for planned in simulate_class(shortened, len(plans), seed=1):
        plans[planned.student].append(planned)
    play_plans(course, plans)
    _assign(course, [int(question.key) for question in asked if int(question.key) in written])

    words = sum(section.words for section in loaded.book.body)
    answers = sum(map(len, plans))
    return (
        f"{words:,} words, {len(loaded.book.body):,} sections, {len(graded):,} graded questions; "
        f"{students} simulated students, {answers:,} answers"
    )


def _assign(course: Course, questions: list[int]) -> None:
    sections = [section.pk for section in courses.list_sections(course)]
    for week in range(ASSIGNMENTS):
        due = timezone.now() + timedelta(days=2 * (week - ASSIGNMENTS) + 7)
        row = course.assignments.create(title=f"Part {week + 1}", due_at=due, late_credit=50)
        for link, ids in ((row.sections, sections), (row.questions, questions)):
            link.set(ids[week * len(ids) // ASSIGNMENTS : (week + 1) * len(ids) // ASSIGNMENTS])


def write_bank(path: str) -> None:
    """As many new questions as the book has choice questions, for the ranker to place."""
    rows = Book.objects.get().questions.filter(wording__kind="choice").select_related("wording")
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(["question", "answer", "distractors"])
        for question in (row.as_data() for row in rows):
            right, *wrong = [o.text for o in sorted(question.options, key=lambda o: -o.weight)]
            sheet.writerow([f"Once more: {question.text}", right, " | ".join(wrong)])


def open_second_course() -> str:
    instructor = User.objects.get(is_administrator=True)
    course = courses.create_course(instructor, "Logged", Book.objects.all())
    pipeline.refresh_course(course.pk)
    return course.slug
