"""The wordings by which a text defines a phrase: "is called X", "X refers to", "X, which"."""

from collections.abc import Iterator

import numpy as np

from textbook.concepts.corpus import Corpus, Gap
from textbook.concepts.cues import cues


def defining_contexts(
    corpus: Corpus, first: np.ndarray, last: np.ndarray
) -> Iterator[tuple[str, np.ndarray]]:
    """Signs that the text defines a phrase just here, for each run from `first` to `last`."""

    def cue(*kinds: str) -> np.ndarray:
        return corpus.among(cues(corpus.language, *kinds))

    def before(values: np.ndarray) -> np.ndarray:
        return np.roll(values, 1) & (corpus.gap <= Gap.QUOTE)

    def after(values: np.ndarray) -> np.ndarray:
        return np.roll(values & (corpus.gap <= Gap.QUOTE), -1)

    article = cue("definite", "indefinite")

    def past_article(values: np.ndarray) -> np.ndarray:
        return (values | before(article & values))[first]

    next_gap = np.roll(corpus.gap, -1)
    ends = ((next_gap > Gap.HYPHEN) | after(corpus.stop))[last]
    opens = past_article(corpus.gap >= Gap.SENTENCE)
    naming = before(cue("naming")) | before(cue("as", "of") & before(cue("naming")))
    copula = after(cue("copula"))[last]
    yield "named", past_article(naming) & ends
    yield "is a", after(cue("copula") & after(article))[last]
    yield "opens and is", opens & copula
    yield (
        "refers to",
        (after(cue("defining")) | after(cue("copula") & after(cue("defining"))))[last],
    )
    yield "is the phrase", past_article(before(cue("copula"))) & (next_gap[last] > Gap.HYPHEN)
    yield "which", (np.roll(cue("relative"), -1) & (next_gap == Gap.COMMA))[last]
    yield "apposition", (np.roll(article | cue("or"), -1) & (next_gap == Gap.COMMA))[last]
    yield "explained", np.isin(next_gap[last], (Gap.COLON, Gap.DASH))
    yield "or", past_article(before(cue("or") & (corpus.gap > Gap.QUOTE))) & ends
    yield "opens", opens & ends
