import csv
import io
from collections import Counter

import pytest
from django.core.management import call_command

from recommender.evaluation.sources import load_source
from tests.weather import WEATHER
from textbook.concepts.annotate import annotate
from textbook.concepts.data import AnnotatedBook
from textbook.formats.books import read_book
from textbook.formats.data import Term
from textbook.generation.questions import generate_questions


@pytest.fixture
def generate(tmp_path):
    def generate(*changes, change_book=lambda book: None):
        text = WEATHER.read_text()
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        (tmp_path / "book.md").write_text(text)
        book = read_book(tmp_path / "book.md")
        change_book(book)
        return generate_questions(AnnotatedBook(book, annotate(book)))

    return generate


def on(made, concept):
    return [each.question for each in made if each.needs == (concept,)]


def command(source):
    output = io.StringIO()
    call_command("generate_questions", source, stdout=output, stderr=io.StringIO())
    return list(csv.DictReader(io.StringIO(output.getvalue())))


def test_a_definition_becomes_a_choice_among_concepts_of_its_kind(generate):
    picking, describing = on(generate(), "anemometer")
    assert picking.text.startswith("A(n) ____ is an instrument that counts the turns")
    assert picking.right_answers == ["anemometer"]
    assert set(picking.distractors) == {"barometer", "hygrometer", "radiosonde"}
    assert describing.text == "Which of these describes “anemometer”?"
    assert describing.right_answers[0].startswith("An instrument that counts the turns")


def test_a_section_opens_on_different_concepts_and_ends_with_pairs(generate):
    made = [each for each in generate() if each.question.section == "instruments"]
    assert len({each.needs for each in made[:4]}) == 4
    pairs = {option.partner: option.text for option in made[-1].question.options}
    assert made[-1].question.kind == "matching"
    assert "pressure" in pairs["barometer"]


@pytest.mark.parametrize(
    "sentence",
    [
        "A **barometer**, also called a **weatherglass**, is",
        "A **weatherglass** is a barometer. A **barometer** is",
    ],
)
def test_another_name_for_the_answer_is_never_a_wrong_option(generate, sentence):
    questions = on(generate(("A **barometer** is", sentence)), "barometer")
    assert questions
    assert not any("weatherglass" in question.distractors for question in questions)


def test_a_sentence_that_gives_its_answer_away_is_not_asked(generate):
    assert not on(generate(("a liquid turns into", "a liquid evaporates into")), "evaporation")


def test_what_the_author_already_asks_is_not_asked_again(generate):
    asked = """### Questions

1. A gale that drives loose snow so thickly that travellers cannot see is a ____.

   Answer: blizzard

## Looking ahead"""
    assert on(generate(), "blizzard")
    assert not on(generate(("## Looking ahead", asked)), "blizzard")


def test_keys_outlive_a_change_elsewhere_in_the_book(generate):
    before, after = generate(), generate(("## Winds", "## The great winds\n\nAir moves."))
    assert {each.question.key for each in before} == {each.question.key for each in after}


def test_the_books_words_stay_text(generate):
    question = on(generate(("spinning cups", "cups & vanes")), "anemometer")[0]
    assert "cups &amp; vanes" in question.html
    assert "cups &amp; vanes" in question.explanation


def test_a_language_with_no_rules_is_asked_from_its_glossary_alone(generate):
    def in_finnish(book):
        book.language = "fi"
        book.body[1].terms[0] = Term(
            "barometer", "laite joka mittaa ilmakehän painetta maan pinnalla"
        )

    (only,) = generate(change_book=in_finnish)
    assert only.question.text == "____: Laite joka mittaa ilmakehän painetta maan pinnalla"


def test_the_command_works_from_plain_text_and_its_output_is_an_experiments_questions(tmp_path):
    with (tmp_path / "sections.csv").open("w", newline="") as file:
        rows = [(s.key, s.title, s.text) for s in read_book(WEATHER).body]
        csv.writer(file).writerows([("section", "title", "text"), *rows])
    rows = command(tmp_path)
    assert list(rows[0]) == ["question", "text", "answer", "distractors", "section"]
    assert {row["section"] for row in rows} == {"changes-of-state", "instruments", "winds"}
    with (tmp_path / "questions.csv").open("w", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    assert len(load_source(tmp_path).book.questions) == len(rows)


def test_nine_in_ten_of_psychologys_long_sections_get_three_questions(test_data):
    source = test_data / "openstax" / "psychology"
    rows = command(source)
    counts = Counter(row["section"] for row in rows)
    long = [section for section in read_book(source).body if section.words > 500]
    assert sum(counts[section.key] >= 3 for section in long) >= 0.9 * len(long)
    assert not any(row["answer"] in row["distractors"].split(" | ") for row in rows)
