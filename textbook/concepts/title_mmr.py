"""Title-aware embedding ranking, after TaSBRank. It needs no training."""

import numpy as np

from textbook.concepts.candidates import Candidates
from textbook.concepts.corpus import Corpus, Gap
from textbook.concepts.cues import cues
from textbook.concepts.data import Phrases
from textbook.concepts.embeddings import embed
from textbook.progress import Progress

_TITLE_SHARE = 0.3
_DIVERSITY = 0.3
_SINGLES = 10  # how many of the phrases that occur once are taken


def extract(corpus: Corpus, top: int | None, progress: Progress) -> list[Phrases]:
    """Repeated phrases by relevance, then some others by maximal marginal relevance."""
    found = Candidates(corpus)
    counts = found.in_section(_noun_phrases(found))
    candidates = np.flatnonzero(counts)
    sections: list[Phrases] = []
    for place in range(len(corpus.sections)):
        progress("Finding concepts", place / len(corpus.sections))
        rows = candidates[found.section[candidates] == place]
        phrases = [found.text(row) for row in rows]
        sections.append(_rank(phrases, counts[rows] > 1, _topic(corpus, place)) if phrases else [])
    return sections


def _noun_phrases(found: Candidates) -> np.ndarray:
    """The occurrences that fill the space between two stop words or pauses, and follow no "to"."""
    corpus = found.corpus
    pause = corpus.gap > Gap.HYPHEN
    opens = pause | np.roll(corpus.stop & ~corpus.among(cues(corpus.language, "before verb")), 1)
    closes = np.roll(pause | corpus.stop, -1)
    stops = np.cumsum(corpus.stop)
    return opens[found.first] & closes[found.last] & (stops[found.first] == stops[found.last])


def _topic(corpus: Corpus, place: int) -> np.ndarray:
    section = corpus.sections[place]
    text = embed([passage.text for passage in section.passages]).mean(0)
    text /= np.linalg.norm(text)
    return (1 - _TITLE_SHARE) * text + _TITLE_SHARE * embed([section.title])[0]


def _rank(phrases: list[str], repeated: np.ndarray, topic: np.ndarray) -> Phrases:
    vectors = embed(phrases)
    relevance = vectors @ topic
    order = [int(index) for index in np.argsort(-relevance, kind="stable") if repeated[index]]
    overlap = (vectors @ vectors[order[:100]].T).max(1, initial=0)
    left = ~repeated
    for _ in range(min(_SINGLES, left.sum())):
        margin = (1 - _DIVERSITY) * relevance - _DIVERSITY * overlap
        order.append(int(np.where(left, margin, -np.inf).argmax()))
        left[order[-1]] = False
        overlap = np.maximum(overlap, vectors @ vectors[order[-1]])
    weights = np.minimum.accumulate(np.clip(relevance[order], 0.01, 1))
    return [(phrases[index], float(weight)) for index, weight in zip(order, weights, strict=True)]
