"""Tells the bold that names a term from the bold that only stresses."""

import re

import stop_words
from lxml.html import HtmlElement

from textbook.formats.data import Book
from textbook.language import Language, guess_language, language

STRESSING = 1 / 25  # with this share of its bold on words such as "not", a book stresses by habit
FEWEST = 3  # such words that can make a habit
SHORT = 3  # letters; outside English, longer stop words include nouns, such as "estado"
NAMING = re.compile(r"\b(?:called|termed|known as) (?:an? |the )?([^.,;:\n]{1,100})")
DEFINING = re.compile(r"\s+(?:(?:is|are)\s+(?:an?|the|defined)|refers?\s+to)\s")
MID_SENTENCE = re.compile(r"[a-z,]\s+$")
CAPITALISED = re.compile(r"[A-Z][a-z]*\s+\w")
ACRONYM = re.compile(r"\(([A-Z]+)\)")
LONGEST = 6  # words


def is_introduced(bold: HtmlElement) -> bool:
    """As in "The mean is the sum" or, by its capital, "a child with Down syndrome"."""
    previous = bold.getprevious()
    before = (bold.getparent().text if previous is None else previous.tail) or ""
    is_proper = CAPITALISED.match(bold.text_content()) and MID_SENTENCE.search(before)
    return bool(is_proper or DEFINING.match(bold.tail or ""))


def stressed(names: list[str], introduced: set[str], book: Book, glossed: bool) -> set[str]:
    """The bold names that are no terms. Where most are `glossed`, any lone word may be one."""
    text = "\n".join(section.text for section in book.body)
    tongue = language(guess_language(text))
    acronyms = set(ACRONYM.findall(text))
    names = [name for name in names if name not in acronyms]
    slight = [name for name in names if _is_slight(name, tongue)]
    habit = len(slight) >= max(FEWEST, STRESSING * len(names))
    doubtful = {name for name in names if _has_loose_end(name, tongue)}
    if not glossed:
        doubtful |= _everyday(names, tongue, habit)
    doubtful -= introduced
    named = _named_phrases(book, text, tongue) if doubtful else set()
    return {*slight, *(name for name in doubtful if _stems(name, tongue) not in named)}


def _everyday(names: list[str], tongue: Language, habit: bool) -> set[str]:
    """The commonest words; and where stress is a habit, any plain word."""
    common = set(stop_words.get_stop_words("en")) if tongue.code == "en" else tongue.stop_words
    plain = {name for name in names if name.isalpha() and name[1:].islower()}
    listed = {name for name in names if name.lower() in common}
    return plain | listed if habit else plain & listed


def _is_stop_word(word: str, tongue: Language) -> bool:
    word = word.lower().replace("’", "'").rstrip(",;")
    return word in tongue.stop_words and (tongue.code == "en" or len(word) <= SHORT)


def _is_slight(name: str, tongue: Language) -> bool:
    return all(_is_stop_word(word, tongue) for word in name.split())


def _has_loose_end(name: str, tongue: Language) -> bool:
    """A stop word at either end. Capitals make none, as in "vitamin A" and "WHO staging"."""
    words = name.split()
    first, last = words[0], words[-1]
    opens = _is_stop_word(first, tongue) and not first[1:].isupper()
    return opens or (_is_stop_word(last, tongue) and not last.isupper())


def _stems(text: str, tongue: Language) -> tuple[str, ...]:
    return tuple(map(tongue.stem, tongue.words(text)))


def _named_phrases(book: Book, text: str, tongue: Language) -> set[tuple[str, ...]]:
    """What stands anywhere in a heading, or straight after words such as "called"."""
    headings = [chapter.title for chapter in book.chapters] + [s.title for s in book.sections]
    headings += [p.text for s in book.sections for p in s.passages if p.kind == "heading"]
    openings = [_stems(phrase, tongue) for phrase in NAMING.findall(text)]
    for stems in (_stems(heading, tongue) for heading in headings):
        openings += [stems[start : start + LONGEST] for start in range(len(stems))]
    return {stems[: length + 1] for stems in openings for length in range(LONGEST)}
