"""Questions as one student may see them now. Pages and the API show nothing else of a question,
so this is the one place that decides when a key is given away."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from html import escape
from typing import Literal

from django.db.models import QuerySet

from learners.api import answers, assignments
from learners.grading.scores import carry_over, find_chosen, find_right_answer
from learners.grading.submissions import write_submission
from learners.models import Answer, Enrolment
from recommender.api import recommendations
from recommender.models import Recommendation
from textbook.models import Book, Question
from textbook.prepared import prepared

Verdict = Literal["unanswered", "right", "partly", "wrong", "written"]


@dataclass(frozen=True, slots=True)
class AskedOption:
    value: str  # what to send to pick it
    html: str
    text: str


@dataclass(slots=True)
class AskedQuestion:
    id: int
    wording: int
    book: Book
    kind: str
    html: str
    options: list[AskedOption]
    partners: list[AskedOption]
    blanks: int
    view: int  # 1, or more where a review asks it again
    attempt: int  # the number of the next one
    attempts_left: int
    generated: bool
    verdict: Verdict = "unanswered"
    score: float | None = None
    values: list[str] = field(default_factory=list)  # what the last attempt sent
    feedback: list[str] = field(default_factory=list)  # the author's, on the last attempt
    recommendations: list[Recommendation] = field(default_factory=list)
    key: list[str] = field(default_factory=list)  # the right `values`, once no attempt is left
    explanation: str = ""  # likewise
    sealed_until: datetime | None = None  # an assignment withholds those two and the feedback


def ask(
    enrolment: Enrolment,
    questions: Sequence[Question],
    views: Mapping[int, int] | None = None,
    attempts: Mapping[int, list[Answer]] | None = None,
    seals: Mapping[int, datetime] | None = None,
) -> list[AskedQuestion]:
    """Each in its first view, unless `views` has others. The rest spares a caller's queries."""
    views = views or {question.pk: 1 for question in questions}
    if attempts is None:
        attempts = answers.list_attempts(enrolment, views)
    last_wrong = [tries[-1] for tries in attempts.values() if tries and tries[-1].is_wrong]
    cards = defaultdict(list)
    for card in _list_recommendations(enrolment, last_wrong):
        cards[card.answer_id].append(card)
    asked = [_ask(enrolment, q, views[q.pk], attempts.get(q.pk, []), cards) for q in questions]
    if seals is None:
        telling = [q.id for q in asked if q.feedback or not q.attempts_left]
        seals = assignments.find_seals(enrolment, telling)
    return [_seal(q, seals[q.id]) if q.id in seals else q for q in asked]


@prepared
def _list_recommendations(
    enrolment: Enrolment, wrong: Sequence[Answer]
) -> QuerySet[Recommendation]:
    return recommendations.list_recommendations(enrolment).filter(answer__in=wrong)


def _ask(
    enrolment: Enrolment,
    question: Question,
    view: int,
    attempts: list[Answer],
    cards: Mapping[int, list[Recommendation]],
) -> AskedQuestion:
    content, layout = question.as_data(), answers.lay_out_wording(enrolment, question.wording)
    options = [content.options[index] for index in layout.options]
    asked = AskedQuestion(
        id=question.pk,
        wording=question.wording_id,
        book=question.book,
        kind=content.kind,
        html=content.html,
        options=[_show(place, o.text, o.html) for place, o in enumerate(options)],
        partners=[_show(place, text) for place, text in enumerate(layout.partners)],
        blanks=layout.blanks,
        view=view,
        attempt=answers.number_next_attempt(attempts),
        attempts_left=answers.count_attempts_left(attempts),
        generated=question.origin == Question.Origin.GENERATED,
    )
    if attempts:
        last = next((a for a in attempts if a.is_right), attempts[-1])  # as after a corrected key
        asked.verdict, asked.score, asked.recommendations = _judge(last), last.score, cards[last.pk]
        given = last.wording and carry_over(last.wording.as_data(), last.given, content)
        if given:
            asked.values = write_submission(content, layout, given)
            asked.feedback = [o.feedback for o in find_chosen(content, given) if o.feedback]
    if not asked.attempts_left:
        asked.key = write_submission(content, layout, find_right_answer(content))
        asked.explanation = content.explanation
    return asked


def _seal(asked: AskedQuestion, until: datetime) -> AskedQuestion:
    return replace(asked, sealed_until=until, key=[], explanation="", feedback=[])


def _show(place: int, text: str, html: str = "") -> AskedOption:
    return AskedOption(str(place), html or escape(text), text)


def _judge(answer: Answer) -> Verdict:
    if answer.score is None:
        return "written"
    return "right" if answer.is_right else "partly" if answer.score > 0 else "wrong"
