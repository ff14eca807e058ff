import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from learners.api import mastery
from recommender.api import correcting, pipeline
from tests.cast import CELLS, answer, find_question, run_jobs
from textbook.api import editions, workbench
from textbook.concepts.data import Correction
from textbook.errors import Refusal
from textbook.formats.books import read_book


@pytest.fixture
def correct(book, course):
    def correct(action, **parts):
        made = correcting.correct_concepts(book, Correction(action, **parts))
        run_jobs()
        book.refresh_from_db()
        return made

    return correct


def names(book):
    return set(book.concepts.values_list("name", flat=True))


def test_a_merge_replays_mastery_and_undoing_it_restores_all(student, book, correct):
    answer(student, "is called", "osmosis")
    before = mastery.load_states(student)
    merge = correct("merge", concept="diffusion", into="Active Transport")
    assert "diffusion" not in names(book) | mastery.load_states(student).keys()
    assert mastery.load_states(student)["active transport"].answers == 1
    correcting.undo_correction(merge)
    run_jobs()
    assert mastery.load_states(student) == before


def test_corrections_survive_a_new_edition_and_another_method(book, correct):
    energy = str(book.sections.get(title="Energy").pk)
    correct("add", phrase=" muscle cell,", section=energy)
    correct("rename", concept="ATP", phrase="a (b <i>")
    correct("remove", concept="sodium pump")
    editions.store_edition(read_book(CELLS), book)
    correcting.choose_method(book, "tfidf")
    run_jobs()
    assert names(book) >= {"muscle cell", "a (b <i>"}
    assert not names(book) & {"sodium pump", "ATP"}


def test_a_questions_concepts_can_be_changed(student, book, correct):
    question = find_question(student.course, "is called")
    assert "mitochondrion" not in dict(question.tags.concepts)
    correct("link", concept="mitochondrion", question=str(question.pk))
    correct("unlink", concept="diffusion", question=str(question.pk))
    answer(student, "is called")
    assert "mitochondrion" in mastery.load_states(student)
    assert "diffusion" not in mastery.load_states(student)


def test_a_merged_spelling_can_be_split_off_again(book, correct):
    correct("merge", concept="sodium pump", into="active transport")
    correct("split", concept="active transport", phrase="sodium pump")
    assert "sodium pump" in names(book)


def test_a_review_does_not_bring_back_what_was_just_removed(book, course):
    pumps = str(book.sections.get(title="Pumps").pk)
    correcting.correct_concepts(book, Correction("remove", concept="sodium pump"))
    correcting.correct_concepts(book, Correction("review", section=pumps))
    pipeline.refresh_book(book.pk)
    assert "sodium pump" not in names(book)


def test_an_added_concept_is_listed_as_untested(book, correct):
    correct("add", phrase="tissues", section=str(book.sections.get(title="Looking ahead").pk))
    untested = {concept.name for concept in workbench.list_untested_concepts(book)}
    assert "tissues" in untested
    assert "diffusion" not in untested


@pytest.mark.parametrize(
    "decision",
    [
        Correction("remove", concept="no such thing"),
        Correction("merge", concept="ATP", into="atp"),
        Correction("add", phrase="…", section="1"),
        Correction("add", phrase="cell", section="999999"),
        Correction("link", concept="ATP", question="x"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(book, course, decision):
    with pytest.raises(Refusal):
        correcting.correct_concepts(book, decision)
    assert not book.corrections.exists()


def test_an_experts_list_takes_the_extractors_place(client, instructor, book):
    client.force_login(instructor.user)
    sheet = SimpleUploadedFile("list.csv", b"Concept;Section\nnerve cell;Pumps\n")
    client.post("/books/cells/concepts/method/", {"expert": sheet})
    run_jobs()
    assert book.concepts.get(name="nerve cell").section.title == "Pumps"


def test_a_shared_book_is_not_changed_under_anothers_course(client, outsider, book, course):
    book.shared = True
    book.save()
    client.force_login(outsider)
    assert client.get("/books/cells/concepts/").status_code == 200
    removal = {"action": "remove", "concept": "ATP"}
    assert client.post("/books/cells/concepts/corrections/", removal).status_code == 403
    assert client.post("/api/books/cells/corrections/", removal).status_code == 403
