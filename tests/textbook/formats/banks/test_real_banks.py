from collections import Counter

import pytest

from textbook.formats.banks import read_bank
from textbook.formats.banks.gift_export import write_gift

COUNTS = {
    "moodle-examples.gift.txt": "16 choice 2 multiple 5 truefalse 9 short 8 numeric 3 matching",
    "moodle-questions.gift.txt": "1 choice 1 multiple 3 truefalse 1 short 1 numeric 1 matching "
    "1 open",
    "moodle-export-with-category.gift.txt": "1 choice 1 truefalse 1 short 1 matching",
    "moodle-export-windows-1252.gift.txt": "2 open 1 matching",
    "tsugi-html-quiz.gift.txt": "17 choice 2 short",
    "moodle-questions.aiken.txt": "2 choice",
    "moodle-with-errors.aiken.txt": "3 choice 4 skipped",
    "mixed-bank.xml": "5 choice 4 numeric 1 open 3 skipped",
    "multichoice.xml": "1 choice 1 skipped",  # its sound file
    "truefalse.xml": "2 truefalse",
    "multianswer.xml": "1 short",
    "nested-categories-with-questions.xml": "4 truefalse 1 open",
    "old-format-file.xml": "2 truefalse",
    "one-match.xml": "1 matching",
    "one-numerical.xml": "1 numeric",
    "one-shortanswer.xml": "1 short",
    "one-essay.xml": "1 open",
    "one-gapselect.xml": "1 matching",
    "one-description.xml": "1 skipped",
    "canvas-quiz.zip": "1 choice 1 multiple 1 truefalse 1 open",
    "canvas-two-quizzes.zip": "2 open",
    "canvas-all-types.xml": "2 choice 1 multiple 1 truefalse 2 short 1 matching 1 numeric 1 open "
    "1 skipped",
    "generic-package.zip": "1 truefalse 1 choice 1 multiple",
    "blackboard-export.dat": "1 choice 1 multiple 1 truefalse 1 short 1 matching 1 open",
    "tao-one-item.qti21.zip": "1 choice",
    "tao-basic-test.qti21.zip": "3 choice",
    "tao-fifteen-items.qti21.zip": "15 choice",
    "onyx-interaction-mix.qti22.de.zip": "2 choice 2 multiple 2 short 1 numeric 2 matching "
    "1 ordering 3 skipped",
    "five-types.qti22.zip": "1 choice 1 truefalse 1 multiple 1 open 1 skipped",
    "canvas-all-question-types.imscc": "1 choice 1 multiple 1 truefalse 2 matching 1 numeric "
    "1 open 3 skipped",
    "canvas-with-banks.imscc": "2 truefalse 1 open 1 choice 1 multiple 3 skipped",
    "canvas-question-groups.zip": "1 choice 1 multiple 2 truefalse 1 short 1 matching 3 open "
    "11 skipped",
    "moodle-csv-plugin.csv": "9 choice 1 multiple",
    "moodle-csv-plugin-extended.csv": "9 choice 1 multiple",
    "moodef.csv": "1 choice 1 truefalse 1 short 3 matching 2 ordering 2 numeric 1 open",
    "moodef.xlsx": "1 choice 1 truefalse 1 short 3 matching 2 ordering 2 numeric 1 open",
}


@pytest.fixture
def real(test_data):
    return lambda name: read_bank(next((test_data / "formats/questions").glob(f"*/{name}")))


@pytest.mark.parametrize("name", COUNTS)
def test_each_item_of_a_real_bank_is_imported_or_listed(real, name):
    bank, words = real(name), COUNTS[name].split()
    found = Counter(q.kind for q in bank.questions) + Counter(skipped=len(bank.skipped))
    assert found == dict(zip(words[1::2], map(int, words[::2]), strict=True))
    assert len({question.key for question in bank.questions}) == len(bank.questions)


@pytest.mark.parametrize("name", COUNTS)
def test_a_real_bank_survives_export(real, read, name):
    def gist(q):
        options = [
            (o.text, round(max(o.weight, 0), 5), o.low, o.high, o.partner) for o in q.options
        ]
        return q.kind, q.text, q.html.count("media:"), options

    bank = real(name)
    text, skipped = write_gift(bank.questions, bank.media)
    again = {q.key: gist(q) for q in read(text).questions} if text else {}
    assert len(again) + len(skipped) == len(bank.questions)
    assert again == {q.key: gist(q) for q in bank.questions if q.key in again}


def test_blackboard_partners_are_found_by_their_position(real):
    (matching,) = (q for q in real("blackboard-export.dat").questions if q.kind == "matching")
    assert [option.partner[0] for option in matching.options] == ["m", "a", "a", "i"]


def test_pictures_are_found_wherever_a_package_keeps_them(real):
    bank = real("generic-package.zip")
    assert [question.html.count('src="media:') for question in bank.questions] == [1, 1, 0]
    assert len(bank.media) == 2
