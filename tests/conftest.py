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


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`-m database` picks the tests whose result could depend on the database or the broker."""
    for item in items:
        uses = {"db", "transactional_db", "browser", "site"} & set(item.fixturenames)
        if uses or item.get_closest_marker("django_db"):
            item.add_marker("database")
