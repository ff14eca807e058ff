from graphlib import TopologicalSorter

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.textbook.concepts.books import book, demo, section
from textbook.concepts.annotate import annotate
from textbook.concepts.data import Correction
from textbook.formats.data import Option, Question

THINGS = st.sampled_from(["neuron", "axon", "cell wall", "cell", "pH", "naïve theory"])
SENTENCES = st.builds("A {} is a kind of {}. ".format, THINGS, THINGS) | st.text(max_size=12)
SECTIONS = st.lists(st.tuples(st.lists(SENTENCES, max_size=4), THINGS), min_size=1, max_size=4)
CORRECTIONS = st.builds(
    Correction,
    st.sampled_from(["add", "remove", "rename", "merge", "split", "link", "review"]),
    concept=THINGS,
    phrase=THINGS,
    into=THINGS,
    section=st.sampled_from("01"),
    question=st.just("q"),
)


@settings(max_examples=40)
@given(SECTIONS, st.lists(CORRECTIONS, max_size=3), SENTENCES)
def test_any_book_with_any_corrections_hangs_together(drafts, corrections, stem):
    sections = [section(str(n), "".join(text), term) for n, (text, term) in enumerate(drafts)]
    question = Question("q", "short", "", stem, (Option("yes", weight=1),))
    annotation = annotate(book(*sections, questions=[question]), corrections=corrections)
    concepts = annotation.concepts

    needs = {key: concept.prerequisites for key, concept in concepts.items()}
    assert set(TopologicalSorter(needs).static_order()) == set(concepts)
    assert len([*TopologicalSorter(annotation.prerequisites).static_order()]) == len(sections)
    assert annotation.questions["q"]
    assert set(annotation.questions["q"]) <= set(concepts)
    for mention in annotation.mentions:
        text = sections[int(mention.section)].text[mention.start : mention.end]
        concept = concepts[mention.concept]
        assert text.casefold() in map(str.casefold, (concept.name, *concept.variants))


def test_a_concept_builds_on_those_in_its_definition():
    first = section("a", "A neuron is a cell that signals.", "neuron")
    second = section("b", "An axon is the long fibre of a neuron.", "axon")
    assert annotate(book(first, second)).concepts["axon"].prerequisites == ("neuron",)


def test_a_question_that_names_no_concept_gets_that_of_the_passage_that_answers_it():
    bell = "In classical conditioning, a dog hears a bell and salivates."
    lever = "In operant conditioning, a rat that presses a lever gets food."
    question = Question("q", "short", "", "A rat presses a lever and gets food. Why again?")
    sections = (
        section("a", bell, "classical conditioning"),
        section("b", lever, "operant conditioning"),
    )
    annotation = annotate(book(*sections, questions=[question]))
    assert list(annotation.questions["q"]) == ["operant conditioning"]


def test_a_misspelt_answer_is_linked_and_a_distractor_is_not():
    text = "The hippocampus lays down memories. The amygdala handles fear."
    options = (Option("hipocampus", weight=1), Option("amygdala"))
    question = Question("q", "choice", "", "Which one?", options, section="a")
    annotation = annotate(book(section("a", text, "hippocampus", "amygdala"), questions=[question]))
    assert annotation.questions["q"] == {"hippocampus": 1.0}
    assert annotation.options["q"] == [["hippocampus"], ["amygdala"]]


def test_every_graded_question_of_the_demo_has_a_concept():
    links = annotate(demo().book).questions
    graded = [question.key for question in demo().book.questions if question.graded]
    assert graded
    assert [key for key in graded if not links[key]] == []
