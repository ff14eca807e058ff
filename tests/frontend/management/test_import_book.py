import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from learners.api import accounts, courses
from recommender.api import pipeline
from recommender.api.answering import submit_answer
from tests.cast import CELLS, enrol, values_for
from textbook.models import Book

pytestmark = pytest.mark.django_db


def import_book(*arguments):
    out = StringIO()
    call_command("import_book", *map(str, arguments), stdout=out)
    return out.getvalue()


def test_a_dry_run_gives_the_outline_and_stores_nothing():
    outline = json.loads(import_book(CELLS, "--dry-run", "--json"))
    assert [(c["matter"], len(c["sections"])) for c in outline["chapters"]] == [
        ("front", 1),
        ("body", 2),
        ("body", 2),
    ]
    assert (outline["slug"], outline["questions"], outline["skipped"]) == ("cells", 8, [])
    assert not Book.objects.exists()


def test_importing_twice_gives_one_tagged_book():
    import_book(CELLS)
    assert "0 added, 0 changed, 0 removed" in import_book(CELLS)
    assert Book.objects.get().concepts.filter(name="diffusion").exists()


def test_a_broken_file_is_one_message_and_changes_nothing(tmp_path):
    (tmp_path / "book.zip").write_bytes(b"PK\x03\x04 cut short")
    with pytest.raises(CommandError, match=r"book\.zip"):
        import_book(tmp_path / "book.zip")
    assert not Book.objects.exists()


def test_psychology_imports_whole_and_gives_two_students_different_lists(test_data):
    outline = json.loads(import_book(test_data / "openstax/psychology", "--json"))
    body = [chapter for chapter in outline["chapters"] if chapter["matter"] == "body"]
    assert (len(body), sum(len(chapter["sections"]) for chapter in body)) == (16, 104)
    assert (outline["chapters"][0]["title"], outline["chapters"][0]["matter"]) == (
        "Preface",
        "front",
    )
    book = Book.objects.get()
    assert book.questions.filter(origin="book", wording__kind="choice").count() == 311

    course = courses.create_course(accounts.create_account("i", "I", None), "Psychology", [book])
    pipeline.refresh_course(course.pk)
    choices = courses.list_questions(course).filter(origin="book", wording__kind="choice")

    def answer(student, question, right):
        texts = () if right else question.as_data().distractors[:1]
        outcome = submit_answer(student, question.pk, values_for(student, question, *texts))
        return [card.section.title for card in outcome.question.recommendations]

    shaky, sure = enrol(course, "Shaky"), enrol(course, "Sure")
    for question in choices.filter(section__chapter__title="Learning"):
        answer(shaky, question, right=False)
        answer(sure, question, right=True)
    later = choices.filter(section__chapter__title="Therapy and Treatment")
    lists = [(answer(shaky, q, right=False), answer(sure, q, right=False)) for q in later]
    assert any(one != other for one, other in lists)


def test_outline_edits_come_from_a_file_and_hold_for_the_next_edition(tmp_path):
    edits = tmp_path / "edits.yaml"
    edits.write_text("- {action: rename, to: 1984}\n- {action: leave-out, chapter: Preface}\n")
    for arguments in (["--outline", edits], []):
        outline = json.loads(import_book(CELLS, "--json", *arguments))
        assert (outline["title"], len(outline["chapters"])) == ("1984", 2)
    assert Book.objects.get().chapters.count() == 2
    edits.write_text("- {action: leave-out, chapter: Preface, sektion: Preface}")
    with pytest.raises(CommandError, match="sektion"):
        import_book(CELLS, "--outline", edits)
