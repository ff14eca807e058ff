"""Finds the old part that each part of a new version continues."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

Old = TypeVar("Old")
New = TypeVar("New")


class Pairing(Generic[Old, New]):
    """Each rule pairs only what the earlier rules left, so call the surest first."""

    def __init__(self, old: Sequence[Old], new: Sequence[New]) -> None:
        self._old = dict(enumerate(old))
        self._new = dict(enumerate(new))
        self.matches: list[Old | None] = [None] * len(new)

    @property
    def dropped(self) -> list[Old]:
        return list(self._old.values())

    def by_equal(self, old: Callable[[Old], Hashable], new: Callable[[New], Hashable]) -> None:
        """Pairs equal values, in order where they repeat. An empty value pairs with nothing."""
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for index, part in self._old.items():
            waiting[old(part)].append(index)
        for index, fresh in list(self._new.items()):
            if (value := new(fresh)) and waiting.get(value):
                self._pair(waiting[value].popleft(), index)

    def by_likeness(
        self,
        old: Callable[[Old], tuple[Hashable, str]],
        new: Callable[[New], tuple[Hashable, str]],
        least: float,
    ) -> None:
        """Pairs the likest texts within each group, given `(group, text)` for a part."""
        groups: dict[Hashable, dict[int, str]] = defaultdict(dict)
        for index, part in self._old.items():
            group, text = old(part)
            groups[group][index] = text
        found = []
        for index, fresh in self._new.items():
            group, text = new(fresh)
            near = process.extract(text, groups[group], scorer=fuzz.ratio, score_cutoff=least * 100)
            found += [(-likeness, old_index, index) for _, likeness, old_index in near]
        for _, old_index, index in sorted(found):
            if old_index in self._old and index in self._new:
                self._pair(old_index, index)

    def _pair(self, old_index: int, index: int) -> None:
        self.matches[index] = self._old.pop(old_index)
        del self._new[index]
