"""The methods that `rank` and `evaluate` know by name."""

from collections import ChainMap, defaultdict
from collections.abc import Callable
from functools import cached_property

import numpy as np

from learners.tracing.data import Response
from learners.tracing.mastery import Evidence, State, Tracer, observe
from recommender.evaluation.runs import Ranker, Ranking, best
from recommender.evaluation.study import Study
from recommender.ranking.data import Recommendation
from recommender.ranking.evidence import luck, needs
from recommender.ranking.recommend import recommend
from textbook.formats.data import Question
from textbook.search.weighting import Matrix, bm25


class Reread(Ranker):
    """The site's own steps, for a course whose parameters have not been refitted."""

    def __init__(self, study: Study) -> None:
        super().__init__(study)
        self.tracer = Tracer()
        # By student: the states before their last answer, and those that it changed.
        self.before: dict[str | None, dict[str, State]] = defaultdict(dict)
        self.changed: dict[str | None, dict[str, State]] = defaultdict(dict)

    def observe(self, response: Response) -> None:
        question = self.study.questions[response.question]
        readings = self.study.candidates[question.key].readings
        section = question.section or next((reading.section for reading in readings), None)
        needed = needs(self.study.annotation, question.key)
        evidence = Evidence(question.key, section, needed, response.score, luck=luck(question))
        before = self.before[response.student]
        before |= self.changed[response.student]
        self.changed[response.student] = observe(before, evidence, self.tracer)

    def cards(self, question: Question, student: str | None) -> list[Recommendation]:
        before = self.before[student]
        states = ChainMap(self.changed[student], before)
        return recommend(self.study.candidates[question.key], states, self.tracer, before=before)

    def rank(self, question: Question, student: str | None) -> Ranking:
        return [(card.section, card.score) for card in self.cards(question, student)]

    def rank_passages(self, question: Question, student: str | None) -> Ranking:
        """Each card's passage, with its section's other passages behind it as far as they trail."""
        index, cards = self.study.matcher.index, self.cards(question, student)
        matches = self.passage_scores(question, [card.section for card in cards])
        paragraphs, scores = [], []
        for card, match in zip(cards, matches, strict=True):
            span = index.passages_of(index.rows[card.section])
            shares = 0.99 * (match / (match.max() or 1)) ** 8
            shares[[passage.key for passage in index.passages[span]].index(card.passage)] = 1
            paragraphs += self.study.paragraphs[span]
            scores += (card.score * shares).tolist()
        return best(paragraphs, np.array(scores))


class Bm25(Ranker):
    def scores(self, question: Question) -> np.ndarray:
        return self._scores[question.key]

    def rank(self, question: Question, student: str | None) -> Ranking:
        return best(self.study.sections, self.scores(question))

    def rank_passages(self, question: Question, student: str | None) -> Ranking:
        query = self.study.matcher.parts([self.study.queries[question.key]])["all"]
        return best(self.study.paragraphs, (query @ self._passages).toarray()[0])

    @cached_property
    def _scores(self) -> dict[str, np.ndarray]:
        queries = self.study.queries
        return dict(zip(queries, self.study.matcher.similarity([*queries.values()]), strict=True))

    @cached_property
    def _passages(self) -> Matrix:
        return bm25(self.study.matcher.passage_counts)


class OwnFirst(Bm25):
    """The same list for everybody: the question's own section, then earlier ones by BM25."""

    def rank(self, question: Question, student: str | None) -> Ranking:
        own = self.study.matcher.index.rows.get(question.section or "")
        if own is None:
            return super().rank(question, student)
        scores = self.scores(question)
        earlier = best(self.study.sections, scores[:own])
        return [(self.study.sections[own], float(scores.max()) + 1), *earlier]


RANKERS: dict[str, Callable[[Study], Ranker]] = {"reread": Reread, "bm25": Bm25}
