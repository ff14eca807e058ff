import re
from urllib.parse import urlencode

import lxml.html
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from learners.api import courses
from learners.api.reports import report_question
from tests.cast import answer, enrol, find_question, run_jobs
from tests.homework import assign
from textbook.api import imports, placing, questions
from textbook.formats.banks import read_bank, template_rows
from textbook.formats.data import Option, Question
from textbook.formats.tables.writing import write_csv

HERE = "/books/cells/questions/"
GIFT = """
Which protein pushes sodium out of nerve cells? {=The sodium pump ~A mitochondrion ~Fat}

A busy muscle cell holds thousands of mitochondria. {T}

This is only a description.
"""


@pytest.fixture
def ines(client, instructor):
    client.force_login(instructor.user)
    return client


def import_bank(client, text):
    client.post(f"{HERE}import/", {"file": SimpleUploadedFile("bank.txt", text.encode())})
    run_jobs()
    return client.get(f"{HERE}import/").text


def choice(html, right, *texts):
    rows = [f"r{n}" for n in range(len(texts))]
    form = {"kind": "choice", "html": html, "option": rows, "option-right": rows[right]}
    return form | {f"{row}-text": text for row, text in zip(rows, texts, strict=True)}


def opened(question):
    return {"wording": question.wording_id}


def test_a_bank_is_placed_then_moved_or_confirmed_and_never_doubled(ines, book, course):
    page = import_bank(ines, GIFT)
    assert "2 added, 0 changed" in page
    assert "no question to answer" in page
    first, second = placing.list_unconfirmed(book)
    assert first.confidence <= second.confidence
    pump = find_question(course, "Which protein")
    assert pump.section.title == "Pumps"
    assert "pushes sodium" in placing.find_best_passage(book, pump).text
    assert first.wording.text in ines.get(f"{HERE}placing/").text

    elsewhere = book.sections.get(title="Looking ahead")
    ines.post(f"{HERE}placing/", {"question": first.pk, "section": elsewhere.pk})
    ines.post(f"{HERE}placing/", {"all": ""})
    assert "0 added, 1 changed" in import_bank(ines, GIFT.replace("{T}", "{F}"))
    assert not placing.list_unconfirmed(book)
    assert book.questions.get(pk=first.pk).section == elsewhere


def test_a_question_rewritten_in_the_site_outlasts_its_file(ines, course):
    import_bank(ines, GIFT)
    pump = find_question(course, "Which protein")
    ines.post(f"{HERE}{pump.pk}/", choice("Name it.", 0, "Pump", "Pore") | opened(pump))
    page = import_bank(ines, GIFT)
    assert "0 added, 0 changed" in page
    assert imports.EDITED_HERE in page


def test_saving_the_editor_untouched_changes_no_kind_of_question(ines, book, tmp_path):
    (tmp_path / "sheet.csv").write_text(write_csv(*template_rows()))
    (tmp_path / "more.txt").write_text("Q {~%33.333%a#So. ~%66.667%b ~%-50%c}\n\nN {#=1:0.1 ~#No.}")
    for name in ("sheet.csv", "more.txt"):
        imports.store_bank(book, read_bank(tmp_path / name))
    rows = book.questions.filter(origin="bank")
    assert len({row.wording.kind for row in rows}) == 8
    for row in rows:
        page = re.sub(
            r"<template>.*?</template>", "", ines.get(f"{HERE}{row.pk}/").text, flags=re.S
        )
        (form,) = lxml.html.fromstring(page).find_class("editor")
        typed = urlencode([(name, value.removeprefix("\n")) for name, value in form.form_values()])
        assert ines.post(f"{HERE}{row.pk}/", typed, "application/x-www-form-urlencoded").url == HERE
        assert rows.get(pk=row.pk).wording == row.wording


def test_fixing_a_key_regrades_and_replays(ines, student, course):
    answer(student, "mostly made of", "Starch")
    before = sum(student.mastery.values_list("known", flat=True))
    question = find_question(course, "mostly made of")
    form = choice(question.wording.html, 1, "Fat", "Starch", "Bone", "Chalk")
    ines.post(f"{HERE}{question.pk}/", form | opened(question))
    run_jobs()
    assert student.answers.get().score == 1
    assert sum(student.mastery.values_list("known", flat=True)) > before


