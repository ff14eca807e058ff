import csv

import pytest

from recommender.evaluation import metrics, phrases
from recommender.evaluation.gaps import evaluate_gaps
from recommender.evaluation.methods import rank_source
from recommender.evaluation.planting import plant_gaps
from recommender.evaluation.published import Concept, Concepts, Knowledge
from recommender.evaluation.ranking import evaluate_ranking
from recommender.evaluation.runs import run
from recommender.evaluation.scoring import Judged
from recommender.evaluation.sources import Experiment, load_source
from recommender.evaluation.study import Study, without_answers, without_sections
from tests.recommender.ranking.shelf import bread, write_folder


def score(experiment, method, gold, **options):
    return Judged(rank_source(experiment, method, **options), gold, {key: key for key in gold})


def test_concept_is_the_cosine_of_binary_vectors_and_knowledge_leans_to_the_gap():
    experiment, _ = plant_gaps(Experiment("bread", bread().book), students=60, seed=0)
    study = Study(experiment, experiment.book)
    needed = {key: list(concepts) for key, concepts in bread().annotation.questions.items()}
    concepts = Concepts(study, {"yeast": ["yeast", "gas"], "rising": ["proofing", "gas"]}, needed)
    assert dict(run(Concept(concepts))["rest"]) == pytest.approx({"yeast": 0.5, "rising": 0.5})

    ranker, yeast = Knowledge(concepts), {}
    for response in experiment.responses.values():
        if response.question in ("fungus", "warm"):
            ranker.observe(response)
            yeast[response.student] = yeast.get(response.student, 0) + response.score
    weak, strong = (
        dict(ranker.rank(study.questions["rest"], pick(yeast, key=yeast.get)))
        for pick in (min, max)
    )
    assert weak["yeast"] > strong["yeast"]


def test_a_question_s_section_is_hidden_from_the_methods(tmp_path):
    folder = write_folder(tmp_path / "bread")
    honest = evaluate_ranking([load_source(folder)], ["face"])
    with (folder / "questions.csv").open(newline="") as file:
        header, *rows = csv.reader(file)
    with (folder / "questions.csv").open("w", newline="") as file:
        csv.writer(file).writerows([header, *([*row[:-1], "keeping"] for row in rows)])
    misled = evaluate_ranking([load_source(folder)], ["face"])
    runs = [name for name in honest.files if name.endswith(".run")]
    assert [honest.files[name] for name in runs] == [misled.files[name] for name in runs]
    assert honest.tables[0].records()[0]["MAP@5"] == 1 > misled.tables[0].records()[0]["MAP@5"]


def test_an_extractor_reads_each_option_as_a_phrase_of_its_own():
    pytest.importorskip("pke")
    experiment = Experiment("bread", bread().book)
    concepts = phrases.find_concepts(Study(experiment, experiment.book), "topicrank")
    assert "gluten" in concepts.of["rest"]


def test_a_short_book_fills_the_grid_and_a_long_one_says_how_to(monkeypatch):
    pytest.importorskip("pke")

    def grid(*concepts):
        table = evaluate_ranking([Experiment("bread", bread().book)], concepts).tables[1]
        return {row["concepts from"] for row in table.records() if row["concept"]}, table.note

    filled, note = grid()
    assert filled == {"textrank", "topicrank"} and "--concepts" not in note
    monkeypatch.setattr(phrases, "SHORT", 10)
    filled, note = grid("topicrank")
    assert filled == {"topicrank"} and "fill in textrank, use --concepts textrank,topicrank" in note


def test_gaps_are_planted_in_a_book_with_key_terms():
    experiment = Experiment("bread", bread().book)
    planted, gaps = plant_gaps(experiment, students=60, seed=0)
    behind_rest = {frozenset(g) for k, g in gaps.items() if planted.responses[k].question == "rest"}
    assert behind_rest == {frozenset(g) for g in (["yeast"], ["rising"], ["yeast", "rising"])}
    assert evaluate_gaps([experiment], 20) == evaluate_gaps([experiment], 20)


def test_remrec_s_sample_runs_with_its_own_lists_and_measure(test_data):
    results = evaluate_ranking([load_source(test_data / "experiments" / "remrec-sample")], [])
    rows = {(row["method"], row["concepts"]): row for row in results.tables[0].records()}
    assert 0.5 < rows["concept", "topicrank"]["RemRec MAP@5"] <= 12 / 13
    assert rows["concept", "copyrnn"]["MAP@5"] and rows["knowledge", "copyrnn"]["MAP@5"] is None


def test_the_baselines_keep_their_known_scores_and_reread_beats_them(test_data):
    experiment = load_source(test_data / "experiments" / "sociology")
    gold = {question.key: {question.section} for question in experiment.book.questions}
    experiment.book = without_sections(experiment.book)
    assert score(experiment, "text", gold).mean() == pytest.approx(0.771, abs=0.02)
    assert score(experiment, "bm25", gold).mean() == pytest.approx(0.810, abs=0.02)
    assert score(experiment, "reread", gold).mean() > 0.9


def test_the_right_german_paragraph_comes_first_as_often_as_with_bm25(test_data):
    experiment = load_source(test_data / "experiments" / "xquad-de")
    gold = {q.key: {f"{q.section}#{experiment.passages[q.key]}"} for q in experiment.book.questions}
    experiment.book = without_answers(without_sections(experiment.book))
    ours, bm25 = (score(experiment, method, gold, passages=True) for method in ("reread", "bm25"))
    assert ours.mean(metrics.first_hit) >= bm25.mean(metrics.first_hit) > 0.85
