"""A class of simulated students against a site that this script starts on loopback.

All arrive within the first minute. Each answers every 20 s and opens a section every 60 s on
average, an instructor reloads the dashboard every 10 s, and the book is imported again midway.
DATABASE_URL and REDIS_URL choose PostgreSQL and Redis, as they do for the site.
"""

import argparse
import random
import threading
import time
from collections import Counter, defaultdict
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlencode

import psutil

from benchmarks.site import locate_psychology, open_scratch_site, percentile
from tests.site import REREAD, free_port, run_reread, running, running_broker, wait_until_healthy

CSRF = "x" * 32


class Visitor:
    """One browser. A time runs from when the request was due, so a queue here counts too."""

    def __init__(
        self, port: int, session: str, times: dict[str, list[float]], errors: Counter[str]
    ) -> None:
        self.port, self.times, self.errors = port, times, errors
        self.headers = {
            "Cookie": f"sessionid={session}; csrftoken={CSRF}",
            "X-CSRFToken": CSRF,
            "X-Requested-With": "fetch",
            "Accept-Encoding": "gzip",
            "Content-Type": "application/x-www-form-urlencoded",
        }

    def request(
        self, due: float, what: str, path: str, form: dict[str, object] | None = None
    ) -> None:
        time.sleep(max(0, due - time.monotonic()))
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request("POST" if form else "GET", path, urlencode(form or {}), self.headers)
            response = connection.getresponse()
            response.read()
            if response.status != 200:
                self.errors[f"{what}: {response.status}"] += 1
        except (OSError, HTTPException) as error:
            self.errors[f"{what}: {error!r}"] += 1
        finally:
            connection.close()
        self.times[what].append(time.monotonic() - due)


def enrol(students: int) -> tuple[list[str], list[str], list[tuple[str, int]]]:
    """The sessions (the instructor's first), the sections' paths, and the choice questions."""
    from django.db import connections
    from django.test import Client
    from django.urls import reverse

    from frontend.addresses import section_address
    from learners.api import accounts, courses
    from recommender.api import pipeline
    from textbook.models import Book

    users = [accounts.create_account("instructor", "Instructor", None, is_administrator=True)]
    course = courses.create_course(users[0], "Load", Book.objects.all())
    pipeline.refresh_course(course.pk)
    for number in range(students):
        users.append(
            accounts.create_account(f"s{number}", f"Student {number}", None, simulated=True)
        )
        courses.join_course(users[-1], course)
    sessions = []
    for user in users:
        (client := Client()).force_login(user)
        sessions.append(client.cookies["sessionid"].value)
    sections = [section_address(course, section) for section in courses.list_sections(course)]
    choices = courses.list_questions(course).filter(origin="book", wording__kind="choice")
    questions = [(reverse("answer", args=[course.slug, q.pk]), q.wording_id) for q in choices]
    connections.close_all()
    return sessions, sections, questions


def study(
    visitor: Visitor,
    seed: int,
    start: float,
    end: float,
    sections: list[str],
    questions: list[tuple[str, int]],
) -> None:
    """Picks options blindly, so most answers are wrong and get recommendations."""
    chance = random.Random(seed)
    waiting = chance.sample(questions, len(questions))
    due = start + chance.uniform(0, 60)
    visitor.request(due, "section", chance.choice(sections))
    while (due := due + chance.expovariate(1 / 20 + 1 / 60)) < end and waiting:
        if chance.random() < 0.25:
            visitor.request(due, "section", chance.choice(sections))
        else:
            path, wording = waiting.pop()
            visitor.request(due, "answer", path, {"attempt": 1, "wording": wording, "value": 0})


def teach(visitor: Visitor, start: float, seconds: int) -> None:
    for offset in range(5, seconds, 10):
        visitor.request(start + offset, "dashboard", "/courses/load/class/")


def import_book(folder: Path) -> None:
    done = run_reread(folder, "import_book", locate_psychology())
    if done.returncode:
        raise SystemExit(done.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=150)
    parser.add_argument("--processes", type=int, default=2, help="of the web server")
    options = parser.parse_args()

    folder, port = open_scratch_site(), free_port()
    import_book(folder)
    sessions, sections, questions = enrol(options.students)
    times: dict[str, list[float]] = defaultdict(list)
    errors: Counter[str] = Counter()
    serve = (REREAD, "serve", "--port", port, "--processes", options.processes)
    with running_broker(folder), running(folder, *serve) as server:
        wait_until_healthy(port, server, folder)
        instructor, *students = (Visitor(port, session, times, errors) for session in sessions)
        start = time.monotonic() + 5
        end = start + options.seconds
        threads = [threading.Thread(target=teach, args=(instructor, start, options.seconds))]
        threads += [
            threading.Thread(target=study, args=(student, seed, start, end, sections, questions))
            for seed, student in enumerate(students)
        ]
        for thread in threads:
            thread.start()
        time.sleep(options.seconds / 2)
        import_book(folder)
        imported = time.monotonic() - start
        for thread in threads:
            thread.join()
        family = psutil.Process(server.pid).children(recursive=True)
        memory = max(p.memory_info().rss for p in family if "celery" not in p.cmdline())

    print(f"{options.students} simulated students for {options.seconds} s; times in ms")
    print(f"{'':<10}{'requests':>9}{'p50':>7}{'p95':>7}{'p99':>7}")
    for what, seconds in sorted(times.items()):
        spread = "".join(f"{percentile(seconds, share):>7.0f}" for share in (0.5, 0.95, 0.99))
        print(f"{what:<10}{len(seconds):>9}{spread}")
    print(
        f"The second import ended at {imported:.0f} s. Largest web process: {memory / 2**20:.0f} MB"
    )
    print(f"Errors: {dict(errors) or 'none'}")
    raise SystemExit(bool(errors))


if __name__ == "__main__":
    main()
