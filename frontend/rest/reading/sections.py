"""Reading and searching."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from frontend import access
from frontend.rest.input import read
from frontend.rest.paging import lists, paged
from frontend.rest.reading.answers import BookHtml, Question
from learners.api import courses, mastery, standing, visits
from learners.api.contents import load_contents
from recommender.api import asking, practice
from textbook.api import books, guides
from textbook.api.search import search_passages


class SectionEntry(serializers.Serializer):
    id = serializers.IntegerField()
    book = serializers.SlugField(source="book.slug")
    chapter = serializers.CharField(source="chapter.title")
    matter = serializers.CharField(source="chapter.matter")
    number = serializers.CharField()
    title = serializers.CharField()
    words = serializers.IntegerField()
    level = serializers.SerializerMethodField(help_text="unknown, weak, growing or mastered")

    percent_done = serializers.SerializerMethodField()
    resume_at = serializers.SerializerMethodField(help_text="The passage that you last read.")

    def get_percent_done(self, section: Any) -> int:
        return self.context["progress"][section.pk].percent

    def get_resume_at(self, section: Any) -> int | None:
        visit = self.context["progress"][section.pk].visit
        return visit.passage_id if visit else None

    def get_level(self, section: Any) -> str:
        return self.context["levels"][section.pk]


class Passage(serializers.Serializer):
    id = serializers.IntegerField()
    kind = serializers.CharField()
    html = BookHtml()
    page = serializers.IntegerField(allow_null=True, help_text="In the original PDF.")


class SummarySentence(serializers.Serializer):
    passage = serializers.IntegerField()
    text = serializers.CharField()


class EarlierGap(serializers.Serializer):
    section = serializers.IntegerField(source="section.id")
    passage = serializers.IntegerField(allow_null=True)
    name = serializers.CharField(help_text="A concept's; empty for the whole section.")


class Section(serializers.Serializer):
    id = serializers.IntegerField(source="section.id")
    title = serializers.CharField(source="section.title")
    summary = SummarySentence(many=True)
    concepts = serializers.ListField(child=serializers.CharField(), help_text="Their keys.")
    gaps = EarlierGap(many=True, help_text="What it builds on and you are weak in.")
    passages = Passage(many=True)
    questions = Question(many=True)


class ReadingPlace(serializers.Serializer):
    passage = serializers.IntegerField(min_value=1, default=None)
    finished = serializers.BooleanField(default=False)


class ConceptCard(serializers.Serializer):
    name = serializers.CharField(source="concept.name")
    definition = serializers.CharField()
    section = serializers.IntegerField(source="concept.section_id")
    passage = serializers.IntegerField(source="concept.passage_id", allow_null=True)
    level = serializers.CharField()
    answers = serializers.IntegerField()


class SearchHit(serializers.Serializer):
    section = serializers.IntegerField(source="section.id")
    passage = serializers.IntegerField()
    snippet = serializers.ListField(
        child=serializers.CharField(), help_text="In parts; those at odd indexes are the matches."
    )


@lists(SectionEntry)
@api_view(["GET"])
def contents(request: Request, course: str) -> Response:
    """The course's sections in order, each with your mastery and progress."""
    enrolment = access.as_member(request, course)
    taught = load_contents(enrolment.course)
    levels = mastery.load_section_levels(enrolment, taught.sections)
    progress = visits.load_progress(enrolment, taught)
    return paged(request, taught.sections, SectionEntry, levels=levels, progress=progress)


@extend_schema(responses=Section)
@api_view(["GET"])
def section(request: Request, course: str, section: int) -> Response:
    enrolment = access.as_member(request, course)
    here = get_object_or_404(courses.list_sections(enrolment.course), pk=section)
    sections = load_contents(enrolment.course).sections
    passages = books.load_passages(here)
    guide = guides.load_guide(here, passages)
    found = {
        "section": here,
        "summary": guide.summary,
        "concepts": list(guide.first_mentions),
        "gaps": standing.find_gaps_before(enrolment, here, guide, sections),
        "passages": passages,
        "questions": asking.ask(enrolment, practice.list_section_questions(enrolment, here)),
    }
    return Response(Section(found, context={"book": here.book, "course": enrolment.course}).data)


@extend_schema(request=ReadingPlace, responses={204: None})
@api_view(["POST"])
def visit(request: Request, course: str, section: int) -> Response:
    """Notes how far you have read."""
    enrolment = access.as_member(request, course)
    here = get_object_or_404(courses.list_sections(enrolment.course), pk=section)
    sent = read(ReadingPlace, request)
    visits.record_visit(enrolment, here, sent["passage"], finished=sent["finished"])
    return Response(status=204)


@extend_schema(parameters=[OpenApiParameter("key", str, required=True)], responses=ConceptCard)
@api_view(["GET"])
def concept(request: Request, course: str, book: str) -> Response:
    """A concept's definition, where it is taught, and how you stand on it."""
    enrolment = access.as_member(request, course)
    source = get_object_or_404(enrolment.course.books, slug=book)
    found = standing.find_standing(enrolment, source, request.query_params.get("key", ""))
    if found is None:
        raise NotFound
    return Response(ConceptCard(found).data)


@lists(SearchHit, OpenApiParameter("q", str, required=True))
@api_view(["GET"])
def search(request: Request, course: str) -> Response:
    """The passages that have all of the words, best first."""
    sections = load_contents(access.as_member(request, course).course).sections
    query = request.query_params.get("q", "")
    return paged(request, search_passages(sections, query), SearchHit)  # type: ignore[arg-type]
