"""What a student should do next."""

from dataclasses import dataclass
from itertools import groupby

from learners.api import visits
from learners.api.contents import Contents
from learners.models import Enrolment
from recommender.api import knowledge, practice, reviews
from recommender.api.knowledge import KnownSection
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
    practicable: set[int]  # the ids of the sections that have questions left to try
    review: Review | None  # an unfinished one
    can_review: bool
    has_evidence: bool


def plan_today(enrolment: Enrolment) -> Today:
    known = knowledge.load_knowledge(enrolment)
    gaps = knowledge.list_gaps(known)
    fading = [each for each in knowledge.list_fading(known) if each not in gaps[:MOST_SHOWN]]
    reached = reviews.list_reached(enrolment, known)
    shown = {each.section.pk for each in (*gaps[:MOST_SHOWN], *fading[:MOST_SHOWN])}
    practicable = practice.list_practicable(enrolment, reached | shown)
    return Today(
        bookmarks=_list_bookmarks(enrolment, known.contents),
        gaps=gaps[:MOST_SHOWN],
        fading=fading[:MOST_SHOWN],
        more_gaps=len(gaps[MOST_SHOWN:]),
        practicable=practicable,
        review=None if enrolment.course.archived else reviews.find_unfinished(enrolment),
        can_review=bool(practicable & reached),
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
