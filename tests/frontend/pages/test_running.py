import pytest

from learners.api import accounts, courses, logs, members
from learners.models import Answer, Course, User
from learners.tracing.data import Response
from tests.cast import CELLS, PASSWORD, answer
from textbook.api import editions
from textbook.formats.books import read_book

PEOPLE, SETTINGS = "/courses/biology/people/", "/courses/biology/settings/"


@pytest.fixture
def post(client, instructor):
    """Sends the instructor's form, and gives the page that follows."""

    def post(address, **fields):
        client.force_login(instructor.user)
        return client.post(address, fields, follow=True).text

    return post


def test_a_removed_student_is_shut_out_until_restored(client, post, course, student):
    answer(student, "made of")
    assert "Removed Sam Student" in post(f"{PEOPLE}remove/", member=student.pk)
    client.force_login(student.user)
    assert "You were removed" in client.post(f"/join/{course.code}/").text
    assert client.post("/api/enrolments/", {"code": course.code}).status_code == 400
    assert client.get("/courses/biology/").status_code == 404
    post(f"{PEOPLE}restore/", member=student.pk)
    assert courses.list_students(course).get().answers.count() == 1


def test_a_course_never_loses_its_last_instructor(post, course, instructor, student):
    assert "needs an instructor" in post(f"{PEOPLE}remove/", member=instructor.pk)
    assert "needs an instructor" in post(f"{PEOPLE}role/", member=instructor.pk, role="assistant")
    ghost = courses.join_course(accounts.create_account("log-1", "From a log", None), course)
    assert "has no log-in" in post(f"{PEOPLE}role/", member=ghost.pk, role="instructor")
    assert "Choose a role" in post(f"{PEOPLE}role/", member=student.pk, role="dean")
    post(f"{PEOPLE}role/", member=student.pk, role="instructor")
    assert "not in a course" in post(f"{PEOPLE}remove/", member=instructor.pk)
    assert course.enrolments.get(role="instructor", removed=False) == student


def test_only_the_courses_own_people_can_be_changed(post, book, outsider):
    other = courses.create_course(outsider, "Other", [book]).enrolments.get()
    for member in (other.pk, "x", "9" * 30, []):
        assert "Tick at least one" in post(f"{PEOPLE}role/", member=member, role="assistant")


def test_groups_are_made_filled_renamed_and_deleted(client, post, course, student, classmate):
    post(f"{PEOPLE}group/", member=student.pk, name="Monday lab")
    post(f"{PEOPLE}group/", member=classmate.pk, name=" monday  LAB")
    group = course.groups.get()
    assert group.members.count() == 2
    post(f"{PEOPLE}ungroup/", member=classmate.pk, name="Monday lab")
    assert "Cleo" not in client.get(f"{PEOPLE}?group={group.pk}").text
    assert "Cleo" not in client.get(f"{PEOPLE}?q=sam").text
    assert "Sam Student,sam,,Monday lab" in client.get(f"{PEOPLE}students.csv").text
    assert "Give the group a name" in post(f"{PEOPLE}group/", member=student.pk, name=" ")
    members.ensure_group(course, "Friday")
    assert "already a group" in post(f"{PEOPLE}groups/{group.pk}/rename/", name="friday")
    assert "Tuesday (1 student)" in post(f"{PEOPLE}groups/{group.pk}/rename/", name="Tuesday")
    post(f"{PEOPLE}groups/{group.pk}/delete/")
    assert not student.groups.exists() and courses.list_students(course).count() == 2


def test_a_new_code_ends_the_old_one(client, post, course):
    page = post(f"{PEOPLE}code/")
    assert f"/join/{Course.objects.get().code}/" in page
    assert client.get(f"/join/{course.code}/").status_code == 404


def test_books_and_chapters_are_chosen(client, post, course, book, instructor):
    second = editions.store_edition(read_book(CELLS))
    kept = book.chapters.get(title="Moving things")
    post(f"{SETTINGS}reading/", chapter=kept.pk, book=second.slug)
    assert course.books.get() == book and not course.left_out.exists()
    instructor.user.books.add(second)
    post(f"{SETTINGS}reading/", chapter=kept.pk, book=second.slug)
    assert (course.books.count(), course.left_out.count()) == (2, 2)
    post(f"{SETTINGS}reading/", chapter=second.chapters.first().pk)
    assert course.books.get() == second
    assert "at least one chapter" in post(f"{SETTINGS}reading/")


def test_an_archived_course_is_set_apart_and_stays_readable(client, post, course, student):
    post(f"{SETTINGS}archive/", archive="")
    client.force_login(student.user)
    current, archived = client.get("/").text.split("<h2>Archived</h2>")
    assert "Biology" in archived and "Biology" not in current
    assert client.get("/courses/biology/contents/").status_code == 200
    client.logout()
    assert "takes no new students" in client.get(f"/join/{course.code}/").text
    assert "open again" in post(f"{SETTINGS}archive/")


def test_assistants_and_students_change_nothing(client, course, student, classmate):
    members.set_role(course, [classmate], "assistant")
    group = members.ensure_group(course, "Monday")
    steps = ("remove/", "restore/", "role/", "group/", "ungroup/", "code/")
    changes = [PEOPLE + step for step in (*steps, f"groups/{group.pk}/delete/")]
    changes += [SETTINGS + step for step in ("", "reading/", "archive/", "copy/")]
    for member, people in ((classmate, 200), (student, 403)):
        client.force_login(member.user)
        assert client.get(PEOPLE).status_code == people
        assert {client.post(address).status_code for address in changes} == {403}
    assert client.post("/courses/biology/clear-trial/").status_code == 403


def test_an_instructor_erases_a_removed_student_of_a_log_and_nobody_else(client, post, course):
    logs.store_responses(course, [Response(name, "Q1", ("cells",), 1.0) for name in "AB"])
    first, second = courses.list_students(course)
    lookalike = courses.join_course(accounts.create_account("log-ann", "Ann", PASSWORD), course)
    assert "Remove A from the course first" in post(f"{PEOPLE}erase/", member=first.pk)
    page = post(f"{PEOPLE}remove/", member=[first.pk, second.pk, lookalike.pk])
    assert page.count(f"{PEOPLE}erase/") == 2
    assert "their own account" in post(f"{PEOPLE}erase/", member=[first.pk, lookalike.pk])
    assert "Erased A" in post(f"{PEOPLE}erase/", member=first.pk)
    assert Answer.objects.get().enrolment == second
    assert client.delete(f"/api/courses/biology/members/{lookalike.pk}/").status_code == 400
    assert client.delete(f"/api/courses/biology/members/{second.pk}/").status_code == 204
    assert [user.name for user in User.objects.all()] == ["Ann", "Ines Instructor"]
