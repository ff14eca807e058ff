import pytest

from learners.api import invitations
from learners.formats.rosters import read_roster
from tests.cast import PASSWORD, run_jobs

ROSTER = "/courses/biology/roster/"
SHEET = "Name,Email,Student ID,Group\nZoë O'Neil,zoe@example.org,007,Tuesday\n=1+1,,008,\n"


@pytest.fixture
def invited(client, instructor):
    client.force_login(instructor.user)
    client.post(ROSTER, {"pasted": SHEET})
    return instructor.course.invitations.get(student_id="007")


def test_a_personal_link_lets_one_student_in_with_their_id_and_group(client, invited, outsider):
    link = f"/invitations/{invited.key}/"
    client.logout()
    assert "Zoë" in client.get(link).text
    assert 'value="zoe@example.org"' in client.get("/sign-up/").text
    client.post("/sign-up/", {"name": "Zoë", "username": "zoe", "password": PASSWORD})
    client.post(link)
    place = invited.course.enrolments.get(user__username="zoe")
    assert (place.student_id, place.groups.get().name) == ("007", "Tuesday")
    client.force_login(outsider)
    client.post(link)
    assert not outsider.enrolments.exists()


def test_the_same_roster_again_keeps_every_link(client, invited):
    before = list(invited.course.invitations.values())
    client.post(ROSTER, {"pasted": SHEET})
    assert list(invited.course.invitations.values()) == before


def test_namesakes_stay_apart(course):
    for _ in range(2):
        invitations.invite_students(course, read_roster(b"Name,ID\nLi Ming,1\nLi Ming,2").students)
    assert course.invitations.count() == 2


def test_the_links_download_and_names_stay_text(client, invited):
    text = client.get(f"{ROSTER}links.csv").text
    assert f"/invitations/{invited.key}/" in text
    assert "'=1+1" in text


def test_links_are_mailed_once_where_mail_is_set_up(client, invited, settings, mailoutbox):
    settings.MAIL_URL = "memorymail://"
    for _ in range(2):
        client.post(f"{ROSTER}mail/")
        run_jobs()
    assert [(mail.to, invited.key in mail.body) for mail in mailoutbox] == [
        (["zoe@example.org"], True)
    ]


def test_students_cannot_see_the_roster(client, student):
    client.force_login(student.user)
    assert client.get(ROSTER).status_code == client.get(f"{ROSTER}links.csv").status_code == 403
