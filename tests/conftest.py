import os
from pathlib import Path

import pytest
from hypothesis import settings

import reread.celery  # noqa: F401

pytest_plugins = ["tests.cast"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def test_data():
    """The folder of public books and logs, which the repository does not hold."""
    if not os.environ.get("REREAD_TEST_DATA"):
        pytest.skip("REREAD_TEST_DATA is not set")
    return Path(os.environ["REREAD_TEST_DATA"]).resolve()
