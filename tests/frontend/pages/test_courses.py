import re
from urllib.parse import unquote

from learners.models import Course
from tests.cast import run_jobs


def test_an_instructor_creates_a_course_and_gets_its_link(client, instructor, book):
    client.force_login(instructor.user)
    page = client.post("/courses/new/", {"title": "<b>Cells</b>", "books": book.pk}, follow=True)
    course = Course.objects.get(title="<b>Cells</b>")
    assert f"/join/{course.code}/" in page.text
    assert "<b>Cells</b>" not in page.text
    run_jobs()
    assert course.shortlists.filter(question__origin="book").count() == 7


def test_an_instructor_with_no_book_is_asked_for_one(client, outsider, instructor):
    for address in ("/", "/courses/new/"):
        client.force_login(outsider)
        assert 'action="/uploads/"' in client.get(address).text
        client.force_login(instructor.user)
        assert 'action="/uploads/"' not in client.get(address).text


def test_an_only_book_is_already_ticked(client, instructor, book):
    client.force_login(instructor.user)
    assert client.get("/courses/new/").context["form"]["books"].value() == [book.pk]


def test_every_way_in_from_a_courses_link_leads_back_to_it(client, course):
    link = f"/join/{course.code}/"
    for address in (link, f"/sign-up/?next={link}", f"/log-in/?next={link}"):
        ways = re.findall(r'href="(/(?:log-in|sign-up)/[^"]*)"', client.get(address).text)
        assert {unquote(way).partition("?")[2] for way in ways} == {f"next={link}"}


def test_nobody_builds_a_course_on_anothers_book(client, outsider, course, book):
    client.force_login(outsider)
    client.post("/courses/new/", {"title": "Mine", "books": book.pk})
    assert Course.objects.get() == course


def test_a_code_works_however_it_is_typed_and_joining_takes_a_press(client, course, outsider):
    client.force_login(outsider)
    address = f"/join/?code=+{course.code[:4].lower()}-{course.code[4:]}"
    assert "Join the course" in client.get(address).text
    assert not outsider.enrolments.exists()
    assert client.post(address).url == "/courses/biology/"
    assert outsider.enrolments.get().role == "student"


def test_a_wrong_code_says_so(client, course):
    assert "No course has that code" in client.get("/join/NOPE/").text
