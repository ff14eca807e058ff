import csv
import io
from datetime import UTC, datetime

import pytest
from lxml import html
from python_calamine import CalamineWorkbook

from learners.api import accounts, courses, members
from tests.cast import answer, find_question
from tests.homework import assign, find_section, in_days

ALL = "/courses/biology/assignments/"
FIELDS = {"title": "Week 1", "reading_points": 1, "second_credit": 50, "late_credit": 0}


@pytest.fixture
def teacher(client, instructor):
    courses.describe_course(instructor.course, "Biology", "America/New_York")
    client.force_login(instructor.user)
    return client


def set_work(teacher, course, due_at, **fields):
    chosen = {"sections": find_section(course, "Energy").pk}
    return teacher.post(f"{ALL}new/", FIELDS | chosen | {"due_at": due_at} | fields, follow=True)


def test_a_due_date_stays_the_same_instant_and_names_its_zone(teacher, course):
    page = set_work(teacher, course, "2025-02-24T23:59")
    week = course.assignments.get()
    assert week.due_at == datetime(2025, 2, 25, 4, 59, tzinfo=UTC)
    assert "Mon 24 Feb 2025, 23:59 New York time" in page.text
    assert 'value="2025-02-24T23:59"' in teacher.get(f"{ALL}{week.pk}/edit/").text
    teacher.post("/courses/biology/settings/", {"title": "Biology", "time_zone": "Asia/Taipei"})
    assert "Tue 25 Feb 2025, 12:59 Taipei time" in teacher.get(ALL).text


