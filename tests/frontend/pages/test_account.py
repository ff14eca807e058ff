import re

import pytest
from django.apps import apps
from rest_framework.test import APIClient

from learners.api import accounts, personal_data
from learners.api.reports import report_question
from learners.models import Answer, User
from tests.cast import PASSWORD, answer, find_question, run_jobs

NEW = "another fine password"

# The tables that hold nothing about any one person. A new one belongs here, or hangs from a user.
IMPERSONAL = {
    *("assignment", "assignment_questions", "assignment_sections", "course", "course_books"),
    *(
        "course_left_out",
        "course_withdrawn",
        "fit",
        "group",
        "outline",
        "pin",
        "shortlist",
        "study",
    ),
    "guess",  # digests that last a quarter of an hour
}


def log_in(client, password, **headers):
    return client.post("/log-in/", {"username": "Sam", "password": password}, **headers)


def test_guessing_stops_after_ten_tries_without_locking_the_owner_out(client, student):
    for _ in range(10):
        assert "do not match" in log_in(client, "a guess").text
    assert "too many tries" in log_in(client, PASSWORD, HTTP_X_FORWARDED_FOR="192.0.2.9").text
    assert client.post("/api/tokens/", {"username": "sam", "password": PASSWORD}).status_code == 429
    assert log_in(client, PASSWORD, REMOTE_ADDR="192.0.2.7").status_code == 302


def test_a_revoked_token_stops_working(client, student):
    client.force_login(student.user)
    secret = re.search(r"<code.*>(.+)</code>", client.post("/account/", {"name": "script"}).text)[1]
    api = APIClient(headers={"Authorization": f"Bearer {secret}"})
    assert api.get("/api/courses/").status_code == 200
    client.post(f"/account/tokens/{student.user.tokens.get().pk}/revoke/")
    assert api.get("/api/courses/").status_code == 401


def test_the_administrators_link_sets_a_password_once_and_revokes_tokens(client, student):
    accounts.issue_token(student.user)
    client.force_login(accounts.create_account("root", "Root", None, is_administrator=True))
    link = re.search(
        r"/password/\d+/[\w-]+/", client.post(f"/people/{student.user_id}/password/").text
    )[0]
    client.logout()
    assert client.post(link, {"password": NEW}).url == "/"
    client.logout()
    assert client.post(link, {"password": "a third password"}).url == "/password/"
    assert log_in(client, NEW).status_code == 302
    assert not student.user.tokens.exists()


@pytest.mark.django_db
def test_a_mailed_link_names_the_site_and_an_unknown_address_looks_the_same(
    client, settings, mailoutbox
):
    settings.MAIL_URL, settings.SITE_URL = "memorymail://", "https://reread.example.org"
    accounts.create_account("ada@example.org", "Ada", PASSWORD)
    replies = [
        client.post("/password/", {"email": e}).url for e in ("Ada@example.org", "bo@example.org")
    ]
    run_jobs()
    assert replies == ["/log-in/"] * 2
    assert ["https://reread.example.org/password/" in mail.body for mail in mailoutbox] == [True]


def test_every_table_is_either_impersonal_or_downloaded_and_erased():
    personal = {model._meta.model_name for model, _ in personal_data.list_personal_tables()}
    models = apps.get_models(include_auto_created=True)
    ours = {m._meta.model_name for m in models if m._meta.app_label in ("learners", "recommender")}
    assert ours - personal == IMPERSONAL
    assert not any(
        field.related_model is User and field.concrete
        for model in apps.get_app_config("textbook").get_models()
        for field in model._meta.get_fields()
    )


def test_a_student_downloads_and_erases_their_own_data_alone(client, student, classmate):
    answer(student, "mostly made of", "Starch")
    answer(classmate, "so many", "Cleo's own words")
    report_question(student, find_question(student.course, "is called"), "Too vague")
    client.force_login(student.user)
    data = client.get("/account/data.json")
    assert data.json()["answer"][0]["answer"] == "Starch"
    assert all(data.json()[table] for table in ("mastery", "recommendation", "report", "enrolment"))
    assert not re.search("Cleo|md5", data.text)

    assert "do not match" in client.post("/account/erase/", {"password": "wrong"}).text
    client.post("/account/erase/", {"password": PASSWORD})
    for model, path in personal_data.list_personal_tables():
        assert not model._default_manager.filter(**{path: student.user_id}).exists()
    assert Answer.objects.get().enrolment == classmate


def test_a_course_is_not_left_without_its_instructor(client, instructor):
    client.force_login(instructor.user)
    assert "You alone teach" in client.post("/account/erase/", {"password": PASSWORD}).text
