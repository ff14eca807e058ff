"""One book's concepts while they are gathered: which spellings are one, and who said so."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from textbook.concepts.abbreviations import ShortForms
from textbook.concepts.corpus import Corpus
from textbook.concepts.data import Origin
from textbook.concepts.keys import LONGEST_KEY, concept_key


@dataclass(eq=False, slots=True)
class Entry:
    key: str
    name: str  # empty leaves it to the text
    origin: Origin
    confidence: float = 1.0
    definition: str = ""
    sections: list[str] = field(default_factory=list)  # that people gave it; the first teaches it
    spellings: list[str] = field(default_factory=list)  # that people gave it
    vouched: bool = True  # a person named it, so it stays whatever the extractor finds


class Vocabulary:
    """Many keys may lead to one entry: its abbreviation's, and those that were merged into it."""

    def __init__(self, corpus: Corpus, short_forms: ShortForms) -> None:
        self.corpus = corpus
        self.removed: set[str] = set()
        self.by_key: dict[str, Entry] = {}
        self.by_letters: dict[str, Entry] = {}  # keys without spaces: "stop word" is "stopword"
        self.by_spelling: dict[str, Entry] = {}  # split from a concept that has the same key
        self._short_forms = short_forms

    def __iter__(self) -> Iterator[Entry]:
        return iter(dict.fromkeys(self.by_key.values()))

    def key(self, phrase: str) -> str:
        """The phrase's key, with acronyms in the letter case that the book gives them."""
        known = self.corpus.form_numbers
        return " ".join(
            next((form for form in (word, word.upper(), word.lower()) if form in known), word)
            for word in concept_key(phrase, self.corpus.language).split()
        )

    def find(self, key: str) -> Entry | None:
        return self.by_key.get(key) or self.by_letters.get(key.replace(" ", ""))

    def add(
        self, names: Sequence[str], origin: Origin, section: str = "", definition: str = ""
    ) -> Entry:
        """A concept that a person named. Names after the first are its variants."""
        entry = self.by_spelling.get(names[0]) or self.keep(self.key(names[0]), origin)
        spelled_out = self.key(names[0]).replace(" ", "") == entry.key.replace(" ", "")
        if spelled_out and (origin == "instructor" or not entry.name):
            entry.name = names[0]
        entry.definition = entry.definition or definition
        entry.spellings += names
        if section:
            entry.sections.insert(0 if origin == "instructor" else len(entry.sections), section)
        for name in names[1:]:
            self.lead(self.key(name), entry)
        return entry

    def propose(self, phrase: str, confidence: float) -> None:
        """A concept that an extractor found."""
        key = self.key(phrase)
        entry = self.find(key) or self.find(self._short_forms.spell_out(key))
        if entry is None:
            entry = self.keep(key, "extractor")
            entry.confidence, entry.vouched = confidence, False
        entry.confidence = max(entry.confidence, confidence)

    def keep(self, key: str, origin: Origin = "extractor") -> Entry:
        """The entry for a key, made anew if this run of the extractor has not found it."""
        long = self._short_forms.spell_out(key)
        entry = self.find(key) or self.find(long)
        if entry is None:
            entry = Entry(long, "", origin)
            self.lead(long, entry)
            self.lead(self._short_forms.shorten(long), entry)
        entry.vouched, entry.confidence = True, 1.0
        self.removed -= {key, long}
        return entry

    def lead(self, key: str, entry: Entry) -> None:
        """Let a key lead to the entry, unless it leads to another already."""
        if not self.find(key):
            self.by_key[key] = self.by_letters[key.replace(" ", "")] = entry

    def remove(self, key: str) -> None:
        entry = self.find(key)
        self.removed |= {key, *(known for known, found in self.by_key.items() if found is entry)}
        for table in (self.by_key, self.by_letters, self.by_spelling):
            for known in [known for known, found in table.items() if found is entry]:
                del table[known]

    def merge(self, key: str, into: str) -> None:
        source, target = self.keep(key), self.keep(into)
        if source is target:
            return
        for table in (self.by_key, self.by_letters, self.by_spelling):
            table.update({known: target for known, found in table.items() if found is source})
        target.sections += source.sections
        target.spellings += source.spellings
        target.definition = target.definition or source.definition

    def split(self, key: str, phrase: str) -> None:
        parent, own = self.keep(key), self.key(phrase)
        parent.spellings = [name for name in parent.spellings if name != phrase]
        entry = Entry(own, phrase, "instructor", spellings=[phrase])
        if own == parent.key:
            entry.key = f"{own}={phrase}"[-LONGEST_KEY:]
            self.by_key[entry.key] = self.by_spelling[phrase] = entry
            if parent.name == phrase:
                parent.name = ""
        elif self.find(own) in (parent, None):
            parent.spellings = [name for name in parent.spellings if self.key(name) != own]
            self.by_key[own] = entry
            if (letters := own.replace(" ", "")) != parent.key.replace(" ", ""):
                self.by_letters[letters] = entry
