"""Which phrases can be names of things, judged by the book's own usage and without a tagger."""

import numpy as np

from textbook.concepts.candidates import Candidates
from textbook.concepts.corpus import Gap
from textbook.concepts.cues import cues

_ARTICLES = ("definite", "indefinite")


def misfits(found: Candidates) -> np.ndarray:
    """The rows that name nothing: a number, a scrap of code, or a phrase that ends in a verb."""
    corpus = found.corpus
    first, last = found.first[found.lead], found.last[found.lead]
    scraps = corpus.per_word(
        len(w) == 2 and w.islower() and not w.isalpha() for w in corpus.spellings
    )
    alone = (first == last) & (scraps | corpus.among(cues(corpus.language, "number")))[last]
    if corpus.language.code != "en":
        return alone
    article = corpus.among(cues(corpus.language, *_ARTICLES)) & corpus.stop
    before = np.roll(article & (corpus.gap == Gap.SPACE), -1)  # "the index stores a list"
    return alone | (found.in_section(before[found.last], np.minimum) > 0)


def established(found: Candidates) -> np.ndarray:
    """The rows whose phrase the book repeats, and somewhere uses as a whole noun phrase."""
    corpus = found.corpus
    repeated = found.in_book(found.count) > 1
    if not cues(corpus.language, *_ARTICLES):
        return repeated
    leads = corpus.among(cues(corpus.language, *_ARTICLES, "determiner", "of", "preposition"))
    leads &= ~corpus.among(cues(corpus.language, "before verb"))
    led = np.roll(leads, 1) & (corpus.gap <= Gap.QUOTE)
    subject = np.roll(corpus.among(cues(corpus.language, "copula")) & (corpus.gap == Gap.SPACE), -1)
    ends = np.roll((corpus.gap > Gap.HYPHEN) | corpus.stop, -1)
    starts = (corpus.gap > Gap.HYPHEN) | np.roll(corpus.stop, 1)
    inner_capital = corpus.per_word(w[0].isupper() for w in corpus.spellings)
    inner_capital &= (corpus.gap < Gap.SENTENCE) & ~corpus.heading
    first, last = found.first, found.last
    used = (led[first] & (ends | inner_capital)[last]) | (
        starts[first] & (subject | (inner_capital & ends))[last]
    )
    return repeated & (found.in_book(found.in_section(used)) > 0)
