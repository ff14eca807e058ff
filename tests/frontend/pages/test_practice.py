import textwrap
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from rest_framework.test import APIClient

from learners.api import answers, courses, visits
from recommender.api import exams, knowledge, pipeline, practice, replaying, reviews
from tests.cast import enrol
from tests.textbook.formats.test_pdf import heading, lines, pdf
from tests.weather import WEATHER, join_weather, questions_on, respond, section_called
from textbook.formats.books import read_book
from textbook.models import Concept

HOME = "/courses/weather/"


@pytest.fixture
def learner(db):
    return join_weather()


@pytest.fixture
def browse(client, learner):
    client.force_login(learner.user)
    return client


def read_all(enrolment):
    for section in courses.list_sections(enrolment.course):
        visits.record_visit(enrolment, section, finished=True)


def master_long_ago(enrolment, concept):
    for question in questions_on(concept):
        respond(enrolment, question)
    enrolment.answers.update(at=timezone.now() - timedelta(days=400))
    replaying.replay_course(enrolment.course)


def chapter_ids(enrolment):
    chapters = knowledge.load_knowledge(enrolment).chapters
    return [each.chapter.pk for each in chapters]


def test_a_new_student_is_told_where_to_start(browse):
    page = browse.get(HOME).text
    assert "Start reading" in page and "Changes of state" in page
    assert "Start a review" not in page
    assert "Read a section first" in browse.post(f"{HOME}review/", follow=True).text
    assert "fills in as you answer" in browse.get(f"{HOME}knowledge/").text


def test_today_names_the_place_to_resume_the_gaps_and_what_is_fading(browse, learner):
    master_long_ago(learner, "condensation")
    respond(learner, questions_on("barometer")[0], right=False)
    winds = section_called(learner, "Winds")
    visits.record_visit(learner, winds, winds.passages.last().pk)
    reading, rest = browse.get(HOME).text.split("Close these gaps")
    gaps, fading = rest.split("Review before it fades")
    assert f"/winds#p{winds.passages.last().pk}" in reading
    assert "barometer" in gaps and "condensation" not in gaps
    assert "condensation" in fading.lower()


def test_each_book_of_a_course_has_its_own_bookmark(browse, learner, book):
    read_all(learner)
    learner.course.books.add(book)
    pipeline.refresh_book(book.pk)
    page = browse.get(HOME).text
    assert "all of <cite>Weather" in page and "The membrane" in page
    assert "Inside the cell" in browse.get(f"{HOME}knowledge/").text
    first, *_, last = chapter_ids(learner)
    plan = browse.get(f"{HOME}knowledge/exam/", {"first": first, "last": last}).context["plan"]
    assert {step.section.book.title for step in plan.steps} == {"Cells", "Weather"}


def test_staff_are_told_what_they_are_looking_at(client, instructor):
    client.force_login(instructor.user)
    assert "You are viewing as a student" in client.get("/courses/biology/").text


def test_the_map_shows_mastery_evidence_and_prerequisites(browse, learner):
    respond(learner, questions_on("evaporation")[0], right=False)
    Concept.objects.filter(key="hurricane").update(prerequisites=["evaporation"])
    first, second = (
        browse.get(f"{HOME}knowledge/{pk}/").text.lower() for pk in chapter_ids(learner)
    )
    row = first.split(">evaporation</a>")[1].split("</li>")[0]
    assert "worth another look" in row and "1 answer" in row
    assert ">evaporation</a> (worth another look)" in second.split(">hurricane</a>")[1]


def test_a_review_puts_gaps_first_and_stays_the_same_until_it_is_finished(browse, learner):
    master_long_ago(learner, "hygrometer")
    respond(learner, missed := questions_on("tornado")[0], right=False)
    read_all(learner)
    address = browse.post(f"{HOME}review/").url
    asked = reviews.list_review_questions(learner.reviews.get())
    first, second = (dict(question.tags.concepts) for question in asked[:2])
    assert "tornado" in first and "hygrometer" in second
    assert len(set(asked) - {missed}) == 10
    for question in asked:
        shown = browse.post(f"{HOME}review/", follow=True).context["questions"]
        assert [each.id for each in shown] == [each.pk for each in asked]
        respond(learner, question, right=question != asked[3])
    assert "9 of 10 right at the first attempt" in browse.get(f"{address}result/").text
    browse.post(f"{HOME}review/")
    assert set(asked).isdisjoint(reviews.list_review_questions(learner.reviews.get()))


