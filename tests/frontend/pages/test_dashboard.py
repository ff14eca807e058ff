import csv
import io

import lxml.html
import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from python_calamine import CalamineWorkbook

from learners.api import accounts, courses, logs
from learners.formats.responses import write_datashop
from learners.models import Enrolment, Report
from learners.tracing.data import Response
from recommender.api import pipeline, replaying, studies
from recommender.api.simulating import simulate_course
from recommender.models import Recommendation
from tests.cast import answer, enrol, find_question

CLASS = "/courses/biology/class/"
LISTS = ["", "reteach/", "students/", "heat-map/", "questions/", "rereading/", "answers/"]


@pytest.fixture
def teacher(client, instructor):
    client.force_login(instructor.user)
    return client


def crawl(client):
    """Follows each kind of link within the dashboard, downloads too. Gives the addresses."""
    waiting, seen = [CLASS], {}
    while waiting:
        address = waiting.pop()
        path, _, query = address.partition("?")
        parts = [part.partition("=") for part in query.split("&")]
        kind = (path, frozenset(k + v * (k in ("show", "by", "download")) for k, _, v in parts))
        if kind in seen or ("download" in query and len(parts) > 2):
            continue
        seen[kind] = address
        response = client.get(address)
        assert response.status_code == 200, address
        if "download" not in query:
            page = lxml.html.fromstring(response.text)
            assert "None" not in page.text_content().split(), address
            links = (path * href.startswith("?") + href for href in page.xpath("//a/@href"))
            waiting += [link for link in links if link.startswith(CLASS) and "sort=" not in link]
    return set(seen.values())


