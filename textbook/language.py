"""Words, stems, stop words and sentences, in the language of a book."""

import re
import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import filterfalse

import Stemmer
import stop_words

Span = tuple[int, int]

# Scripts that are written without spaces: each character counts as a word.
_UNSPACED = "\u0e00-\u0eff\u3040-\u309f\u3400-\u9fff\uf900-\ufaff"
_KATAKANA = "\u30a1-\u30fa\u30fc"
# Python's \w leaves out combining marks, which are the vowels of many scripts.
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_LETTERS = rf"(?:[^\W_{_UNSPACED}{_KATAKANA}]+|[{_MARKS}]+)++"
WORD = re.compile(
    rf"{_LETTERS}(?:['’]s\b|(?<=n)['’]t\b|\+\+(?!\w)|(?<=\b[A-Z])#)?|[{_KATAKANA}]+|[{_UNSPACED}]"
)
UNSPACED = re.compile(f"[{_UNSPACED}{_KATAKANA}]")

_SENTENCE_END = re.compile(  # opening with one class lets the engine skip ahead to it
    r"[.!?…।؟。！？\n](?:(?<=\n)|(?<=[。！？])[。！？]*[」』”）]*"
    r"|(?<![.!?…].)[.!?…।؟]*+[\"'”’»)\]]*+(?=\s))"
)
_NEXT_CHARACTER = re.compile(r"\s*+(\S)")
_ABBREVIATION = re.compile(
    r"(?:\b[^\W\d]|\b(?i:al|approx|bzw|ca|cf|dr|eq|fig|jr|mr|mrs|ms|nr|pp|prof|sr|sra|st|vs))\.$"
)

# The stop-words package's English list holds words that books teach: index, computer, value.
_ENGLISH_STOP_WORDS = """
    a about above across after again against all almost along already also although always am among
    an and another any are aren't around as at be because been before being below besides between
    beyond both but by can can't cannot could couldn't despite did didn't do does doesn't doing
    don't down during each either else enough etc even ever every few for from further had has
    hasn't have haven't having he hence her here hers herself him himself his how however i if in
    instead into is isn't it it's its itself just least less let's many may me might more most much
    must my myself neither never no nor not now of off often on once one only onto or other others
    otherwise our ours ourselves out over own per perhaps quite rather same several shall she should
    shouldn't since so some something sometimes such than that that's the their theirs them
    themselves then there there's thereby therefore these they this those though through throughout
    thus to too toward towards under unless unlike until up upon us usually versus very via was
    wasn't we were weren't what whatever when whenever where whereas whereby whether which while who
    whom whose why will with within without won't would wouldn't yet you your yours yourself
"""
_ALIASES = {"no": "nb", "nn": "nb"}
_stemming = threading.Lock()  # a stemmer keeps state between calls


@dataclass(frozen=True, eq=False)
class Language:
    """Get one from `language(tag)`. Without a stemmer or stop words it works on plain words."""

    code: str  # the first part of the tag: "en"
    stop_words: frozenset[str]  # in lower case

    def words(self, text: str) -> list[str]:
        """The words, in lower case. A hyphen parts words; "C++" and "Broca's" are one each."""
        return [word.lower() for word in WORD.findall(text.replace("’", "'"))]

    @cached_property
    def stem(self) -> Callable[[str], str]:
        """Gives a word's stem."""
        return lru_cache(maxsize=100_000)(self._stem)

    def stems(self, text: str) -> list[str]:
        """The stems of the words that are no stop words: what a search index holds."""
        return [*map(self.stem, filterfalse(self.stop_words.__contains__, self.words(text)))]

    def sentence_spans(self, text: str) -> list[Span]:
        """Where the sentences are, without the space around them. A line's end ends one."""
        ends = [m.end() for m in _SENTENCE_END.finditer(text) if _ends_sentence(text, m)]
        spans = []
        for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
            if sentence := text[start:end].lstrip():
                first = end - len(sentence)
                spans.append((first, first + len(sentence.rstrip())))
        return spans

    def sentences(self, text: str) -> list[str]:
        return [text[start:end] for start, end in self.sentence_spans(text)]

    def _stem(self, word: str) -> str:
        plain = word.lower().replace("’", "'")
        with _stemming:
            return self._stemmer.stemWord(plain) if self._stemmer else plain

    @cached_property
    def _stemmer(self) -> Stemmer.Stemmer | None:
        try:
            return Stemmer.Stemmer("no" if self.code == "nb" else self.code)
        except (KeyError, UnicodeError):
            return None


def language(tag: str) -> Language:
    """The language of a BCP 47 tag such as "en-GB"."""
    code = re.split("[-_]", tag.strip().lower())[0] or "en"
    return _language(_ALIASES.get(code, code))


def guess_language(text: str) -> str:
    """The tag of the language whose stop words fit best; "und" where none does."""
    middle = max(0, len(text) // 2 - 10_000)
    counts = Counter(language("en").words(text[middle : middle + 20_000]))
    shares = {
        code: sum(counts[word] for word in _language(code).stop_words) / (counts.total() or 1)
        for code in ["en", *sorted(stop_words.LANGUAGE_MAPPING)]
    }
    best = max(shares, key=shares.__getitem__)
    if shares[best] >= 0.1 and counts.total() >= 20:
        return best
    return "en" if text.isascii() or shares["en"] > 0.03 else "und"


@cache
def _language(code: str) -> Language:
    if code == "en":
        return Language(code, frozenset(_ENGLISH_STOP_WORDS.split()))
    listed = stop_words.get_stop_words(code) if code in stop_words.LANGUAGE_MAPPING else []
    return Language(code, frozenset(word.lower() for word in listed))


def _ends_sentence(text: str, mark: re.Match[str]) -> bool:
    if mark[0] == "\n":
        return True
    following = _NEXT_CHARACTER.match(text, mark.end())
    if following and following[1].islower():
        return False
    return not _ABBREVIATION.search(text, max(0, mark.end() - 8), mark.end())
