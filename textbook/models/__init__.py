from textbook.models.books import Book, Chapter, Notes, Passage, Section
from textbook.models.concepts import Concept, Correction, QuestionTags, SectionTags
from textbook.models.questions import Question, Wording

__all__ = [
    "Book",
    "Chapter",
    "Concept",
    "Correction",
    "Notes",
    "Passage",
    "Question",
    "QuestionTags",
    "Section",
    "SectionTags",
    "Wording",
]
