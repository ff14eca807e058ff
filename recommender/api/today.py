"""What a student should do next."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, islice

from learners.api import visits
from learners.api.contents import Contents
from learners.models import Enrolment
from recommender.api import knowledge, practice, reviews
from recommender.api.knowledge import KnownSection
from recommender.api.repeats import find_repeats, list_tried
from recommender.models.reviews import Review
from textbook.models import Book, Section

MOST_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Bookmark:
    """Where to go on in one book. A finished book has no section."""

    book: Book
    section: Section | None
    passage: int | None
    started: bool
    percent: int


@dataclass(frozen=True, slots=True)
class Today:
    bookmarks: list[Bookmark]
    gaps: list[KnownSection]
    fading: list[KnownSection]
    more_gaps: int
    practicable: set[int]  # the ids of those that have a question to try now
    returning: dict[int, datetime]  # when each of the others next has one
    review: Review | None  # an unfinished one
    can_review: bool
    has_evidence: bool


def plan_today(enrolment: Enrolment) -> Today:
    known = knowledge.load_knowledge(enrolment)
    tried, repeats = list_tried(known), find_repeats(enrolment, known)
    practicable: set[int] = set()

    def choose(errands: list[KnownSection]) -> list[KnownSection]:
        """Those that can be worked on come first."""
        ids = [each.section.pk for each in errands]
        found = practice.find_practicable(enrolment, ids, repeats.ready)
        practicable.update(islice(found, MOST_SHOWN))
        return sorted(errands, key=lambda each: each.section.pk not in practicable)[:MOST_SHOWN]

    gaps = choose(every_gap := knowledge.list_gaps(tried))
    fading = choose([each for each in knowledge.list_fading(tried) if each not in gaps])
    waiting = {each.section.pk for each in (*gaps, *fading)} - practicable
    reached = list(reviews.list_reached(enrolment, known))
    return Today(
        bookmarks=_list_bookmarks(enrolment, known.contents),
        gaps=gaps,
        fading=fading,
        more_gaps=len(every_gap) - len(gaps),
        practicable=practicable,
        returning={pk: at for pk, at in repeats.later.items() if pk in waiting},
        review=None if enrolment.course.archived else reviews.find_unfinished(enrolment),
        can_review=any(practice.find_practicable(enrolment, reached, repeats.ready)),
        has_evidence=any(each.hold.answers for each in tried),
    )


def _list_bookmarks(enrolment: Enrolment, contents: Contents) -> list[Bookmark]:
    progress = visits.load_progress(enrolment, contents)
    bookmarks = []
    for book, group in groupby(contents.sections, lambda section: section.book):
        own = list(group)
        overall = visits.sum_up(own, progress)
        started = any(
            progress[section.pk].visit or progress[section.pk].answered for section in own
        )
        section = overall.resume or overall.undone
        bookmarks.append(Bookmark(book, section, overall.passage, started, overall.percent))
    return bookmarks
