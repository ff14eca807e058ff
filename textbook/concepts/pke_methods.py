"""pke's extractors. It is given sentences that HanTa has tagged, so nothing is downloaded."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from textbook.concepts.corpus import Corpus
from textbook.concepts.data import Phrases
from textbook.language import WORD, Language
from textbook.progress import Progress

CLASSES = {
    "topicrank": "TopicRank",
    "textrank": "TextRank",
    "multipartite": "MultipartiteRank",
    "yake": "YAKE",
    "tfidf": "TfIdf",
}

_TOKEN = re.compile(rf"(?:{WORD.pattern})(?:-(?:{WORD.pattern}))*|\S")
_LONGEST_TEXT = 12_000  # tokens at a time, as pke's graphs grow with the square of a text
_LONGEST_SENTENCE = 200
_TAGGERS = {"en": "morphmodel_en.pgz", "de": "morphmodel_ger.pgz", "nl": "morphmodel_dutch.pgz"}
_TAGS = (("NOUN", ("NN", "N(")), ("PROPN", ("NP", "NE", "SPEC")), ("ADJ", ("AJ", "ADJ")))


@dataclass(slots=True)
class _Text:
    """A section, or a part of a very long one."""

    section: int
    tokens: list[re.Match[str]] = field(default_factory=list)
    sentences: list[list[tuple[str, str]]] = field(default_factory=list)


def extract(method: str, corpus: Corpus, top: int | None, progress: Progress) -> list[Phrases]:
    loaded = ((text, _load(method, text, corpus.language)) for text in _texts(corpus, method))
    options = {}
    if method == "tfidf":
        everything = list(loaded)
        counts = Counter(key for _, extractor in everything for key in extractor.candidates)
        options["df"] = {**counts, "--NB_DOC--": len(everything) + 1}
        loaded = (pair for pair in everything)
    sections: list[Phrases] = [[] for _ in corpus.sections]
    for text, extractor in loaded:
        progress("Finding concepts", text.section / len(sections))
        if extractor.candidates:
            extractor.candidate_weighting(**options)
            sections[text.section] += _phrases(method, text, extractor)
    return [sorted(phrases, key=lambda pair: -pair[1]) for phrases in sections]


def _texts(corpus: Corpus, method: str) -> Iterator[_Text]:
    text = _Text(0)
    for section, passage in zip(corpus.passage_sections, corpus.passages, strict=True):
        for start, end in corpus.language.sentence_spans(passage.text):
            tokens = list(_TOKEN.finditer(passage.text, start, end))
            for first in range(0, len(tokens), _LONGEST_SENTENCE):
                if section != text.section or len(text.tokens) > _LONGEST_TEXT:
                    yield text
                    text = _Text(section)
                sentence = tokens[first : first + _LONGEST_SENTENCE]
                text.tokens += sentence
                text.sentences.append(_tag([token[0] for token in sentence], corpus, method))
    yield text


def _tag(words: list[str], corpus: Corpus, method: str) -> list[tuple[str, str]]:
    """Without a tagger for the language, or a need for one, all but stop words pass for nouns."""
    stop_words = corpus.language.stop_words
    if corpus.language.code not in _TAGGERS or method in ("yake", "tfidf"):
        return [
            (w, "NOUN" if WORD.match(w) and w.lower() not in stop_words else "X") for w in words
        ]
    tags = _tagger(corpus.language.code).tag_sent([word[:40] for word in words], taglevel=0)
    return [
        (
            word,
            next((name for name, starts in _TAGS if tag.startswith(starts)), "X")
            if WORD.match(word)
            else "X",
        )
        for word, tag in zip(words, tags, strict=True)
    ]


@cache
def _tagger(code: str) -> Any:
    from HanTa.HanoverTagger import HanoverTagger

    return HanoverTagger(_TAGGERS[code])


def _load(method: str, text: _Text, language: Language) -> Any:
    import pke

    extractor = getattr(pke.unsupervised, CLASSES[method])()
    if language.code == "en":
        extractor.load_document(text.sentences, "en")
    else:  # pke knows few languages, and by codes of its own
        extractor.load_document(text.sentences, "en", [*language.stop_words, ""], "none")
        for sentence in extractor.sentences:
            sentence.stems = [language.stem(word) for word in sentence.words]
    extractor.candidate_selection()
    return extractor


def _phrases(method: str, text: _Text, extractor: Any) -> Phrases:
    """pke's best, spelled as in the text, with weights that rise with merit to at most 1."""
    spelled: dict[str, str] = {}
    for key, candidate in extractor.candidates.items():
        for offset, words in zip(candidate.offsets, candidate.surface_forms, strict=True):
            first, last = text.tokens[offset], text.tokens[offset + len(words) - 1]
            name = " ".join(words).lower() if method == "yake" else key
            spelled.setdefault(name, first.string[first.start() : last.end()])
    merits = {
        name: 1 / (abs(weight) + 1e-9) if method == "yake" else weight
        for name, weight in extractor.weights.items()
    }
    best = max(merits.values(), default=0) or 1
    return [(spelled[name], float(merit / best)) for name, merit in merits.items()]
