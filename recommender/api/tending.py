"""What the scheduler sees to every few minutes."""

from django.db.models import F

from learners.models import Course
from recommender.api import drafts, jobs, pipeline, replaying, screening
from textbook.models import Book


def tend_site() -> None:
    for course in Course.objects.filter(archived=False):
        if replaying.is_refit_due(course):
            jobs.start_job(screening.withdraw_missed_questions, course, course_id=course.pk)
            jobs.start_job(replaying.refit_course, course, course_id=course.pk)
    for book in Book.objects.exclude(tagged_revision=F("revision")):  # as after a killed command
        job = jobs.find_latest_job(book, pipeline.refresh_book)
        if job is None or job.state == job.State.DONE:
            pipeline.queue_book(book)
    drafts.discard_abandoned()
    jobs.forget_old_jobs()
