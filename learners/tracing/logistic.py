"""Logistic regression on scores from 0 to 1.

scikit-learn's own takes only whole classes, and refuses a class in which everyone was right.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import optimize, sparse, special
from threadpoolctl import threadpool_limits


@threadpool_limits.wrap(1)  # the vectors are too short to gain from threads
def fit_logistic(features: sparse.csr_array, scores: ArrayLike) -> NDArray[np.float64]:
    """The weights of the columns, each with a standard normal prior."""
    truth = np.asarray(scores, dtype=float)
    # The search takes far fewer steps where every column has the same curvature.
    scale = 1 / np.sqrt(features.power(2).sum(axis=0) / 4 + 1)

    def loss(scaled: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights = scaled * scale
        log_odds = features @ weights
        value = -special.log_expit(-log_odds).sum() - truth @ log_odds + weights @ weights / 2
        slope = features.T @ (special.expit(log_odds) - truth) + weights
        return value, slope * scale

    start = np.zeros(features.shape[1])
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6})
    return best.x * scale
