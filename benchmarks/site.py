"""A site of the benchmark's own, in a scratch folder and, on PostgreSQL, a scratch database."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

import django

from tests.site import environment


def open_scratch_site() -> Path:
    """Call it before importing any model."""
    folder = Path(tempfile.mkdtemp(prefix="reread-benchmark-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    os.environ.update(environment(folder), DJANGO_SETTINGS_MODULE="reread.settings")
    django.setup()
    return folder


def locate_psychology() -> Path:
    if "REREAD_TEST_DATA" not in os.environ:
        raise SystemExit("Set REREAD_TEST_DATA to a folder that holds openstax/psychology.")
    return Path(os.environ["REREAD_TEST_DATA"], "openstax", "psychology")


def percentile(seconds: list[float], share: float) -> float:
    """In milliseconds."""
    return 1000 * sorted(seconds)[min(len(seconds) - 1, int(share * len(seconds)))]
