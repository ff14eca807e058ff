"""The part of a class that a figure is about, and what is read once for all of its figures."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet

from learners.api import courses
from learners.api.answers import list_first_attempts
from learners.api.gathering import Gather
from learners.models import Answer, Course, Enrolment, Group
from learners.statistics.marks import Item, Marks
from textbook.api import generated
from textbook.models import Question, QuestionTags, Section

LEAST_NEED = 0.5  # an answer counts towards its question's main concept, and others from here up


@dataclass(frozen=True)
class Scope:
    """A course's students, or a group or a choice of them, on the days from `since` to `until`."""

    course: Course
    group: Group | None = None
    since: date | None = None
    until: date | None = None
    only: tuple[int, ...] | None = None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.course.time_zone)

    @cached_property
    def students(self) -> list[Enrolment]:
        return list(self._enrolments)

    @property
    def simulated(self) -> int:
        return sum(student.user.simulated for student in self.students)

    @property
    def _enrolments(self) -> QuerySet[Enrolment]:
        students = courses.list_students(self.course)
        if self.only is not None:
            students = students.filter(pk__in=self.only)
        return students.filter(groups=self.group) if self.group else students

    def theirs(self, field: str = "enrolment") -> Q:
        return Q(**{f"{field}__in": self._enrolments.order_by().values("pk")})

    def during(self, field: str = "at") -> Q:
        """The days are those of the course's time zone, and both ends count."""
        within = Q()
        if self.since:
            within &= Q(**{f"{field}__gte": datetime.combine(self.since, time.min, self.zone)})
        if self.until:
            within &= Q(**{f"{field}__lte": datetime.combine(self.until, time.max, self.zone)})
        return within

    @property
    def all_answers(self) -> QuerySet[Answer]:
        return Answer.objects.filter(self.theirs(), self.during()).order_by()

    @property
    def answers(self) -> QuerySet[Answer]:
        """Those that count: as in mastery, none to a question that an instructor rejected."""
        return self.all_answers.exclude(question__in=self.rejected)

    @cached_property
    def rejected(self) -> list[int]:
        rejected = map(generated.list_rejected, self.course.books.all())
        return [pk for rows in rejected for pk in rows.values_list("pk", flat=True)]

    @property
    def first_attempts(self) -> QuerySet[Answer]:
        return list_first_attempts().order_by() & self.answers

    @cached_property
    def sections(self) -> dict[int, Section]:
        return {section.pk: section for section in courses.list_sections(self.course)}

    @property
    def all_questions(self) -> QuerySet[Question]:
        """Also those that were retired or withdrawn after students had answered them."""
        return Question.objects.filter(book__courses=self.course).select_related("wording")

    @cached_property
    def asked(self) -> dict[int, tuple[int, str]]:
        """The section and origin of each graded question that students may answer."""
        graded = courses.list_questions(self.course).exclude(wording__kind="open")
        rows = graded.filter(section__retired=False).values_list("pk", "section_id", "origin")
        return {pk: (section, origin) for pk, section, origin in rows}

    @cached_property
    def needs(self) -> dict[int, list[str]]:
        """The keys of each asked question's concepts, the main one first."""
        tags = QuestionTags.objects.filter(question__book__courses=self.course)
        return {
            pk: [key for place, (key, need) in enumerate(found) if not place or need >= LEAST_NEED]
            for pk, found in tags.values_list("pk", "concepts")
            if pk in self.asked
        }

    @cached_property
    def needing(self) -> dict[str, set[Item]]:
        """The questions, ours and those of imported logs, that need each concept."""
        needing: dict[str, set[Item]] = defaultdict(set)
        for pk, keys in self.needs.items():
            for key in keys:
                needing[key].add(pk)
        for item, keys, *_ in self._logged:
            for key in keys:
                needing[key].add(item)
        return dict(needing)

    @property
    def marks(self) -> Marks:
        """Of first attempts."""
        return self._rounds[0]

    @property
    def retries(self) -> Marks:
        return self._rounds[1]

    @cached_property
    def _rounds(self) -> tuple[Marks, Marks]:
        rounds = Marks(), Marks()
        ours = self.answers.filter(view=1, score__isnull=False, question__isnull=False)
        bundles: Any = ours.values_list("enrolment", "attempt", "score")
        for student, attempt, score, questions in bundles.annotate(Gather("question")):
            rounds[attempt > 1].add(student, score, questions)
        for item, _, attempt, score, students in self._logged:
            for student in students:
                rounds[attempt > 1].add(student, score, [item])
        return rounds

    @cached_property
    def _logged(self) -> list[Any]:
        logged = self.answers.filter(score__isnull=False, question=None)
        bundles = logged.values_list("item", "concepts", "attempt", "score")
        return list(bundles.annotate(Gather("enrolment")))
