import random

from learners.tracing.data import Response


def simulate(concepts, students, answers, seed=0):
    """Students who follow BKT exactly, with each concept's parameters."""
    chance, responses = random.Random(seed), []
    for student in range(students):
        for concept, p in concepts.items():
            known = chance.random() < p.prior
            for n in range(answers):
                score = float(chance.random() < (1 - p.slip if known else p.guess))
                responses.append(Response(f"s{seed}.{student}", f"{concept}{n}", (concept,), score))
                known = chance.random() < (1 - p.forget if known else p.learn)
    return responses
