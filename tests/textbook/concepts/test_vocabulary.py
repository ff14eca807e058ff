from dataclasses import replace

import pytest

from tests.textbook.concepts.books import book, names, section
from textbook.concepts.abbreviations import ShortForms
from textbook.concepts.annotate import annotate
from textbook.concepts.corpus import Corpus
from textbook.concepts.data import Correction, ExpertConcept
from textbook.concepts.everyday import without_everyday_words
from textbook.concepts.expert import read_expert_list
from textbook.concepts.face.scores import score
from textbook.concepts.keys import concept_key
from textbook.concepts.vocabulary import Vocabulary
from textbook.errors import Refusal
from textbook.formats.books import read_book
from textbook.formats.data import Option, Question, Term
from textbook.language import language

ROUTER = "A router is a device that forwards packets. The router reads the address of a packet."


@pytest.mark.parametrize(
    ("tag", "one", "other"),
    [
        ("en", "stimulus", "Stimuli"),
        ("en", "hypothesis", "hypotheses"),
        ("en", "behaviour modification", "behavior modifications"),
        ("en", "case-folding", "case folding"),
        ("en", "acknowledgment", "acknowledgements"),
        ("en", "judgment", "judgement"),
        ("en", "leaf", "leaves"),
        ("en", "neurosis", "neuroses"),
        ("en", "Rh- blood", "Rh− blood"),
        ("en", "B+ tree", "B+-trees"),
        ("en", "B- and T-cells", "B and T cells"),
        ("en", "El Niño", "El Nino"),
        ("es", "raíz", "raíces"),
        ("es", "luz", "luces"),
        ("es", "función", "funciones"),
        ("pt", "função", "funções"),
        ("pt", "nível", "níveis"),
        ("pt", "imagem", "imagens"),
        ("fr", "signal", "signaux"),
        ("fr", "État", "etats"),
        ("it", "organo", "organi"),
        ("it", "cellula nervosa", "cellule nervose"),
        ("it", "funzione logica", "funzioni logiche"),
        ("it", "sistema", "sistemi"),
        ("it", "esercizio", "esercizi"),
        ("de", "Zelle", "Zellen"),
        ("es", "célula madre", "células madres"),
    ],
)
def test_inflections_and_spellings_have_one_key(tag, one, other):
    assert concept_key(one, language(tag)) == concept_key(other, language(tag))


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("We measure the gross domestic product (GDP) yearly.", "GDP", "gross domestic product"),
        ("It is made of deoxyribonucleic acid (DNA).", "DNA", "deoxyribonucleic acid"),
        ("They call it the theory of mind (ToM).", "tom", "theory of mind"),
        ("She lives in Boston (USA).", "USA", "USA"),
        ("A conditioned stimulus (CS) is not computer science (CS).", "CS", "CS"),
    ],
)
def test_a_short_form_is_spelled_out_if_it_has_one_meaning(text, short, long):
    assert ShortForms(Corpus([section("a", text)], language("en"))).spell_out(short) == long


def test_a_glossarys_short_form_is_one_concept_with_the_long_form_that_defines_it():
    term = Term("WAN", "Wide Area Network. A network that spans a country.")
    annotation = annotate(book(section("a", "A wide area network is a big network.", term)))
    assert annotation.concepts["WAN"].variants == ("Wide Area Network",)
    assert "wide area network" not in annotation.concepts


def test_a_chapters_glossary_does_not_teach_its_terms():
    glossary = section("g", "", Term("router", "A forwarding device."), title="Glossary")
    router = annotate(book(section("a", ROUTER), glossary)).concepts["router"]
    assert (router.section, router.definition) == ("a", "A forwarding device.")


def test_a_concept_is_taught_where_it_is_defined_not_where_it_is_first_used():
    early = section("a", "Later we will plug in a router and go home.")
    router = annotate(book(early, section("b", ROUTER))).concepts["router"]
    assert router.section == "b"
    assert router.definition == "A router is a device that forwards packets."


def test_the_quiz_of_every_chapter_teaches_nothing():
    quiz = "Which exists? Secure Pigeon Layer (SPL), Secure Kite Layer (SKL)."
    lessons = [section(f"s{n}", ROUTER, title=f"Lesson {n}") for n in range(3)]
    quizzes = [section(f"q{n}", "Why?" if n else quiz, title="Questions") for n in range(3)]
    assert annotate(book(*lessons, *quizzes)).taught("q0") == ()


