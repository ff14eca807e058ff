from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from learners.api import accounts, highlights
from recommender.api import correcting, drafts, reviews, studies, uploads
from tests.cast import CELLS, answer, find_question, run_jobs
from textbook.api.media import store_media
from textbook.concepts.data import Correction


@pytest.fixture
def parameters(student, instructor, book, monkeypatch):
    """A real value for each parameter of any address. What is personal is the student's, or, for
    an upload, the instructor's."""
    course, question = student.course, find_question(student.course, "mostly made of")
    card = answer(student, "mostly made of", "Starch").question.recommendations[0]
    assignment = course.assignments.create(title="Week 1", due_at=timezone.now() + timedelta(1))
    assignment.questions.add(question)
    assignment.extensions.create(enrolment=student, due_at=timezone.now() + timedelta(2))
    draft = drafts.start_draft(instructor.user, SimpleUploadedFile("cells.md", CELLS.read_bytes()))
    correction = correcting.correct_concepts(book, Correction("remove", concept="ATP"))
    run_jobs()
    monkeypatch.setattr(uploads, "discard_upload", id)  # no rollback would bring the file back
    store_media(book, {"picture.png": b"\x89PNG"})
    accounts.issue_token(student.user)
    return {
        "course": course.slug,
        "book": book.slug,
        "code": course.code,
        "key": question.section.key,
        "name": "picture.png",
        "suffix": "csv",
        "role": "student",
        "index": 0,
        "assignment": assignment.pk,
        "chapter": question.section.chapter_id,
        "correction": correction.pk,
        "draft": draft.pk,
        "group": course.groups.create(name="Tuesday").pk,
        "highlight": highlights.add_highlight(student, question.section, None, "", 0, "Mine").pk,
        "invitation": course.invitations.create(name="Ada", key=question.section.key).pk,
        "job": instructor.user.jobs.first().pk,
        "member": student.pk,
        "question": question.pk,
        "recommendation": card.pk,
        "report": student.reports.create(question=question).pk,
        "review": reviews.start_review(student).pk,
        "section": question.section_id,
        "student": student.pk,
        "study": studies.start_study(course, "reread", "bm25").pk,
        "token": student.user.tokens.get().pk,
        "user": student.user_id,
    }
