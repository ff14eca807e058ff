import pytest

from tests.textbook.concepts.books import book, section
from textbook.concepts.annotate import annotate
from textbook.concepts.data import Correction
from textbook.concepts.expert import read_expert_list
from textbook.concepts.extractors import extract
from textbook.concepts.keys import concept_key
from textbook.formats.data import Option, Question
from textbook.language import language


def corrected(*corrections):
    cells = "A neuron is a cell that signals. Neurons meet at a synapse, across a tiny cleft."
    memory = "Long-term potentiation (LTP) is a lasting change in a synapse. LTP aids recall."
    options = (Option("LTP", weight=1), Option("neurons"))
    questions = [
        Question("named", "choice", "", "What makes a synapse stronger?", options, section="b"),
        Question("absent", "short", "", "What helps us to recall?", section="b"),
    ]
    a, b = section("a", cells, "neuron", "synapse"), section("b", memory, "long-term potentiation")
    return annotate(book(a, b, questions=questions), corrections=corrections)


@pytest.mark.parametrize("text", ["It is what it is.", "Photosynthesis.", ""])
def test_a_tiny_section_has_at_most_one_concept(text):
    assert len(annotate(book(section("a", text))).concepts) <= 1


def test_a_huge_repetitive_section_has_one_concept():
    assert list(annotate(book(section("a", "cell wall. " * 100_000))).concepts) == ["cell wall"]


def test_a_verb_is_no_part_of_a_concept():
    found = extract(book(section("a", "The inverted index stores a postings list.")), top=20)
    assert "inverted index" in dict(found["a"])
    assert "inverted index stores" not in dict(found["a"])


@pytest.mark.parametrize("name", ["pH", "C++", "T cells", "peer-to-peer", "Broca's area"])
def test_an_unusual_spelling_is_kept(name):
    text = f"This is called {name}. We study {name} in class, and {name} is everywhere."
    assert name in [
        concept.name for concept in annotate(book(section("a", text))).concepts.values()
    ]


@pytest.mark.parametrize(
    ("tag", "one", "other"),
    [
        ("en", "university", "universe"),
        ("en", "organ", "organization"),
        ("en", "Rh+ blood", "Rh- blood"),
        ("en", "Rh- blood", "Rh blood"),
        ("en", "B+ tree", "B-tree"),
        ("en", "CD4+", "CD4-"),
        ("en", "*.socket", "socket"),
        ("en", ".text section", "text section"),
        ("es", "universo", "universidad"),
        ("es", "año", "ano"),
        ("pt", "mães", "mãos"),
        ("fr", "marche", "marché"),
        ("it", "universo", "università"),
        ("it", "organo", "organismo"),
        ("it", "caso", "casa"),
    ],
)
def test_different_words_are_different_concepts(tag, one, other):
    assert concept_key(one, language(tag)) != concept_key(other, language(tag))


def test_a_sign_tells_concepts_apart_in_the_text_and_in_questions():
    text = "Rh+ blood has the antigen. Rh- blood lacks it."
    question = Question("q", "short", "", "Who has Rh- blood?")
    found = annotate(book(section("a", text, "Rh+ blood", "Rh- blood"), questions=[question]))
    named = {m.concept: text[m.start : m.end] for m in found.mentions}
    assert (named["rh+ blood"], named["rh- blood"]) == ("Rh+ blood", "Rh- blood")
    assert list(found.questions["q"]) == ["rh- blood"]


def test_a_files_ending_is_not_the_plain_word():
    text = "A *.socket unit waits. Name it “.socket”. A socket is open.Socket files...socket too."
    found = annotate(book(section("a", text, "*.socket", "socket")))
    named = [(m.concept, text[m.start : m.end]) for m in found.mentions if "socket" in m.concept]
    assert named[:2] == [(".socket", "*.socket"), (".socket", ".socket")]
    assert [concept for concept, _ in named[2:]] == ["socket"] * 3


def test_plurals_and_abbreviations_are_one_concept():
    concepts = corrected().concepts
    assert concepts["neuron"].variants == ("Neurons",)
    assert concepts["long term potentiation"].variants == ("LTP",)
    assert "LTP" not in concepts


def test_a_question_needs_what_its_stem_and_answer_name_or_its_passage_teaches():
    annotation = corrected()
    assert list(annotation.questions["named"]) == ["long term potentiation", "synapse"]
    assert list(annotation.questions["absent"]) == ["long term potentiation"]
    assert annotation.prerequisites == {"a": [], "b": ["a"]}


def test_an_instructor_adds_removes_and_renames():
    concepts = corrected(
        Correction("add", phrase="x (10^n)-1", section="b"),
        Correction("remove", "synapse"),
        Correction("rename", "neuron", "nerve cell"),
    ).concepts
    assert "synapse" not in concepts
    assert {"x (10^n)-1", "nerve cell"} <= {concept.name for concept in concepts.values()}


def test_an_instructor_merges_and_splits():
    annotation = corrected(
        Correction("merge", "synapse", into="neuron"),
        Correction("split", "long term potentiation", "LTP"),
    )
    assert list(annotation.questions["named"]) == ["LTP", "neuron"]


def test_an_instructor_links_and_unlinks():
    annotation = corrected(
        Correction("link", "neuron", question="named"),
        Correction("unlink", "synapse", question="named"),
    )
    assert set(annotation.questions["named"]) == {"long term potentiation", "neuron"}


def test_a_reviewed_section_keeps_the_concepts_that_it_had():
    kept = ("neuron", "synapse", "tiny cleft")
    annotation = corrected(Correction("review", section="a", concepts=kept))
    assert set(annotation.taught("a")) == set(kept)
    assert annotation.suggestions.next_section == "b"


def test_an_experts_list_takes_the_extractors_place():
    expert = read_expert_list(b"Section;Concept\na;cleft | gap\n")
    annotation = annotate(book(section("a", "A synapse is a gap.")), expert=expert)
    assert [(m.concept, m.start, m.end) for m in annotation.mentions] == [("cleft", 15, 18)]
