from celery import shared_task
from celery.signals import worker_ready
from django.core.management import call_command

from recommender.api import jobs, tending


@shared_task(ignore_result=True)
def run_job(pk: int) -> None:
    jobs.run_job(pk)


@shared_task(ignore_result=True)
def requeue_jobs() -> None:
    jobs.requeue_jobs()


@shared_task(ignore_result=True)
def tend_site() -> None:
    tending.tend_site()
    call_command("clearsessions")


@worker_ready.connect
def resume_jobs(**signal: object) -> None:
    jobs.requeue_jobs()
