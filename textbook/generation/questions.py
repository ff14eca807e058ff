"""From a book's concepts to practice questions on them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from textbook.concepts.data import AnnotatedBook
from textbook.formats.data import Book
from textbook.generation import forms
from textbook.generation.clues import Clue, find_clues, find_leaks
from textbook.generation.forms import Generated
from textbook.generation.languages import rules_for
from textbook.generation.rivals import Rivals
from textbook.generation.rules import Strength
from textbook.generation.usage import Usage, study_usage
from textbook.language import Language, language
from textbook.progress import Progress, silent

WRONG_OPTIONS = 3
PER_CONCEPT = 2  # one to ask, and another for after rereading
ENOUGH = 3  # questions in a section; weaker clues serve only to make up this number
SAME_CLUE = 0.7  # the share of its words that a clue has in common with one that it repeats
LONGEST_MEANING = 170  # characters, in an option
PAIRS = range(3, 5)


def generate_questions(annotated: AnnotatedBook, progress: Progress = silent) -> list[Generated]:
    """In reading order. Each section's first questions are its best, and on different concepts."""
    progress("Writing questions", 0)
    tongue = language(annotated.book.language)
    usages = study_usage(annotated, tongue)
    sections = [section.key for section in annotated.book.body]
    clues = _not_yet_asked(find_clues(annotated, usages, tongue), annotated.book, tongue)
    writer = _Writer(list(usages.values()), clues, sections)
    written = []
    for done, section in enumerate(sections, 1):
        written += writer.write_section(section)
        progress("Writing questions", done / len(sections))
    return list({each.question.key: each for each in written}.values())


def _not_yet_asked(clues: Iterable[Clue], book: Book, tongue: Language) -> Iterator[Clue]:
    """A question that repeats one of the book's own would only give its key away."""
    asked = defaultdict(list)
    for question in book.questions:
        if question.graded:
            words = " ".join([question.text, *question.right_answers])
            asked[question.section].append(frozenset(tongue.stems(words)))
    for clue in clues:
        same = (stems for stems in asked[clue.section] if clue.usage.stems <= stems)
        if not any(_repeats(clue.stems, stems - clue.usage.stems) for stems in same):
            yield clue


class _Writer:
    def __init__(self, usages: list[Usage], clues: Iterable[Clue], sections: list[str]) -> None:
        self._by_concept: dict[Usage, list[Clue]] = defaultdict(list)
        self._by_section: dict[str, list[Clue]] = defaultdict(list)
        for clue in sorted(clues, key=lambda clue: (-clue.strength, -clue.usage.weight)):
            self._by_concept[clue.usage].append(clue)
            self._by_section[clue.section].append(clue)
        self._rivals = Rivals(usages, self._by_concept, sections)
        self._meanings = {usage: _find_meaning(own) for usage, own in self._by_concept.items()}
        self._used: dict[Usage, list[Clue]] = defaultdict(list)

    def write_section(self, section: str) -> list[Generated]:
        clues = self._by_section[section]
        asked: dict[Usage, list[Generated]] = defaultdict(list)
        self._ask_terms([c for c in clues if c.strength >= Strength.DEFINES], asked)
        taught = [clue for clue in clues if clue.usage.home == section]
        self._ask_terms([c for c in taught if c.strength == Strength.DESCRIBES], asked)
        meanings = [m for usage in asked if (m := self._meanings[usage]) and m.section == section]
        for clue in meanings:
            if len(asked[clue.usage]) < PER_CONCEPT:
                asked[clue.usage] += self._ask_meaning(clue)
        for clue in clues:
            if sum(map(len, asked.values())) < ENOUGH:
                self._ask_terms([clue], asked, most=ENOUGH)
        rounds = (each[turn : turn + 1] for turn in range(ENOUGH) for each in asked.values())
        return [*(question for found in rounds for question in found), *self._ask_pairs(meanings)]

    def _ask_terms(
        self, clues: list[Clue], asked: dict[Usage, list[Generated]], most: int = PER_CONCEPT
    ) -> None:
        """A concept is first picked from a list, and then recalled unaided where that is fair."""
        for clue in clues:
            earlier, used = asked[clue.usage], self._used[clue.usage]
            if len(earlier) >= most or any(_repeats(clue.stems, c.stems) for c in used):
                continue
            rivals = list(islice(self._rivals.for_clue(clue), WRONG_OPTIONS))
            has_options = len(rivals) == WRONG_OPTIONS
            was_picked = any(each.question.kind == "choice" for each in earlier)
            if _can_be_typed(clue) and (was_picked or not has_options):
                earlier.append(forms.type_term(clue))
            elif has_options:
                earlier.append(forms.choose_term(clue, rivals))
            else:
                continue
            used.append(clue)

    def _ask_meaning(self, clue: Clue) -> Iterator[Generated]:
        others = list(islice(self._other_meanings(clue), WRONG_OPTIONS))
        if len(others) == WRONG_OPTIONS and rules_for(clue.usage.tongue).ask_meaning:
            yield forms.choose_meaning(clue, others)

    def _other_meanings(self, clue: Clue) -> Iterator[Clue]:
        for rival in self._rivals.of(clue.usage):
            other = self._meanings.get(rival)
            is_as_long = other and 0.4 < len(other.meaning) / len(clue.meaning) < 2.5
            if other and is_as_long and self._are_apart(clue, other):
                yield other

    def _ask_pairs(self, meanings: list[Clue]) -> Iterator[Generated]:
        group: list[Clue] = []
        for clue in meanings:
            if len(group) < PAIRS[-1] and all(self._are_apart(clue, other) for other in group):
                group.append(clue)
        if len(group) in PAIRS and rules_for(group[0].usage.tongue).ask_pairs:
            yield forms.match_terms(sorted(group, key=lambda clue: clue.usage.concept.key))

    def _are_apart(self, one: Clue, other: Clue) -> bool:
        rivals = self._rivals
        crosses = rivals.may_fit(one, other.usage) or rivals.may_fit(other, one.usage)
        return rivals.are_distinct(one.usage, other.usage) and not crosses


def _find_meaning(clues: list[Clue]) -> Clue | None:
    """A concept's best definition that is short, and gives no word of its name away."""
    fit = (clue for clue in clues if 0 < len(clue.meaning) <= LONGEST_MEANING)
    return next((c for c in fit if not find_leaks(c.usage.name, c.meaning, c.usage.tongue)), None)


def _repeats(one: frozenset[str], other: frozenset[str]) -> bool:
    return len(one & other) > SAME_CLUE * min(len(one), len(other))


def _can_be_typed(clue: Clue) -> bool:
    """With no options to narrow it down, only a full definition of a short, sure name will do."""
    usage = clue.usage
    is_full = clue.strength >= Strength.DEFINES and len(clue.stems) >= 5
    is_hidden = len(clue.leaks) <= 1 and clue.leaks < usage.stems
    is_short = len(clue.answer.split()) - len(clue.leaks) <= 2
    is_term = usage.is_sure or usage.sections.total() > 1
    return is_term and is_full and is_hidden and is_short and not usage.aliases
