"""From a question's concepts to the sections that teach them, in any of a course's books."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from recommender.ranking.evidence import needs
from textbook.concepts.data import AnnotatedBook, Annotation, Concept
from textbook.formats.data import Question

INDIRECT = 0.1  # the share of a need that passes on to the needed concept's own prerequisites
ELSEWHERE = 0.5  # the same, to another book's account of the concept


@dataclass(frozen=True, slots=True)
class Link:
    concept: Concept
    chance: float  # that the question cannot be answered without it


class Homes:
    """Where each concept is taught."""

    def __init__(self, books: Sequence[AnnotatedBook]) -> None:
        self._accounts: dict[str, list[Concept]] = defaultdict(list)
        for book in books:
            for concept in book.annotation.concepts.values():
                self._accounts[concept.key].append(concept)

    def needed(self, annotation: Annotation, question: Question) -> dict[str, list[Link]]:
        """By section, the concepts taught there that the question needs, surest first."""
        chances = {need.concept: need.weight for need in needs(annotation, question.key)}
        for key, chance in list(chances.items()):
            for basis in annotation.concepts[key].prerequisites:
                chances.setdefault(basis, INDIRECT * chance)
        links = defaultdict(list)
        for key, chance in sorted(chances.items(), key=lambda item: -item[1]):
            for concept in self._accounts[key]:
                share = 1.0 if concept is annotation.concepts.get(key) else ELSEWHERE
                links[concept.section].append(Link(concept, share * chance))
        return dict(links)

    def mistaken(self, annotation: Annotation, question: Question) -> Iterator[tuple[int, Concept]]:
        """The index of each wrong option that names a concept, and that concept."""
        needed = annotation.questions.get(question.key, {})
        named = annotation.options.get(question.key, []) if question.distractors else []
        for index, (option, keys) in enumerate(zip(question.options, named, strict=False)):
            own = [key for key in keys if key not in needed and key in annotation.concepts]
            if option.weight <= 0 and own:
                yield index, annotation.concepts[own[0]]
