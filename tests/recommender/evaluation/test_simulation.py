from collections import defaultdict

from recommender.evaluation.simulation import DAYS, simulate_class
from tests.recommender.ranking.shelf import bread


def test_a_seed_gives_one_class():
    assert simulate_class(bread(), 30, 1) == simulate_class(bread(), 30, 1)
    assert simulate_class(bread(), 30, 1) != simulate_class(bread(), 30, 2)


def test_students_differ_and_try_again_only_after_a_wrong_answer():
    answers, attempts = simulate_class(bread(), 30, 1), defaultdict(list)
    for answer in answers:
        attempts[answer.student, answer.question].append((answer.attempt, answer.right))
    assert {tuple(each) for each in attempts.values()} == {
        ((1, True),),
        ((1, False),),
        ((1, False), (2, True)),
        ((1, False), (2, False)),
    }
    assert len({sum(student == n for student, _ in attempts) for n in range(30)}) > 1
    assert 0 <= answers[0].day < answers[-1].day < DAYS
