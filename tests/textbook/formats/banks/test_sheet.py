import pytest

from textbook.errors import Refusal
from textbook.formats.banks import template_rows
from textbook.formats.tables.writing import write_csv, write_xlsx


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_the_template_reads_back_clean(read, write):
    bank = read(write(*template_rows()))
    assert bank.skipped == []
    assert {question.kind: question.right_answers for question in bank.questions} == {
        "choice": ["Mercury"],
        "multiple": ["Saturn", "Uranus"],
        "truefalse": ["False"],
        "short": ["the Milky Way", "Milky Way"],
        "numeric": ["9.8"],
        "matching": ["Io Jupiter", "Titan Saturn"],
        "ordering": ["Moon", "Earth", "Sun"],
        "open": [],
    }


@pytest.mark.parametrize(
    "text",
    [
        "Question,Option A,Option B,Option C,Correct Answer\nWho?,Ada,Bo,Cy,b",
        "Week 1\n\nQUESTION TEXT;Choice 1;Choice 2;Choice 3;Key\nWho?;Ada;Bo;Cy;2",
        "No.,Question,A,B,C,Answer (A-C)\n1,Who?,Ada,Bo,Cy,Option B",
        "question,answer 1,answer 2,answer 3,correct\nWho?,Ada,Bo,Cy,bo",
        "question,a1,a2,a3,correct\nWho?,Ada,Bo,Cy,2",
        "Answer,C,A,B,Question,Q\nB,Cy,Ada,Bo,Who?,1",
        "question,option0,option1,option2,correct\nWho?,Ada,Bo,Cy,1",
        "question,options,answer\nWho?,Ada | Bo | Cy,Bo",
        "question,right answer,wrong answer 1,wrong answer 2\nWho?,Bo,Ada,Cy",
        "question,text,answer,distractors\nq7,Who?,Bo,Ada | Cy",
    ],
)
def test_the_layouts_that_people_type_give_the_same_question(only, text):
    question = only(text)
    assert (question.kind, question.text) == ("choice", "Who?")
    assert (question.right_answers, question.distractors) == (["Bo"], ["Ada", "Cy"])


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        ("TRUE", "truefalse"),
        ("9,8 ± 2%", "numeric"),
        ("007", "short"),
        ("F", "short"),
        ("", "open"),
    ],
)
def test_the_answer_implies_the_kind(only, answer, kind):
    assert only(f"question;answer\nWhat?;{answer}").kind == kind


def test_an_answer_that_is_both_a_letter_and_a_text_follows_the_other_rows(read):
    sheet = "question,A,B,C,answer\nOldest?,C,Go,Rust,C\n"
    assert read(sheet + "Who?,Ada,Bo,Cy,Bo").questions[0].right_answers == ["C"]
    assert read(sheet + "Who?,Ada,Bo,Cy,B").questions[0].right_answers == ["Rust"]
    assert "both an option's text and another's place" in read(sheet).skipped[0].why
    assert read(sheet.replace(",C\n", ",A) C\n")).questions[0].right_answers == ["C"]


def test_section_explanation_and_several_blanks_are_kept(only):
    question = only(
        "question,answer,explanation,section\n__ and __,salt | NaCl; pepper,<b>,2.1 Taste"
    )
    assert [(o.blank, o.text) for o in question.options] == [
        (0, "salt"),
        (0, "NaCl"),
        (1, "pepper"),
    ]
    assert (question.explanation, question.section) == ("&lt;b&gt;", "2.1 Taste")


def test_a_faulty_row_is_listed_with_its_cause(read):
    bank = read('type,question,A,B,answer\n,Who?,Ada,Bo,D\nnumeric,Far?,,,"1,000"\nhotspot,Where?')
    assert [(skipped.where, skipped.why) for skipped in bank.skipped] == [
        ("row 2", "The answer “D” is not one of its options."),
        ("row 3", "“1,000” could be 1000 or 1.000. Write one of those."),
        ("row 4", "Questions of the kind “hotspot” are not supported."),
    ]


@pytest.mark.parametrize(
    "content", ["", "name,email\nAda,a@b.org", b"%PDF-1.4", {"a.bin": bytes(9)}]
)
def test_a_file_without_questions_is_refused_with_the_formats(read, content):
    with pytest.raises(Refusal, match=r"No questions were found.*GIFT"):
        read(content)


def test_the_templates_ids_keep_a_reworded_question_the_same(read):
    text = write_csv(*template_rows())
    before, after = (read(t).questions[0] for t in (text, text.replace("nearest", "closest to")))
    assert before.text != after.text
    assert before.key == after.key
