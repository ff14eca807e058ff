"""The four forms of question that clues can take."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from html import escape

from textbook.formats.data import Option, Question, QuestionKind
from textbook.generation.clues import Clue
from textbook.generation.languages import rules_for
from textbook.generation.rules import BLANK, Rules
from textbook.generation.usage import Usage

_ARTICLE_BEFORE = re.compile(rf"\b\w+(?= [“\"]?{BLANK})")


@dataclass(frozen=True, slots=True)
class Generated:
    """A question, with the concepts that it needs and the one that each option names."""

    question: Question
    needs: tuple[str, ...]
    options: tuple[str, ...]


def choose_term(clue: Clue, rivals: Sequence[tuple[Usage, str]]) -> Generated:
    named = [(clue.usage, clue.answer), *rivals]
    options = [Option(_fit(text, clue), weight=float(u is clue.usage)) for u, text in named]
    return _make("term", "choice", _stem(clue), options, [clue], [usage for usage, _ in named])


def type_term(clue: Clue) -> Generated:
    names = {name.lower(): name for name in [*clue.usage.names, clue.answer]}
    options = [
        Option(name, weight=1.0)
        for name in sorted(names.values(), key=lambda name: name != clue.answer)
    ]
    return _make("term", "short", _stem(clue), options, [clue], [clue.usage] * len(options))


def choose_meaning(clue: Clue, others: Sequence[Clue]) -> Generated:
    every = [clue, *others]
    options = [Option(_phrase(each), weight=float(each is clue)) for each in every]
    stem = _rules(clue).ask_meaning.format(clue.usage.name)
    return _make("meaning", "choice", stem, options, [clue], [each.usage for each in every])


def match_terms(clues: Sequence[Clue]) -> Generated:
    options = [Option(_phrase(clue), partner=clue.usage.name) for clue in clues]
    stem = _rules(clues[0]).ask_pairs
    return _make("pairs", "matching", stem, options, clues, [clue.usage for clue in clues])


def subject_of(key: str) -> str:
    """The part of a question's key that outlives a rewording: its form and its concepts."""
    return key.rpartition(":")[0]


def source_of(key: str) -> str:
    """The part that outlives a change to the concepts: its form and the text that it came from."""
    return f"{key.partition(':')[0]}:{key.rpartition(':')[2]}"


def _make(
    form: str,
    kind: QuestionKind,
    stem: str,
    options: Sequence[Option],
    clues: Sequence[Clue],
    named: Sequence[Usage],
) -> Generated:
    needs = tuple(clue.usage.concept.key for clue in clues)
    digests = (_digest(needs), _digest([clue.text for clue in clues]))
    question = Question(
        key=":".join([form, *digests]),
        kind=kind,
        html=f"<p>{escape(stem, quote=False)}</p>",
        text=stem,
        options=tuple(options),
        explanation=_explain(clues[0]) if len(clues) == 1 else "",
        section=clues[0].section,
    )
    return Generated(question, needs, tuple(usage.concept.key for usage in named))


def _digest(parts: Sequence[str]) -> str:
    return sha256("\n".join(parts).encode()).hexdigest()[:10]


def _rules(clue: Clue) -> Rules:
    return rules_for(clue.usage.tongue)


def _stem(clue: Clue) -> str:
    rules = _rules(clue)
    if clue.slot is None:
        return rules.ask_term.format(_phrase(clue))
    return _ARTICLE_BEFORE.sub(lambda word: rules.either_article.get(word[0], word[0]), clue.text)


def _phrase(clue: Clue) -> str:
    return _capitalise(clue.meaning)


def _fit(term: str, clue: Clue) -> str:
    return _capitalise(term) if clue.text.startswith(BLANK) else term


def _capitalise(text: str) -> str:
    """Leaves a word such as "pH" as it is."""
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


def _explain(clue: Clue) -> str:
    text = clue.text if clue.slot else f"{BLANK}: {clue.text}."
    answer = _fit(clue.answer, clue) if clue.slot else _capitalise(clue.answer)
    return f"<p>{escape(text).replace(BLANK, f'<strong>{escape(answer)}</strong>')}</p>"
