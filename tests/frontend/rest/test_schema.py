"""Sends the API what its schema allows, and much that it does not."""

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from learners.api import accounts


@pytest.fixture
def application():
    """Django would close the connection that holds the test's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_no_request_causes_a_server_error(application, parameters, instructor, settings):
    settings.ALLOWED_HOSTS = ["*"]
    headers = {"Authorization": f"Bearer {accounts.issue_token(instructor.user)}"}
    schema = schemathesis.openapi.from_wsgi("/api/schema/", application)
    statuses = {}
    for operation in (result.ok() for result in schema.get_all_operations()):
        for status, case in fuzz(operation, parameters, headers):
            statuses.setdefault(status, []).append(
                f"{case.method} {case.formatted_path} {case.query} {case.body!r}"
            )
    assert not [call for status, calls in statuses.items() if status >= 500 for call in calls]
    assert len(statuses[200]) > 100


def fuzz(operation, parameters, headers):
    outcomes = []
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])

    @settings(max_examples=12, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(cases)
    def send(case):
        if len(outcomes) % 4 != 3:  # mostly at rows that exist
            case.path_parameters = {name: parameters[name] for name in case.path_parameters or ()}
        with transaction.atomic():
            outcomes.append((case.call(headers=headers).status_code, case))
            transaction.set_rollback(True)

    send()
    return outcomes
