"""What a heat map's columns stand for: chapters, sections or concepts."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from learners.api.figures.concepts import name_concepts
from learners.api.figures.scope import Scope
from learners.api.logs import FOREIGN
from learners.models import Mastery
from learners.statistics.marks import Item
from learners.tracing.mastery import section_skill
from textbook.models import Question, Section


@dataclass(frozen=True, slots=True)
class Column:
    kind: Literal["chapter", "section", "concept"]
    key: str  # the id of a chapter or section, or the key of a concept
    title: str
    skills: tuple[str, ...]
    items: frozenset[Item]
    set_items: frozenset[Item]  # without generated questions, of which nobody meets all
    sections: tuple[int, ...]


def list_section_columns(
    scope: Scope, chapter: int | None = None, *, unasked: bool = False
) -> list[Column]:
    """The sections that have graded questions or, with `unasked`, all of the book's body."""
    questions = _group_questions(scope)
    return [
        _span(scope, "section", section.pk, str(section), [section], questions)
        for section in _list_sections(scope, questions, unasked)
        if chapter in (None, section.chapter_id)
    ]


def list_chapter_columns(scope: Scope, *, unasked: bool = False) -> list[Column]:
    questions = _group_questions(scope)
    chapters = groupby(_list_sections(scope, questions, unasked), lambda section: section.chapter)
    return [
        _span(scope, "chapter", chapter.pk, str(chapter), list(sections), questions)
        for chapter, sections in chapters
    ]


def list_concept_columns(scope: Scope, section: int | None = None) -> list[Column]:
    """The concepts that a section teaches or its questions need, or else all of them."""
    by_key = name_concepts(scope, scope.needing)
    asked = {pk for pk, (home, _) in scope.asked.items() if home == section}
    return [
        Column(
            "concept",
            key,
            named.name,
            (key,),
            frozenset(scope.needing[key]),
            _without_generated(scope, scope.needing[key]),
            (named.section.pk,) if named.section else (),
        )
        for key, named in by_key.items()
        if section is None
        or (named.section and named.section.pk == section)
        or scope.needing[key] & asked
    ]


def list_foreign_columns(scope: Scope) -> list[Column]:
    """The concepts of imported logs that none of the books has."""
    foreign = [column for column in list_concept_columns(scope) if column.key.startswith(FOREIGN)]
    return sorted(foreign, key=lambda column: column.title)


def has_foreign_concepts(scope: Scope) -> bool:
    return scope.answers.filter(question=None).exists() and (
        Mastery.objects.filter(scope.theirs(), skill__startswith=FOREIGN).exists()
    )


def _group_questions(scope: Scope) -> dict[int, list[int]]:
    questions = defaultdict(list)
    for pk, (section, _) in scope.asked.items():
        questions[section].append(pk)
    return questions


def _list_sections(scope: Scope, questions: dict[int, list[int]], unasked: bool) -> list[Section]:
    return [
        section
        for pk, section in scope.sections.items()
        if pk in questions or (unasked and section.chapter.matter == "body")
    ]


def _span(
    scope: Scope,
    kind: Literal["chapter", "section"],
    pk: int,
    title: str,
    sections: list[Section],
    questions: dict[int, list[int]],
) -> Column:
    pks = tuple(section.pk for section in sections)
    items = frozenset[Item](item for section in pks for item in questions.get(section, ()))
    skills = tuple(section_skill(str(section)) for section in pks)
    return Column(kind, str(pk), title, skills, items, _without_generated(scope, items), pks)


def _without_generated(scope: Scope, items: Iterable[Item]) -> frozenset[Item]:
    """Where there are no others, the generated ones are all that there is to try."""
    generated = Question.Origin.GENERATED
    written = (i for i in items if isinstance(i, str) or scope.asked[i][1] != generated)
    return frozenset(written) or frozenset(items)