@pytest.mark.parametrize(
    ("due_at", "fields", "message"),
    [
        ("2025-03-09 02:30", {}, "02:30 on 9 March 2025 does not exist in New York time"),
        ("2025-11-02T01:30", {}, "happens twice"),
        ("0025-11-02T01:30", {}, "Check the year"),
        ("soon", {}, "Give a date and time"),
        ("2025-02-24T23:59", {"sections": "x"}, "Choose at least one"),
        ("2025-02-24T23:59", {"questions": 987654}, "that the course teaches"),
        ("2025-02-24T23:59", {"late_credit": 101}, "less than or equal to 100"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_saved(teacher, course, due_at, fields, message):
    page = set_work(teacher, course, due_at, **fields)
    assert message in page.text and f'value="{due_at}"' in page.text
    assert not course.assignments.exists()


def test_changing_an_assignment_replaces_its_parts_and_deleting_keeps_answers(teacher, student):
    week = assign(student.course, "made of", read=["Energy"])
    answer(student, "made of")
    other = find_question(student.course, "Choose all")
    teacher.post(f"{ALL}{week.pk}/edit/", FIELDS | {"due_at": "2030-01-01", "questions": other.pk})
    assert (week.questions.get(), week.sections.count()) == (other, 0)
    assert "No assignments yet" in teacher.post(f"{ALL}{week.pk}/delete/", follow=True).text
    assert student.answers.count() == 1


def test_an_extension_changes_the_students_page_and_the_gradebook(teacher, course, student):
    def look():
        teacher.force_login(student.user)
        page = html.fromstring(teacher.get(f"{ALL}{week.pk}/", follow=True).text)
        teacher.force_login(course.enrolments.get(role="instructor").user)
        book = html.fromstring(teacher.get(f"{ALL}gradebook/").text)
        return page.xpath("string(//dl[@data-standing]//dd)"), book.xpath("string(//td)")

    week = assign(course, "made of", days=-3)
    answer(student, "made of")
    assert look() == ("0 of 1", "0")
    address = f"{ALL}{week.pk}/students/{student.pk}/"
    assert "must end after" in teacher.post(address, {"due_at": "2020-01-01T12:00"}).text
    teacher.post(address, {"due_at": f"{in_days(2):%Y-%m-%d}T12:00"})
    assert look() == ("1 of 1", "1")
    teacher.post(f"{address}end-extension/")
    assert look() == ("0 of 1", "0")


def test_every_export_equals_the_screen_and_names_stay_text(teacher, course):
    names = ["<b>x</b>", "=1+1", "O'Neil, Zoë", "李明"]
    assign(course, "made of", "Why does", title="=A1 <i>", days=-1, late_credit=100)
    for number, name in enumerate(names):
        student = courses.join_course(accounts.create_account(f"u{number}", name, None), course)
        members.ensure_group(course, name).members.add(student)
    answer(student, "made of", "Bone")
    answer(student, "made of")
    answer(student, "Why does", "<b>x</b>")

    page = html.fromstring(teacher.get(f"{ALL}gradebook/").text)
    screen = {r[0].text: [float(td.text) for td in r[1:]] for r in page.xpath("//tbody/tr")}
    assert screen == {name: [0, 0, 0] for name in names} | {"李明": [0.5, 0.5, 50]}
    sheet = io.BytesIO(teacher.get(f"{ALL}gradebook.xlsx").content)
    book = CalamineWorkbook.from_filelike(sheet)
    header, *rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert header[3:] == page.xpath("//thead//th/text()")[1:]
    assert {row[0]: row[3:] for row in rows} == screen
    api = teacher.get("/api/courses/biology/gradebook/").json()
    assert [api["header"], *api["rows"]] == [header, *rows]
    _, *lines = csv.reader(teacher.get(f"{ALL}gradebook.csv").text.splitlines())
    assert "'=1+1" in [line[0] for line in lines]
    assert {line[0].lstrip("'"): list(map(float, line[3:])) for line in lines} == screen

    only = teacher.get(f"{ALL}gradebook.csv?group={student.groups.get().pk}").text
    assert only.splitlines()[1:] == ["李明,u3,,0.5,0.5,50.0"]
    one = f"{ALL}{course.assignments.get().pk}/"
    assert "李明,u3,,0,2,0.5," in teacher.get(f"{one}results.csv").text
    assert "mitochondria?,<b>x</b>," in teacher.get(f"{one}written.csv").text
    for address in (one, f"{one}written/", "/courses/biology/people/"):
        text = teacher.get(address).text
        assert "&lt;b&gt;x" in text and "<b>x</b>" not in text


def test_a_sealed_key_is_in_no_page_or_reply(client, course, student):
    week, question = assign(course, "made of"), find_question(course, "made of")
    answer(student, "made of", "Bone")
    answer(student, "made of", "Chalk")
    client.force_login(student.user)
    addresses = (
        f"/courses/biology/my-assignments/{week.pk}/",
        f"/courses/biology/questions/{question.pk}/",
        f"/api/courses/biology/sections/{question.section_id}/",
    )
    for address in addresses:
        text = client.get(address, follow=True).text
        assert "Chalk" in text and "lipids" not in text and "keyed" not in text
    course.assignments.update(due_at=in_days(-1))
    assert all("lipids" in client.get(address, follow=True).text for address in addresses)


def test_each_role_reaches_only_its_own_pages(client, course, student, classmate, outsider):
    one = f"{ALL}{assign(course, 'made of').pk}/"
    members.set_role(course, [classmate], "assistant")
    staff = [f"{ALL}gradebook/", f"{ALL}gradebook.csv", f"{one}results.xlsx", f"{one}written/"]
    staff += [f"{one}students/{student.pk}/"]
    for user, reading, changing in (
        (classmate.user, 200, 403),
        (student.user, 403, 403),
        (outsider, 404, 404),
    ):
        client.force_login(user)
        assert {client.get(address).status_code for address in staff} == {reading}
        changes = (f"{ALL}new/", f"{one}edit/", f"{one}delete/")
        assert {client.post(address).status_code for address in changes} == {changing}


@pytest.mark.parametrize("rest", ["9" * 30 + "/", "gradebook.pdf", "gradebook/?group=x"])
def test_a_bad_address_is_not_found(teacher, rest):
    assert teacher.get(ALL + rest).status_code == 404
