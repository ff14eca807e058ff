"""Which section teaches each concept, and which sentence there defines it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textbook.concepts.corpus import Corpus, Gap
from textbook.concepts.cues import cues
from textbook.concepts.definitions import defining_contexts
from textbook.concepts.face.scores import Scores
from textbook.concepts.mentions import Run, find_runs
from textbook.concepts.vocabulary import Entry, Vocabulary

_NEARLY_AS_GOOD = 0.6  # an earlier section teaches a concept if it scores this share of the best
_IN_A_SUMMARY = 0.2  # what a mention counts for in a section that every chapter has
_SIGNS = {"named": 3, "refers to": 3, "opens and is": 2, "is a": 2, "which": 1, "apposition": 1}
_STANDING = {"paragraph": 0, "table": -4, "figure": -2}  # other kinds of passage have -1
_BOLD = re.compile(r"<(?:dfn|strong|b)\b[^<>]*>([^<(]*[^<(\s])")
_LONGEST_DEFINITION = 600


@dataclass(frozen=True, eq=False)
class Taught:
    """A concept with its place in the book. Sections are given by their place in the corpus."""

    entry: Entry
    runs: list[Run]  # its whole mentions
    section: int
    defining: Run | None
    counts: Counter[int]  # of mentions, by section

    @property
    def key(self) -> str:
        return self.entry.key

    @cached_property
    def order(self) -> tuple[int, int]:
        return self.section, self.defining.first if self.defining else -1


def place_concepts(vocabulary: Vocabulary, scores: Scores, closed: set[str]) -> list[Taught]:
    """In teaching order. The `closed` sections teach only what people have vouched for."""
    corpus = vocabulary.corpus
    runs = find_runs(corpus, vocabulary)
    first, length = np.array([run[1:3] for run in runs], int).reshape(-1, 2).T
    chances = np.append(scores.chances, 0)[scores.found.row_at(first, length)]
    chances *= np.where(corpus.recurring[corpus.section[first]], _IN_A_SUMMARY, 1)
    clarity, sections = _clarity(corpus, first, first + length - 1), corpus.section[first]
    whole = np.array([run.whole for run in runs], bool)
    in_aid = corpus.study_aid[sections]
    by_entry = defaultdict(list)
    for number, run in enumerate(runs):
        by_entry[run.entry].append(number)

    places = {section.key: place for place, section in enumerate(corpus.sections)}
    placed = []
    for entry in vocabulary:
        every = np.array(by_entry[entry], int)
        own = every[whole[every]]
        evidence = own if len(own) or not entry.vouched else every
        if len(evidence) and in_aid[evidence].all() and not in_aid[every].all():
            evidence = every
        if not in_aid[evidence].all():
            evidence = evidence[~in_aid[evidence]]
        if entry.sections:
            home = places[entry.sections[0]]
        elif len(evidence):
            home = _teaching_section(sections[evidence], chances[evidence])
        elif entry.name:
            home = _closest_section(corpus, vocabulary.key(f"{entry.name} {entry.definition}"))
        else:
            continue
        if (entry.name or len(evidence)) and (
            entry.vouched or corpus.sections[home].key not in closed
        ):
            there = every[sections[every] == home]
            best = (
                runs[there[(clarity[there] + 10 * whole[there]).argmax()]] if len(there) else None
            )
            counts = Counter(sections[own].tolist())
            placed.append(Taught(entry, [runs[number] for number in own], home, best, counts))
    return sorted(placed, key=lambda taught: taught.order)


def defining_sentence(corpus: Corpus, run: Run) -> str:
    text, start = corpus.passages[corpus.passage[run.first]].text, int(corpus.start[run.first])
    offset = max(0, start - _LONGEST_DEFINITION)
    near = text[offset : start + _LONGEST_DEFINITION]
    spans = corpus.language.sentence_spans(near)
    sentence = next(near[first:end] for first, end in spans if end > start - offset)
    prose = not corpus.heading[run.first] and len(sentence) < _LONGEST_DEFINITION
    return sentence if prose else ""


def _teaching_section(sections: np.ndarray, chances: np.ndarray) -> int:
    merit = np.zeros(sections.max() + 1)
    np.maximum.at(merit, sections, chances)
    merit += 1e-6 * np.bincount(sections)  # decides for a phrase that is no candidate
    return int((merit >= _NEARLY_AS_GOOD * merit.max()).argmax())


def _closest_section(corpus: Corpus, key: str) -> int:
    """For a concept that the text never names: the section with most of its rarer words."""
    merit = np.zeros(len(corpus.sections))
    for form in dict.fromkeys(key.split()):
        sections = np.unique(corpus.section[corpus.places(form)])
        merit[sections] += 1 / max(len(sections), 1)
    return int(np.where(corpus.study_aid, -1, merit).argmax())


def _clarity(corpus: Corpus, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """How much each run looks like the place where its concept is defined."""
    signs = np.zeros(len(first))
    for name, present in defining_contexts(corpus, first, last):
        signs = np.maximum(signs, _SIGNS.get(name, 0) * present)
    kinds = np.array([_STANDING.get(passage.kind, -1) for passage in corpus.passages])
    opening = np.maximum.accumulate(np.where(corpus.gap >= Gap.SENTENCE, np.arange(len(corpus)), 0))
    leans_back = corpus.among(cues(corpus.language, "determiner", "before verb"))[opening[first]]
    bold = _is_bold(corpus, first.tolist(), (last - first + 1).tolist())
    return signs + kinds[corpus.passage[first]] - 6 * corpus.heading[first] - leans_back + 5 * bold


def _is_bold(corpus: Corpus, firsts: Sequence[int], lengths: Sequence[int]) -> np.ndarray:
    """Whether each run is the first in its passage of a phrase that the author marked there."""
    unclaimed = [set(_BOLD.findall(passage.html)) for passage in corpus.passages]
    bold = np.zeros(len(firsts), bool)
    for number, passage in enumerate(corpus.passage[firsts].tolist()):
        if (
            unclaimed[passage]
            and (text := corpus.text(firsts[number], lengths[number])) in unclaimed[passage]
        ):
            unclaimed[passage].remove(text)
            bold[number] = True
    return bold