def test_a_review_keeps_to_what_was_read_or_asked_for(learner):
    winds, tools = section_called(learner, "Winds"), section_called(learner, "Instruments")
    visits.record_visit(learner, winds)
    for section, focus in ((winds, {}), (tools, {"section": tools.pk})):
        asked = reviews.list_review_questions(reviews.start_review(learner, **focus))
        assert {question.section for question in asked} == {section}


def test_an_exam_plan_starts_with_weak_foundations_and_leaves_out_what_is_solid(learner):
    Concept.objects.filter(key="hurricane").update(prerequisites=["evaporation"])
    respond(learner, questions_on("evaporation")[0], right=False)
    for question in section_called(learner, "Instruments").questions.all():
        respond(learner, question)
    known, (first, second) = knowledge.load_knowledge(learner), chapter_ids(learner)
    plan = exams.plan_exam(learner, known, second, second)
    assert [(step.section.title, step.why, step.minutes) for step in plan.steps] == [
        ("Changes of state", "foundation", 1),
        ("Winds", "unread", 1),
        ("Looking ahead", "unread", 1),
    ]
    whole = exams.plan_exam(learner, known, second, first)
    assert (whole.title, [s.title for s in whole.solid]) == ("Chapters 1–2", ["Instruments"])


def test_a_read_section_with_no_concepts_stays_in_the_exam_plan_and_on_the_map(browse, learner):
    last, chapter = section_called(learner, "Looking ahead"), chapter_ids(learner)[1]
    visits.record_visit(learner, last, finished=True)
    plan = exams.plan_exam(learner, knowledge.load_knowledge(learner), chapter, chapter)
    assert (plan.steps[-1].section, plan.steps[-1].why) == (last, "unsure")
    assert last.title in browse.get(f"{HOME}knowledge/{chapter}/").text


def test_an_exam_plan_lists_no_study_aid(learner):
    winds = section_called(learner, "Winds")
    winds.title = "Questions"
    winds.save()
    second = chapter_ids(learner)[1]
    plan = exams.plan_exam(learner, knowledge.load_knowledge(learner), second, second)
    assert [step.section.title for step in plan.steps] == ["Looking ahead"]


def test_an_exam_offers_a_test_only_while_there_is_a_question_to_ask(browse, learner):
    address = "{}knowledge/exam/?first={}&last={}".format(HOME, *chapter_ids(learner))
    assert "Test me" in browse.get(address).text
    for question in practice.list_unanswered(learner):
        respond(learner, question)
    assert "Test me" not in browse.get(address).text


def test_an_exam_offers_missed_questions_again_after_a_rest(browse, learner):
    address = "{}knowledge/exam/?first={}&last={}".format(HOME, *chapter_ids(learner))
    for question in practice.list_unanswered(learner):
        respond(learner, question, right=False)
    page = browse.get(address).text
    assert "Test me" not in page and "Practice on these chapters returns on" in page
    learner.answers.update(at=timezone.now() - answers.REST)
    assert "Test me" in browse.get(address).text


def test_bad_ids_and_other_peoples_reviews_are_refused(browse, learner):
    other = enrol(learner.course, "Olga Other")
    theirs = reviews.start_review(other, section=section_called(other, "Winds").pk)
    huge = "9" * 30
    for address in (f"review/{theirs.pk}/", f"review/{huge}/result/", f"knowledge/{huge}/"):
        assert browse.get(HOME + address).status_code == 404
    assert "Choose chapters" in browse.get(f"{HOME}knowledge/exam/?first=0&last={huge}").text
    assert browse.get(f"{HOME}knowledge/exam/?first=x").context.get("plan") is None
    assert "Choose a section" in browse.post(f"{HOME}review/", {"section": huge}, follow=True).text


