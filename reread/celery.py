import os
import warnings

from celery import Celery
from celery.signals import worker_init

from reread.cli import yield_to_pages

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reread.settings")

# Celery warns root about pickled messages, and ours are JSON.
warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")

app = Celery("reread", include=["recommender.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()


@worker_init.connect
def start_worker(**signal: object) -> None:
    yield_to_pages()
