"""The answers that a figure rests on."""

from collections.abc import Iterable

from django.http import HttpResponse
from django.urls import path

from frontend.pages.dashboard import tables
from frontend.pages.dashboard.filters import AnswersForm, read_form
from frontend.pages.dashboard.showing import ALL_FILTERS, Screen, screen
from learners.api.figures import concepts, log
from learners.api.figures.scope import Scope
from learners.models import Answer

MOST_LISTED = 2000  # paging further would sort the whole log; the download has them all


@screen(*ALL_FILTERS)
def answers(screen: Screen) -> HttpResponse:
    asked = read_form(AnswersForm(screen.request.GET))
    found = log.list_answers(screen.scope, **asked)
    page = screen.paginate(list(found.values_list("pk", flat=True)[:MOST_LISTED]))
    context = {
        "page": page,
        "count": found.count(),
        "answers": put_in_words(found.filter(pk__in=list(page))),
        "subjects": _name_subjects(screen.scope, **asked),
    }
    return screen.show("answers", context, answers=lambda: tables.tabulate_answers(found))


def put_in_words(answers: Iterable[Answer]) -> list[tuple[Answer, str, str]]:
    return [(a, log.name_question(a), log.describe_answer(a)) for a in answers]


def _name_subjects(
    scope: Scope,
    student: int | None,
    question: int | None,
    section: int | None,
    concept: str,
    item: str,
) -> list[object]:
    subjects = [
        student and next((row.user for row in scope.students if row.pk == student), None),
        question and scope.all_questions.filter(pk=question).first(),
        section and scope.sections.get(section),
        concept and concepts.name_concepts(scope, [concept])[concept].name,
        item,
    ]
    return list(filter(None, subjects))


urls = [path("courses/<slug:course>/class/answers/", answers, name="class-answers")]
