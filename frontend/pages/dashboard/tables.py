"""The pages' figures as tables to download. Shares are in per cent, and times are the course's."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from frontend.templatetags.books import LEVEL_WORDS
from learners.api.figures import log
from learners.api.figures.concepts import Lesson
from learners.api.figures.heat_map import HeatMap
from learners.api.figures.questions import Analysis, Choice
from learners.api.figures.students import Summary
from learners.api.members import WHO, identify
from learners.models import Answer, Report
from learners.statistics.intervals import Interval, Tally
from recommender.api.portraits import Day, Station
from recommender.api.rereading import Offer, Uptake
from recommender.api.studies import Finding
from recommender.models import Recommendation
from textbook.formats.tables.writing import Cell

Table = tuple[Sequence[str], Iterable[Sequence[Cell]]]

_WHO = "|".join(WHO)


def _table(header: str, rows: Iterable[Sequence[Cell]]) -> Table:
    return header.split("|"), rows


def _percent(share: float | None) -> int | None:
    return None if share is None else round(share * 100)


def _interval(interval: Interval | None) -> list[Cell]:
    return [_percent(getattr(interval, end, None)) for end in ("value", "low", "high")]


def _time(at: datetime | None) -> str:
    return f"{timezone.localtime(at):%Y-%m-%d %H:%M %Z}" if at else ""


def _rival(analysis: Analysis | None) -> list[Cell]:
    rival = analysis.rival if analysis else None
    return [rival.text, len(rival.students)] if rival else ["", None]


def tabulate_lessons(lessons: Iterable[Lesson]) -> Table:
    return _table(
        "Concept|Reteach|Right (%)|At least (%)|At most (%)|First attempts|Missed|Students|"
        "Later sections|Taught in|Commonest wrong answer|Given by|To the question",
        (
            [
                ", ".join(named.name for named in (lesson.concept, *lesson.alongside)),
                _yes(lesson.grasp.weak),
                *_interval(lesson.grasp.interval),
                *(lesson.grasp.tally.answers, lesson.missed, lesson.grasp.students),
                *(lesson.later_sections, str(lesson.concept.section or "")),
                *_rival(lesson.stumble),
                lesson.stumble.text if lesson.stumble else "",
            ]
            for lesson in lessons
        ),
    )


def tabulate_tallies(title: str, tallies: Iterable[tuple[Cell, Tally]]) -> Table:
    rows = ([name, tally.answers, *_interval(tally.interval)] for name, tally in tallies)
    return _table(f"{title}|First attempts|Right (%)|At least (%)|At most (%)", rows)


def tabulate_summaries(summaries: Iterable[Summary]) -> Table:
    return _table(
        f"{_WHO}|Needs help because|First attempts|Right (%)|Classmates (%)|"
        "Sections read|Last active",
        (
            [
                *identify(s.student),
                " ".join(concern.reason for concern in s.concerns),
                *(s.tally.answers, _percent(s.tally.share), _percent(s.expected)),
                *(s.sections_read, _time(s.active_at)),
            ]
            for s in summaries
        ),
    )


def tabulate_heat_map(heat_map: HeatMap) -> Table:
    """A blank is too little evidence. Beside each share stands the count that it rests on."""
    share, count = {
        "knowing": ("mastery", "answers"),
        "trying": ("tried", "questions"),
        "reading": ("read", "sections opened"),
    }[heat_map.measure]
    header = list(WHO)
    for column in heat_map.columns:
        header += [f"{column.title}: {share} (%)", f"{column.title}: {count}"]
    return header, (
        [*identify(student), *(x for cell in cells for x in (_percent(cell.share), cell.evidence))]
        for student, cells in heat_map.rows
    )


def tabulate_analyses(analyses: Iterable[Analysis]) -> Table:
    return _table(
        "Question|Flags|First attempts|Right (%)|Discrimination|Commonest wrong answer|Given by",
        (
            [
                *(a.text, "; ".join(a.flags), a.tally.answers, _percent(a.tally.share)),
                None if (found := a.discrimination) is None else round(found, 2),
                *_rival(a),
            ]
            for a in analyses
        ),
    )


def tabulate_choices(choices: Iterable[Choice]) -> Table:
    rows = ([c.text, _yes(c.right), c.students, _percent(c.strength)] for c in choices)
    return _table("Answer|Right|Students|Their overall score (%)", rows)


def tabulate_reports(reports: Iterable[Report]) -> Table:
    rows = (
        [r.question.wording.text, *identify(r.enrolment), r.text, _time(r.at), _yes(r.settled)]
        for r in reports
    )
    return _table(f"Question|{_WHO}|Report|When|Settled", rows)


def _yes(fact: bool | None) -> str:
    return {True: "yes", False: "no", None: ""}[fact]


_UPTAKE = "Section|Shown|Opened|Rated helpful|Rated unhelpful"


def _uptake(uptake: Uptake) -> list[Cell]:
    return [str(uptake.section), uptake.shown, uptake.opened, uptake.helpful, uptake.unhelpful]


def tabulate_uptake(uptakes: Iterable[Uptake]) -> Table:
    return _table(_UPTAKE, map(_uptake, uptakes))


def tabulate_offers(offers: Iterable[Offer]) -> Table:
    rows = ([*_uptake(o.uptake), _yes(o.pinned), _yes(o.hidden)] for o in offers)
    return _table(f"{_UPTAKE}|Pinned|Hidden", rows)


def tabulate_finding(finding: Finding) -> Table:
    rows: list[list[Cell]] = [
        [arm.title, arm.assigned, arm.students, arm.answers, _percent(arm.success), None, None]
        for arm in finding.arms
    ]
    rows.append(["Difference", None, None, None, *_interval(finding.difference)])
    return _table("Method|Assigned|Students measured|Answers|Right (%)|At least|At most", rows)


def tabulate_days(days: Iterable[Day]) -> Table:
    levels = "|".join(LEVEL_WORDS[level] for level in ("mastered", "growing", "weak"))
    rows = ((str(d.date), d.answers, d.mastered, d.growing, d.weak) for d in days)
    return _table(f"Day|First attempts so far|{levels}", rows)


def tabulate_stations(stations: Iterable[Station]) -> Table:
    return _table(
        "Section|Last read|Read to the end|First attempts|Questions|Right (%)|Mastery",
        (
            [
                str(s.section),
                *(_time(getattr(s.visit, time, None)) for time in ("at", "finished_at")),
                *(s.tally.answers, s.questions, _percent(s.tally.share)),
                LEVEL_WORDS[s.level],  # type: ignore[index]
            ]
            for s in stations
        ),
    )


def tabulate_recommendations(cards: Iterable[Recommendation]) -> Table:
    return _table(
        "When|Missed question|Recommended|Why|Opened|Helpful",
        (
            [
                *(_time(card.answer.at), log.name_question(card.answer)),
                *(str(card.section), str(card), _time(card.opened_at), _yes(card.helpful)),
            ]
            for card in cards
        ),
    )


def tabulate_answers(answers: QuerySet[Answer]) -> Table:
    return _table(
        f"When|{_WHO}|Question|Seen before|Attempt|Answer|Score",
        (
            [_time(at), *identify(student), question, _yes(seen), *rest]  # type: ignore[list-item]
            for at, student, question, seen, *rest in log.spell_out(answers)
        ),
    )