def read_csv(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def export(*arguments):
    call_command("export", *arguments, stdout=(output := io.StringIO()))
    return output.getvalue()


def test_an_empty_course_says_what_will_come(teacher, course):
    for page in LISTS[1:]:
        assert 'class="empty"' in teacher.get(CLASS + page).text, page
    assert f"/join/{course.code}/" in teacher.get(CLASS).text


def test_the_join_link_has_the_sites_public_address(teacher, course, settings):
    settings.SITE_URL = "https://reread.example.org"
    assert f'href="https://reread.example.org/join/{course.code}/"' in teacher.get(CLASS).text


def test_the_heat_map_offers_dates_only_where_they_apply(teacher, student):
    def list_fields(query):
        page = lxml.html.fromstring(teacher.get(f"{CLASS}heat-map/?{query}").text)
        return page.xpath("//form[@class='filters']/div/*/@name")

    student.course.groups.create(name="Monday")
    assert list_fields("") == list_fields("show=knowing&since=2025-01-01") == ["group"]
    assert list_fields("show=trying") == list_fields("show=reading") == ["group", "since", "until"]


def test_every_table_names_a_student_as_the_gradebook_does(teacher, student):
    answer(student, "mostly made of")
    Enrolment.objects.filter(pk=student.pk).update(student_id="S1")
    who = {"Name": "Sam Student", "Username": "sam", "Student id": "S1"}
    for address in (
        "/courses/biology/assignments/gradebook.csv",
        f"{CLASS}?download=mastery.csv",
        f"{CLASS}students/?download=students.csv",
        f"{CLASS}answers/?download=answers.csv",
    ):
        assert read_csv(teacher.get(address).text)[0].items() >= who.items(), address


def test_every_link_works_after_a_single_answer(teacher, student):
    answer(student, "mostly made of", "Bone")
    assert f"{CLASS}students/{student.pk}/?download=recommendations.xlsx" in crawl(teacher)
    assert "Nobody stands out" in teacher.get(CLASS).text


def test_a_class_known_only_from_a_log_has_its_pages(teacher, course):
    log = [Response(f"s{n}", f"q{q}", ("Ratios & co",), 0.0) for n in range(9) for q in range(2)]
    logs.store_responses(course, log)
    replaying.replay_course(course)
    assert "Ratios &amp; co" in teacher.get(CLASS).text.partition("Who needs help</h2>")[0]
    for page in ("heat-map/?by=logs", "reteach/concept/?key=kc:Ratios %26 co", "answers/?item=q1"):
        assert teacher.get(CLASS + page).text.count("<tr") > 4, page
    assert "9 answers" in teacher.get(CLASS + "answers/?item=q1").text
    assert "From a log" in teacher.get(CLASS + "questions/").text


def test_queries_do_not_grow_with_the_class(teacher, student):
    course, question = student.course, find_question(student.course, "mostly made of")
    answer(student, "mostly made of", "Bone")
    study = studies.start_study(course, "reread", "bm25")
    pages = [*LISTS, f"students/{student.pk}/", f"questions/{question.pk}/"]
    pages += [f"rereading/studies/{study.pk}/", "heat-map/?show=reading", "heat-map/?show=trying"]

    def count():
        counts = {}
        for page in pages:
            with CaptureQueriesContext(connection) as queries:
                assert teacher.get(CLASS + page).status_code == 200
            counts[page] = len(queries)
        return counts

    simulate_course(course, 9)
    few = count()
    simulate_course(course, 70)
    # Two look-ups, of passages to reteach from, are skipped where there are none.
    assert {page: queries for page, queries in count().items() if queries > few[page] + 2} == {}


def test_a_bad_address_is_a_message_or_not_found(teacher, student, instructor):
    for query in (
        "since=soon",
        "since=0001-01-01",
        "group=99",
        "by=concepts",
        "within=" + "9" * 30,
    ):
        assert "were not applied" in teacher.get(f"{CLASS}heat-map/?{query}", follow=True).text
    reversed_days = teacher.get(f"{CLASS}answers/?since=2025-02-02&until=2025-02-01", follow=True)
    assert "before the first" in reversed_days.text
    assert "were not applied" in teacher.get(f"{CLASS}answers/?item=%00", follow=True).text
    assert teacher.get(f"{CLASS}heat-map/?sort=%00x&page=-1").status_code == 302
    missing = [f"students/{instructor.pk}/", f"questions/{'9' * 30}/", "reteach/concept/?key=%00"]
    for page in (
        *missing,
        "?download=secrets.csv",
        "?download=mastery.exe",
        "rereading/studies/7/",
    ):
        assert teacher.get(CLASS + page).status_code == 404, page


def test_assistants_look_and_only_instructors_steer(client, student, classmate, outsider):
    question = find_question(student.course, "mostly made of")
    report = Report.objects.create(enrolment=student, question=question)
    study = studies.start_study(student.course, "reread", "bm25")
    Enrolment.objects.filter(pk=classmate.pk).update(role="assistant")
    pages = [
        *LISTS,
        f"questions/{question.pk}/",
        f"students/{student.pk}/",
        "?download=mastery.csv",
    ]
    changes = [f"questions/{question.pk}/pins/", f"reports/{report.pk}/settle/"]
    changes += ["rereading/studies/", f"rereading/studies/{study.pk}/end/"]
    for user, look, steer in (
        (student.user, 403, 403),
        (outsider, 404, 404),
        (classmate.user, 200, 403),
    ):
        client.force_login(user)
        assert {client.get(CLASS + page).status_code for page in pages} == {look}
        assert {client.post(CLASS + page).status_code for page in changes} == {steer}


def test_a_pin_comes_first_and_a_settled_report_is_no_flag(teacher, student):
    question = find_question(student.course, "mostly made of")
    ahead = courses.list_sections(student.course).get(title="Looking ahead")
    teacher.post(f"{CLASS}questions/{question.pk}/pins/", {"section": ahead.pk, "action": "pin"})
    answer(student, "mostly made of", "Bone")
    assert Recommendation.objects.first().section == ahead
    report = Report.objects.create(enrolment=student, question=question, text="<b>Unfair</b>")
    assert "Reported by 1 student" in teacher.get(CLASS).text
    page = teacher.post(f"{CLASS}reports/{report.pk}/settle/", follow=True)
    assert "&lt;b&gt;Unfair" in page.text and "Reported by" not in teacher.get(CLASS).text


def test_names_stay_text_and_numbers_numbers_and_the_idle_are_listed(teacher, course):
    names = ["=1+1", "O'Neil, Zoë", "李明", "<b>x</b>"]
    people = [
        courses.join_course(accounts.create_account(f"u{n}", name, None), course)
        for n, name in enumerate(names)
    ]
    answer(people[0], "mostly made of")
    answer(people[0], "is called", "=2+2")
    for page in ("", "students/", "heat-map/"):
        shown = lxml.html.fromstring(teacher.get(CLASS + page).text).xpath("//tbody//th/a/text()")
        assert set(names) <= set(shown)
    workbook = io.BytesIO(teacher.get(CLASS + "students/?download=students.xlsx").content)
    _, *rows = (
        CalamineWorkbook.from_filelike(workbook)
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    expected = {name: [0, ""] for name in names} | {"=1+1": [2, 50]}
    assert {row[0]: row[4:6] for row in rows} == expected
    latest = read_csv(teacher.get(CLASS + "answers/?download=answers.csv").text)[0]
    assert (latest["Name"], latest["Answer"]) == ("'=1+1", "'=2+2")


def test_export_prints_what_the_pages_give(teacher, student, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    course = student.course
    enrol(course, "Ida Idle")
    answer(student, "mostly made of", "Bone")
    logs.store_responses(course, [Response("sam", "q1", ("ratios",), 1.0)])
    replaying.replay_course(course)
    printed = export("biology", "--format", "mastery")
    assert f"\ufeff{printed}" == teacher.get(CLASS + "?download=mastery.csv").text
    ida, sam = read_csv(printed)
    assert (ida["ratios: mastery (%)"], ida["ratios: answers"]) == ("", "0")
    assert int(sam["ratios: mastery (%)"]) > 50
    membrane = sam["1.1 The membrane: mastery (%)"]
    assert f"Worth another look ({membrane}%), from 1 answer" in teacher.get(CLASS).text
    assert export("biology", "--format", "datashop") == write_datashop(logs.list_responses(course))
    assert "Ida Idle" in export("biology", "--format", "gradebook")
    with pytest.raises(CommandError, match="biology"):
        export("chemistry", "--format", "mastery")


def test_those_invited_are_counted_until_they_join(teacher, course, student):
    teacher.post("/courses/biology/roster/", {"pasted": "Ada Byron\nBo Chen\nCy Young"})
    course.invitations.filter(name="Cy Young").update(enrolment=student)
    for address in (CLASS, "/courses/biology/people/"):
        assert '/roster/">2 invited, not joined yet</a>' in teacher.get(address).text


def test_a_waiting_job_says_what_it_is_for(teacher, course):
    pipeline.queue_course(course)
    assert "Preparing this course.</b> Waiting for its turn" in teacher.get(CLASS).text


def test_answers_name_the_time_zone_in_words(teacher, course, student):
    courses.describe_course(course, course.title, "America/New_York")
    answer(student, "mostly made of")
    assert "When (New York time)" in teacher.get(f"{CLASS}answers/").text