@pytest.mark.parametrize(
    "text",
    [
        "Increasingly, it is so. It is so regardless, and increasingly it is so regardless.",
        "It is 0f:2a:b3, or it is 0f:2a:b3.",
        "It is about fifty. Fifty is more than that.",
    ],
)
def test_stray_words_are_no_concepts(text):
    assert names(annotate(book(section("a", text)))) == set()


@pytest.mark.parametrize(
    ("tag", "text", "name"),
    [
        (
            "de",
            "Die Hülle des Zellkerns hat Poren. Das Innere des Zellkerns ist dicht. "
            "Der Zellkern ist ein Organell, und den Rand des Zellkerns sieht man gut.",
            "Zellkern",
        ),
        (
            "es",
            "Un cloroplasto es un orgánulo. Los cloroplastos son verdes, y la luz llega a los "
            "cloroplastos.",
            "cloroplasto",
        ),
        ("sw", "Seli hujenga mwili. Kila seli, kiini. Seli, utando. Seli.", "seli"),
    ],
)
def test_other_languages_give_concepts_by_their_plainest_name(tag, text, name):
    assert name in names(annotate(book(section("a", text), tag=tag)))


def test_a_correction_outlives_its_section():
    added = Correction("add", phrase="address", section="dropped")
    address = annotate(book(section("a", ROUTER)), corrections=[added]).concepts["address"]
    assert (address.section, address.origin) == ("a", "instructor")


def test_an_experts_list_reads_as_people_save_it():
    text = "Our list\r\n\r\nTERM\tDefinition\r\nrouter | gateway\tIt forwards.\r\n"
    expected = [ExpertConcept("router", "", ("gateway",), "It forwards.")]
    assert read_expert_list(text.encode("utf-16")) == expected


def test_a_faulty_experts_list_is_refused():
    with pytest.raises(Refusal, match="empty"):
        read_expert_list(b"section,concept\na,\n")
    with pytest.raises(Refusal, match="“nowhere”"):
        annotate(book(section("a", ROUTER)), expert=[ExpertConcept("router", "nowhere")])


@pytest.mark.parametrize("title", ["Glossary", "7.9 Questions", "Review Exercises", "Ejercicios"])
def test_a_study_aid_teaches_only_what_no_other_section_mentions(title):
    text = "A socket is an end of a connection. A modem is a device that dials."
    aid = section("aid", text, "socket", "modem", title=title)
    concepts = annotate(book(aid, section("a", "Programs then open a socket."))).concepts
    assert (concepts["socket"].section, concepts["modem"].section) == ("a", "aid")


@pytest.mark.parametrize("title", ["Asking Good Questions", "Social Problems", "Definitions"])
def test_a_section_with_a_title_much_like_a_study_aids_teaches(title):
    own = section("own", "A socket is an end of a connection.", "socket", title=title)
    concepts = annotate(book(section("a", "Programs open a socket."), own)).concepts
    assert concepts["socket"].section == "own"


def test_everyday_words_of_a_real_book_are_no_concepts_and_its_core_is_not_doubted(test_data):
    annotation = annotate(read_book(test_data / "formats/books/pdf/intro-networking.bookmarks.pdf"))
    everyday = {"holiday", "bus", "plane", "bottom", "half", "left", "place", "packet away"}
    assert not everyday & names(annotation)
    assert {"protocol", "Link layer", "headers"} <= names(annotation)
    doubted = {suggestion.phrase for suggestion in annotation.suggestions.doubtful}
    assert "destination computer" in doubted
    assert not {"protocol", "Link layer"} & doubted


def test_a_lone_word_or_number_needs_a_definition_or_a_question_that_it_answers():
    text = "A socket is an end. We rode a bus in 2021, and a plane. See 04 A small one."
    corpus = Corpus([section("a", text)], language("en"))
    scores = score(corpus)
    unsure = replace(scores, odds=scores.odds * 0 - 3)
    question = Question("q", "short", "", "What flies?", (Option("planes", weight=1),))
    offered = ["socket", "bus", "plane", "2021", "04", "A small", "bus away", "DNA", "bus lane"]
    vocabulary = Vocabulary(corpus, ShortForms(corpus))
    kept = without_everyday_words([(p, 0.1) for p in offered], unsure, vocabulary, [question])
    assert list(dict(kept)) == ["socket", "plane", "DNA", "bus lane"]
