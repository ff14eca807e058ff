"""Twins: generated questions made from the same sentence, which give each other away."""

from collections.abc import Iterable, Iterator

from textbook.formats.markup import plain_text
from textbook.models import Question


def drop_twins(
    questions: Iterable[Question], beside: Iterable[Question] = ()
) -> Iterator[Question]:
    """Those that are no twin of one given before, or of another that they will stand `beside`."""
    taken = {question.pk: _list_sources(question) for question in beside}
    for question in questions:
        own = _list_sources(question)
        others = (text for pk, texts in taken.items() if pk != question.pk for text in texts)
        if not any(text in other or other in text for other in others for text in own):
            taken[question.pk] = own
            yield question


def _list_sources(question: Question) -> list[str]:
    """The book's words that it was made from: its explanation, or the definitions that it pairs."""
    wording = question.wording
    if question.origin != Question.Origin.GENERATED:
        return []
    if wording.kind == "matching":
        texts = [option["text"] for option in wording.options]
    else:
        texts = [plain_text(wording.explanation)]
    return [text.casefold() for text in texts if text]
