"""What the background job stores for each question, and what a wrong answer gets back."""

from dataclasses import dataclass

from learners.tracing.mastery import section_skill


@dataclass(frozen=True, slots=True)
class NamedConcept:
    """A concept that a section teaches."""

    key: str
    name: str


@dataclass(frozen=True, slots=True)
class Reading:
    """One section that may help with a question, and all that is known without the student."""

    section: str
    passage: str
    snippet: str
    answers: float = 0.0  # the chance that it is the section that answers the question
    supports: float = 0.0  # the chance that it teaches something else that the question needs
    similarity: float = 0.0  # BM25, for the list that is the same for everybody
    concepts: tuple[NamedConcept, ...] = ()  # that the question needs, the snippet's first
    mistaken: tuple[tuple[int, NamedConcept], ...] = ()  # wrong options that name what it teaches
    builds_on: tuple[str, ...] = ()  # its prerequisites, if it comes after the question
    twins: tuple[str, ...] = ()  # other readings' sections that say nearly the same


@dataclass(frozen=True, slots=True)
class Candidates:
    """The few readings from which any student's list for one question is drawn."""

    question: str
    readings: tuple[Reading, ...] = ()

    @property
    def skills(self) -> set[str]:
        """The keys of the mastery states that ranking reads."""
        skills: set[str] = set()
        for reading in self.readings:
            skills.update(map(section_skill, (reading.section, *reading.builds_on)))
            skills.update(concept.key for concept in reading.concepts)
        return skills


@dataclass(frozen=True, slots=True)
class Recommendation:
    section: str
    passage: str
    snippet: str  # the sentences that answer the question, in plain text
    concepts: tuple[str, ...]
    reason: tuple[str, ...]  # a sentence in parts; those at odd indexes are names of concepts
    score: float


@dataclass(frozen=True, slots=True)
class Placement:
    """The section that a question most likely tests."""

    question: str
    section: str
    confidence: float  # the chance that this is right
