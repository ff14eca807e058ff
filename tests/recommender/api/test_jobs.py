from django.db import OperationalError

from recommender.api import jobs, pipeline
from recommender.models import Job
from textbook.errors import Refusal


def refuse(progress):
    progress("Trying", 0.5)
    raise Refusal("That file is empty.")


def crash(progress):
    raise KeyError("a secret")


def lose_database(progress):
    raise OperationalError("database is locked")


def double(number, progress):
    return 2 * number


def run(function, subject, **arguments):
    jobs.run_job(jobs.start_job(function, subject, **arguments).pk)
    return jobs.find_latest_job(subject)


def test_a_job_keeps_its_result(book):
    job = run(double, book, number=21)
    assert (job.state, job.result) == ("done", 42)


def test_a_refusal_reaches_the_person_and_a_crash_does_not(book):
    refused = run(refuse, book)
    assert (refused.state, refused.step, refused.error) == (
        "failed",
        "Trying",
        "That file is empty.",
    )
    crashed = run(crash, book)
    assert crashed.state == "failed"
    assert "secret" not in crashed.error


def test_the_same_call_waits_only_once(book):
    assert pipeline.queue_book(book) == pipeline.queue_book(book)


def test_a_job_that_a_killed_worker_held_runs_again_but_not_for_ever(book):
    job = jobs.start_job(double, book, number=1)
    for starts, state in ((1, "done"), (jobs.MOST_STARTS, "failed")):
        Job.objects.update(state="running", starts=starts)
        jobs.requeue_jobs()
        jobs.run_job(job.pk)
        assert jobs.find_latest_job(book).state == state


def test_a_job_that_met_a_busy_database_is_left_for_another_try(book):
    assert run(lose_database, book).is_pending
