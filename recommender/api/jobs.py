"""Background work. A job is any function that takes JSON arguments and a `progress`, and that
does no harm when it runs twice."""

import logging
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, Model
from django.utils import timezone
from django.utils.module_loading import import_string

from learners.models import User
from recommender import locks
from recommender.models import Job
from textbook.errors import Refusal
from textbook.progress import Progress

logger = logging.getLogger(__name__)

PENDING = (Job.State.WAITING, Job.State.RUNNING)
INTERRUPTIONS = (OperationalError, InterfaceError)  # the database is away: the scheduler retries
MOST_STARTS = 3  # so that a job which kills its worker cannot do so for ever


def start_job(
    function: Callable[..., Any], subject: Model, owner: User | None = None, **arguments: Any
) -> Job:
    """Queues the call once the transaction commits, unless the same call is already waiting."""
    call = {
        "function": _dotted(function),
        "subject": _name(subject),
        "arguments": arguments,
        "owner": owner,
    }
    waiting = Job.objects.filter(state=Job.State.WAITING, **call)
    # The write holds the waiting job back until this transaction's changes can be seen.
    job = waiting.first() if waiting.update(updated_at=timezone.now()) else None
    job = job or Job.objects.create(**call)
    transaction.on_commit(lambda: _wake_worker(job.pk), robust=True)
    return job


def find_latest_job(subject: Model, function: Callable[..., Any] | None = None) -> Job | None:
    """The job that is working on this row, else the last that did."""
    jobs = Job.objects.filter(subject=_name(subject))
    if function:
        jobs = jobs.filter(function=_dotted(function))
    return jobs.filter(state=Job.State.RUNNING).first() or jobs.last()


def run_job(pk: int) -> None:
    """A job that is marked as running, but whose lock is free, has lost its worker."""
    with locks.hold(f"job-{pk}", wait=False) as held:
        pending = Job.objects.filter(pk=pk, state__in=PENDING)
        if held and pending.update(state=Job.State.RUNNING, starts=F("starts") + 1):
            _run(pk)


def _run(pk: int) -> None:
    rows = Job.objects.filter(pk=pk)
    job = rows.get()
    try:
        if job.starts > MOST_STARTS:
            raise Refusal("This was stopped several times before it could finish.")
        job.result = import_string(job.function)(**job.arguments, progress=_report_to(job))
        job.state = Job.State.DONE
    except Refusal as refusal:
        job.state, job.error = Job.State.FAILED, str(refusal)
    except INTERRUPTIONS:
        logger.exception("%s was interrupted", job)
        return
    except Exception:
        logger.exception("%s failed", job)
        job.state = Job.State.FAILED
        job.error = "Something went wrong on our side. The server's log has the details."
    rows.update(state=job.state, result=job.result, error=job.error, updated_at=timezone.now())


def requeue_jobs() -> None:
    """Makes up for the messages that a killed worker or a broker that was down has lost."""
    for job in Job.objects.filter(state__in=PENDING).order_by("pk"):
        _wake_worker(job.pk)


def forget_old_jobs() -> None:
    old = Job.objects.filter(updated_at__lt=timezone.now() - timedelta(days=7))
    old.exclude(state__in=PENDING).delete()


def _dotted(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__qualname__}"


def _name(subject: Model) -> str:
    return f"{subject._meta.model_name}:{subject.pk}"


def _wake_worker(pk: int) -> None:
    from recommender import tasks  # Celery is slow to import, and most commands queue nothing

    try:
        tasks.run_job.delay(pk)
    except tasks.run_job.OperationalError as error:
        logger.warning("Job %s waits, since the broker is down: %s", pk, error)


def _report_to(job: Job) -> Progress:
    reported = 0.0

    def progress(step: str, done: float) -> None:
        nonlocal reported
        if step != job.step or time.monotonic() - reported > 0.5:
            job.step, reported = step, time.monotonic()
            Job.objects.filter(pk=job.pk).update(step=step, done=done, updated_at=timezone.now())

    return progress
