from celery import shared_task
from celery.signals import worker_ready

from recommender.api import jobs


@shared_task(ignore_result=True)
def run_job(pk: int) -> None:
    jobs.run_job(pk)


@worker_ready.connect
def requeue_jobs(**signal: object) -> None:
    jobs.requeue_jobs()
