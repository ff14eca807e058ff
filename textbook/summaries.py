"""A section in a few of its own sentences, chosen by their concepts, place, cues and length."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import log1p

from textbook.language import Language

SENTENCES = 3
SHORTEST_SECTION = 250  # words; a shorter one is its own summary
LENGTHS = range(50, 300)  # characters

_LEANS_ON_OTHERS = re.compile(
    r"""^(?:\w+,?\ )?(?:it|its|they|their|he|his|she|her|we|this|these|that|those|such|both|each
        |another|other|others|here|however|thus|therefore|but|and|so|yet|also|instead|then|again
        |finally|similarly|likewise|conversely|furthermore|moreover|additionally|nevertheless
        |second|third|next|later|contrast|addition|example|instance|suppose|imagine|consider)\b
      | ^(?:er|sie|es|dies\w*|dabei|daher|damit|él|ella|ellos|est[aeo]s?|il|elles?|ils|ce|ces|cette
        |cela)\b
      | \b(?:this|these|(?:of|in|for)\ such|so\ far|you|your)\b
      | \b(?:figure|table|above|below|following|former|latter|also|hand)\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_WHOLE = re.compile(r"[^\W\d].*[.。।][\"”’»)]?")
_CUE = re.compile(
    r"\b(?:(?:is|are) (?:an?|the|called|defined)|refers? to|known as|means|in (?:summary|short))\b"
)


@dataclass(slots=True)
class Sentence:
    passage: int
    text: str
    order: int
    merit: float  # apart from its concepts
    concepts: set[str] = field(default_factory=set)


def summarise(
    title: str,
    paragraphs: Mapping[int, str],
    weights: Mapping[str, float],
    mentions: Iterable[tuple[str, int, int, int]],
    tongue: Language,
) -> list[Sentence]:
    """In reading order. `weights` and `mentions` are those of the section's tags."""
    places, counts = defaultdict(list), Counter[str]()
    for concept, passage, start, _ in mentions:
        places[passage].append((start, concept))
        counts[concept] += 1
    themes = {key: weights.get(key, 0.1) * log1p(count) for key, count in counts.items()}
    top = max(themes.values(), default=0) or 1
    themes = {key: theme / top for key, theme in themes.items()}
    candidates = _list_candidates(set(tongue.stems(title)), paragraphs, places, tongue)

    def worth(sentence: Sentence) -> float:
        best = sorted((themes[key] for key in sentence.concepts), reverse=True)
        return sentence.merit + sum(theme / rank for rank, theme in enumerate(best[:3], 1))

    chosen: list[Sentence] = []
    while candidates and len(chosen) < SENTENCES:
        chosen.append(best := max(candidates, key=worth))
        candidates = [other for other in candidates if other.passage != best.passage]
        themes |= {key: themes[key] / 4 for key in best.concepts}
    return sorted(chosen, key=lambda sentence: sentence.order)


def _list_candidates(
    title: set[str],
    paragraphs: Mapping[int, str],
    places: Mapping[int, list[tuple[int, str]]],
    tongue: Language,
) -> list[Sentence]:
    """The sentences that stand alone, among those that open a paragraph or bring in a concept."""
    candidates: list[Sentence] = []
    seen: set[str] = set()
    for number, (passage, text) in enumerate(paragraphs.items()):
        last = max((at for at, key in places.get(passage, ()) if key not in seen), default=0)
        spans = tongue.sentence_spans(text[: last + LENGTHS.stop + 1])  # the rest cannot qualify
        starts, named = [start for start, _ in spans], defaultdict(set)
        for start, concept in places.get(passage, ()):
            if start <= last + LENGTHS.stop:
                named[bisect_right(starts, start) - 1].add(concept)
        for place, (start, end) in enumerate(spans):
            sentence, new = text[start:end], named[place] - seen
            seen |= new
            if (place == 0 or new) and _stands_alone(sentence):
                merit = 0.3 * (place == 0) + 0.5 / (1 + number / 3) + 0.3 * bool(new)
                merit += 0.5 * bool(_CUE.search(sentence))
                merit += 0.6 * len(title.intersection(tongue.stems(sentence))) / (len(title) or 1)
                candidates.append(Sentence(passage, sentence, len(candidates), merit, named[place]))
    return candidates


def _stands_alone(sentence: str) -> bool:
    length = len(sentence) if " " in sentence else 3 * len(sentence)
    if length not in LENGTHS or sentence[0].islower() or not _WHOLE.fullmatch(sentence):
        return False
    return not _LEANS_ON_OTHERS.search(sentence)
