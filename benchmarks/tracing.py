"""CPU time to fit BKT beside pyBKT, and to refit a large simulated course.

    python -m benchmarks.tracing FOLDER... [--pybkt PYTHON]...

Each FOLDER holds train and test logs. Each PYTHON is an interpreter with pyBKT installed, as pip
gives it or as its C++ build. pyBKT runs with its defaults, plus forgetting, on one core.
"""

import argparse
import os
import pickle
import random
import subprocess
import time
from pathlib import Path

import numpy as np

from learners.tracing import em
from learners.tracing.data import Response
from learners.tracing.mastery import Evidence, Need, Tracer
from learners.tracing.models import predict_bkt
from learners.tracing.refit import refit
from learners.tracing.sequences import encode
from recommender.evaluation.tracing import auc, load_split

PEER = """
import pickle, sys, time
import pandas, pyBKT.models
from learners.tracing import pybkt
responses = pickle.load(sys.stdin.buffer)
start = time.process_time()
tracer = pybkt.fit(responses)
pickle.dump((tracer, time.process_time() - start), sys.stdout.buffer)
"""


def fit_here(responses: list[Response]) -> tuple[Tracer, float]:
    start = time.process_time()
    return em.fit(responses), time.process_time() - start


def fit_with(python: str, responses: list[Response]) -> tuple[Tracer, float]:
    output = subprocess.check_output(
        [python, "-c", PEER],
        input=pickle.dumps(responses),
        cwd=Path(__file__).parents[1],
        env=os.environ | {"OMP_NUM_THREADS": "1"},
    )
    return pickle.loads(output)


def compare(folder: Path, pythons: list[str]) -> None:
    split = load_split(folder)
    train, test = split.train.traced, split.test.traced
    scores, students = np.array([r.score for r in test]), encode((r.student for r in test), {})
    fits = {"reread": fit_here(train)} | {python: fit_with(python, train) for python in pythons}
    for name, (tracer, seconds) in fits.items():
        area, _ = auc(scores, np.array(predict_bkt(tracer, test)), students)
        ratio = seconds / fits["reread"][1]
        print(f"{split.name:15} {seconds:8.3f} s {ratio:8.1f}x  AUC {area:.3f}  {name}")


def simulated_history(chance: random.Random) -> list[Evidence]:
    """300 answers, each on three concepts of one of 100 sections, of which 40% are not known."""
    history = []
    for section in range(100):
        right = 0.8 if chance.random() < 0.6 else 0.4
        for n in range(3):
            needs = tuple(Need(f"{section}.{n + i}", 1.0, str(section)) for i in range(3))
            score = float(chance.random() < right)
            history.append(Evidence(f"{section}.{n}", str(section), needs, score))
    return history


def time_refit() -> None:
    histories = {str(n): simulated_history(random.Random(n)) for n in range(500)}
    start = time.process_time()
    outcome = "kept" if refit(histories, Tracer()) else "not kept"
    print(f"refit on 150,000 simulated answers: {time.process_time() - start:.1f} s, {outcome}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--pybkt", action="append", default=[], metavar="PYTHON")
    arguments = parser.parse_args()
    for folder in arguments.folders:
        compare(folder, arguments.pybkt)
    time_refit()
