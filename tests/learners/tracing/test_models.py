from dataclasses import astuple, replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learners.tracing import bkt, pybkt
from learners.tracing.data import Response
from learners.tracing.mastery import Tracer
from learners.tracing.models import MODELS, fit_bkt, predict_bkt
from tests.learners.tracing.simulated import simulate
from textbook.errors import Refusal

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pyBKT")

TRUTH = {
    "C++": bkt.Parameters(prior=0.3, learn=0.2, guess=0.15, slip=0.1, forget=0.05),
    "a (b": bkt.Parameters(prior=0.6, learn=0.05, guess=0.3, slip=0.05, forget=0.0),
}
OWN = [name for name in MODELS if name != "pybkt"]

logs = st.lists(
    st.builds(
        Response,
        student=st.sampled_from(["ada", "ben", "cy"]),
        question=st.sampled_from(["C++0", "C++1", "a (b0", "new"]),
        concepts=st.lists(st.sampled_from([*TRUTH, "x"]), unique=True).map(tuple),
        score=st.sampled_from([0.0, 0.6, 1.0]),
    ),
    max_size=25,
)


@pytest.fixture(scope="module", params=OWN)
def predict(request):
    return MODELS[request.param](simulate(TRUTH, students=80, answers=8))


def test_fitting_recovers_the_parameters_of_simulated_students():
    tracer = fit_bkt(simulate(TRUTH, students=2000, answers=13))
    for concept, truth in TRUTH.items():
        assert astuple(tracer.fitted[concept]) == pytest.approx(astuple(truth), abs=0.05)


def test_a_very_long_history_does_not_underflow():
    fitted = fit_bkt(simulate({"C++": TRUTH["C++"]}, students=1, answers=20_000)).fitted["C++"]
    assert astuple(fitted)[1:] == pytest.approx(astuple(TRUTH["C++"])[1:], abs=0.03)


def test_a_concept_with_one_answer_stays_near_the_shared_parameters():
    tracer = fit_bkt([*simulate(TRUTH, 100, 5), Response("ada", "q", ("rare",), 0.0)])
    assert astuple(tracer.fitted["rare"]) == pytest.approx(astuple(tracer.shared), abs=0.15)


@given(logs)
def test_a_right_answer_is_good_news_whatever_was_fitted_on(log):
    tracer = fit_bkt(log)
    for parameters in (tracer.shared, *tracer.fitted.values()):
        assert bkt.posterior(0.5, 0.0, parameters) < 0.5 < bkt.posterior(0.5, 1.0, parameters)


@settings(max_examples=15)
@given(train=logs, test=logs)
@pytest.mark.parametrize("model", OWN)
def test_any_small_class_gives_chances(model, train, test):
    chances = MODELS[model](train)(test)
    assert len(chances) == len(test)
    assert all(0 < chance < 1 for chance in chances)


@settings(max_examples=25)
@given(earlier=logs, later=logs)
def test_a_prediction_ignores_its_own_score_and_all_later_rows(predict, earlier, later):
    changed = [replace(response, score=1 - response.score) for response in later]
    upto = len(earlier) + 1
    assert predict(earlier + changed[:1])[:upto] == pytest.approx(predict(earlier + later)[:upto])


@settings(max_examples=25)
@given(log=logs)
def test_a_prediction_ignores_the_other_students_being_tested(predict, log):
    among = [p for r, p in zip(log, predict(log), strict=True) if r.student == "ada"]
    assert predict([r for r in log if r.student == "ada"]) == pytest.approx(among)


@pytest.mark.parametrize("model", ["reread", "pfa", "bkt"])
def test_a_good_record_raises_the_prediction(model):
    predict = MODELS[model](simulate(TRUTH, students=80, answers=8))
    good, bad = ([Response("ada", f"C++{n}", ("C++",), s) for n in range(4)] for s in (1.0, 0.0))
    assert predict(good)[-1] > predict(bad)[-1] + 0.3


def test_with_equal_parameters_the_predictions_are_pybkts():
    models, pandas = pytest.importorskip("pyBKT.models"), pytest.importorskip("pandas")
    truth = TRUTH["C++"]
    responses = simulate({"c": truth}, students=10, answers=8)
    rows = [(n, r.student, "c", int(r.score)) for n, r in enumerate(responses)]
    frame = pandas.DataFrame(rows, columns=["order_id", "user_id", "skill_name", "correct"])
    given = {name: np.array([v]) for name, v in zip(pybkt.NAMES, astuple(truth), strict=True)}
    oracle = models.Model(seed=0, num_fits=1, parallel=False)
    oracle.coef_ = {"c": given | {"prior": truth.prior}}
    oracle.fit(data=frame.copy(), forgets=True, fixed={"c": dict.fromkeys(pybkt.NAMES, True)})
    theirs = oracle.predict(data=frame).sort_values("order_id")["correct_predictions"]
    assert predict_bkt(Tracer(truth), responses) == pytest.approx(list(theirs), abs=1e-9)


def test_pybkt_fits_concepts_of_any_name():
    pytest.importorskip("pyBKT.models")
    responses = simulate(TRUTH, students=12, answers=4)
    ours, theirs = (predict_bkt(fit_bkt(responses, b), responses) for b in ("em", "pybkt"))
    assert np.corrcoef(ours, theirs)[0, 1] > 0.8


def test_an_unknown_backend_is_refused():
    with pytest.raises(Refusal, match="em, pybkt"):
        fit_bkt([], "other")
