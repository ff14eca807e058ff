"""A real value for each parameter of any address. Where there is a choice, it is the costliest."""

from datetime import timedelta
from typing import Any

from django.db.models import Count
from django.utils import timezone

from benchmarks.everything.course import PASSWORD
from frontend.pages.passwords import make_reset_link
from learners.api import accounts, answers, courses, highlights, logs
from learners.models import Course, Enrolment, User
from learners.tracing.data import Response
from recommender.api import correcting, drafts, recommendations, reviews, studies
from textbook.api.media import store_media
from textbook.concepts.data import Correction
from textbook.formats.outline.edits import Edit

NOTES = 100


def find_parameters() -> dict[str, Any]:
    """Adds what the simulated class lacks, so call it in a transaction that is rolled back."""
    course, instructor = Course.objects.get(slug="timed"), User.objects.get(is_administrator=True)
    student = courses.list_students(course).annotate(n=Count("answers")).order_by("-n")[0]
    return {
        **_in_book(course, student),
        **_of_student(course, student),
        **_of_instructor(course, student, instructor),
    }


def _in_book(course: Course, student: Enrolment) -> dict[str, Any]:
    book = course.books.get()
    sections = courses.list_sections(course).filter(chapter__matter="body")
    section = sections.order_by("-words")[0]
    chapters = list(dict.fromkeys(sections.values_list("chapter", flat=True)))
    card = recommendations.list_recommendations(student).latest("pk")
    choices = courses.list_questions(course).filter(wording__kind="choice")
    fresh = choices.exclude(pk=card.answer.question_id)[0]
    student.answers.filter(question=fresh).delete()
    options = fresh.as_data().options
    shown = answers.lay_out_wording(student, fresh.wording).options
    concept = book.concepts.filter(key=card.answer.question.tags.concepts[0][0]).get()
    store_media(book, {"picture.svg": b"<svg xmlns='http://www.w3.org/2000/svg'/>"})
    return {
        "book": book.slug,
        "book_id": book.pk,
        "name": "picture.svg",
        "section": section.pk,
        "key": section.key,
        "chapter": section.chapter_id,
        "chapters": chapters,
        "every_chapter": [chapter.pk for chapter in courses.list_chapters([book])],
        "concept": concept.key,
        "words": concept.name,
        "question": card.answer.question_id,
        "recommendation": card.pk,
        "fresh": fresh.pk,
        "wording": fresh.wording_id,
        "wrong": str(next(n for n, index in enumerate(shown) if options[index].weight <= 0)),
        "generated": list(book.questions.filter(origin="generated").values_list("pk", flat=True)),
    }


def _of_student(course: Course, student: Enrolment) -> dict[str, Any]:
    student.user.set_password(PASSWORD)
    student.user.save()
    accounts.issue_token(student.user)
    for section in courses.list_sections(course)[:NOTES]:
        plain = section.passages.filter(html__regex="^<p>[A-Za-z ]{20}").first()
        place = (plain.pk, plain.html[3:23]) if plain else (None, "")
        note = highlights.add_highlight(student, section, *place, 0, "A note")
    return {
        "student": student.pk,
        "member": student.pk,
        "user": student.user_id,
        "username": student.user.username,
        "reset": make_reset_link("", student.user).split("/")[-2],
        "token": student.user.tokens.get().pk,
        "highlight": note.pk,
        "review": reviews.start_review(student).pk,
        "report": student.reports.create(question=courses.list_questions(course)[0]).pk,
    }


def _of_instructor(course: Course, student: Enrolment, instructor: User) -> dict[str, Any]:
    assignment = course.assignments.order_by("due_at")[3]
    assignment.extensions.create(enrolment=student, due_at=timezone.now() + timedelta(days=9))
    group = course.groups.create(name="Tuesday")
    group.members.set(courses.list_students(course)[::2])
    draft, invitation, book = (
        instructor.drafts.get(),
        course.invitations.all()[0],
        course.books.get(),
    )
    drafts.add_edit(draft, Edit("rename", to="Renamed"))
    study = studies.start_study(course, "reread", "bm25")
    course.studies.update(started_at=timezone.now() - timedelta(days=365))
    logged = (Response("logged", f"q{number}", (), 1.0) for number in range(300))
    logs.store_responses(course, logged)
    course.enrolments.filter(student_id="logged").update(removed=True)
    removal = Correction("remove", concept=book.concepts.all()[0].name)
    correction = correcting.correct_concepts(book, removal)
    return {
        "course": course.slug,
        "code": course.code,
        "assignment": assignment.pk,
        "sections": list(assignment.sections.values_list("pk", flat=True)),
        "questions": list(assignment.questions.values_list("pk", flat=True)),
        "group": group.pk,
        "logged": course.enrolments.get(student_id="logged").pk,
        "draft": draft.pk,
        "title": drafts.load_draft(draft).chapters[0].title,
        "index": 0,
        "invitation": invitation.pk,
        "invitation_key": invitation.key,
        "study": study.pk,
        "correction": correction.pk,
        "job": instructor.jobs.all()[0].pk,
        "suffix": "xlsx",
    }
