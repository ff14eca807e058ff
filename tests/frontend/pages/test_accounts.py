import pytest

from frontend.pages.accounts import make_setup_path
from learners.models import User
from tests.cast import PASSWORD

pytestmark = pytest.mark.django_db
ADA = {"name": "Ada", "username": "Ada", "password": PASSWORD}


def test_ada_in_any_case_is_one_account(client):
    client.post("/sign-up/", ADA)
    client.logout()
    assert "already an account" in client.post("/sign-up/", ADA | {"username": "ada "}).text
    assert client.post("/log-in/", ADA | {"username": "ADA"}).status_code == 302
    assert User.objects.count() == 1


def test_a_weak_password_is_refused(client):
    assert "too common" in client.post("/sign-up/", ADA | {"password": "password"}).text


def test_signing_up_leads_on_within_the_site_only(client):
    assert client.post("/sign-up/?next=//elsewhere.example/", ADA).url == "/"


def test_the_set_up_link_makes_one_administrator_and_then_dies(client):
    assert client.post("/set-up/guess/", ADA).status_code == 404
    client.post(make_setup_path(), ADA)
    assert User.objects.get().is_administrator
    assert client.get(make_setup_path()).status_code == 404


def test_only_an_approved_instructor_creates_a_course(client):
    client.post("/sign-up/", ADA | {"username": "bo"})
    bo = User.objects.get()
    assert client.get("/courses/new/").status_code == 403
    assert client.post(f"/people/{bo.pk}/approval/", {"approve": ""}).status_code == 403
    client.post(make_setup_path(), ADA)
    client.post(f"/people/{bo.pk}/approval/", {"approve": ""})
    client.force_login(bo)
    assert client.get("/courses/new/").status_code == 200


def test_the_demos_doors_exist_in_the_demo_alone(client, course, settings):
    User.objects.create(username="demo-student")
    assert "Try it" not in client.get("/").text
    assert client.post("/demo/student/").status_code == 404
    settings.DEMO = True
    assert client.post("/demo/student/").status_code == 302
