"""Where a chart's marks go, in per cent of its width and of its height from the top."""

from collections.abc import Sequence
from typing import Any

from learners.statistics.intervals import Tally
from recommender.api.portraits import Day


def plot_curve(curve: Sequence[Tally]) -> list[dict[str, Any]]:
    """A point with its interval for each turn, and the point before it to draw a line from."""
    points: list[dict[str, Any]] = []
    for turn, tally in enumerate(curve):
        assert tally.interval
        ends = {end: 1 - getattr(tally.interval, end) for end in ("value", "low", "high")}
        place = {name: _at(share) for name, share in ends.items()}
        before = points[-1] if points else None
        points.append(place | {"x": _at((turn + 0.5) / len(curve)), "before": before})
    return points


def plot_days(days: Sequence[Day]) -> dict[str, Any]:
    """Stacked steps on a true axis of time: each day's levels hold until the next day of work."""
    if not days:
        return {}
    top = max(1, *(day.mastered + day.growing + day.weak for day in days))
    starts = [(day.date - days[0].date).days for day in days]
    span = starts[-1] + 1
    bars = []
    for day, start, end in zip(days, starts, [*starts[1:], span], strict=True):
        stacked = 0
        for level in ("mastered", "growing", "weak"):
            if count := getattr(day, level):
                stacked += count
                across = {"x": _at(start / span), "width": _at((end - start) / span)}
                up = {"y": _at(1 - stacked / top), "height": _at(count / top)}
                bars.append({"level": level} | across | up)
    return {"top": top, "bars": bars, "first": days[0], "last": days[-1]}


def _at(share: float) -> str:
    return f"{share:.2%}"
