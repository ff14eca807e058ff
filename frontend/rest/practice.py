"""What to do next, the knowledge map, reviews and the exam plan."""

from datetime import datetime
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from frontend import access
from frontend.rest.input import read
from frontend.rest.paging import lists, paged
from frontend.rest.reading.answers import Question
from recommender.api import exams, knowledge, reviews
from recommender.api.today import plan_today
from recommender.models.reviews import Review


class Held(serializers.Serializer):
    level = serializers.CharField(source="hold.level", help_text="unknown, weak, growing, mastered")
    answers = serializers.IntegerField(source="hold.answers")
    fading = serializers.BooleanField(source="hold.fading")


class KnownConcept(Held):
    key = serializers.CharField()
    name = serializers.CharField()
    section = serializers.IntegerField(source="section.pk")
    passage = serializers.IntegerField(allow_null=True)


class MappedConcept(KnownConcept):
    prerequisites = serializers.SerializerMethodField(help_text="Their keys.")

    def get_prerequisites(self, concept: knowledge.KnownConcept) -> list[str]:
        return [other.key for other in self.context["known"].list_prerequisites(concept)]


class KnownSection(Held):
    id = serializers.IntegerField(source="section.pk")
    title = serializers.CharField(source="section")
    gaps = KnownConcept(many=True)
    fading_concepts = KnownConcept(source="fading", many=True)


class KnownChapter(serializers.Serializer):
    id = serializers.IntegerField(source="chapter.pk")
    title = serializers.CharField(source="chapter")
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="Concepts by level.")
    sections = KnownSection(many=True)


class Bookmark(serializers.Serializer):
    book = serializers.SlugField(source="book.slug")
    section = serializers.IntegerField(source="section.pk", allow_null=True)
    passage = serializers.IntegerField(allow_null=True)
    percent = serializers.IntegerField()


class Errand(KnownSection):
    practicable = serializers.SerializerMethodField(help_text="Whether a review on it can start.")
    returns_at = serializers.SerializerMethodField(help_text="If not, when its questions return.")

    def get_practicable(self, known: knowledge.KnownSection) -> bool:
        return known.section.pk in self.context["today"].practicable

    def get_returns_at(self, known: knowledge.KnownSection) -> datetime | None:
        return self.context["today"].returning.get(known.section.pk)


class Today(serializers.Serializer):
    bookmarks = Bookmark(many=True)
    gaps = Errand(many=True)
    fading = Errand(many=True)
    review = serializers.IntegerField(
        source="review.pk", allow_null=True, help_text="If left open."
    )


class ExamChapters(serializers.Serializer):
    first = serializers.IntegerField(help_text="The id of the first chapter.")
    last = serializers.IntegerField()


class ExamStep(serializers.Serializer):
    section = serializers.IntegerField(source="section.pk")
    title = serializers.CharField(source="section")
    why = serializers.CharField(help_text="foundation, gap, unread, fading or unsure")
    minutes = serializers.IntegerField()
    concepts = KnownConcept(many=True)
    whole = serializers.BooleanField(help_text="If not, only the concepts' passages need reading.")


class ExamPlan(serializers.Serializer):
    title = serializers.CharField()
    minutes = serializers.IntegerField()
    steps = ExamStep(many=True)


class ReviewFocus(serializers.Serializer):
    section = serializers.IntegerField(required=False)
    first = serializers.IntegerField(required=False, help_text="The id of the first chapter.")
    last = serializers.IntegerField(required=False)


class ReviewSession(serializers.Serializer):
    id = serializers.IntegerField()
    title = serializers.CharField()
    questions = Question(many=True)


class ReviewResult(serializers.Serializer):
    questions = serializers.IntegerField()
    answered = serializers.IntegerField()
    right = serializers.IntegerField(help_text="At the first attempt.")
    concepts = KnownConcept(many=True)


@extend_schema(responses=Today)
@api_view(["GET"])
def today(request: Request, course: str) -> Response:
    """Where to go on reading, which gaps to close, and what is fading."""
    plan = plan_today(access.as_member(request, course))
    return Response(Today(plan, context={"today": plan}).data)


@lists(KnownChapter)
@api_view(["GET"])
def chapters(request: Request, course: str) -> Response:
    """Your mastery of each chapter and its sections."""
    known = knowledge.load_knowledge(access.as_member(request, course))
    return paged(request, known.chapters, KnownChapter)


@lists(MappedConcept)
@api_view(["GET"])
def concepts(request: Request, course: str, chapter: int) -> Response:
    """Your mastery of one chapter's concepts."""
    known = knowledge.load_knowledge(access.as_member(request, course))
    if not (part := [each for each in known if each.section.chapter_id == chapter]):
        raise Http404
    rows = [concept for each in part for concept in each.concepts]
    return paged(request, rows, MappedConcept, known=known)


@extend_schema(parameters=[ExamChapters], responses=ExamPlan)
@api_view(["GET"])
def exam(request: Request, course: str) -> Response:
    """What to read for an exam on a run of chapters, in order."""
    enrolment, sent = access.as_member(request, course), ExamChapters(data=request.query_params)
    sent.is_valid(raise_exception=True)
    plan = exams.plan_exam(enrolment, knowledge.load_knowledge(enrolment), **sent.validated_data)
    return Response(ExamPlan(plan).data)


@extend_schema(request=ReviewFocus, responses=ReviewSession)
@api_view(["POST"])
def start_review(request: Request, course: str) -> Response:
    """Starts a review, or gives the one left open. With no focus, it is on all you have read."""
    enrolment = access.as_member(request, course)
    return Response(_describe(reviews.start_review(enrolment, **read(ReviewFocus, request))))


@extend_schema(responses=ReviewSession)
@api_view(["GET"])
def review(request: Request, course: str, review: int) -> Response:
    row = get_object_or_404(access.as_member(request, course).reviews, pk=review)
    return Response(_describe(row))


@extend_schema(responses=ReviewResult)
@api_view(["GET"])
def result(request: Request, course: str, review: int) -> Response:
    row = get_object_or_404(access.as_member(request, course).reviews, pk=review)
    return Response(ReviewResult(reviews.sum_up_review(row)).data)


def _describe(review: Review) -> dict[str, Any]:
    """Each question's addresses lead into its own book."""
    course = review.enrolment.course
    asked = reviews.ask_review(review)
    questions = [Question(q, context={"book": q.book, "course": course}).data for q in asked]
    return {"id": review.pk, "title": review.title, "questions": questions}


COURSE = "courses/<slug:course>"
urls = [
    path(f"{COURSE}/today/", today, name="api-today"),
    path(f"{COURSE}/knowledge/", chapters, name="api-knowledge"),
    path(f"{COURSE}/knowledge/<int:chapter>/", concepts, name="api-knowledge-chapter"),
    path(f"{COURSE}/knowledge/exam/", exam, name="api-exam"),
    path(f"{COURSE}/reviews/", start_review, name="api-reviews"),
    path(f"{COURSE}/reviews/<int:review>/", review, name="api-review"),
    path(f"{COURSE}/reviews/<int:review>/result/", result, name="api-review-result"),
]