def test_pages_take_as_many_queries_however_much_has_been_answered(browse, learner):
    first, last = chapter_ids(learner)
    pages = ("", "knowledge/", f"knowledge/{first}/", f"knowledge/exam/?first={first}&last={last}")

    def count_queries():
        with CaptureQueriesContext(connection) as queries:
            assert all(browse.get(HOME + page).status_code == 200 for page in pages)
        return len(queries)

    respond(learner, questions_on("tornado")[0], right=False)
    count_queries()  # reads the course's contents, which are then remembered
    few = count_queries()
    read_all(learner)
    for question in practice.list_unanswered(learner):
        respond(learner, question, right=False)
    assert count_queries() == few


def test_the_api_gives_what_the_pages_do(learner):
    api, course = APIClient(), "/api/courses/weather/"
    api.force_authenticate(learner.user)
    respond(learner, questions_on("barometer")[0], right=False)
    today = api.get(f"{course}today/").json()
    assert [gap["name"] for gap in today["gaps"][0]["gaps"]] == ["barometer"]
    chapter = api.get(f"{course}knowledge/").json()["results"][0]
    concepts = api.get(f"{course}knowledge/{chapter['id']}/").json()["results"]
    assert [c["name"] for c in concepts if c["level"] == "weak"] == ["barometer"]
    plan = api.get(f"{course}knowledge/exam/", {"first": chapter["id"], "last": chapter["id"]})
    assert [step["why"] for step in plan.json()["steps"]] == ["unread", "gap"]
    review = api.post(f"{course}reviews/", {}, format="json").json()
    assert review["questions"] and not any(question["key"] for question in review["questions"])
    assert api.get(f"{course}reviews/{review['id']}/").json() == review
    assert api.get(f"{course}reviews/{review['id']}/result/").json()["answered"] == 0
    assert api.get(f"{course}knowledge/exam/").status_code == 400


def print_as_pdf(book):
    """A page for each chapter, with no bold terms and no glossary."""
    pages = []
    for chapter in book.chapters:
        page, y = heading(80, chapter.title, 20), 120
        for section in chapter.sections:
            page, y = page + heading(y, section.title, 14), y + 26
            for rows in (textwrap.wrap(passage.text, 85) for passage in section.passages):
                page, y = page + lines(y, rows), y + 12 * len(rows) + 12
            y += 14
        pages.append(page)
    return pdf(*pages)


def test_a_pdf_with_no_questions_supports_the_whole_loop(client, db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "media"
    (tmp_path / "weather.pdf").write_bytes(print_as_pdf(read_book(WEATHER)))
    student = join_weather(tmp_path / "weather.pdf")
    client.force_login(student.user)
    section = section_called(student, "Instruments")
    page = client.get(f"{HOME}read/{section.book.slug}/{section.key}").text
    question = practice.list_section_questions(student, section)[0]
    assert "spinning cups" in page and f'id="q{question.pk}"' in page

    def hold():
        ((key, _),) = question.tags.concepts
        known = knowledge.load_knowledge(student)
        return next(c.hold for each in known for c in each.concepts if c.key == key)

    assert hold().level == "unknown"
    card = respond(student, question, right=False).recommendations[0]
    assert question.as_data().right_answers[0] in card.passage.text
    assert card.section == section and "Close these gaps" in client.get(HOME).text
    missed = hold()
    assert practice.find_follow_up(student, question).section == section
    for other in reviews.list_review_questions(reviews.start_review(student, section=section.pk)):
        respond(student, other)
    assert missed.level == "weak" and hold().known > missed.known


def test_a_concept_is_judged_by_its_section_until_its_own_answers_suffice(learner):
    def barometer():
        found = (c for known in knowledge.load_knowledge(learner) for c in known.concepts)
        return next(c.hold for c in found if c.name.casefold() == "barometer")

    respond(learner, questions_on("barometer")[0], right=False)
    assert barometer().is_gap
    learner.mastery.update(support=0.3)
    assert (barometer().level, barometer().answers) == ("unknown", 1)
    learner.mastery.filter(skill__startswith="§").update(support=3)
    assert (barometer().level, barometer().answers) == ("weak", 0)
