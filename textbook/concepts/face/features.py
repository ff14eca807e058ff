"""What `face` knows of a phrase in a section, whatever the language: one number per name."""

from collections.abc import Iterator

import numpy as np

from textbook.concepts.abbreviations import find_abbreviations
from textbook.concepts.candidates import Candidates
from textbook.concepts.corpus import Corpus, Gap
from textbook.concepts.cues import cues
from textbook.concepts.definitions import defining_contexts
from textbook.concepts.keys import concept_key

Columns = Iterator[tuple[str, np.ndarray]]


def features(found: Candidates) -> Columns:
    """Each feature's name and its value for every row."""
    for group in (_counts, _shape, _nesting, _contexts, _words, _titles, _abbreviations):
        yield from group(found)


def _counts(found: Candidates) -> Columns:
    corpus, count = found.corpus, found.count
    sizes = np.bincount(corpus.section, minlength=len(corpus.sections))
    total, spread = found.in_book(count), found.in_book(np.ones(len(found)))
    earlier = np.cumsum(count) - count
    earlier -= earlier[found.debut][found.phrase]
    start = (np.cumsum(sizes) - sizes)[found.section]
    first, final = found.first[found.lead], found.first[found.lead + count - 1]
    yield "count", np.log(count)
    yield "count in book", np.log(total)
    yield "sections", np.log(spread)
    yield "share of sections", spread / len(sizes)
    yield "share of count", count / total
    yield "share of peak", count / found.in_book(count, np.maximum)
    yield "count before", np.log1p(earlier)
    yield "count after", np.log1p(total - earlier - count)
    yield "debut", earlier == 0
    yield "sections since debut", np.log1p(found.section - found.section[found.debut][found.phrase])
    yield "section size", np.log(sizes[found.section])
    yield "book size", np.full(len(found), np.log(min(len(corpus), 300_000)))
    yield "position", (first - start) / sizes[found.section]
    yield "reach", (final - first) / sizes[found.section]
    passage = corpus.passage[found.first]
    yield (
        "count in first passage",
        np.log(found.in_section(passage == passage[found.lead][found.row])),
    )
    yield "passages", np.log1p(found.in_section(np.diff(passage, prepend=-1) != 0))
    yield from _places(found, first)


def _places(found: Candidates, first: np.ndarray) -> Columns:
    corpus = found.corpus
    for name, gap in (("sentence", Gap.SENTENCE), ("passage", Gap.PASSAGE)):
        starts = np.flatnonzero(corpus.gap >= gap)
        number = np.cumsum(corpus.gap >= gap)[first] - 1
        yield f"words into {name}", np.log1p(first - starts[number])
        yield f"words left in {name}", np.log(np.append(starts, len(corpus))[number + 1] - first)
    depth = np.cumsum(corpus.gap == Gap.OPEN)
    closed = np.maximum.accumulate(
        np.where((corpus.gap == Gap.CLOSE) | (corpus.gap >= Gap.SENTENCE), depth, 0)
    )
    yield "in brackets", found.in_section((depth > closed)[found.first]) / found.count


def _shape(found: Candidates) -> Columns:
    corpus = found.corpus
    first, last = found.first[found.lead], found.last[found.lead]

    def within(values: np.ndarray) -> np.ndarray:
        total = np.cumsum(values)
        return total[last] - total[first] + values[first]

    hyphens = within(corpus.gap == Gap.HYPHEN)
    words = last - first + 1 - hyphens
    for size in (1, 2, 3):
        yield f"{size} words", words == size
    yield "words", words
    yield "hyphens", hyphens
    yield "stop words", within(corpus.stop)
    yield "has of", within(corpus.among(cues(corpus.language, "of"))) > 0
    yield "has and", within(corpus.among(cues(corpus.language, "and", "or"))) > 0
    yield "has article", within(corpus.among(cues(corpus.language, "definite"))) > 0
    yield (
        "has digit",
        within(corpus.per_word(any(map(str.isdigit, w)) for w in corpus.spellings)) > 0,
    )
    yield "letters", np.log(corpus.end[last] - corpus.start[first])
    yield (
        "acronym",
        corpus.per_word(not w[1:].islower() and w.lower() != w for w in corpus.spellings)[last],
    )
    capital = corpus.per_word(word[0].isupper() for word in corpus.spellings)
    capital &= corpus.language.code != "de"  # where every noun has one
    telling = (corpus.gap < Gap.SENTENCE) & ~corpus.heading
    for name, word in (("first", found.first), ("last", found.last)):
        seen = found.in_book(found.in_section(telling[word]))
        yield (
            f"{name} capital",
            found.in_book(found.in_section((capital & telling)[word])) / (seen + 0.1),
        )


