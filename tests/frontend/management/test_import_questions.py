import json
from io import StringIO

from django.core.management import call_command


def import_questions(*arguments):
    out = StringIO()
    call_command("import_questions", *map(str, arguments), stdout=out)
    return out.getvalue()


def test_a_dry_run_needs_no_database(tmp_path):
    (tmp_path / "bank").write_text("Is ATP a fuel? {T}\n\nNo question here.\n")
    read = json.loads(import_questions(tmp_path / "bank", "--dry-run", "--json"))
    assert read["questions"] == [{"kind": "truefalse", "text": "Is ATP a fuel?"}]
    assert len(read["skipped"]) == 1


def test_the_report_says_what_questions_came_without(tmp_path):
    (tmp_path / "bank").write_text("question,answer,points\nIs ATP a fuel?,true,2\n")
    assert "Imported without points: row 2" in import_questions(tmp_path / "bank", "--dry-run")


def test_questions_are_placed_and_added_once(book, tmp_path):
    (tmp_path / "bank").write_text("The sodium pump is a protein. {T}")
    assert "1 added" in import_questions(tmp_path / "bank", "--book", "cells")
    assert "0 added" in import_questions(tmp_path / "bank")
    assert book.questions.get(origin="bank").section.title == "Pumps"
