from celery import shared_task
from celery.signals import worker_ready
from django.core.management import call_command

from learners.models import Course
from recommender.api import jobs, replaying


@shared_task(ignore_result=True)
def run_job(pk: int) -> None:
    jobs.run_job(pk)


@shared_task(ignore_result=True)
def requeue_jobs() -> None:
    jobs.requeue_jobs()


@shared_task(ignore_result=True)
def tend_courses() -> None:
    for course in Course.objects.filter(archived=False):
        if replaying.is_refit_due(course):
            jobs.start_job(replaying.refit_course, course, course_id=course.pk)
    jobs.forget_old_jobs()
    call_command("clearsessions")


@worker_ready.connect
def resume_jobs(**signal: object) -> None:
    jobs.requeue_jobs()
