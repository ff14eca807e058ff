import os
import warnings

from celery import Celery
from celery.signals import worker_init

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reread.settings")

# Celery warns root about pickled messages, and ours are JSON.
warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")

app = Celery("reread", include=["recommender.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()


@worker_init.connect
def yield_to_pages(**signal: object) -> None:
    """On a machine that they share, a student's request goes before a job."""
    if hasattr(os, "nice"):
        os.nice(10)
