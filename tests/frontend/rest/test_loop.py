from django.core.management import call_command
from rest_framework.test import APIClient

from tests.cast import PASSWORD


def connect(address, **credentials):
    token = APIClient().post(address, {"password": PASSWORD, **credentials}).json()["token"]
    return APIClient(headers={"Authorization": f"Bearer {token}"})


def test_the_whole_loop_goes_through_the_api(course):
    api = connect("/api/accounts/", username="ada", name="Ada")
    assert api.post("/api/enrolments/", {"code": course.code}).json()["code"] is None
    entry = api.get("/api/courses/biology/sections/").json()["results"][1]
    section = api.get(f"/api/courses/biology/sections/{entry['id']}/").json()
    question = section["questions"][0]
    assert (question["key"], question["explanation"]) == ([], "")
    assert all(option.keys() == {"value", "html"} for option in question["options"])

    address = f"/api/courses/biology/questions/{question['id']}/answers/"
    value = {option["html"]: option["value"] for option in question["options"]}
    wrong = api.post(address, {"values": [value["Bone"]]}, format="json")
    assert (wrong.status_code, wrong.json()["verdict"], wrong.json()["key"]) == (201, "wrong", [])
    assert wrong.json()["recommendations"][0]["passage"] == section["passages"][0]["id"]
    assert api.post(address, {"values": [value["Bone"]]}, format="json").status_code == 200
    assert api.post(address, {"values": ["9"]}, format="json").status_code == 400
    assert api.post(address, {"values": [value["Fat"]]}, format="json").json()["score"] == 1
    assert api.get("/api/courses/biology/sections/").json()["results"][1]["level"] == "weak"

    assert api.get("/api/courses/biology/heat-map/").status_code == 403
    rows = (
        connect("/api/tokens/", username="ines")
        .get("/api/courses/biology/heat-map/")
        .json()["rows"]
    )
    assert rows[0]["cells"][0] == {"level": "weak", "answers": 1}


def test_a_visitor_and_an_outsider_get_nothing(course, outsider):
    assert APIClient().get("/api/courses/biology/sections/").status_code == 401
    api = connect("/api/tokens/", username="otto")
    assert api.get("/api/courses/biology/sections/").status_code == 404
    assert api.post("/api/courses/", {"title": "Mine", "books": ["cells"]}).status_code == 404


def test_the_schema_is_valid(tmp_path):
    from drf_spectacular.management.commands.spectacular import Command

    call_command(Command(), "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    assert (
        "/api/courses/{course}/questions/{question}/answers/"
        in (tmp_path / "schema.yml").read_text()
    )
