"""How a question is put to one student, so that nothing in it gives the key away."""

import random
import re
from dataclasses import dataclass

from textbook.formats.data import Question

_REFERS_TO_OTHERS = re.compile(
    r"""\b(?:above|below|previous|preceding|foregoing|following|former|latter)\b
      | ^\W*(?:all|both|none|neither|either|any)\b
      | \b(?:of\ (?:these|them|those)|answers|options|choices)\b
      | (?<![\w'’])\(?[a-h1-8]\)?\s*(?:,|&|\+|\b(?:and|n?or|but\ not|und|oder|y|et|ou)\b)\s*
        \(?[a-h1-8]\b
      | \b(?:only|answer|option|choice)\ \(?[a-h]\b(?!\ \w)
      | ^\W*(?:alle|keine?|beide|tod[ao]s|ningun[ao]|amb[ao]s|nenhuma?|tou(?:te)?s|aucune?)\b
    """,
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Layout:
    """Students and programs name an option or a partner by its place here, and by nothing else."""

    options: tuple[int, ...]  # indexes of the question's options, in the order shown
    partners: tuple[str, ...] = ()
    blanks: int = 0


def lay_out(question: Question, seed: str) -> Layout:
    """The same `seed` gives the same layout. It must be a secret, or the order can be undone."""
    chance = random.Random(seed)
    order = list(range(len(question.options)))
    match question.kind:
        case "short":
            return Layout((), blanks=1 + max((o.blank for o in question.options), default=0))
        case "numeric" | "open":
            return Layout((), blanks=1)
        case "matching":
            partners = list(dict.fromkeys(option.partner for option in question.options))
            chance.shuffle(partners)
            return Layout(tuple(i for i in order if question.options[i].text), tuple(partners))
        case "ordering":
            chance.shuffle(order)
        case "choice" | "multiple" if not has_fixed_order(question):
            chance.shuffle(order)
    return Layout(tuple(order))


def has_fixed_order(question: Question) -> bool:
    """Whether an option, such as "both a and c", speaks of the others."""
    return any(_REFERS_TO_OTHERS.search(option.text) for option in question.options)
