import re

import pytest
from django.db import connection
from django.db.models import Value
from django.db.models.functions import Replace
from django.test.utils import CaptureQueriesContext

from learners.api import courses, highlights
from recommender.api import answering
from recommender.models import Recommendation
from tests.cast import CELLS, answer, find_question, values_for
from textbook.api import editions
from textbook.formats.books import read_book
from textbook.models import Book, Passage

MEMBRANE = "/courses/biology/read/cells/the-membrane"
PUMPS = "/courses/biology/read/cells/pumps"
CONTENTS = "/courses/biology/contents/"


@pytest.fixture
def client(client, student):
    client.force_login(student.user)
    return client


def post(client, student, words, *texts):
    question = find_question(student.course, words)
    form = {"attempt": 1, "wording": question.wording_id}
    address = f"/courses/biology/questions/{question.pk}/answers/"
    return client.post(
        address, form | {"value": values_for(student, question, *texts)}, follow=True
    )


def test_a_section_shows_its_text_its_credit_and_links_into_the_course(client):
    page = client.get("/courses/biology/read/cells/pumps").text
    assert f'href="{MEMBRANE}' in page
    assert "Model-written" in page


def test_a_page_holds_no_key_before_answering(client):
    questions = client.get(MEMBRANE).text.partition("Check your understanding")[2]
    assert not re.search("lipids|keyed|Right answer|diffusion", questions)


def test_answering_works_without_scripts(client, student):
    assert "Worth rereading" in post(client, student, "mostly made of", "Starch").text


def test_an_unreadable_number_stays_in_its_box(client, student):
    page = post(client, student, "how many", "1,000")
    assert page.status_code == 422
    assert 'value="1,000"' in page.text


def test_a_written_answer_stays_text(client, student):
    assert "&lt;/textarea&gt;&lt;b&gt;" in post(client, student, "so many", "</textarea><b>").text


def test_revisiting_an_answered_question_logs_nothing(client, student):
    answer(student, "mostly made of", "Starch")
    shown = list(Recommendation.objects.values())
    assert "Worth rereading" in client.get(MEMBRANE).text
    assert student.answers.count() == 1
    assert list(Recommendation.objects.values()) == shown


def test_a_card_is_its_students_alone_and_opening_it_is_logged(client, student, classmate):
    mine = answer(student, "mostly made of", "Starch").question.recommendations[0]
    theirs = answer(classmate, "mostly made of", "Bone").question.recommendations[0]
    assert client.get(f"/courses/biology/reread/{theirs.pk}/").status_code == 404
    assert client.get(f"/courses/biology/reread/{mine.pk}/").url.endswith(f"#p{mine.passage_id}")
    assert list(Recommendation.objects.exclude(opened_at=None)) == [mine]


def test_an_outsider_finds_nothing(client, outsider):
    client.force_login(outsider)
    for address in ("/courses/biology/", MEMBRANE, "/courses/biology/class/", "/books/cells/"):
        assert client.get(address).status_code == 404


def test_an_answer_left_by_someone_else_is_not_taken(client, student, classmate):
    question = find_question(student.course, "mostly made of")
    form = {"attempt": 1, "wording": question.wording_id, "value": "0", "enrolment": classmate.pk}
    address = f"/courses/biology/questions/{question.pk}/answers/"
    assert client.post(address, form).status_code == 409
    assert not question.answers.exists()


def finish(client, course, key):
    section = courses.list_sections(course).get(key=key)
    client.post(f"/courses/biology/visits/{section.pk}/", {"finished": "yes"})


def test_every_section_can_reach_100_percent_with_or_without_questions(client, student, course):
    finish(client, course, "looking-ahead")
    assert "25% done" in client.get(CONTENTS).text
    for key in ("the-membrane", "energy", "pumps"):
        finish(client, course, key)
    assert "1 of 4 sections finished" in client.get(CONTENTS).text
    written = courses.list_questions(course).filter(origin="book")
    for question in written.exclude(wording__kind="open"):
        answering.submit_answer(student, question.pk, values_for(student, question))
    assert "100% done" in client.get(CONTENTS).text


def test_reading_resumes_at_the_last_passage_even_after_a_glance(client, book):
    section = book.sections.get(key="the-membrane")
    passage, address = section.passages.last(), f"/courses/biology/visits/{section.pk}/"
    for sent in (passage.pk, "", "x", "9" * 30, book.sections.last().passages.first().pk):
        assert client.post(address, {"passage": sent}).status_code == 204
    assert f'href="{MEMBRANE}#p{passage.pk}">Continue' in client.get(CONTENTS).text
    assert f'href="#p{passage.pk}">Pick up' in client.get(MEMBRANE).text


