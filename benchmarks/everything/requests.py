"""Times each route through all the middleware, with no socket. What a request changes is rolled
back, so a time leaves out the commit."""

import re
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median
from typing import Any

from django.contrib import messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.everything.calls import UNTIMED, Call, list_calls
from benchmarks.everything.parameters import find_parameters
from benchmarks.everything.timings import Timing
from learners.models import Course, User
from tests.frontend.test_access import READERS, WRITERS, list_routes

RUNS = 7
ENOUGH_SECONDS = 1.5  # for one route's runs together


class Refused(Exception):
    """The request did not do its work, so its time would mean nothing."""


@contextmanager
def rolled_back() -> Iterator[None]:
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def time_routes(only: str = "") -> list[Timing]:
    """Fails unless each route is timed, and each request succeeds."""
    timings, faults = [], []
    with rolled_back():
        parameters = find_parameters()
        calls = list_calls(parameters)
        for name, route in list_routes():
            if name in UNTIMED or not re.search(only, name):
                continue
            try:
                timings += _time_route(route, name, calls, parameters)
            except Refused as refusal:
                faults.append(f"{name}: {refusal}")
    if faults:
        raise SystemExit("\n".join(faults))
    return timings


def _time_route(route: str, name: str, calls: list[Call], p: dict[str, Any]) -> Iterator[Timing]:
    own = [c for c in calls if c.route == name and all(f":{key}>" in route for key in c.where)]
    path = re.sub(r"<\w+:(\w+)>", r"<\1>", route).replace("/courses/<course>", "/…")
    plain = Call("GET", name)
    with rolled_back():
        _make_room(name)
        has_get = any(call.method == "GET" for call in own)
        if not own or not (has_get or _prepare(route, plain, p)().status_code == 405):
            own.insert(0, plain)
        for call in own:
            page = "student page" if _is_students(call) else "staff page"
            group = "API" if route.startswith("/api/") else page
            label = f"{call.method} {path} {call.note}".strip()
            yield _time(group, label, call, _prepare(route, call, p))


def _is_students(call: Call) -> bool:
    """A student who opens the staff's assignments is only led on to their own."""
    people = (READERS if call.method == "GET" else READERS | WRITERS)[call.route]
    return "student" in people and call.route not in ("assignments", "assignment-results")


def _make_room(name: str) -> None:
    if name in ("start-study", "api-studies"):
        Course.objects.get(slug="timed").studies.all().delete()
    if name.endswith("delete-book"):
        Course.objects.all().delete()


def _prepare(route: str, call: Call, p: dict[str, Any]) -> Callable[[], Any]:
    address = re.sub(r"<\w+:(\w+)>", lambda part: str((p | call.where)[part[1]]), route)
    files = {key: value for key, value in call.data.items() if isinstance(value, bytes)}
    options: dict[str, Any] = {"headers": {"X-Requested-With": "fetch"} if call.script else {}}
    if route.startswith("/api/") and call.method != "GET" and not files:
        options["content_type"] = "application/json"
    client = Client(SERVER_NAME="localhost", headers={"Accept-Encoding": "gzip"})
    if call.route != "reset":  # a log-in would spend the link
        who = {"pk": p["user"]} if _is_students(call) else {"is_administrator": True}
        client.force_login(User.objects.get(**who))
    cookies = client.cookies.copy()

    def send() -> Any:
        client.cookies.clear()
        client.cookies.load(cookies)
        data = call.data | {key: SimpleUploadedFile("file", file) for key, file in files.items()}
        with rolled_back():
            response = getattr(client, call.method.lower())(address, data, **options)
            response.getvalue()  # a streamed body is made as it is read
        return response

    return send


def _time(group: str, label: str, call: Call, send: Callable[[], Any]) -> Timing:
    """The median after a first run, which warms the process and is checked."""
    _check(group, call, send())
    runs: list[float] = []
    while len(runs) < RUNS and sum(runs) < ENOUGH_SECONDS:
        start = time.perf_counter()
        send()
        runs.append(time.perf_counter() - start)
    tracemalloc.start()
    with CaptureQueriesContext(connection) as queries:
        send()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    count = sum("SAVEPOINT" not in query["sql"] for query in queries)
    return Timing(group, label, median(runs), peak / 2**20, count)


def _check(group: str, call: Call, response: Any) -> None:
    said = messages.get_messages(response.wsgi_request)
    errors = [message.message for message in said if message.level == messages.ERROR]
    is_form = group != "API" and call.method == "POST" and not call.script
    has_failed = response.status_code >= 400 and response.status_code != call.empty
    if errors or has_failed or (is_form and response.status_code != 302):
        details = errors or getattr(response, "data", "")
        raise Refused(f"{call.method} gave {response.status_code} {details}")
