"""What an import left out, in a form that a person can take in."""

from collections import defaultdict
from collections.abc import Iterable, Mapping


def group_skipped(skipped: Iterable[Mapping[str, str]]) -> list[tuple[str, list[str]]]:
    """Each reason with its places, the commonest first, from `Skipped` as it is stored."""
    places = defaultdict(list)
    for item in skipped:
        places[item["why"]].append(item["where"])
    return sorted(places.items(), key=lambda group: -len(group[1]))
