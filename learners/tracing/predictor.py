"""The default next-answer predictor: a logistic model and boosted trees, averaged in log-odds."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.special import expit, logit
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from learners.tracing.data import Predict, Response
from learners.tracing.features import Features
from learners.tracing.sequences import Floats

FEWEST_OF_EACH = 20  # right and wrong answers; with fewer there is only difficulty to learn


@threadpool_limits.wrap(1)  # on a busy machine, threads that wait for each other triple the time
def fit(responses: Sequence[Response], traced: Predict) -> Predict:
    """`traced` gives BKT's predictions, which are one of the features."""
    right = np.array([response.score >= 0.5 for response in responses])
    if min(right.sum(), len(right) - right.sum()) < FEWEST_OF_EACH:
        return fit_difficulty(responses)
    features = Features()

    def describe(rows: Sequence[Response]) -> Floats:
        return np.column_stack([features.describe(rows), logit(traced(rows))])

    known = describe(responses)
    linear = LogisticRegression(solver="newton-cholesky").fit(known, right)
    known = np.column_stack([known, linear.decision_function(known)])
    trees = HistGradientBoostingClassifier(
        max_iter=25,
        learning_rate=0.25,
        max_leaf_nodes=48,
        max_bins=63,
        max_features=0.3,
        min_samples_leaf=100,
        l2_regularization=20,
        early_stopping=False,
        random_state=0,
    ).fit(known, right)

    @threadpool_limits.wrap(1)
    def predict(rows: Sequence[Response]) -> list[float]:
        if not rows:
            return []
        described = describe(rows)
        first = linear.decision_function(described)
        second = trees.decision_function(np.column_stack([described, first]))
        return expit((first + second) / 2).tolist()

    return predict


def fit_difficulty(responses: Sequence[Response]) -> Predict:
    """The baseline that ignores the student: a question's mean score, drawn towards the class's."""
    answers = Counter(response.question for response in responses)
    scores = dict.fromkeys(answers, 0.0)
    for response in responses:
        scores[response.question] += response.score
    usual = (sum(scores.values()) + 1) / (len(responses) + 2)
    return lambda rows: [
        (scores.get(row.question, 0.0) + 4 * usual) / (answers[row.question] + 4) for row in rows
    ]
