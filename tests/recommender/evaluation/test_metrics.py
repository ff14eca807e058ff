import ir_measures
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.evaluation import metrics
from recommender.evaluation.runs import as_qrels, as_trec
from recommender.evaluation.scoring import METRICS, Judged, score_table

THEIRS = {"MAP@5": "AP@5", "MRR": "RR", "nDCG@5": "nDCG@5", "hit@1": "P@1"}
keys = st.sampled_from("abcdefgh")


@given(st.lists(keys, min_size=1, max_size=5, unique=True), st.sets(keys, min_size=1))
def test_metrics_agree_with_ir_measures_even_on_tied_scores(ranked, relevant):
    run = list(ir_measures.read_trec_run(as_trec({"q 1": [(key, 0.5) for key in ranked]}, "m")))
    qrels = list(ir_measures.read_trec_qrels(as_qrels({"q 1": relevant})))
    for name, metric in METRICS.items():
        (theirs,) = ir_measures.iter_calc([ir_measures.parse_measure(THEIRS[name])], qrels, run)
        assert metric(ranked, relevant) == pytest.approx(theirs.value)


def test_remrec_s_precision_forgives_what_was_not_found():
    assert metrics.remrec_precision(["x", "a"], {"a", "b"}) == 0.5
    assert metrics.average_precision(["x", "a"], {"a", "b"}) == 0.25


def test_repeating_a_question_s_responses_does_not_narrow_the_interval():
    once = [[float(n % 2)] for n in range(100)]
    low, high = metrics.interval(once, seed=0)
    assert (low, high) == pytest.approx((0.402, 0.598), abs=0.015)
    assert metrics.interval([group * 40 for group in once], seed=0) == (low, high)


@pytest.mark.parametrize(("count", "low", "p"), [(1, None, None), (10, 0, 0.0005)])
def test_a_few_questions_give_no_interval_or_test(count, low, p):
    asked = {f"q{n}": f"q{n}" for n in range(count)}
    rows = {
        (key,): Judged({q: [(key, 1.0)] for q in asked}, {q: {"right"} for q in asked}, asked)
        for key in ("right", "wrong")
    }
    wrong = score_table("", rows, ["method"], seed=0).records()[1]
    assert (wrong["low"], wrong["p"]) == (low, p)


def test_the_paired_test_tells_a_gain_from_noise():
    assert metrics.p_value([[0.5], [0.0]] * 30, seed=0) < 0.01
    assert metrics.p_value([[0.5], [-0.5]] * 30 + [[0.5]], seed=0) > 0.5
    assert metrics.p_value([[0.0]] * 30, seed=0) == 1
