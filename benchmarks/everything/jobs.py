"""Each kind of job, queued as the site queues it."""

import shutil
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

from benchmarks.everything.course import open_second_course
from frontend.invitations import mail_invitations
from frontend.pages.passwords import mail_reset_link
from learners.models import Course, User
from recommender.api import authoring, drafts, jobs, pipeline, responses, tending
from recommender.models import Job
from textbook.models import Book


def queue_upload(source: str, scratch: str) -> None:
    """The same book again, as its next edition."""
    if Path(source).is_dir():
        source = shutil.make_archive(f"{scratch}/book", "zip", source)
    drafts.start_draft(_instructor(), _upload(source), Book.objects.get())


def queue_the_rest(bank: str, log: str) -> None:
    instructor, course = _instructor(), Course.objects.get(slug="timed")
    pipeline.queue_course(course)
    tending.tend_site()  # a refit, and the screening of generated questions
    jobs.start_job(mail_invitations, course, course_id=course.pk, site="http://localhost")
    jobs.start_job(mail_reset_link, instructor, user_id=instructor.pk)
    second = Course.objects.get(slug=open_second_course())
    responses.queue_log(second, instructor, _upload(log), "", None)
    drafts.queue_draft(instructor.drafts.get())
    authoring.queue_bank(Book.objects.get(), instructor, _upload(bank))


def find_next() -> tuple[int, str] | None:
    """Tagging comes last, so that one run of it serves all that asked for it."""
    if failed := Job.objects.filter(state=Job.State.FAILED).first():
        raise SystemExit(f"{failed.function}: {failed.error}")
    waiting = Job.objects.filter(state=Job.State.WAITING).order_by("pk")
    job = waiting.exclude(function__endswith="refresh_book").first() or waiting.first()
    return job and (job.pk, job.function.rpartition(".")[2])


def _instructor() -> User:
    return User.objects.get(is_administrator=True)


def _upload(path: str) -> SimpleUploadedFile:
    return SimpleUploadedFile(Path(path).name, Path(path).read_bytes())
