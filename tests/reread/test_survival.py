"""Nothing is lost when the site's own processes are killed."""

import json
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import psutil
import pytest
import requests

from reread.demo import BOOK
from tests.site import (
    REREAD,
    free_port,
    run_reread,
    running,
    running_broker,
    wait_until,
    wait_until_healthy,
)

SET_UP = """
from learners.api import accounts, courses
from recommender.api import pipeline
teacher = accounts.create_account("ines", "Ines", None, is_instructor=True, is_administrator=True)
course = courses.create_course(teacher, "IR", Book.objects.all())
pipeline.refresh_course(course.pk)
users = [accounts.create_account(f"s{n}", f"S{n}", None) for n in range(12)]
[courses.join_course(user, course) for user in users]
choices = courses.list_questions(course).filter(wording__kind="choice")
result = [[accounts.issue_token(u) for u in (teacher, *users)], [q.pk for q in choices]]
"""
LOG_AND_REPLAY = """
from learners.api import mastery
from recommender.api import replaying
def states(): return [mastery.load_states(place) for place in Enrolment.objects.order_by("pk")]
stored = states()
replaying.replay_course(Course.objects.get())
logged = Answer.objects.values_list("enrolment__user__username", "question")
result = [list(logged), stored == states()]
"""
SEARCH = """
from textbook.api.search import search_passages
result = len(search_passages(Section.objects.all(), "index"))
"""


def evaluate(folder, code):
    """Runs the code in that site's shell, and gives back its `result`."""
    script = f"{code}\nimport json\nprint(json.dumps(result))"
    done = run_reread(folder, "shell", "-v0", "-c", script)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


class Site:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        assert run_reread(folder, "import_book", BOOK).returncode == 0
        (self.teacher, *self.students), self.questions = evaluate(folder, SET_UP)

    @contextmanager
    def part(self, name):
        with running(self.folder, REREAD, "serve", "--only", name, "--port", self.port) as process:
            if name == "web":
                wait_until_healthy(self.port, process, self.folder)
            yield process

    def call(self, token, path, method="GET", **options):
        address, headers = (
            f"http://127.0.0.1:{self.port}/api/{path}",
            {"Authorization": f"Bearer {token}"},
        )
        response = requests.request(method, address, headers=headers, timeout=60, **options)
        assert response.ok, response.text
        return response.json() if response.content else None

    def answer(self, student, question):
        body = {"values": ["0"], "attempt": 1}
        path = f"courses/ir/questions/{question}/answers/"
        return self.call(self.students[student], path, "POST", json=body)

    def job(self, job):
        return self.call(self.teacher, f"jobs/{job['id']}/")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Site(tmp_path_factory.mktemp("site"))


def kill(process):
    family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
    for member in family:
        with suppress(psutil.NoSuchProcess):
            member.kill()
    process.wait()


def upload_log(site, students):
    """Its concepts are its own, and run from hard to easy, so a refit to it is clearly better."""
    chance = random.Random(students)
    rows = [
        f"log{students}-{who},q{step},c{students}-{step // 5},{int(chance.random() < step / 100)}"
        for who in range(students)
        for step in range(100)
    ]
    log = "\n".join(["student,question,concepts,correct", *rows])
    return site.call(site.teacher, "courses/ir/logs/", "POST", files={"log": ("log.csv", log)})


