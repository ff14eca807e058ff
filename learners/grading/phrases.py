"""Whether a typed phrase is an accepted one."""

import fnmatch
import re
import unicodedata

from learners.grading.numbers import read_number
from textbook.errors import Refusal
from textbook.formats.data import Option

_TYPOGRAPHY = str.maketrans("‘’´`“”„−–—‐", "''''\"\"\"----")
_JOINING_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])")
_ARTICLE = re.compile(r"(?:the|an?) (?=\S)")


def is_accepted(typed: str, accepted: Option) -> bool:
    """Case, spacing, an article and closing punctuation do not count. Spelling does."""
    key = _plain(accepted.text)
    if not accepted.text.lstrip().startswith("A "):  # as in "A site" or "A major"
        key = _without_article(key)
    given = _plain(typed)
    forms = (given, _without_article(given))
    if accepted.wildcard:
        pattern = re.sub(r"[?\[]", r"[\g<0>]", key)
        return any(fnmatch.fnmatchcase(form, pattern) for form in forms)
    return key in forms or _same_number(typed, accepted.text)


def _plain(phrase: str) -> str:
    text = unicodedata.normalize("NFKC", phrase.translate(_TYPOGRAPHY)).casefold()
    text = " ".join(_JOINING_HYPHEN.sub(" ", text).split())
    return text.rstrip(" .,;:!?。\"'").lstrip(" \"'") or text


def _without_article(phrase: str) -> str:
    article = _ARTICLE.match(phrase)
    return phrase[article.end() :] if article else phrase


def _same_number(typed: str, accepted: str) -> bool:
    """.5 is 0.5, but 0011 may be a string of bits, and 2/4 a fraction still to be reduced."""
    if not all(re.fullmatch(r"\s*[-−+]?(0|[1-9]\d*)?([.,]\d+)?\s*", t) for t in (typed, accepted)):
        return False
    try:
        return read_number(typed) == read_number(accepted)
    except Refusal:
        return False