def test_a_faulty_question_gets_a_message_and_keeps_what_was_typed(ines, book):
    page = ines.post(f"{HERE}new/", choice("Only one?", 0, "Lonely")).text
    assert all(words in page for words in ("fewer than two", "Only one?", "Lonely"))
    assert "Choose a kind" in ines.post(f"{HERE}new/", {"kind": "riddle"}).text
    assert not book.questions.filter(origin="site").exists()


def test_the_list_is_searched_and_a_retired_question_leaves_it(ines, course):
    def found(**asked):
        return [q.wording.text[:13] for q in ines.get(HERE, asked).context["page"]]

    assert found(q="CHALK membrane") == ["What is the c"]
    assert found(kind="numeric", chapter="x") == ["About how man"]
    address = f"{HERE}{find_question(course, 'mostly made').pk}/retire/"
    ines.post(address)
    assert (found(q="chalk"), found(origin="retired")) == ([], ["What is the c"])
    ines.post(address, {"restore": ""})
    assert found(q="chalk")


def test_an_export_comes_back_as_the_same_questions(ines, book, course):
    steps = (Option("First"), Option("Then"))
    questions.write_question(book, Question("", "ordering", "<p>Order.</p>", "Order.", steps))
    assert "GIFT has no ordering questions" in ines.get(f"{HERE}export/").text
    text = ines.get(f"{HERE}export.gift.txt").text
    assert "8 questions read: 0 added, 0 changed" in import_bank(ines, text)
    assert "0 added, 1 changed" in import_bank(ines, text.replace("Chalk", "Wax"))
    assert "Wax" in find_question(course, "mostly made").as_data().distractors


def test_generated_questions_are_reviewed_apart_with_the_reported_first(ines, book, student):
    plain, reported = book.questions.filter(wording__kind="choice")[:2]
    book.questions.filter(origin="generated").update(retired=True)
    book.questions.filter(pk__in=[plain.pk, reported.pk]).update(origin="generated")
    report_question(student, reported, "Two are <right>")
    assert plain not in ines.get(HERE).context["page"]
    response = ines.get(f"{HERE}generated/")
    assert list(response.context["page"]) == [reported, plain]
    assert "Two are &lt;right&gt;" in response.text
    ines.post(f"{HERE}generated/", {"ids": [reported.pk, "x"], "approve": ""})
    ines.post(f"{HERE}generated/", {"ids": [plain.pk], "reject": ""})
    for state, rows in {"waiting": [], "approved": [reported], "rejected": [plain]}.items():
        assert list(ines.get(f"{HERE}generated/", {"state": state}).context["page"]) == rows


@pytest.mark.parametrize(
    "page", ["", "new/", "import/", "placing/", "generated/", "export.gift.txt"]
)
def test_students_see_no_keys(client, student, page):
    client.force_login(student.user)
    assert client.get(f"{HERE}{page}").status_code == 404
    assert client.get(f"/api{HERE}").status_code == 404


def test_the_api_writes_places_and_retires(ines, book):
    entry = {"kind": "numeric", "html": "How much ATP from sugar?", "lines": [{"text": "30 ± 2"}]}
    made = ines.post(f"/api{HERE}", {"entry": entry}, "application/json").json()
    run_jobs()
    (placed,) = ines.get(f"/api{HERE}placements/").json()["results"]
    assert (placed["id"], placed["entry"]["lines"][0]["text"]) == (made["id"], "30 ± 2")
    change = {"entry": placed["entry"], "section": placed["section"], "retired": True}
    changed = ines.patch(f"/api{HERE}{made['id']}/", change, "application/json").json()
    assert changed == placed | {"confidence": None, "retired": True}
    assert ines.get(f"/api{HERE}", {"retired": "true"}).json()["count"] == 1


def test_a_stale_form_cannot_undo_a_colleagues_corrected_key(ines, course):
    question = find_question(course, "mostly made of")
    address, html = f"{HERE}{question.pk}/", question.wording.html
    ines.post(address, choice(html, 1, "Fat", "Starch") | opened(question))
    page = ines.post(address, choice(html, 0, "Fat", "Starchy") | opened(question)).text
    assert all(words in page for words in ("changed since you opened it", "Starchy"))
    assert f'name="wording" value="{question.wording_id}"' in page
    change = {"entry": {"kind": "open", "html": html}} | opened(question)
    assert "changed since" in ines.patch(f"/api{address}", change, "application/json").text
    assert find_question(course, "mostly made of").as_data().right_answers == ["Starch"]


