"""Gathers a bank's questions, gives each its key, and lists what was left out."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from urllib.parse import unquote

from textbook.errors import Refusal
from textbook.formats.banks.drafts import Draft, shows, words
from textbook.formats.banks.rich import RichText
from textbook.formats.banks.settling import list_losses, settle
from textbook.formats.data import Bank, Question, Skipped
from textbook.formats.source import Source

MAX_QUESTIONS = 20_000
OWN_KEY = "reread:"  # starts the id of a question that was exported from here

_STOCK_WORDS = re.compile(
    r"q|qn|que|question|questão|frage|pregunta|item|problem|exercise|quiz|test|exam|new|untitled"
    r"|copy|no|id|mcq?|tf|multiple|choice|answer|true|false|short|essay|text|entry|example|[a-z]"
)


class BankBuilder:
    def __init__(self, source: Source) -> None:
        self.rich = RichText(source)
        self.category = ""  # of the questions that follow
        self._found: list[tuple[Question, str]] = []
        self._without: dict[str, list[str]] = {}
        self._skipped = self.rich.media.skipped

    @contextmanager
    def item(self, place: str) -> Iterator[None]:
        """Reading one question. A `Refusal` inside skips that question alone."""
        if len(self._found) + len(self._skipped) >= MAX_QUESTIONS:
            raise Refusal(f"The bank is over the limit of {MAX_QUESTIONS:,} questions.")
        self.rich.where = self._where(place)
        try:
            yield
        except Refusal as refusal:
            self.skip(place, str(refusal))

    def skip(self, place: str, why: str) -> None:
        self._skipped.append(Skipped(self._where(place), why))

    def _where(self, place: str) -> str:
        file = "" if self.rich.source.single else self.rich.base
        return ", ".join(filter(None, [file, place]))

    def add(self, draft: Draft) -> None:
        html = draft.html.strip()
        if not shows(html):
            raise Refusal("The question has no text.")
        if not re.search(r"<(?:p|div|pre|table|ul|ol|h\d|blockquote|figure)\b", html):
            html = f"<p>{html}</p>"
        options, explanation = settle(draft)
        question = Question(
            "", draft.kind, html, words(html), tuple(options), explanation, draft.section
        )
        for what in list_losses(draft, question) + ["categories"] * bool(self.category):
            self._without.setdefault(what, []).append(self.rich.where)
        name = draft.name.strip()
        if not name.startswith(OWN_KEY):
            name = f"{self.category}/{name}" if _is_distinctive(name) else ""
        self._found.append((question, name))

    def finish(self) -> Bank:
        names = Counter(name for _, name in self._found)
        seen: Counter[str] = Counter()
        questions = []
        for question, name in self._found:
            key = _key(question, name if names[name] == 1 else "")
            seen[key] += 1
            questions.append(replace(question, key=key if seen[key] == 1 else f"{key}-{seen[key]}"))
        return Bank(questions, self.rich.media.files, list(self._skipped), self._without)


def _is_distinctive(name: str) -> bool:
    """Whether another bank is unlikely to use the name too, as it would "Q1" or "Essay"."""
    parts = re.findall(r"\d+|[^\W\d_]+", name.casefold())
    own = [part for part in parts if not _STOCK_WORDS.fullmatch(part)]
    return len("".join(own)) > 5 if "".join(own).isdigit() else len(own) > 1


def _key(question: Question, name: str) -> str:
    """From the name, or else from what students see, so that a corrected answer keeps the key."""
    if name.startswith(OWN_KEY):
        return unquote(name.removeprefix(OWN_KEY))[:100]
    seen = [question.kind, question.text, *re.findall(r"media:\w+", question.html)]
    if question.kind not in ("short", "numeric"):
        seen += sorted(
            option.html if "<img" in option.html else option.text for option in question.options
        )
    return "q-" + hashlib.sha256((name or "\n".join(seen)).encode()).hexdigest()[:16]
