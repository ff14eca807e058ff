"""Another system's log of answers, brought into a course."""

from dataclasses import asdict
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from learners.api import courses, logs
from learners.formats.responses import Log, read_responses
from learners.models import Course, User
from recommender.api import jobs, replaying, uploads
from recommender.models import Job
from textbook.formats.confined import run_confined
from textbook.progress import Progress, silent


def summarise_log(log: Log) -> dict[str, Any]:
    """The counts are of first attempts."""
    first = log.first_attempts
    return {
        "responses": len(first),
        "correct": sum(response.score == 1 for response in first),
        "students": len({response.student for response in log.responses}),
        "retries": len(log.responses) - len(first),
        "kc_model": log.kc_model,
        "skipped": [asdict(skipped) for skipped in log.skipped],
    }


def import_log(course: Course, log: Log, progress: Progress = silent) -> dict[str, Any]:
    courses.check_open(course)
    progress("Storing answers", 0)
    added = logs.store_responses(course, log.responses)
    replaying.replay_course(course, progress)
    replaying.refit_course(course.pk, progress)
    return summarise_log(log) | {"added": added}


@transaction.atomic
def queue_log(
    course: Course, owner: User, log: UploadedFile, kc_model: str, kc_file: UploadedFile | None
) -> Job:
    courses.check_open(course)
    names = [uploads.keep_upload(file) for file in (log, kc_file) if file]
    return jobs.start_job(
        import_uploaded_log, course, owner, course_id=course.pk, names=names, kc_model=kc_model
    )


def import_uploaded_log(
    course_id: int, names: list[str], kc_model: str, progress: Progress
) -> dict[str, Any]:
    with uploads.use_up(*names) as (source, *kc_file):
        progress("Reading the log", 0)
        log = run_confined(read_responses, source, kc_model, *kc_file)
        return import_log(Course.objects.get(pk=course_id), log, progress)
