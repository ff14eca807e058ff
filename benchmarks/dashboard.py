"""Time and queries for each of the instructor's pages, on a course in REREAD_DATA_DIR.

    python -m benchmarks.dashboard COURSE [--simulate STUDENTS]

With --simulate, that many simulated students are first added to the course, for good. The study
that is timed is rolled back.
"""

import argparse
import os
import time
from statistics import median
from urllib.parse import urlencode

import django

RUNS = 5


def list_pages(scope: "Scope") -> list[str]:
    """The pages of the busiest student, question and concept, which cost the most."""
    marks = scope.marks
    student = max(marks.students, key=lambda pk: marks.students[pk].answers)
    question = max(scope.asked, key=lambda pk: marks.tally_items([pk]).answers)
    concept = max(scope.needing, key=lambda key: marks.tally_items(scope.needing[key]).answers)
    section = scope.sections[scope.asked[question][0]]
    study = scope.course.studies.create(first="reread", second="bm25")
    scope.course.studies.filter(pk=study.pk).update(started_at="2000-01-01 00:00Z")
    return [
        "",
        "reteach/",
        f"reteach/concept/?{urlencode({'key': concept})}",
        "students/",
        f"students/{student}/",
        *(
            f"heat-map/?show={measure}&by={grain}"
            for measure in ("knowing", "trying", "reading")
            for grain in ("chapters", f"sections&sort={section.pk}")
        ),
        f"heat-map/?by=concepts&within={section.pk}",
        "questions/",
        "questions/?since=2000-01-01",
        f"questions/{question}/",
        "rereading/",
        f"rereading/studies/{study.pk}/",
        "answers/",
        "answers/?page=40",
        f"answers/?{urlencode({'concept': concept})}",
    ]


def time_page(client: "Client", address: str) -> str:
    cpu, wall = [], []
    for _ in range(RUNS):
        with CaptureQueriesContext(connection) as queries:
            start = time.process_time(), time.perf_counter()
            response = client.get(address)
            cpu.append(time.process_time() - start[0])
            wall.append(time.perf_counter() - start[1])
        assert response.status_code == 200, address
    return f"{median(cpu) * 1000:7.0f} {median(wall) * 1000:8.0f} {len(queries):8}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("course")
    parser.add_argument("--simulate", type=int, metavar="STUDENTS")
    options = parser.parse_args()
    open_database()
    course = courses.get_course(options.course)
    if options.simulate:
        simulate_course(course, options.simulate)
    with transaction.atomic():
        client = Client(SERVER_NAME="localhost", headers={"Accept-Encoding": "gzip"})
        client.force_login(course.enrolments.filter(role="instructor")[0].user)
        pages = list_pages(Scope(course))
        students, answers = courses.list_students(course).count(), Scope(course).answers.count()
        print(f"{students} students, {answers:,} answers; medians of {RUNS} runs")
        print(" CPU ms  wall ms  queries")
        for page in pages:
            print(time_page(client, f"/courses/{course.slug}/class/{page}"), f" class/{page}")
        transaction.set_rollback(True)


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reread.settings")
    django.setup()
    from django.db import connection, transaction
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from frontend.management.database import open_database
    from learners.api import courses
    from learners.api.figures.scope import Scope
    from recommender.api.simulating import simulate_course

    main()
