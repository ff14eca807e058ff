from dataclasses import replace

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learners.tracing.mastery import Tracer
from recommender.evaluation.sources import load_source
from recommender.ranking.candidates import find_candidates, place_questions
from recommender.ranking.data import Candidates
from recommender.ranking.recommend import recommend
from recommender.ranking.relevance import RIVALS
from recommender.ranking.snippets import LONGEST, snippet
from recommender.ranking.weights import load_model
from reread.demo import BOOK
from tests.recommender.ranking.shelf import TEXTS, bread, section
from textbook.concepts.annotate import annotate
from textbook.concepts.data import AnnotatedBook, Annotation, Concept
from textbook.formats.books import read_book
from textbook.formats.data import Book, Chapter, Option, Question


def offered(candidates):
    return {reading.section for reading in candidates.readings}


def other_book(**texts):
    chapter = Chapter("Other", sections=[section(key, text) for key, text in texts.items()])
    return AnnotatedBook(Book("other", "Other", [chapter]), Annotation())


def test_candidates_survive_storage():
    candidates = find_candidates([bread()])["rest"]
    assert msgspec.json.decode(msgspec.json.encode(candidates), type=Candidates) == candidates


def test_only_taught_body_sections_are_offered():
    assert "preface" not in offered(find_candidates([bread()])["fungus"])
    assert offered(find_candidates([bread()], {"preface", "yeast"})["rest"]) == {"yeast"}


def test_a_taught_section_is_found_behind_many_untaught_ones_that_match_better():
    asked = "Which fungus turns sugar into gas?"
    book = other_book(**{f"s{n}": [asked] for n in range(2 * RIVALS)}, taught=["A fungus grows."])
    book.book.questions.append(Question("q", "short", "", asked))
    (reading,) = find_candidates([book], {"taught"})["q"].readings
    assert reading.section == "taught" and reading.answers > 0


def test_a_question_s_own_section_is_offered_however_many_match_better():
    asked = "Which fungus turns sugar into gas?"
    texts = {f"s{n}": [asked] for n in range(2 * RIVALS)}
    book = other_book(**texts, own=["Ovens are hot.", "Bakers weigh sugar."])
    book.book.questions.append(Question("q", "short", "", asked, section="own"))
    first = find_candidates([book])["q"].readings[0]
    assert (first.section, first.snippet) == ("own", "Bakers weigh sugar.")


def test_another_book_s_account_of_a_concept_is_offered():
    other = other_book(brewing=["Brewers keep their own strains.", "Barm is their name for it."])
    other.annotation.concepts["yeast"] = Concept("yeast", "barm", "brewing", "2")
    readings = {r.section: r for r in find_candidates([bread(), other])["rest"].readings}
    assert readings["brewing"].passage == "2"
    assert 0 < readings["brewing"].supports < readings["yeast"].supports


def test_a_second_edition_of_a_section_is_not_listed_beside_the_first():
    candidates = find_candidates([bread(), other_book(again=TEXTS["rising"])])["rest"]
    assert "again" not in [card.section for card in recommend(candidates, {}, Tracer())]
    assert recommend(candidates, {}, Tracer(), hidden={"rising"})[0].section == "again"


def test_generated_questions_change_nothing_for_the_written_ones():
    book, crowded = bread(), bread()
    made = [replace(book.book.questions[0], key=f"made {n}") for n in range(20)]
    crowded.book.questions = [*book.book.questions, *made]
    found = find_candidates([crowded], generated={question.key for question in made})
    assert find_candidates([book]).items() < found.items()
    assert not find_candidates([book]).items() < find_candidates([crowded]).items()


def test_questions_are_placed_and_an_unrelated_one_with_little_confidence():
    book = bread()
    stray = Question("stray", "open", "", "Who painted the ceiling of the chapel?")
    questions = [replace(question, section=None) for question in book.book.questions]
    *placed, unsure = place_questions(book.book, [*questions, stray])
    assert [each.section for each in placed] == [q.section for q in book.book.questions]
    assert unsure.confidence < 0.5 < min(each.confidence for each in placed)


@settings(max_examples=25)
@given(st.lists(st.lists(st.text("ab .\n_", max_size=12), max_size=3), max_size=3), st.text("ab _"))
def test_odd_books_and_questions_give_finite_scores(texts, asked):
    book = other_book(**{f"s{n}": text for n, text in enumerate(texts)})
    book.book.questions += [Question("q", "open", "", asked), replace(bread().book.questions[0])]
    for candidates in find_candidates([book]).values():
        assert all(0 <= reading.answers <= 1 for reading in candidates.readings)
    placed = place_questions(book.book, book.book.questions)
    assert all(0 < each.confidence <= 1 for each in placed)


@pytest.mark.parametrize(
    ("stem", "right"), [("Zork?", "yeast"), ("Yeast?", "zork"), ("Zork?", "zork")]
)
def test_a_lone_question_is_placed_whichever_part_of_it_the_book_lacks(stem, right):
    question = Question("q", "short", "", stem, (Option(right, weight=1),))
    [placed] = place_questions(bread().book, [question])
    assert 0 < placed.confidence <= 1


def test_a_snippet_keeps_what_its_pronoun_refers_to():
    sentences = ["Bread is old.", "Yeast is a fungus.", "It likes warmth."]
    assert snippet(sentences, [0, 0, 3]) == "Yeast is a fungus. It likes warmth."


def test_an_endless_sentence_is_cut():
    assert len(snippet(["word " * 5000], [1])) <= LONGEST + 2


def test_a_training_book_is_known_in_another_format_and_by_a_few_sections(test_data):
    book = load_source(test_data / "experiments" / "sociology").book
    part = replace(book, chapters=[Chapter("", sections=book.body[40:45])])
    assert [seen.book for seen in load_model().seen(part)] == ["Introduction to Sociology 3e"]


def test_confidence_is_calibrated_on_a_book_that_was_not_trained_on(test_data):
    book = load_source(test_data / "experiments" / "sociology").book
    placed = place_questions(book, book.questions)
    outcomes = [
        (p.confidence, p.section == q.section) for p, q in zip(placed, book.questions, strict=True)
    ]
    for sure in (True, False):
        band = [pair for pair in outcomes if (pair[0] > 0.9) == sure]
        stated, right = (sum(column) / len(band) for column in zip(*band, strict=True))
        assert stated == pytest.approx(right, abs=0.08)


def test_a_question_whose_answer_is_a_key_term_shows_its_definition():
    book = read_book(BOOK)
    question = next(q for q in book.questions if "three typed words" in q.text)
    found = find_candidates([AnnotatedBook(book, annotate(book))])[question.key]
    assert "This is her query" in found.readings[0].snippet


def test_a_reading_is_about_the_concept_that_it_quotes_and_quotes_prose_before_a_table():
    book = read_book(BOOK)
    found = find_candidates([AnnotatedBook(book, annotate(book))])
    question = next(q for q in book.questions if "What are the precision and recall" in q.text)
    first, *others = readings = found[question.key].readings
    assert first.concepts[0].name.lower() in first.snippet.lower()
    kinds = {(s.key, p.key): p.kind for s in book.sections for p in s.passages}
    assert others and "table" not in {kinds[r.section, r.passage] for r in readings}
