import pytest


@pytest.mark.parametrize(
    "text",
    [
        "Who?\nA. Ada\nB. Bo\nANSWER: B",
        "1. Who?\r\n\r\na) Ada\r\n\r\nb) Bo\r\n\r\nAnswer:b\r\n",
        "Who?\n  (A) Ada\n  (B) Bo\nCorrect answer: B) Bo",
    ],
)
def test_aiken_is_read_as_people_type_it(only, text):
    question = only(text)
    assert (question.text, question.right_answers, question.distractors) == (
        "Who?",
        ["Bo"],
        ["Ada"],
    )


def test_a_stem_may_look_like_an_option_and_markup_stays_text(only):
    question = only("A. thaliana is <b>what</b>?\nA. A plant\nB. A\nfungus\nC. Green\nANSWER: A, C")
    assert question.html == "<p>A. thaliana is &lt;b&gt;what&lt;/b&gt;?</p>"
    assert (question.kind, question.distractors) == ("multiple", ["A fungus"])


def test_a_faulty_question_is_listed_by_its_line(read):
    bank = read("One\nA) a\nB) b\nTwo\nA) a\nB) b\nANSWER: C\nThree\nA) a\nB) b\nANSWER: A")
    assert [question.text for question in bank.questions] == ["Three"]
    assert [skipped.where for skipped in bank.skipped] == ["line 1", "line 4"]