def test_a_concepts_first_mention_alone_opens_its_card(client, student):
    links = re.findall(r'class="concept" href="([^"]+)">(?i:diffusion)', client.get(MEMBRANE).text)
    assert len(links) == 1
    answer(student, "is called", "osmosis")
    card = client.get(links[0]).text
    assert all(words in card for words in ("drift of particles", MEMBRANE, "Worth another look"))
    assert client.get(f"{links[0]}%00").status_code == 404


def test_a_section_warns_of_what_it_builds_on_once_that_is_shaky(client, student):
    assert "Before you start" not in client.get(PUMPS).text
    answer(student, "mostly made of", "Starch")
    answer(student, "is called", "osmosis")
    warning = client.get(PUMPS).text.partition("Before you start")[2].partition("</aside>")[0]
    assert MEMBRANE in warning
    assert "Before you start" not in client.get(MEMBRANE).text


def test_a_chapter_that_is_left_out_is_neither_linked_nor_shown(client, course, book):
    course.left_out.add(book.chapters.get(title="Inside the cell"))
    assert MEMBRANE not in client.get(PUMPS).text
    page = client.get(MEMBRANE)
    assert (page.status_code, "leaves out" in page.text) == (404, True)
    assert "thin layer" not in page.text


def test_a_pdfs_page_is_one_click_away_and_hebrew_runs_right_to_left(client, book):
    Book.objects.update(original="ab12.pdf", language="he")
    Passage.objects.update(page=7)
    page = client.get(MEMBRANE).text
    assert page.count('href="/books/cells/media/ab12.pdf#page=7"') == 1
    assert 'id="text" lang="he" dir="rtl"' in page


def test_the_sheet_marks_the_key_sentences_and_takes_a_rating(client, student):
    card = answer(student, "mostly made of", "Starch").question.recommendations[0]
    address = f"/courses/biology/reread/{card.pk}/"
    sheet = client.get(address, headers={"X-Requested-With": "fetch"}).text
    assert "".join(re.findall(r'"key-sentence">([^<]*)', sheet)) == card.snippet
    client.post(f"{address}rating/", {"helpful": "no"})
    client.post(f"{address}rating/", {"helpful": "perhaps"})
    assert Recommendation.objects.get(pk=card.pk).helpful is False


def test_a_missed_question_leads_to_a_different_one_and_can_be_reported(client, student):
    missed = answer(student, "is called", "osmosis").question
    assert "Try another question" not in client.get(MEMBRANE).text
    answer(student, "is called", "leaking")
    assert "Try another question" in client.get(MEMBRANE).text
    address = f"/courses/biology/questions/{missed.id}/"
    assert re.fullmatch(
        rf".*/questions/(?!{missed.id}/)\d+/", client.get(f"{address}follow-up/").url
    )
    client.post(f"{address}report/", {"problem": "Osmosis fits too"})
    assert student.reports.get().text == "Osmosis fits too"


def test_a_section_takes_no_more_queries_as_answers_and_notes_grow(client, student, book):
    def count(words, wrong, quote):
        answer(student, words, wrong)
        section = book.sections.get(key="the-membrane")
        highlights.add_highlight(student, section, section.passages.first().pk, quote)
        with CaptureQueriesContext(connection) as queries:
            client.get(MEMBRANE)
        return len(queries)

    client.get(MEMBRANE)  # the first request also loads the contents
    assert count("mostly made of", "Bone", "thin") == count("is called", "osmosis", "layer")


def test_a_long_section_is_summed_up_in_its_present_words(client, book):
    book.sections.update(words=1000)

    def summary():
        return client.get(MEMBRANE).text.partition("In brief")[2].partition("</details>")[0]

    assert "is a thin layer of fat" in summary()
    Passage.objects.update(text=Replace("text", Value("thin"), Value("fine")))
    assert "is a fine layer of fat" in summary()


def test_the_kept_contents_follow_a_new_edition_and_a_left_out_chapter(client, student, book):
    assert client.get(MEMBRANE).status_code == 200
    edition = read_book(CELLS)
    edition.sections[1].title = "The outer membrane"
    editions.store_edition(edition, book)
    assert "The outer membrane" in client.get(MEMBRANE).text
    student.course.left_out.add(book.chapters.get(title="Inside the cell"))
    assert client.get(MEMBRANE).status_code == 404
