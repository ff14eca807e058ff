import json
from io import StringIO

import ir_measures
import pytest
from django.core.management import CommandError, call_command

from recommender.evaluation.rankers import RANKERS
from recommender.evaluation.runs import Ranker
from tests.recommender.ranking.shelf import QUESTIONS, RESPONSES, write_folder


@pytest.fixture
def folder(tmp_path):
    return write_folder(tmp_path / "bread")


def output(*arguments):
    call_command(*map(str, arguments), stdout=(stdout := StringIO()), stderr=StringIO())
    return stdout.getvalue()


def firsts(run):
    return {row[0]: row[2] for row in map(str.split, run.splitlines()) if row[3] == "1"}


@pytest.mark.parametrize("method", ["reread", "bm25", "text"])
def test_rank_prints_a_trec_run_of_sections_or_paragraphs(folder, method):
    assert firsts(output("rank", folder, "--method", method)).keys() == QUESTIONS.keys()
    assert firsts(output("rank", folder, "--method", method, "--passages"))["colour"] == "baking#2"


def test_a_concept_method_s_paragraph_lies_in_its_first_section(folder):
    sections = firsts(output("rank", folder, "--method", "blend"))
    paragraphs = firsts(output("rank", folder, "--method", "blend", "--passages"))
    assert sections.keys() == QUESTIONS.keys()
    assert {key: found.split("#")[0] for key, found in paragraphs.items()} == sections


@pytest.mark.parametrize("method", ["reread", "blend"])
def test_a_personal_run_has_the_wrong_responses_and_ignores_later_ones(folder, tmp_path, method):
    longer = write_folder(tmp_path / "longer", [*RESPONSES, ("r8", "ada", "web", 1)])
    one, other = (
        output("rank", each, "--personal", "--method", method) for each in (folder, longer)
    )
    assert list(firsts(one)) == ["r1", "r2", "r3", "r7"]
    assert one.split("r7")[0] == other.split("r7")[0]


def test_a_ranker_of_one_s_own_keeps_its_name_and_gives_five_at_most(folder, monkeypatch):
    class Many(Ranker):
        def rank(self, question, student):
            return [(f"section-{n}", 1.0) for n in range(9)]

    monkeypatch.setitem(RANKERS, "Many", Many)
    assert len(output("rank", folder, "--method", "Many").splitlines()) == 5 * len(QUESTIONS)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--method", "magic"], "Choose from reread, bm25, text"),
        (["--method", "knowledge"], "Add --personal"),
        (["--method", "concept", "--concepts", "copyrnn"], "no concepts from copyrnn"),
        (["--method", "concept", "--concepts", "magic"], "Choose from experts, textrank"),
        (["--concepts", "topicrank"], "not for “reread”"),
    ],
)
def test_what_cannot_be_ranked_is_refused(folder, flags, message):
    with pytest.raises(CommandError, match=message):
        output("rank", folder, *flags)


@pytest.mark.parametrize(
    ("what", "qrels", "run"),
    [("ranking", "questions", "text-anybody"), ("gaps", "responses", "text")],
)
def test_a_report_s_trec_files_give_the_printed_figure(folder, tmp_path, what, qrels, run):
    report = tmp_path / "report"
    printed = json.loads(output("evaluate", what, folder, "--json", "--report", report))
    row = next(row for row in printed["tables"][0]["rows"] if row["method"] == "text")
    theirs = (ir_measures.AP @ 5).calc_aggregate(
        ir_measures.read_trec_qrels(str(report / f"bread.{qrels}.qrels")),
        ir_measures.read_trec_run(str(report / f"bread.{run}.run")),
    )
    assert row["MAP@5"] == pytest.approx(theirs)
    assert "worst misses" in (report / "index.html").read_text()


def test_an_extractor_s_phrases_are_found_once(folder, tmp_path, settings):
    pytest.importorskip("pke")
    settings.DATA_DIR = tmp_path
    command = ("rank", folder, "--method", "concept", "--concepts", "tfidf")
    assert firsts(output(*command))["web"] == "gluten"
    for path in (tmp_path / "cache").iterdir():
        path.write_text("{}")
    assert output(*command) == ""
