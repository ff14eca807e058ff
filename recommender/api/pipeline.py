"""What follows a change: a book's concepts, then each course's shortlists, then its mastery.

The algorithms are imported inside the jobs, so that web processes never load them.
"""

from dataclasses import replace

import msgspec
from django.db import transaction

from learners.api import courses
from learners.models import Course
from learners.tracing.mastery import Evidence
from recommender.api import jobs, replaying
from recommender.models import Job, Shortlist
from recommender.ranking import evidence
from textbook.api import books, concepts, generated, questions
from textbook.api.corrections import list_corrections
from textbook.concepts.data import AnnotatedBook, ExpertConcept
from textbook.models import Book, Question
from textbook.progress import Progress, silent


def queue_book(book: Book) -> Job:
    """Call this after any change to a book's text, questions or corrections."""
    return jobs.start_job(refresh_book, book, book_id=book.pk)


def queue_course(course: Course) -> Job:
    """Call this after any change to what a course reads."""
    courses.revise_course(course)
    return jobs.start_job(refresh_course, course, course_id=course.pk)


def refresh_book(book_id: int, progress: Progress = silent) -> None:
    """Tags the book, and brings every course that reads it up to date."""
    book = Book.objects.get(pk=book_id)
    while book.tagged_revision != book.revision:
        _tag_book(book, progress)
        book.refresh_from_db()
    for course in book.courses.all():
        courses.revise_course(course)
        refresh_course(course.pk, progress)


def _tag_book(book: Book, progress: Progress) -> None:
    from recommender.ranking.candidates import place_questions
    from textbook.concepts.annotate import annotate
    from textbook.generation.questions import generate_questions

    content, corrections = books.load_book(book), list_corrections(book)
    written, touched = generated.set_apart(book, content.questions, corrections)
    content.questions = [*written, *touched]
    expert = msgspec.convert(book.notes.expert_list, list[ExpertConcept])
    annotation = annotate(content, book.method, corrections, expert, progress)
    tagged = AnnotatedBook(replace(content, questions=written), annotation)
    found = []
    if unplaced := [question for question in written if question.section is None]:
        progress("Placing questions", 0)
        found = place_questions(tagged.book, unplaced)
    places = {int(p.question): (int(p.section), p.confidence) for p in found}
    made = generate_questions(tagged, progress)
    with transaction.atomic():
        if books.lock_unrevised(book):
            questions.store_placements(places)
            generated.store_generated(book, made, annotation)
            concepts.store_annotation(book, annotation)


def refresh_course(course_id: int, progress: Progress = silent) -> None:
    """Finds each question's candidate readings, and replays the class's answers."""
    while True:
        course = Course.objects.get(pk=course_id)
        if _store_shortlists(course, _build_shortlists(course, progress)):
            break
    replaying.replay_course(course, progress)


def _build_shortlists(course: Course, progress: Progress) -> list[Shortlist]:
    from recommender.ranking.candidates import find_candidates

    shelf = [concepts.load_annotated_book(book) for book in course.books.order_by("pk")]
    taught = {str(pk) for pk in courses.list_sections(course).values_list("pk", flat=True)}
    made = Question.objects.filter(book__courses=course, origin=Question.Origin.GENERATED)
    keys = {str(pk) for pk in made.values_list("pk", flat=True)}
    found = find_candidates(shelf, taught, progress, generated=keys, graded_only=True)
    return [
        Shortlist(
            course=course,
            question_id=int(question.key),
            evidence=msgspec.to_builtins(
                Evidence(
                    question.key,
                    question.section,
                    evidence.needs(annotated.annotation, question.key),
                    score=0,
                    luck=evidence.luck(question),
                )
            ),
            candidates=msgspec.to_builtins(found[question.key]),
        )
        for annotated in shelf
        for question in annotated.book.questions
        if question.graded
    ]


@transaction.atomic
def _store_shortlists(course: Course, shortlists: list[Shortlist]) -> bool:
    """A retired question keeps its last shortlist, so that its answers remain evidence.

    A rejected one loses it, for the answers to a bad question show nothing.
    """
    if not Course.objects.select_for_update().filter(pk=course.pk, revision=course.revision):
        return False
    for book in course.books.all():
        course.shortlists.filter(question__in=generated.list_rejected(book)).delete()
    Shortlist.objects.bulk_create(
        shortlists,
        batch_size=200,
        update_conflicts=True,
        unique_fields=["course", "question"],
        update_fields=["evidence", "candidates"],
    )
    return True
