"""Takes a module's exercises out of its text, each with all that it needs to be answered."""

import re
from collections.abc import Iterator

from textbook.formats.answer_keys import BUILDS_ON_LAST
from textbook.formats.cnxml.answers import read_key
from textbook.formats.cnxml.collection import Module
from textbook.formats.cnxml.convert import Converter
from textbook.formats.cnxml.elements import Element, classes, remove, text_of
from textbook.formats.data import Question, Skipped

COUNTS = [
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
]
REACH = re.compile(r"\b(?:next|following) (?:(\w{1,9}) )?(exercise|question|problem)(s?)\b", re.I)
EXERCISE_TITLE = re.compile(r"\b(questions?|exercises?|problems|practice|homework|quiz)\b", re.I)


def take_questions(module: Module, converter: Converter, language: str) -> list[Question | Skipped]:
    exercises = [e for e in module.root.iter("exercise") if not _is_worked_or_nested(e)]
    shared: dict[Element, list[Element]] = {exercise: [] for exercise in exercises}
    for parent in dict.fromkeys(exercise.getparent() for exercise in exercises):
        shared.update(_shared_stems(parent))
    leaving = {*exercises, *(element for stem in shared.values() for element in stem)}
    questions = [
        _question(exercise, _with_cited(exercise, shared, leaving, converter), converter, language)
        for exercise in exercises
    ]
    for element in leaving:
        remove(element)
    return questions


def _is_worked_or_nested(exercise: Element) -> bool:
    return any(
        ancestor.tag in ("example", "exercise") or "worked-example" in classes(ancestor)
        for ancestor in exercise.iterancestors()
    )


def _shared_stems(parent: Element) -> Iterator[tuple[Element, list[Element]]]:
    """What stands before an exercise serves as many as it says, or all up to the next such text."""
    only_exercises = _holds_only_exercises(parent)
    run: list[Element] = []
    stem: list[Element] = []
    left = 0
    for child in parent:
        if child.tag == "exercise":
            if run:
                stem, left, run = run, _reach(run) or len(parent), []
            yield child, stem if left > 0 else []
            left -= 1
        elif _stays(child):
            run, left = [], 0
        elif only_exercises or run or (child.tag == "para" and REACH.search(text_of(child))):
            run.append(child)


def _stays(element: Element) -> bool:
    """A box or an example teaches, even among the exercises."""
    box = element.tag == "note" and bool(classes(element))
    nests = element.find(".//exercise") is not None
    return box or nests or element.tag in ("title", "label", "section", "example")


def _holds_only_exercises(parent: Element) -> bool:
    """Elsewhere, the text between exercises is the book's own."""
    if parent.tag == "note":
        return "try" in classes(parent)
    return parent.tag == "section" and any(
        classes(section) or EXERCISE_TITLE.search(text_of(section.find("title")))
        for section in (parent, *parent.iterancestors("section"))
    )


def _reach(stem: list[Element]) -> int | None:
    for count, _, plural in reversed(REACH.findall(" ".join(map(text_of, stem)))):
        if count.isdecimal():
            return int(count)
        if count.lower() in COUNTS:
            return COUNTS.index(count.lower()) + 1
        if not plural:
            return 1
    return None


def _with_cited(
    exercise: Element,
    shared: dict[Element, list[Element]],
    leaving: set[Element],
    converter: Converter,
) -> list[Element]:
    """Its shared stem, after any table, figure or exercise it cites that also leaves the text."""
    own = [*shared[exercise], *exercise.findall("problem")]
    cited: list[Element] = []
    last: Element = next(exercise.itersiblings("exercise", preceding=True), None)
    if last in shared and BUILDS_ON_LAST.search(text_of(exercise.find("problem"))):
        cited += [*shared[last], *last.findall("problem")]
    for link in (link for part in own for link in part.iter("link")):
        target = converter.labels.target(converter.module, link)
        around = [] if target is None else [target, *target.iterancestors()]
        if target is None or leaving.isdisjoint(around) or any(e.tag == "solution" for e in around):
            continue
        if target in shared and target is not exercise:
            cited += [*shared[target], *target.findall("problem")]
        elif target.tag in ("table", "figure", "list", "para"):
            cited.append(target)
    present = {*own, *cited}
    fresh = [e for e in cited if e not in own and present.isdisjoint(e.iterancestors())]
    return [*dict.fromkeys(fresh), *shared[exercise]]


def _question(
    exercise: Element, context: list[Element], converter: Converter, language: str
) -> Question | Skipped:
    module, problem = converter.module, exercise.find("problem")
    if problem is None or not (text_of(problem) or problem.find(".//media") is not None):
        outside = exercise.find(".//link[@url]") is not None
        why = "is only a link to an outside service" if outside else "is empty"
        return Skipped(module.place(exercise), f"The exercise {why}.")
    key = read_key(exercise, converter.inline)
    stem = [*map(converter.html, context), *converter.pieces(problem)]
    if key.decimals and language.startswith("en"):
        stem.append(f"<p>Give {key.decimals} decimal places.</p>")
    stem += converter.take_footnotes()
    answers = [*exercise.findall("solution"), *exercise.findall("commentary")]
    explained = answers if key.explains else exercise.findall("commentary")
    explanation = [*map(converter.flow, explained), *converter.take_footnotes()]
    return Question(
        key=f"{module.id}-{exercise.get('id')}" if exercise.get("id") else "",
        kind=key.kind,
        html="".join(stem),
        text="",
        options=tuple(key.options),
        explanation="".join(explanation),
    )
