"""What builds on what. Every edge points to something taught earlier, so there is no cycle."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from math import log

import numpy as np

from textbook.concepts.corpus import Corpus, Gap
from textbook.concepts.teaching import Taught

_MOST = 5
_WEAKEST = 0.25  # of a section's strongest tie


def concept_prerequisites(corpus: Corpus, concepts: Sequence[Taught]) -> dict[str, tuple[str, ...]]:
    """The earlier concepts in each one's defining sentence, the most specific first."""
    mentions = sorted(
        (run.first, rank) for rank, taught in enumerate(concepts) for run in taught.runs
    )
    starts = np.append(np.flatnonzero(corpus.gap >= Gap.SENTENCE), len(corpus))
    needs = {}
    for rank, taught in enumerate(concepts):
        used: set[int] = set()
        if taught.defining:
            after = np.searchsorted(starts, taught.defining.first, "right")
            low, high = (bisect_left(mentions, (int(starts[i]), 0)) for i in (after - 1, after))
            used = {other for _, other in mentions[low : min(high, low + 50)] if other < rank}
        specific = sorted(used, key=lambda other: (len(concepts[other].counts), other))
        needs[taught.key] = tuple(concepts[other].key for other in specific[:_MOST])
    return needs


def section_prerequisites(corpus: Corpus, concepts: Sequence[Taught]) -> dict[str, list[str]]:
    """The earlier sections whose concepts each one leans on most."""
    ties: list[Counter[int]] = [Counter() for _ in corpus.sections]
    for taught in concepts:
        rarity = log(1 + len(ties) / max(len(taught.counts), 1))
        for section, count in taught.counts.items():
            if taught.section < section:
                ties[section][taught.section] += round(
                    100 * taught.entry.confidence * rarity * log(1 + count)
                )
    return {
        section.key: [
            corpus.sections[earlier].key
            for earlier, strength in tie.most_common(_MOST)
            if strength >= _WEAKEST * max(tie.values())
        ]
        for section, tie in zip(corpus.sections, ties, strict=True)
    }
