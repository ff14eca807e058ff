from rest_framework.test import APIClient

from learners.api import courses
from learners.models import Report
from tests.cast import answer, find_question

CLASS = "/api/courses/biology/class/"


def connect(enrolment):
    api = APIClient()
    api.force_authenticate(enrolment.user)
    return api


def test_staff_read_every_figure_and_students_none(student, classmate, instructor):
    answer(student, "is called", "osmosis")
    question = find_question(student.course, "is called")
    api = connect(instructor)

    def get(address):
        assert connect(student).get(CLASS + address).status_code == 403
        found = api.get(CLASS + address).json()
        return found.get("results", found) if isinstance(found, dict) else found

    concept = get("concepts/")[0]
    assert (concept["concept"]["name"], concept["missed"]) == ("diffusion", 1)
    assert concept["stumble"]["commonest_wrong_answer"] == "osmosis"
    assert get(f"learning-curve/?concept={concept['concept']['key']}")[0]["answers"] == 1
    assert get("questions/")[0]["likely_wrong_key"] is False
    assert get(f"questions/{question.pk}/choices/")[0]["students"] == 1
    assert {row["tally"]["answers"] for row in get("students/")} == {0, 1}
    assert get(f"students/{student.pk}/")["days"][0]["weak"] == 1
    assert get(f"students/{classmate.pk}/")["sections"][0]["read_at"] is None
    assert "iffusion" in get(f"students/{student.pk}/recommendations/")[0]["reason"]
    assert get(f"answers/?student={student.pk}")[0]["given"] == "osmosis"
    assert get("answers/?until=2001-01-01") == []
    assert get("rereading/")["total"]["shown"] >= 1
    assert api.get(CLASS + "answers/?since=soon").status_code == 400


def test_an_instructor_pins_settles_and_runs_a_study(student, instructor):
    question = find_question(student.course, "is called")
    ahead = courses.list_sections(student.course).get(title="Looking ahead")
    api, readings = connect(instructor), f"{CLASS}questions/{question.pk}/readings/"
    assert api.put(f"{readings}{ahead.pk}/pin/", {}, format="json").status_code == 204
    assert api.get(readings).json()[0]["pinned"]
    api.delete(f"{readings}{ahead.pk}/pin/")
    assert not any(offer["pinned"] for offer in api.get(readings).json())

    report = Report.objects.create(enrolment=student, question=question)
    api.post(f"{CLASS}reports/{report.pk}/settle/")
    assert api.get(CLASS + "reports/").json()["results"][0]["settled"]

    methods = {"first": "reread", "second": "bm25"}
    assert connect(student).post(CLASS + "studies/", methods).status_code == 403
    study = f"{CLASS}studies/{api.post(CLASS + 'studies/', methods).json()['id']}/"
    assert api.post(CLASS + "studies/", methods).status_code == 400
    assert sum(arm["assigned"] for arm in api.get(study).json()["arms"]) == 1
    assert api.post(study + "end/").json()["ended_at"]
