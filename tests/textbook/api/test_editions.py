import os
from dataclasses import replace

import pytest

from learners.api import mastery
from recommender.api import answering, drafts, pipeline
from tests.cast import CELLS, answer, find_question, values_for
from textbook.api import books, editions, media, questions
from textbook.errors import Refusal
from textbook.formats.books import read_book
from textbook.models import Book, Passage, Question, Wording


@pytest.fixture
def revise(book, tmp_path):
    def revise(*replacements):
        text = CELLS.read_text()
        for old, new in replacements:
            assert old in text
            text = text.replace(old, new)
        (tmp_path / "cells.md").write_text(text)
        revised = editions.store_edition(read_book(tmp_path / "cells.md"), book)
        pipeline.refresh_book(book.pk)
        return revised.notes.changes

    return revise


def test_the_same_file_again_changes_nothing(book, revise):
    pipeline.refresh_book(book.pk)
    before = books.load_book(book), [m.objects.count() for m in (Passage, Question, Wording)]
    changes = revise()
    assert (
        books.load_book(book),
        [m.objects.count() for m in (Passage, Question, Wording)],
    ) == before
    assert not any([*changes.pop("questions").values(), *changes.values()])


def test_a_new_edition_says_what_changed_and_keeps_identities(student, book, revise):
    answer(student, "mostly made of", "Starch")
    states, passage = mastery.load_states(student), Passage.objects.get(text__contains="thin layer")
    changes = revise(
        ("## The membrane", "## Walls\n\nPlants have them.\n\n## The outer membrane"),
        ("thin layer", "very thin layer"),
        ("mostly made of", "chiefly made of"),
        (
            CELLS.read_text()[CELLS.read_text().index("## Looking ahead") :],
            "",
        ),
    )
    assert (changes["added"], changes["removed"]) == (["Walls"], ["Looking ahead"])
    assert "The outer membrane" in changes["changed"]
    assert changes["questions"] == {"added": 0, "changed": 1, "removed": 0}
    assert Passage.objects.get(text__contains="very thin layer") == passage
    assert student.answers.get().question == find_question(student.course, "chiefly made of")
    assert "mostly made of" in student.answers.get().wording.text
    assert mastery.load_states(student).keys() == states.keys()


def test_a_corrected_key_regrades_and_replays(student, revise):
    answer(student, "mostly made of", "Starch")
    revise(("[x] Fat", "[ ] Fat"), ("[ ] Starch", "[x] Starch"))
    assert student.answers.get().score == 1
    assert all(state.right == 1 for state in mastery.load_states(student).values())


def test_an_answer_sent_from_a_page_of_the_last_edition_counts(student, revise):
    question = find_question(student.course, "mostly made of")
    values = values_for(student, question)
    revise(("mostly made of", "chiefly made of"))
    outcome = answering.submit_answer(student, question.pk, values, wording_id=question.wording_id)
    assert outcome.question.verdict == "right"


def test_a_dropped_question_keeps_its_answers_and_their_evidence(student, revise):
    answer(student, "costs the cell")
    states = mastery.load_states(student)
    changes = revise(("3. Diffusion costs the cell energy.\n\n   Answer: false\n", ""))
    assert changes["questions"]["removed"] == 1
    assert mastery.load_states(student) == states


def test_another_book_of_the_same_name_is_not_an_edition(book, tmp_path):
    (tmp_path / "cells.md").write_text("---\ntitle: Cells\n---\n# Prisons\n\n## Bars\n\nOf iron.")
    other = read_book(tmp_path / "cells.md")
    assert editions.find_earlier_edition(read_book(CELLS), Book.objects.all()) == book
    assert editions.find_earlier_edition(other, Book.objects.all()) is None
    assert editions.store_edition(other).slug == "cells-2"


def test_an_answer_to_other_numbers_is_refused_and_spends_no_attempt(student, revise):
    question = find_question(student.course, "one sugar molecule")
    revise(("does one sugar molecule yield", "do 2 sugar molecules yield"), ("30 ± 2", "60 ± 4"))
    with pytest.raises(Refusal, match="just been changed"):
        answering.submit_answer(student, question.pk, ["30"], wording_id=question.wording_id)
    assert not student.answers.exists()


def test_a_retired_question_stays_out_and_comes_back_with_the_corrected_key(course, revise):
    question = find_question(course, "mostly made of")
    questions.retire_question(question)
    assert revise()["questions"]["added"] == 0
    question.refresh_from_db()
    assert question.retired
    questions.retire_question(question, False)
    revise(("[x] Fat", "[ ] Fat"), ("[ ] Starch", "[x] Starch"))
    assert find_question(course, "mostly made of").as_data().right_answers == ["Starch"]


def test_an_edited_question_comes_back_with_the_edition_that_restores_it(course, book, revise):
    question = find_question(course, "costs the cell")
    questions.write_question(book, replace(question.as_data(), explanation="Free."), question)
    revise(("3. Diffusion costs the cell energy.\n\n   Answer: false\n", ""))
    assert Question.objects.get(pk=question.pk).retired
    assert revise()["questions"] == {"added": 1, "changed": 0, "removed": 0}
    assert find_question(course, "costs the cell").wording.explanation == "Free."


def test_a_replaced_pdf_is_hidden_at_once_and_removed_later(client, student, book, settings):
    settings.DATA_DIR = settings.MEDIA_ROOT.parent
    old, new = (media.locate_media(book, name) for name in ("old.pdf", "new.pdf"))
    for path in (old, new):
        edition = replace(read_book(CELLS), original=path.name, media={path.name: b"%PDF"})
        editions.store_edition(edition, book)
        os.utime(path, (0, 0))
    client.force_login(student.user)
    shown = [client.get(f"/books/cells/media/{path.name}").status_code for path in (old, new)]
    assert shown == [404, 200]
    drafts.discard_abandoned()
    assert (old.exists(), new.exists()) == (True, True)
    os.utime(old, (0, 0))
    drafts.discard_abandoned()
    assert (old.exists(), new.exists()) == (False, True)


def test_an_open_question_that_gains_a_key_can_be_answered_afresh(student, revise):
    answer(student, "so many", "For the energy.")
    revise(("Model answer: Contracting takes a great deal of ATP.", "Answer: energy"))
    assert answer(student, "so many").question.verdict == "right"
