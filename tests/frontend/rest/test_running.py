import pytest
from rest_framework.test import APIClient

from tests.cast import answer, find_question


@pytest.fixture
def call(course):
    def call(member, method, path, status=200, **body):
        api = APIClient()
        api.force_authenticate(member.user)
        reply = getattr(api, method)(f"/api/courses/biology/{path}", body, format="json")
        assert reply.status_code == status, reply.content
        return reply.json() if reply.content else None

    return call


def test_an_assignment_from_setting_to_grades(call, course, instructor, student, classmate):
    call(instructor, "patch", "settings/", 400, time_zone="Mars/Olympus")
    call(instructor, "patch", "settings/", time_zone="America/New_York")
    ids = [find_question(course, words).pk for words in ("made of", "Why does")]
    new = {"title": "Week 1", "questions": ids, "due_at": "2025-02-24T23:59"}
    call(student, "post", "assignments/", 403, **new)
    refused = call(instructor, "post", "assignments/", 400, **new | {"due_at": "2025-03-09T02:30"})
    assert "does not exist" in refused["detail"]
    made = call(instructor, "post", "assignments/", 201, **new)
    assert (made["due_at"], made["second_credit"]) == ("2025-02-25T04:59:00Z", 50)
    one = f"assignments/{made['id']}/"
    assert call(student, "get", one)["questions"] == ids

    answer(student, "made of")
    answer(student, "Why does", "To move.")
    call(instructor, "put", one, **new, late_credit=40)
    assert call(student, "get", "my-assignments/")["results"][0]["points"] == 0.4
    extension = f"{one}extensions/{student.pk}/"
    call(student, "put", extension, 403, due_at="2150-01-01T00:00Z")
    call(instructor, "put", extension, due_at="2150-01-01T00:00Z")
    assert [row["points"] for row in call(instructor, "get", f"{one}results/")["results"]] == [0, 1]
    call(instructor, "delete", extension, 204)
    assert call(student, "get", f"{one}marks/{student.pk}/")["questions"][0]["late"]
    assert call(instructor, "get", f"{one}written-answers/")["results"][0]["given"] == ["To move."]
    for path in (f"{one}marks/{student.pk}/", f"{one}results/", f"{one}written-answers/"):
        call(classmate, "get", path, 403)
    call(classmate, "get", "gradebook/", 403)
    call(instructor, "delete", one, 204)
    assert call(student, "get", "assignments/")["count"] == 0


def test_running_a_course(call, course, book, instructor, student):
    call(student, "get", "members/", 403)
    call(student, "patch", f"members/{student.pk}/", 403, role="instructor")
    call(instructor, "patch", f"members/{instructor.pk}/", 400, removed=True)
    assert call(instructor, "patch", f"members/{student.pk}/", groups=["A"])["groups"] == ["A"]
    [group] = call(instructor, "get", "groups/")["results"]
    assert call(instructor, "put", f"groups/{group['id']}/", name="B")["size"] == 1
    call(instructor, "delete", f"groups/{group['id']}/", 204)
    call(instructor, "patch", f"members/{student.pk}/", role="assistant")
    assert call(student, "get", "members/")["count"] == 2
    answer(instructor, "made of")
    call(instructor, "delete", "trial/", 204)
    assert not instructor.answers.exists()

    first = book.chapters.first().pk
    call(instructor, "put", "settings/chapters/", 400, books=[book.slug], left_out=[10**30])
    call(instructor, "put", "settings/chapters/", 204, books=[book.slug], left_out=[first])
    chapters = call(instructor, "get", "settings/chapters/")["results"]
    assert [chapter["taught"] for chapter in chapters] == [False, True, True]
    assert call(instructor, "post", "code/")["code"] != course.code
    assert call(instructor, "patch", "settings/", archived=True)["archived"]
    copy = call(instructor, "post", "copies/", 201, title="Next term")
    assert (copy["slug"], copy["archived"]) == ("next-term", False)
