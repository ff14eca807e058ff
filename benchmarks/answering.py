"""What an answer costs through the API, beside a bare API view that inserts one row.

It is measured on the psychology book, on one of ten times its size, and after a long history.
"""

import time
from dataclasses import replace
from statistics import median
from typing import Any

from django.urls import include, path

from benchmarks.site import locate_psychology, open_scratch_site

open_scratch_site()

from django.conf import settings
from django.test import Client
from rest_framework.decorators import api_view
from rest_framework.response import Response

from frontend.management.database import open_database
from learners.api import accounts, courses
from learners.models import Course, Token
from recommender.api import pipeline
from textbook.api import editions
from textbook.formats.books import read_book
from textbook.formats.data import Book

MEASURED = 200


@api_view(["POST"])
def bare(request: Any) -> Response:
    row = Token.objects.create(
        user=request.user, digest=f"{request.data['values']}{time.time_ns()}"
    )
    return Response({"id": row.pk}, 201)


urlpatterns = [path("bare/", bare), path("", include("reread.urls"))]


def repeat(book: Book, times: int) -> Book:
    chapters = [
        replace(chapter, sections=[replace(s, key=f"{s.key}-{n}") for s in chapter.sections])
        for n in range(times)
        for chapter in book.chapters
    ]
    questions = [
        replace(question, key=f"{question.key}-{n}", section=f"{question.section}-{n}")
        for n in range(times)
        for question in book.questions
    ]
    return replace(book, chapters=chapters, questions=questions)


def open_course(name: str, book: Book) -> Course:
    stored = editions.store_edition(book)
    course = courses.create_course(accounts.create_account(name, name, None), name, [stored])
    pipeline.refresh_book(stored.pk)
    return course


def measure(label: str, course: Course, history: int) -> None:
    user = accounts.create_account(label, label, None, simulated=True)
    courses.join_course(user, course)
    client = Client(
        headers={"Authorization": f"Bearer {accounts.issue_token(user)}", "Host": "localhost"}
    )

    def post(address: str) -> float:
        start = time.perf_counter()
        response = client.post(address, {"values": ["0"]}, content_type="application/json")
        assert response.status_code == 201, response.content
        return 1000 * (time.perf_counter() - start)

    choices = courses.list_questions(course).filter(origin="book", wording__kind="choice")[
        : history + MEASURED
    ]
    addresses = [f"/api/courses/{course.slug}/questions/{q.pk}/answers/" for q in choices]
    pairs = [(post(address), post("/bare/")) for address in addresses][history:]
    answer, insert = map(median, zip(*pairs, strict=True))
    print(f"{label:<36}{answer:>10.1f}{insert:>9.1f}{answer / insert:>7.1f}")


def main() -> None:
    settings.ROOT_URLCONF = __name__
    open_database()
    book = read_book(locate_psychology())
    small, large = open_course("small", book), open_course("large", repeat(book, 10))
    print(f"Median of {MEASURED} blind answers".ljust(36) + " answer ms  bare ms  ratio")
    measure("psychology", small, 0)
    measure("ten times the book", large, 0)
    measure("the same, after 2,000 answers", large, 2000)


if __name__ == "__main__":
    main()
