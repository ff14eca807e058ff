"""Fitting BKT with pyBKT (Badrinath, Wang and Pardos, 2021), from the `research` extra."""

from collections.abc import Sequence

import numpy as np

from learners.tracing import bkt
from learners.tracing.data import Response
from learners.tracing.mastery import Tracer
from learners.tracing.sequences import Practice
from textbook.errors import Refusal

NAMES = ("prior", "learns", "guesses", "slips", "forgets")  # in the order of `bkt.Parameters`
_MARGIN = 1e-6  # a chance of exactly 0 or 1 makes some answer impossible


def fit(responses: Sequence[Response]) -> Tracer:
    """pyBKT takes no partial scores, so they are rounded."""
    try:
        from pandas import DataFrame
        from pyBKT.models import Model
    except ImportError:
        raise Refusal(
            "pyBKT needs the research extra. "
            "Install it from Reread's folder with: pip install '.[research]'"
        ) from None

    practice = Practice.of(responses)
    if not practice.names:
        return Tracer()
    columns = {
        "order_id": practice.row,
        "user_id": practice.student,
        "skill_name": practice.concept,  # a name would be read as a regular expression
        "correct": (practice.score >= 0.5).astype(int),
    }
    model = Model(seed=0, parallel=False)
    with np.errstate(all="ignore"):
        model.fit(data=DataFrame(columns), forgets=True)
    fitted = {}
    for code, found in model.coef_.items():
        values = np.hstack([found[name] for name in NAMES]).clip(_MARGIN, 1 - _MARGIN)
        if np.isfinite(values).all():
            fitted[practice.names[int(code)]] = bkt.Parameters(*values.tolist())
    return Tracer(fitted=fitted)
