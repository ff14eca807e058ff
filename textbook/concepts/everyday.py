"""A lone word or number is more often everyday language than a concept, so it must show more."""

from collections.abc import Sequence

import numpy as np

from textbook.concepts.cues import cues
from textbook.concepts.data import Phrases
from textbook.concepts.definitions import defining_contexts
from textbook.concepts.face.scores import LIKELY, Scores
from textbook.concepts.keys import SIGNED_WORD
from textbook.concepts.vocabulary import Vocabulary
from textbook.formats.data import Question

_CLEAR = 2 * LIKELY
_DEFINING = ("named", "is a", "refers to", "opens and is")


def without_everyday_words(
    phrases: Phrases, scores: Scores, vocabulary: Vocabulary, questions: Sequence[Question]
) -> Phrases:
    """A lone word stays if the text defines it, it scores clearly high, or it is a right answer.

    So does an acronym, and any word of a language in which no definition can be recognised.
    """
    language = vocabulary.corpus.language
    slight = set(cues(language, "definite", "indefinite", "particle"))
    shown = _defined_or_clear(scores)
    answers = {vocabulary.key(text) for question in questions for text in question.right_answers}

    def stays(phrase: str) -> bool:
        every = SIGNED_WORD.findall(phrase)
        words = [word for word in every if not word.isdigit() and word.lower() not in slight]
        if len(words) > 1 or (key := vocabulary.key(phrase)) in shown:
            return True
        return bool(words) and (not slight or words[0].isupper() or key in answers)

    return [pair for pair in phrases if stays(pair[0])]


def _defined_or_clear(scores: Scores) -> set[str]:
    found = scores.found
    if not len(found):
        return set()
    contexts = dict(defining_contexts(found.corpus, found.first, found.last))
    defined = found.in_section(np.any([contexts[name] for name in _DEFINING], axis=0)) > 0
    return set(map(found.key, np.flatnonzero(defined | (scores.chances >= _CLEAR)).tolist()))
