"""What a student should do next."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from learners.api import visits
from learners.api.contents import Contents
from learners.models import Enrolment
from recommender.api import knowledge, practice, reviews
from recommender.api.knowledge import KnownSection
from recommender.api.repeats import find_repeats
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
    gaps, fading = knowledge.list_gaps(known), knowledge.list_fading(known)
    repeats, ids = find_repeats(enrolment, known), [each.section.pk for each in (*gaps, *fading)]
    practicable = set(practice.find_practicable(enrolment, ids, repeats.ready))
    for errands in (gaps, fading):
        errands.sort(key=lambda each: each.section.pk not in practicable)
    fading = [each for each in fading if each not in gaps[:MOST_SHOWN]]
    shown = {each.section.pk for each in (*gaps[:MOST_SHOWN], *fading[:MOST_SHOWN])}
    reached = list(reviews.list_reached(enrolment, known))
    return Today(
        bookmarks=_list_bookmarks(enrolment, known.contents),
        gaps=gaps[:MOST_SHOWN],
        fading=fading[:MOST_SHOWN],
        more_gaps=len(gaps[MOST_SHOWN:]),
        practicable=practicable,
        returning={pk: at for pk, at in repeats.later.items() if pk in shown - practicable},
        review=None if enrolment.course.archived else reviews.find_unfinished(enrolment),
        can_review=any(practice.find_practicable(enrolment, reached, repeats.ready)),
        has_evidence=any(each.hold.answers for each in known),
    )


def _list_bookmarks(enrolment: Enrolment, contents: Contents) -> list[Bookmark]:
    progress = visits.load_progress(enrolment, contents)
    bookmarks = []
    for book, group in groupby(contents.sections, lambda section: section.book):
        own = list(group)
        overall = visits.sum_up(own, progress)
        body = [section for section in own if section.chapter.matter == "body"] or own
        undone = next((section for section in body if progress[section.pk].percent < 100), None)
        started = any(
            progress[section.pk].visit or progress[section.pk].answered for section in own
        )
        section = overall.resume or undone
        bookmarks.append(Bookmark(book, section, overall.passage, started, overall.percent))
    return bookmarks
