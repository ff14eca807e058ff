"""Whether the questions are good."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Count, QuerySet

from learners.api.figures.log import describe_given, describe_option
from learners.api.figures.scope import Scope
from learners.api.gathering import Gather
from learners.grading.scores import carry_over
from learners.grading.submissions import Given
from learners.models import Answer, Report
from learners.statistics import items
from learners.statistics.intervals import Tally
from learners.statistics.marks import Item
from textbook.formats import data
from textbook.models import Question, Wording

_PICKED = ("choice", "truefalse", "multiple")


@dataclass(slots=True)
class Reply:
    """One thing that students answered, and who did."""

    text: str
    given: Given
    students: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Analysis:
    """What first attempts say of one question. One from an imported log has only its name."""

    item: Item
    question: Question | None
    tally: Tally
    rival: Reply | None  # the commonest wrong answer
    doubt: float  # above 0 where the key is likely wrong
    dead_options: list[str]
    reports: int  # those not yet settled
    strengths: items.Strengths = field(repr=False)

    @property
    def text(self) -> str:
        return self.question.wording.text if self.question else str(self.item)

    @property
    def discrimination(self) -> float | None:
        return self.strengths.discrimination(self.item)

    @property
    def flags(self) -> list[str]:
        flags = ["Likely wrong key"] if self.doubt else []
        if self.reports:
            flags.append(f"Reported by {self.reports} student{'s' * (self.reports > 1)}")
        return flags + [f"Hardly anyone picks “{option}”" for option in self.dead_options]


@dataclass(frozen=True, slots=True)
class Choice:
    text: str
    right: bool
    students: int
    strength: float | None  # their mean share right, over all that they answered


def analyse_questions(scope: Scope, among: Collection[Item] | None = None) -> list[Analysis]:
    """These questions, or all answered or reported ones: the flagged first, then the hardest."""
    unsettled = list_reports(scope).filter(settled=False).order_by()
    reports: dict[Item, int] = dict(unsettled.values_list("question").annotate(Count("pk")))
    chosen = {*scope.marks.items, *reports} if among is None else among
    pks = [pk for pk in chosen if isinstance(pk, int)]
    questions: dict[Item, Question] = {
        row.pk: row for row in scope.all_questions.filter(pk__in=pks)
    }
    wrong = scope.first_attempts.filter(score__lt=1)
    wrong = wrong if among is None else wrong.filter(question__in=pks)
    replies, strengths = _gather_replies(wrong, questions.values()), items.Strengths(scope.marks)
    analyses = [
        _analyse(scope, item, questions.get(item), replies[item], reports.get(item, 0), strengths)
        for item in chosen
        if isinstance(item, str) or item in questions
    ]
    return sorted(analyses, key=_rank)


def analyse_question(scope: Scope, question: Question) -> Analysis:
    return analyse_questions(scope, [question.pk])[0]


def _analyse(
    scope: Scope,
    item: Item,
    question: Question | None,
    wrong: list[Reply],
    reports: int,
    strengths: items.Strengths,
) -> Analysis:
    tally, rival = scope.marks.items.get(item, Tally()), wrong[0] if wrong else None
    options = question.wording.options if question else []
    is_choice = question is not None and question.wording.kind in ("choice", "truefalse")
    doubt, dead = 0.0, []
    if tally.answers and not (question and question.retired):
        luck = 1 / len(options) if is_choice and len(options) > 1 else None
        doubt = items.doubt_key(item, scope.marks, strengths, rival.students if rival else (), luck)
    if question and is_choice and not question.retired:
        dead = _name_dead_options(question.as_data(), wrong)
    return Analysis(item, question, tally, rival, doubt, dead, reports, strengths)


def _name_dead_options(question: data.Question, wrong: list[Reply]) -> list[str]:
    picks = {reply.given[0]: len(reply.students) for reply in wrong if reply.given}
    distractors = [index for index, option in enumerate(question.options) if option.weight <= 0]
    return [describe_option(question, i) for i in items.find_dead_options(picks, distractors)]


def _rank(analysis: Analysis) -> tuple[Any, ...]:
    best = analysis.tally.interval.high if analysis.tally.interval else 1.0
    return -analysis.doubt, -analysis.reports, not analysis.dead_options, best, str(analysis.item)


def _gather_replies(
    answers: QuerySet[Answer], questions: Iterable[Question]
) -> defaultdict[Item, list[Reply]]:
    """By question, the commonest first. Answers to an old wording count where they still fit."""
    current = {question.pk: question.wording for question in questions}
    bundles: Any = answers.filter(wording__isnull=False).values_list("question", "wording", "given")
    bundles = [row for row in bundles.annotate(Gather("enrolment")) if row[0] in current]
    old = Wording.objects.in_bulk({row[1] for row in bundles if row[1] != current[row[0]].pk})
    contents = {pk: current[pk].as_data() for pk in {row[0] for row in bundles}}
    found: dict[int, dict[str, Reply]] = defaultdict(dict)
    for pk, wording, given, students in bundles:
        content = contents[pk]
        given = carry_over(old[wording].as_data(), given, content) if wording in old else given
        if given is not None:
            given = sorted(given) if content.kind in _PICKED else given
            same = " ".join(str(given).casefold().split())
            reply = found[pk].setdefault(same, Reply(describe_given(content, given), given))
            reply.students += students
    replies = defaultdict[Item, list[Reply]](list)
    for pk, by_text in found.items():
        replies[pk] = sorted(by_text.values(), key=lambda reply: (-len(reply.students), reply.text))
    return replies


def list_choices(scope: Scope, question: Question, most: int = 12) -> list[Choice]:
    """Each option with who picked it or, for other kinds of question, the commonest answers."""
    content = question.as_data()
    attempts = scope.first_attempts.filter(question=question)
    replies = _gather_replies(attempts, [question])[question.pk]
    if content.kind not in _PICKED:
        right = set(scope.marks.by_item.get(question.pk, {}).get(1.0, ()))
        return [_choice(scope, r.text, r.students[0] in right, r.students) for r in replies[:most]]
    return [
        _choice(
            scope,
            describe_option(content, index),
            option.weight > 0,
            [student for reply in replies if index in reply.given for student in reply.students],
        )
        for index, option in enumerate(content.options)
    ]


def _choice(scope: Scope, text: str, right: bool, students: Collection[int]) -> Choice:
    tallies = scope.marks.students
    overall = Tally.total(tallies[student] for student in students if student in tallies)
    return Choice(text, right, len(students), overall.share)


def list_reports(scope: Scope) -> QuerySet[Report]:
    reports = Report.objects.filter(scope.theirs())
    return reports.select_related("enrolment__user", "question__wording").order_by("settled", "-at")
