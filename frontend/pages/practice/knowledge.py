"""The knowledge map, and the reading list for an exam."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from frontend import access
from frontend.addresses import section_address
from recommender.api import exams, knowledge, practice, repeats
from textbook.errors import Refusal


class ChaptersForm(forms.Form):
    first = forms.IntegerField()
    last = forms.IntegerField()


def overview(request: HttpRequest, course: str) -> HttpResponse:
    enrolment = access.as_member(request, course)
    known = knowledge.load_knowledge(enrolment)
    context = {
        "enrolment": enrolment,
        "course": enrolment.course,
        "chapters": known.chapters,
        "has_evidence": any(each.hold.answers for each in known),
    }
    return render(request, "practice/knowledge.html", context)


def chapter(request: HttpRequest, course: str, chapter: int) -> HttpResponse:
    enrolment = access.as_member(request, course)
    known = knowledge.load_knowledge(enrolment)
    chapters = known.chapters
    place = next((n for n, each in enumerate(chapters) if each.chapter.pk == chapter), None)
    if place is None:
        raise Http404
    here = chapters[place]
    ids = [each.section.pk for each in here.sections]
    ready = repeats.find_repeats(enrolment, known).ready
    sections = [
        (
            each,
            section_address(enrolment.course, each.section),
            [(concept, known.list_prerequisites(concept)) for concept in each.concepts],
        )
        for each in here.sections
        if each.is_mapped
    ]
    context = {
        "enrolment": enrolment,
        "course": enrolment.course,
        "chapter": here,
        "sections": sections,
        "practicable": set(practice.find_practicable(enrolment, ids, ready)),
        "previous": chapters[place - 1].chapter if place else None,
        "next": chapters[place + 1].chapter if place + 1 < len(chapters) else None,
    }
    return render(request, "practice/chapter.html", context)


def exam(request: HttpRequest, course: str) -> HttpResponse:
    enrolment = access.as_member(request, course)
    known, form = knowledge.load_knowledge(enrolment), ChaptersForm(request.GET)
    context: dict[str, Any] = {"enrolment": enrolment, "course": enrolment.course}
    if form.is_valid():
        try:
            context["plan"] = plan = exams.plan_exam(enrolment, known, **form.cleaned_data)
            again = repeats.find_repeats(enrolment, known)
            practicable = practice.find_practicable(enrolment, plan.sections, again.ready)
            context |= {"can_practise": any(practicable), "returns": again.find_next(plan.sections)}
        except Refusal as refusal:
            context["notice"] = str(refusal)
    context |= {"chapters": known.chapters, **form.cleaned_data}
    return render(request, "practice/exam.html", context)


urls = [
    path("courses/<slug:course>/knowledge/", overview, name="knowledge"),
    path("courses/<slug:course>/knowledge/<int:chapter>/", chapter, name="knowledge-chapter"),
    path("courses/<slug:course>/knowledge/exam/", exam, name="exam"),
]