def test_every_acknowledged_answer_outlives_a_killed_web_server_exactly_once(site):
    acknowledged, busy = [], threading.Event()

    def study(student):
        with suppress(requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
            for question in site.questions[:30]:
                site.answer(student, question)
                acknowledged.append([f"s{student}", question])
                if len(acknowledged) > 60:
                    busy.set()

    with site.part("web") as web, ThreadPoolExecutor(6) as pool:
        studying = pool.map(study, range(6))
        assert busy.wait(120)
        kill(web)
        list(studying)
    logged, replay_agrees = evaluate(site.folder, LOG_AND_REPLAY)
    assert len(acknowledged) < 180
    assert all(logged.count(answer) == 1 for answer in acknowledged)
    assert replay_agrees

    with site.part("web"), ThreadPoolExecutor(6) as pool:  # each client sends everything again
        list(pool.map(study, range(6)))
    logged, replay_agrees = evaluate(site.folder, LOG_AND_REPLAY)
    assert (len(logged), replay_agrees) == (180, True)


def test_with_the_worker_and_broker_down_students_go_on_and_jobs_wait(site):
    with site.part("web"):
        job = upload_log(site, 2)
        outcomes = [site.answer(6, question) for question in site.questions[:10]]
        assert any(outcome["recommendations"] for outcome in outcomes)
        first = site.call(site.students[6], "courses/ir/sections/")["results"][1]
        assert site.call(site.students[6], f"courses/ir/sections/{first['id']}/")["passages"]
        assert site.job(job)["state"] == "waiting"
        with running_broker(site.folder), site.part("worker"):
            wait_until(lambda: site.job(job)["state"] == "done")


def test_a_refit_that_loses_its_worker_finishes_after_a_restart(site):
    with running_broker(site.folder), site.part("web"):
        job = upload_log(site, 80)
        with site.part("worker") as worker:
            wait_until(lambda: site.job(job)["step"].startswith("Fitting"))
            kill(worker)
        assert site.job(job)["state"] == "running"
        with site.part("worker"):
            wait_until(lambda: site.job(job)["state"] == "done")
    assert evaluate(site.folder, LOG_AND_REPLAY)[1]
    rows = "Answer.objects.filter(enrolment__student_id__startswith='log80')"
    fits = "Fit.objects.filter(skill__startswith='kc:c80-')"
    assert evaluate(site.folder, f"result = {rows}.count(), {fits}.count()") == [8000, 20]


def test_an_edition_that_loses_its_worker_is_published_whole_after_a_restart(tmp_path):
    def publish(sections):
        paragraphs = "\n\n".join(["Text."] * 150)
        parts = [f"## Part {n}\n\n{paragraphs}" for n in range(sections)]
        file = ("big.md", "\n\n".join(["---\ntitle: Big\n---\n# One\n\n## Start\n\nText.", *parts]))
        draft = site.call(
            site.teacher, "uploads/", "POST", files={"file": file}, data={"book": book}
        )
        wait_until(lambda: site.job({"id": draft["job"]})["state"] == "done")
        return site.call(site.teacher, f"uploads/{draft['id']}/publish/", "POST")

    def look():
        seen.append(site.call(site.students[0], "courses/ir/sections/")["count"])
        return site.job(job)

    site, seen = Site(tmp_path), []
    book = evaluate(site.folder, "result = Book.objects.get().slug")
    with running_broker(site.folder), site.part("web"):
        before = site.call(site.students[0], "courses/ir/sections/")["count"]
        with site.part("worker") as worker:
            job = publish(60)
            wait_until(lambda: look()["step"] == "Publishing")
            kill(worker)
        assert (look()["state"], seen[-1]) == ("running", before)
        with site.part("worker") as worker:
            wait_until(lambda: look()["state"] == "done")
            kill(worker)  # the tagging that follows is not awaited
        assert look()["result"] == {"book": book}
        assert site.call(site.teacher, "uploads/")["count"] == 0
    assert (set(seen), seen[-1]) == ({before, 61}, 61)
    tagging = "Job.objects.filter(function__endswith='refresh_book')"
    assert evaluate(site.folder, f"result = {tagging}.count()") == 1


def test_a_backup_made_during_use_restores_to_the_same_exports_and_pictures(site, tmp_path):
    def exports(folder):
        formats = ("datashop", "gradebook", "mastery")
        return [run_reread(folder, "export", "ir", "--format", f).stdout for f in formats]

    def pictures(folder):
        return {path.name: path.read_bytes() for path in (folder / "media").rglob("*.svg")}

    during, after, copy = tmp_path / "during.zip", tmp_path / "after.zip", tmp_path / "copy"
    with site.part("web"), ThreadPoolExecutor(1) as pool:
        backup = pool.submit(run_reread, site.folder, "backup", during)
        for student, question in ((s, q) for s in range(7, 12) for q in site.questions):
            if not backup.done():
                site.answer(student, question)
        assert backup.result().returncode == 0

    assert run_reread(copy, "restore", during).returncode == 0
    assert evaluate(copy, LOG_AND_REPLAY)[1]
    run_reread(site.folder, "backup", after)
    assert "--overwrite" in run_reread(copy, "restore", after).stderr
    assert run_reread(copy, "restore", after, "--overwrite").returncode == 0
    assert all(original := exports(site.folder))
    assert exports(copy) == original
    assert pictures(copy) == pictures(site.folder) != {}
    assert evaluate(copy, SEARCH) == evaluate(site.folder, SEARCH) > 0
