"""Walks every address, with every method, as every kind of person."""

import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver

from learners.api import accounts
from tests.cast import enrol

INSTRUCTOR = {"instructor"}
STAFF = INSTRUCTOR | {"assistant"}
MEMBERS = STAFF | {"student", "classmate"}
APPROVED = INSTRUCTOR | {"outsider", "administrator"}  # the outsider teaches another course
SIGNED_IN = MEMBERS | APPROVED
ANYONE = SIGNED_IN | {"visitor"}

# Who gets through to each named address.
RULES = [
    (
        ANYONE,
        """home health join invitation sign-up log-in forgotten reset api-docs api-schema
        api-sign-up api-log-in""",
    ),
    (set(), "set-up enter-demo"),
    (
        SIGNED_IN,
        """log-out account change-password my-data erase shelf question-template api-tokens
        api-my-data api-erase api-books api-courses api-join api-accept-invitation
        api-change-password""",
    ),
    ({"administrator"}, "people approve reset-link api-people api-approve api-reset-link"),
    (APPROVED, "new-course upload api-uploads"),
    (
        {"student"},
        """revoke reread rate-reread change-note review review-result api-revoke api-opened
        api-rating api-highlight api-review api-review-result""",
    ),
    (STAFF | {"student"}, "api-marks"),
    (
        MEMBERS,
        """course contents section media concept-card visit search notes export-notes add-note
        question answer follow-up report-question knowledge knowledge-chapter exam reviews
        all-homework homework api-contents api-section api-visit api-concept-card api-search
        api-highlights api-answer api-follow-up api-report-question api-today api-knowledge
        api-knowledge-chapter api-exam api-reviews api-homework api-assignments api-assignment
        assignments assignment-results""",
    ),
    (
        STAFF,
        """dashboard class-answers class-reteach class-concept class-heat-map class-questions
        class-question class-rereading class-study class-students class-student gradebook
        results-file written-answers written-file student-work end-extension members clear-trial
        api-class-concepts api-learning-curve api-heat-map api-class-questions api-class-choices
        api-class-reports api-class-rereading api-class-readings api-studies api-study
        api-class-students api-class-student api-class-cards api-class-answers api-gradebook
        api-assignment-results api-written-answers api-extension api-members api-groups
        api-trial""",
    ),
    (
        INSTRUCTOR,
        """pin-reading start-study end-study new-assignment edit-assignment delete-assignment
        settle-report answer-logs datashop roster roster-links roster-mail uninvite remove-members
        erase-members
        restore-members set-role add-to-group take-from-group rename-group delete-group renew-code
        course-settings choose-reading archive-course copy-course book delete-book book-questions
        import-questions export-questions gift new-question add-picture edit-question
        retire-question place-questions generated-questions draft draft-part change-draft workbench
        workbench-concepts workbench-concept workbench-section correct undo choose-method api-pin
        api-end-study api-settle-report api-roster api-import-log api-job api-member api-group
        api-course-settings api-course-chapters api-renew-code api-copy-course api-book-questions
        api-book-question api-bank api-question-pictures api-placements api-generated api-upload
        api-upload-outline api-upload-undo api-publish api-delete-book api-concepts
        api-suggestions api-corrections api-undo api-choose-method""",
    ),
]
READERS = {name: people for people, names in RULES for name in names.split()}

# Where fewer may change than may look.
WRITERS = {
    "api-courses": APPROVED,
    **dict.fromkeys(["api-assignments", "api-assignment", "api-studies", "api-groups"], INSTRUCTOR),
}


def list_routes(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(pattern, "url_patterns"):
            yield from list_routes(pattern.url_patterns, f"{prefix}{pattern.pattern}")
        else:
            yield pattern.name, f"{prefix}{pattern.pattern}"


def test_every_route_has_a_rule():
    assert {name for name, _ in list_routes()} == READERS.keys()


@pytest.fixture
def people(student, classmate, instructor, outsider):
    assistant = enrol(student.course, "Asa Assistant")
    assistant.role = "assistant"
    assistant.save()
    outsider.enrolments.create(
        course=type(student.course).objects.create(slug="other"), role="instructor"
    )
    administrator = accounts.create_account(
        "root", "Root", None, is_administrator=True, is_instructor=True
    )
    members = {
        "student": student,
        "classmate": classmate,
        "assistant": assistant,
        "instructor": instructor,
    }
    others = {"visitor": None, "outsider": outsider, "administrator": administrator}
    return {role: place.user for role, place in members.items()} | others


def knock(client, method, address, form):
    """The status, after which the database and the client are as they were."""
    cookies = client.cookies.copy()
    with transaction.atomic():
        response = client.generic(method, address, form, "application/x-www-form-urlencoded")
        transaction.set_rollback(True)
    client.cookies.load(cookies)
    to_log_in = response.status_code == 302 and response.url.startswith("/log-in/?next=")
    return 401 if to_log_in else response.status_code


def test_everyone_gets_in_where_the_rules_say_and_nowhere_else(parameters, people):
    faults = []
    for role, user in people.items():
        client = Client(raise_request_exception=False)
        if user:
            client.force_login(user)
        for name, route in list_routes():
            address = re.sub(r"<\w+:(\w+)>", lambda part: str(parameters[part[1]]), route)
            address += (
                "?key=diffusion&concept=diffusion" if re.search("concept|curve", name) else ""
            )
            form = f"action=pin&section={parameters['section']}" if name == "pin-reading" else ""
            readers = INSTRUCTOR if route.endswith("/editions/") else READERS[name]
            methods = (
                ("GET", "POST", "PUT", "PATCH", "DELETE") if "/api/" in route else ("GET", "POST")
            )
            statuses = {method: knock(client, method, address, form) for method in methods}
            entered = {method for method, s in statuses.items() if s not in (401, 403, 404, 405)}
            may_write = role in WRITERS.get(name, readers)
            if (
                500 in statuses.values()
                or bool(entered) != (role in readers)
                or (entered - {"GET"} and not may_write)
            ):
                faults.append(f"{role} at {name}: {statuses}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("path", ["assignments/", "assignments/{assignment}/"])
def test_a_student_at_the_staffs_assignments_is_led_to_their_own(client, parameters, student, path):
    client.force_login(student.user)
    assert "/my-assignments/" in client.get(f"/courses/biology/{path.format(**parameters)}").url
