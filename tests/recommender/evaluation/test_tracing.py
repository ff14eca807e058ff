import numpy as np
import pytest

from recommender.evaluation import tracing
from recommender.evaluation.exams import score_mastery
from textbook.errors import Refusal

HEADER = "student,question,concepts,correct\n"


def log(students):
    """Even students are always right, and odd ones always wrong."""
    return HEADER + "".join(f"s{s},q{q},c,{1 - s % 2}\n" for s in students for q in range(4))


def test_one_log_is_split_by_student(tmp_path):
    (tmp_path / "log.csv").write_text(log(range(20)))
    split = tracing.load_split(tmp_path / "log.csv")
    train, test = ({r.student for r in side.responses} for side in (split.train, split.test))
    assert (len(train), len(test), train & test) == (16, 4, set())


def test_a_student_on_both_sides_of_a_split_is_refused(tmp_path):
    (tmp_path / "train.csv").write_text(log([1, 2]))
    (tmp_path / "test.csv").write_text(log([2, 3]))
    with pytest.raises(Refusal, match=r"“s2” is in both"):
        tracing.load_split(tmp_path)


def test_a_log_of_one_student_is_refused(tmp_path):
    (tmp_path / "responses.csv").write_text(log([1]))
    with pytest.raises(Refusal, match="two students"):
        tracing.load_split(tmp_path)


def test_auc_is_undefined_where_everyone_was_right(tmp_path):
    (tmp_path / "log.csv").write_text(log([0, 2]))
    [row] = tracing.score_models(tracing.load_split(tmp_path / "log.csv"), ["reread"]).records()
    assert (row["AUC"], row["standard error"]) == (None, None)


def test_the_standard_error_of_chance_predictions_is_the_known_one():
    chances, scores = np.random.default_rng(0).random(2000), np.arange(2000) % 2.0
    area, error = tracing.auc(scores, chances, students=np.arange(2000))
    assert area == pytest.approx(0.5, abs=0.04)
    assert error == pytest.approx((2001 / 12e6) ** 0.5, rel=0.15)


def test_errors_in_different_bands_do_not_cancel():
    scores, chances = np.array([1.0, 0.0]), np.array([0.2, 0.8])
    assert tracing.calibration_error(scores, chances) == pytest.approx(0.8)


def test_mastery_is_scored_against_an_exam_without_its_repeated_students(tmp_path):
    (tmp_path / "train.csv").write_text(log(range(8)))
    (tmp_path / "test.csv").write_text(log(range(8, 12)))
    passes = "".join(f"s{s},{1 - s % 2},73\n" for s in range(12))
    (tmp_path / "exam.csv").write_text(f"student,c,total\n{passes}s1,1,90\n")
    split = tracing.load_split(tmp_path)
    table = score_mastery(split, split.exam)
    assert [row["AUC"] for row in table.records()] == [1, 1]
    assert "11 exam results" in table.note


def test_the_default_model_leads_on_real_students(test_data):
    split = tracing.load_split(test_data / "responses" / "forget_se")
    reread, difficulty = tracing.score_models(split, ["reread", "difficulty"]).records()
    assert reread["AUC"] >= 0.77 > difficulty["AUC"]
    mastery, share = score_mastery(split, split.exam).records()
    assert mastery["AUC"] >= share["AUC"]
