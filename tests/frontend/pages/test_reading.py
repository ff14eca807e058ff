import re

import pytest

from recommender.models import Recommendation
from tests.cast import answer, find_question, values_for

MEMBRANE = "/courses/biology/read/cells/the-membrane"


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
