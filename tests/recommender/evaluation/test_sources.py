import csv

import pytest

from recommender.evaluation import gold
from recommender.evaluation.sources import load_source, load_sources
from tests.recommender.ranking.shelf import write_folder
from textbook.errors import Refusal


@pytest.fixture
def folder(tmp_path):
    return write_folder(tmp_path / "bread")


def test_a_folder_gives_its_book_and_responses_but_no_gold(folder):
    experiment = load_source(folder)
    question = experiment.book.questions[3]
    assert [passage.key for passage in experiment.book.body[0].passages] == ["1", "2"]
    assert (question.right_answers, question.distractors) == (["proofing"], ["gluten", "staling"])
    assert experiment.responses["r4"].score == 1
    assert not any(section.terms for section in experiment.book.body)


def test_a_folder_saved_by_a_spreadsheet_reads_the_same(folder):
    clean = load_source(folder)
    for path in folder.glob("*.csv"):
        with path.open(newline="") as file:
            header, *rows = csv.reader(file)
        rows = [[cell.replace("\n", "\r\n") for cell in row] for row in rows]
        with path.open("w", newline="", encoding="utf-8-sig") as file:
            csv.writer(file, delimiter=";").writerows(
                [["Bread"], map(str.upper, header), [], *rows]
            )
    assert load_source(folder) == clean


@pytest.mark.parametrize(
    ("name", "line", "message"),
    [
        ("responses", "r8,bo,nothing,1", "row 9, column “question”.*no question “nothing”"),
        ("responses", "r8,bo,rest,7", "row 9, column “correct”.*from 0 to 1"),
        ("responses", "r1,bo,rest,1", "row 9.*also in row 2"),
        ("questions", "q,Why?,,,nowhere", "column “section”.*no section “nowhere”"),
    ],
)
def test_a_bad_row_is_named(folder, name, line, message):
    with (folder / f"{name}.csv").open("a", newline="") as file:
        file.write(f"{line}\r\n")
    with pytest.raises(Refusal, match=message):
        load_source(folder)


def test_a_slug_picks_one_book_of_several(test_data):
    bundle = test_data / "openstax" / "statistics-bundle"
    with pytest.raises(Refusal, match="statistics-bundle#introductory-statistics-2e'"):
        load_source(bundle)
    with pytest.raises(Refusal, match="introductory-statistics-2e"):
        load_source(f"{bundle}#no-such-book")


def test_a_folder_of_experiments_is_not_read_as_a_book(folder):
    (folder.parent / "README.md").write_text("# Experiments\n\nThere is one.")
    with pytest.raises(Refusal, match=r"Name each one, as in .*bread"):
        load_source(folder.parent)


def test_gold_that_names_no_section_is_refused(folder):
    (folder / "gold" / "gaps.qrels").write_text("r1 0 nowhere 1")
    (folder / "gold" / "concepts.csv").write_text("item_id,concept\nnowhere,yeast")
    for read in (gold.read_gaps, gold.read_concepts):
        with pytest.raises(Refusal, match="no section “nowhere”"):
            read(load_source(folder))


def test_responses_are_read_like_any_other_log(folder):
    (folder / "responses.csv").write_text(
        "User,Item,Correct,Time\nAda,rest,no,2025-03-02\nada,web,yes,2025-03-01\n"
    )
    found = [(k, r.student, r.question, r.score) for k, r in load_source(folder).responses.items()]
    assert found == [("row3", "Ada", "web", 1), ("row2", "Ada", "rest", 0)]


def test_a_part_of_a_folder_is_not_taken_for_a_book(folder):
    with pytest.raises(Refusal, match="Give its folder"):
        load_source(folder / "sections.csv")
    (folder / "sections.csv").unlink()
    with pytest.raises(Refusal, match="has no sections"):
        load_source(folder)


def test_sources_with_one_name_stay_apart(folder):
    assert [each.name for each in load_sources([folder, folder])] == ["bread", "bread-2"]
