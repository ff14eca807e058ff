import base64
from html import escape

import pytest

from textbook.errors import Refusal

PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def moodle(kind, stem, rest="", files=""):
    text = f'<questiontext format="html"><text>{escape(stem)}</text>{files}</questiontext>'
    return f'<quiz><question type="{kind}">{text}{rest}</question></quiz>'


def qti1(stem, response, rules, ident="i1"):
    return f"""<questestinterop><item ident="{ident}"><presentation>
        <material><mattext texttype="text/html">{escape(stem)}</mattext></material>{response}
        </presentation><resprocessing>{rules}</resprocessing></item></questestinterop>"""


def labels(cardinality, *names):
    listed = "".join(
        f'<response_label ident="{n}"><material><mattext>{n}</mattext></material></response_label>'
        for n in names
    )
    return f'<response_lid ident="r" rcardinality="{cardinality}">{listed}</response_lid>'


def rule(score, *values):
    tests = "".join(f'<varequal respident="r">{value}</varequal>' for value in values)
    condition = f"<conditionvar>{tests}</conditionvar>"
    return f"<respcondition>{condition}<setvar>{score}</setvar></respcondition>"


def test_a_picture_inside_moodle_xml_is_kept(read):
    file = f'<file name="a b.png" encoding="base64">{base64.b64encode(PNG).decode()}</file>'
    bank = read(moodle("essay", '<img src="@@PLUGINFILE@@/a%20b.png?time=1">', files=file))
    ((name, data),) = bank.media.items()
    assert data == PNG
    assert f'src="media:{name}"' in bank.questions[0].html


def test_a_missing_picture_is_listed(read):
    bank = read(moodle("essay", 'See <img src="@@PLUGINFILE@@/gone.png">'))
    assert (len(bank.questions), bank.skipped[0].where) == (1, "upload: gone.png")


@pytest.mark.parametrize(
    ("stem", "kind", "right"),
    [
        ("{1:SA:=a~%50%b} {1:NM:=2}", "short", ["a", "b", "2"]),
        ("About {1:NUMERICAL:=2:0.5#Good}", "numeric", ["2"]),
        ("Pick {:MC:a~=b\\}c}", "choice", ["b}c"]),
        ("{1:MC:=a~b} {1:MC:a~=b}", "matching", ["(1) a", "(2) b"]),
    ],
)
def test_a_cloze_becomes_the_nearest_kind(only, stem, kind, right):
    question = only(moodle("cloze", stem))
    assert (question.kind, question.right_answers) == (kind, right)
    assert "{" not in question.text


def test_xml_is_told_by_its_root_in_any_encoding(only):
    xml = '<?xml version="1.0" encoding="UTF-16"?><!-- a > b -->' + moodle("essay", "Zoë?")
    assert only(xml.encode("utf-16")).text == "Zoë?"


def test_broken_xml_is_refused_with_its_line(read):
    with pytest.raises(Refusal, match="line 2: the XML is broken"):
        read("<quiz>\n<question></quiz>")


def test_points_become_weights_with_the_best_at_one(only):
    question = only(qti1("Q", labels("Single", "a", "b", "c"), rule(4, "a") + rule(1, "b")))
    assert [option.weight for option in question.options] == [1, 0.25, 0]


def test_an_ordered_response_stands_in_the_right_order(only):
    question = only(qti1("Q", labels("Ordered", "a", "b", "c"), rule("SCORE.max", "c", "a", "b")))
    assert (question.kind, question.right_answers) == ("ordering", ["c", "a", "b"])


def test_a_canvas_equation_picture_becomes_mathml(only):
    stem = 'Is <img src="https://canvas.example/equation_images/x%255E2?scale=1"> even?'
    question = only(qti1(stem, labels("Single", "a", "b"), rule(100, "a")))
    assert (question.text, "<msup>" in question.html) == ("Is x^2 even?", True)