def test_an_answered_question_cannot_change_between_open_and_graded(ines, student, course):
    answer(student, "so many mitochondria", "For energy")
    answer(student, "mostly made of")
    for words, form, kind in (
        ("so many mitochondria", choice("Why?", 0, "Energy", "Fun"), "open"),
        ("mostly made of", {"kind": "open", "html": "Of what?"}, "choice"),
    ):
        question = find_question(course, words)
        page = ines.post(f"{HERE}{question.pk}/", form | opened(question)).text
        assert "Retire it and write a new one" in page
        assert find_question(course, words).wording.kind == kind
    unanswered = find_question(course, "costs the cell")
    ines.post(f"{HERE}{unanswered.pk}/", {"kind": "open", "html": "Cost?"} | opened(unanswered))
    assert find_question(course, "Cost?").wording.kind == "open"


def test_an_assigned_question_cannot_move_to_a_chapter_that_is_left_out(ines, course, book):
    question, pumps = find_question(course, "mostly made of"), book.sections.get(title="Pumps")
    assignment = assign(course, "mostly made of")
    courses.set_reading(course, [book], [pumps.chapter_id])
    address, move = f"{HERE}{question.pk}/", {"section": pumps.pk}
    entry = {"entry": {"kind": "open", "html": "Of what?"}}
    for response in (
        ines.post(address, choice("Of what?", 0, "Fat", "Bone") | opened(question) | move),
        ines.post(f"{HERE}placing/", {"question": question.pk} | move, follow=True),
        ines.patch(f"/api{address}", entry | move, "application/json"),
    ):
        assert "The assignment “Week 1” in Biology uses" in response.text
    assert find_question(course, "mostly made of").section == question.section
    assignment.delete()
    assert ines.patch(f"/api{address}", move, "application/json").json()["section"] == pumps.pk


def test_a_report_is_shown_only_to_its_own_courses_instructors(ines, book, student, outsider):
    question = book.questions.filter(origin="generated").first()
    other = enrol(courses.create_course(outsider, "Other", [book]), "Olga Other")
    report_question(student, question, "Said in Biology")
    report_question(other, question, "Said in Other")
    for page in (ines.get(f"{HERE}generated/").text, ines.get(f"{HERE}{question.pk}/").text):
        assert ("Said in Biology" in page, "Said in Other" in page) == (True, False)
    ines.force_login(outsider)
    page = ines.get(f"{HERE}generated/").text
    assert ("Said in Biology" in page, "Said in Other" in page) == (False, True)


def test_nul_characters_are_dropped_from_the_editor_and_from_banks(ines, book):
    form = choice("Of\0 what?", 0, "F\0at", "Bone") | {"explanation": "Li\0pids"}
    ines.post(f"{HERE}new/", form)
    written = book.questions.get(origin="site").as_data()
    assert (written.text, written.right_answers) == ("Of what?", ["Fat"])
    assert "2 added" in import_bank(ines, GIFT.replace("A busy", "::Bu\0sy cells::A busy"))
    assert "\\x00" not in str([(q.key, q.as_data()) for q in book.questions.all()])


def test_a_sheets_section_is_found_by_title_or_number_or_else_reported(ines, book):
    pumps = book.sections.get(title="Pumps")
    rows = [["Who?", "Ada", "pumps"], ["Where?", "Rome", pumps.number], ["When?", "May", "9.9"]]
    sheet = write_csv(["question", "answer", "section"], rows).encode()
    ines.post(f"{HERE}import/", {"file": SimpleUploadedFile("bank.csv", sheet)})
    run_jobs()
    page = ines.get(f"{HERE}import/").text
    assert "3 added" in page and "1 item skipped" in page
    assert "none called “9.9”" in page and "<li>When?</li>" in page
    assert book.questions.filter(origin="bank", section=pumps, confidence=None).count() == 2


def test_an_import_says_what_its_questions_came_without(ines, book):
    page = import_bank(ines, "question,answer,points\nWhich ion is pumped out?,Sodium,5")
    assert "1 added" in page and "Imported without points" in page
