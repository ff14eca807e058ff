"""Taking reports of bad questions."""

from django.db import transaction

from learners.api import answers
from learners.models import Enrolment, Report
from textbook.api import generated
from textbook.errors import Refusal
from textbook.models import Question

LONGEST_REPORT = 2000
MOST_WITHDRAWN = 5  # by one student's unsettled reports, as a withdrawal reaches every course


@transaction.atomic
def report_question(enrolment: Enrolment, question: Question, text: str) -> Report:
    """A second report replaces the first. A student's first few withdraw a generated question."""
    if len(text) > LONGEST_REPORT:
        raise Refusal(f"Keep the report under {LONGEST_REPORT:,} characters.")
    if "\0" in text:
        raise Refusal("The report holds a character that is not text.")
    answers.lock_answers(enrolment)
    if _may_withdraw(enrolment):
        generated.withdraw_questions([question.pk])
    report, _ = Report.objects.update_or_create(
        enrolment=enrolment, question=question, defaults={"text": text.strip(), "settled": False}
    )
    return report


def _may_withdraw(enrolment: Enrolment) -> bool:
    unsettled = Report.objects.filter(enrolment__user=enrolment.user_id, settled=False)
    withdrawn = unsettled.filter(question__withdrawn=True)
    return not enrolment.is_staff and withdrawn.count() < MOST_WITHDRAWN


def settle_report(report: Report) -> None:
    Report.objects.filter(pk=report.pk).update(settled=True)