def test_qti_2_hides_its_feedback_and_rubric_from_the_stem(only):
    question = only("""<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1">
        <responseDeclaration identifier="R"><correctResponse><value>B</value></correctResponse>
        </responseDeclaration><itemBody><rubricBlock view="scorer">It is Bo.</rubricBlock>
        <choiceInteraction responseIdentifier="R"><prompt>Who wrote
        <m:math xmlns:m="http://www.w3.org/1998/Math/MathML"><m:mi>x</m:mi></m:math>?</prompt>
        <simpleChoice identifier="A">Ada<feedbackInline identifier="A">Too early.</feedbackInline>
        </simpleChoice><simpleChoice identifier="B">Bo</simpleChoice></choiceInteraction>
        </itemBody></assessmentItem>""")
    assert (question.text, "<math>" in question.html) == ("Who wrote x?", True)
    assert [(o.text, o.feedback) for o in question.options] == [("Ada", "Too early."), ("Bo", "")]


def test_a_zip_may_hold_several_banks_and_their_pictures(read):
    bank = read(
        {"a.txt": '[html]<img src\\="p.png">{T}', "b.xml": moodle("essay", "Q"), "p.png": PNG}
    )
    assert (len(bank.questions), len(bank.media), bank.skipped) == (2, 1, [])


def test_each_file_of_a_zip_that_gives_nothing_is_listed(read):
    bank = read({"a.txt": "Is it? {T}", "b.pdf": b"%PDF-1.7", "c.txt": "Notes", "d.png": PNG})
    assert [item.where for item in bank.skipped] == ["b.pdf", "c.txt", "d.png"]


ANSWERS = '<answer fraction="100"><text>Na</text></answer><answer><text>K</text></answer>'
HINT = "<hint><text>Think of the right side.</text></hint>"
TYPED = '<response_str ident="r"/>'


def test_hints_follow_a_wrong_answer(only):
    choice = only(moodle("multichoice", "Q", ANSWERS + HINT))
    assert [option.feedback for option in choice.options] == ["", "Think of the right side."]
    assert (
        only(moodle("shortanswer", "Q", ANSWERS + HINT)).explanation == choice.options[1].feedback
    )
    hint = '<itemfeedback ident="h"><hint><mattext>Salt.</mattext></hint></itemfeedback></item>'
    assert only(qti1("Q", TYPED, rule(1, "Na")).replace("</item>", hint)).explanation == "Salt."
    assert only("question,answer,hint\nQ,Na,Salt.").explanation == "Salt."


def test_only_a_bare_verdict_is_dropped_from_feedback(only):
    right = "<correctfeedback><text>Your answer is correct.</text></correctfeedback>"
    wrong = "<incorrectfeedback><text>See the right ventricle.</text></incorrectfeedback>"
    question = only(moodle("multichoice", "Q", ANSWERS + right + wrong))
    assert [option.feedback for option in question.options] == ["", "See the right ventricle."]


@pytest.mark.parametrize(
    ("content", "lost"),
    [
        (moodle("shortanswer", "Q", f"{ANSWERS}<defaultgrade>1.00</defaultgrade>{HINT}"), []),
        (moodle("shortanswer", "Q", f"{ANSWERS}<defaultgrade>2</defaultgrade>"), ["points"]),
        (moodle("shortanswer", "Q", f"{ANSWERS}<usecase>1</usecase>"), ["marking by letter case"]),
        (moodle("cloze", "{1:SAC:=Na}"), ["marking by letter case"]),
        (
            moodle("essay", "Q", "<correctfeedback>As on page 2.</correctfeedback>"),
            ["some feedback"],
        ),
        (
            qti1("Q", TYPED, rule(1, "Na").replace('"r"', '"r" case="Yes"')),
            ["marking by letter case"],
        ),
        ("question,answer,Points,Level,Notes\nQ,Na,3,Hard,", ["the column “Level”", "points"]),
        ("$CATEGORY: Salts\n\n// [tag:easy]\nQ {=Na}", ["tags", "categories"]),
    ],
    ids=range(8),
)
def test_what_a_question_cannot_hold_is_listed_apart_from_what_is_skipped(read, content, lost):
    bank = read(content)
    assert (len(bank.questions), bank.skipped, list(bank.imported_without)) == (1, [], lost)
