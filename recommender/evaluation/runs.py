"""What a ranking method must do, and how one is run over a source."""

from collections.abc import Iterator, Mapping, Sequence, Set
from math import inf

import numpy as np

from learners.tracing.data import Response
from recommender.evaluation.metrics import DEPTH
from recommender.evaluation.study import Study
from textbook.formats.data import Question

Ranking = list[tuple[str, float]]  # keys and their scores, best first
Run = dict[str, Ranking]  # by the key of a question, or of a wrong response


class Ranker:
    """A method. Responses reach it one at a time, so it cannot see a student's later ones."""

    def __init__(self, study: Study) -> None:
        self.study = study

    def observe(self, response: Response) -> None:
        """Takes note of a response, right or wrong."""

    def rank(self, question: Question, student: str | None) -> Ranking:
        """Sections for a wrong answer that was just observed or, with no student, for anybody."""
        raise NotImplementedError

    def rank_passages(self, question: Question, student: str | None) -> Ranking:
        """The same for passages: by default, the one in each section that matches best."""
        index, ranking = self.study.matcher.index, self.rank(question, student)
        matches = self.passage_scores(question, [section for section, _ in ranking])
        return [
            (self.study.paragraphs[index.passages_of(index.rows[section])][match.argmax()], score)
            for (section, score), match in zip(ranking, matches, strict=True)
        ]

    def passage_scores(self, question: Question, sections: Sequence[str]) -> list[np.ndarray]:
        """For each of these sections, how well each of its passages matches."""
        rows = [self.study.matcher.index.rows[section] for section in sections]
        fits = self.study.matcher.fits([self.study.queries[question.key]], [rows])[0]
        return [fits[row].passages for row in rows]


def best(keys: Sequence[str], scores: np.ndarray) -> Ranking:
    """The five highest scores above zero."""
    rows = np.flatnonzero(scores > 0)
    if len(rows) > DEPTH:
        rows = rows[scores[rows] >= np.partition(scores[rows], -DEPTH)[-DEPTH]]
    order = rows[np.argsort(-scores[rows], kind="stable")[:DEPTH]]
    return [(keys[row], float(scores[row])) for row in order]


def run(ranker: Ranker, *, personal: bool = False, passages: bool = False) -> Run:
    """A ranking for each question or, if `personal`, for each wrong response."""
    rank = ranker.rank_passages if passages else ranker.rank
    questions = ranker.study.questions
    if not personal:
        return {key: rank(question, None)[:DEPTH] for key, question in questions.items()}
    rankings = {}
    for key, response in ranker.study.experiment.responses.items():
        if response.question in questions:
            ranker.observe(response)
            if response.score < 1:
                rankings[key] = rank(questions[response.question], response.student)[:DEPTH]
    return rankings


def as_trec(rankings: Run, method: str) -> str:
    return "".join(
        f"{_word(query)} Q0 {_word(key)} {rank} {score:.7g} {_word(method)}\n"
        for query, ranking in rankings.items()
        for rank, (key, score) in enumerate(_untied(ranking), 1)
    )


def as_qrels(gold: Mapping[str, Set[str]]) -> str:
    return "".join(f"{_word(q)} 0 {_word(key)} 1\n" for q in gold for key in sorted(gold[q]))


def _untied(ranking: Ranking) -> Iterator[tuple[str, float]]:
    """TREC tools go by score and not by rank, so each score must be below the one before."""
    ceiling = inf
    for key, score in ranking:
        score = min(score, ceiling)
        yield key, score
        ceiling = score - max(abs(score) * 1e-5, 1e-12)


def _word(key: str) -> str:
    return "_".join(key.split())
