"""What became of a miss: the student's next first attempt at a question on the same concept."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

Moment = str  # a time, written so that a later one sorts later


def find_sequels(
    history: Iterable[tuple[Moment, int, float]],
    missed: Collection[int],
    opened: Mapping[int, Moment],
    needs: Mapping[int, Sequence[str]],
) -> Iterator[tuple[bool, float]]:
    """One student's scores after a miss, each with whether they had reread in between.

    `history` holds their first attempts as time, question and score. `missed` are the questions to
    follow up, each by its main concept, and `opened` says when a question's cards were opened.
    """
    pending: dict[str, int] = {}
    for at, question, score in sorted(history):
        concepts = needs[question]
        if not pending.keys().isdisjoint(concepts):
            before = [pending.pop(concept) for concept in concepts if concept in pending]
            yield any(miss in opened and opened[miss] <= at for miss in before), score
        if score < 1 and question in missed:
            pending[concepts[0]] = question