def _nesting(found: Candidates) -> Columns:
    """Whether the phrase stands by itself, or is a piece of a longer one."""
    corpus, first, length, last = found.corpus, found.first, found.length, found.last
    total = found.in_book(found.count)
    free_left = ((corpus.gap > Gap.HYPHEN) | np.roll(corpus.stop, 1))[first]
    free_right = np.roll((corpus.gap > Gap.HYPHEN) | corpus.stop, -1)[last]
    for name, free in (
        ("left", free_left),
        ("right", free_right),
        ("both", free_left & free_right),
    ):
        here = found.in_section(free)
        yield f"free {name} at first", free[found.lead]
        yield f"free {name}", here / found.count
        yield f"free {name} in book", found.in_book(here) / total
    yield "count free", np.log1p(here)
    yield "count free in book", np.log1p(found.in_book(here))
    counts, totals = np.append(found.count, 0), np.concatenate((total, [0]), dtype=float)
    for name, shift in (("left", 1), ("right", 0)):
        longer = [found.row_at(np.maximum(first - shift * n, -1), length + n) for n in (1, 2)]
        here = found.in_section(np.maximum(*(counts[rows] for rows in longer)), np.maximum)
        anywhere = found.in_section(np.maximum(*(totals[rows] for rows in longer)), np.maximum)
        yield f"extends {name}", here / found.count
        yield f"extends {name} in book", anywhere / total
        yield f"repeats extended {name}", np.log1p(np.maximum(anywhere - 1, 0))
        shorter = found.row_at(first[found.lead] + shift, length[found.lead] - 1)
        yield (
            f"share of part {name}",
            np.where(shorter < 0, 0, total / np.maximum(totals[shorter], 1)),
        )
        yield (
            f"share of part {name} here",
            np.where(shorter < 0, 0, found.count / np.maximum(counts[shorter], 1)),
        )


def _contexts(found: Candidates) -> Columns:
    corpus, first, last = found.corpus, found.first, found.last
    prose = ~corpus.heading[first]
    numbers = np.where(prose, np.arange(len(first)), len(first) - 1)
    lead = np.minimum(np.minimum.reduceat(numbers, found.lead), found.lead + found.count - 1)
    signs = np.zeros(len(first), bool)
    for name, values in defining_contexts(corpus, first, last):
        here = found.in_section(values & prose)
        yield f"{name} at first", values[lead]
        yield name, np.log1p(here)
        yield f"{name} elsewhere", np.log1p(found.in_book(here) - here)
        signs |= values & prose & (name in ("named", "is a", "refers to"))
    defined = found.in_section(signs, np.maximum)
    earlier = np.cumsum(defined) - defined
    yield "defined before", np.log1p(earlier - earlier[found.debut][found.phrase])
    next_gap = np.roll(corpus.gap, -1)
    for gap in (Gap.QUOTE, Gap.COMMA, Gap.OPEN, Gap.CLOSE, Gap.SENTENCE):
        yield f"{gap.name.lower()} before", (corpus.gap == gap)[first[lead]]
        yield f"{gap.name.lower()} after", (next_gap == gap)[last[lead]]
    yield "dash before", np.isin(corpus.gap, (Gap.DASH, Gap.COLON))[first[lead]]
    total = found.in_book(found.count)
    for name, values in _neighbours(corpus):
        at = values[first if name.startswith("after") else last]
        yield f"{name} at first", at[lead]
        yield name, found.in_book(found.in_section(at)) / (total + 1)


def _neighbours(corpus: Corpus) -> Columns:
    """The company that each word keeps, which tells nouns from verbs without a tagger."""
    joined = corpus.gap == Gap.SPACE
    for kind in (
        "definite",
        "indefinite",
        "determiner",
        "copula",
        "of",
        "preposition",
        "before verb",
        "degree",
        "as",
        "and",
    ):
        yield f"after {kind}", np.roll(corpus.among(cues(corpus.language, kind)), 1) & joined
    for kinds in (
        ("definite", "indefinite", "determiner"),
        ("copula", "auxiliary"),
        ("of",),
        ("relative",),
        ("preposition",),
        ("and", "or"),
    ):
        yield (
            f"before {kinds[0]}",
            np.roll(corpus.among(cues(corpus.language, *kinds)) & joined, -1),
        )
    yield "before pause", np.roll(corpus.gap > Gap.HYPHEN, -1)


def _words(found: Candidates) -> Columns:
    corpus = found.corpus
    first, last = found.first[found.lead], found.last[found.lead]
    ends = {"first": first, "last": last}
    _, pair, here = np.unique(
        corpus.form.astype(np.int64) * len(corpus.sections) + corpus.section,
        return_inverse=True,
        return_counts=True,
    )
    total = np.bincount(corpus.form)[corpus.form]
    spread = np.bincount(corpus.form, 1 / here[pair])[corpus.form]
    for name, word in ends.items():
        yield f"{name} word count", np.log(here[pair[word]])
        yield f"{name} word count in book", np.log(total[word])
        yield f"{name} word sections", np.log(spread[word] / len(corpus.sections))
        yield f"{name} word letters", np.minimum(corpus.end[word] - corpus.start[word], 14)
    seen = np.bincount(corpus.lower) + 1
    lowered = {name: corpus.lower[word].astype(np.intp) for name, word in ends.items()}
    for kind, values in _neighbours(corpus):
        share = np.sqrt(np.bincount(corpus.lower[values], minlength=len(seen)) / seen)
        for name, word in lowered.items():
            yield f"{name} word {kind}", share[word]


def _titles(found: Candidates) -> Columns:
    corpus, first, last = found.corpus, found.first, found.last
    forms = corpus.form_numbers
    titled = [
        number * len(forms) + forms[form]
        for number, section in enumerate(corpus.sections)
        for form in concept_key(section.title, corpus.language).split()
        if form in forms
    ]
    pairs = corpus.section.astype(np.int64) * len(forms) + corpus.form
    start, end = first[found.lead], last[found.lead]
    for name, marked in (("title", titled), ("heading", pairs[corpus.heading])):
        inside = np.isin(pairs, marked)
        total = np.cumsum(inside)
        share = (total[end] - total[start] + inside[start]) / (end - start + 1)
        yield f"words in {name}", share
        yield f"all in {name}", share == 1
        yield f"all in other {name}", found.in_book(share == 1) > (share == 1)
    heading = corpus.heading[first]
    whole = (
        heading
        & (corpus.gap[first] == Gap.PASSAGE)
        & (np.roll(corpus.gap, -1)[last] == Gap.PASSAGE)
    )
    yield "in heading", found.in_section(heading, np.maximum)
    yield "only in headings", found.in_section(heading, np.minimum)
    yield "is heading", found.in_section(whole, np.maximum)


def _abbreviations(found: Candidates) -> Columns:
    corpus = found.corpus
    pairs = np.array([(a.first, a.length, a.short) for a in find_abbreviations(corpus)], int)
    first, length, short = pairs.reshape(-1, 3).T
    long, brief = np.zeros((2, len(found) + 1))
    long[found.row_at(first, length)] = np.log1p(np.bincount(corpus.form)[corpus.form[short]])
    brief[found.row_at(short, np.ones_like(short))] = 1
    yield "abbreviated", long[:-1] > 0
    yield "count abbreviated", long[:-1]
    yield "abbreviates", found.in_book(brief[:-1], np.maximum)
