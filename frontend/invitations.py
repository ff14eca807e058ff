"""Invitations as links, as a table to hand out, and as e-mail."""

from smtplib import SMTPException, SMTPRecipientsRefused

from django.conf import settings
from django.core import mail
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from learners.models import Course, Invitation
from textbook.errors import Refusal
from textbook.progress import Progress, silent

HEADER = ("Name", "E-mail", "Student id", "Link")


def find_site(request: HttpRequest) -> str:
    return settings.SITE_URL or request.build_absolute_uri("/").rstrip("/")


def make_link(site: str, invitation: Invitation) -> str:
    return site + reverse("invitation", args=[invitation.key])


def tabulate_links(course: Course, site: str) -> list[tuple[str, ...]]:
    waiting = course.invitations.filter(enrolment=None)
    return [(row.name, row.email, row.student_id, make_link(site, row)) for row in waiting]


def list_unsent(course: Course) -> QuerySet[Invitation]:
    return course.invitations.filter(enrolment=None, sent_at=None).exclude(email="")


def mail_invitations(course_id: int, site: str, progress: Progress = silent) -> None:
    course = Course.objects.get(pk=course_id)
    subject = " ".join(f"Join {course.title} on Reread".split())
    unsent, refused = list(list_unsent(course)), []
    try:
        with mail.get_connection() as connection:
            for done, row in enumerate(unsent):
                progress("Sending invitations", done / len(unsent))
                context = {"invitation": row, "link": make_link(site, row)}
                body = render_to_string("imports/invitation.txt", context)
                try:
                    mail.send_mail(subject, body, None, [row.email], connection=connection)
                except (SMTPRecipientsRefused, ValueError):
                    refused.append(row.email)
                else:
                    Invitation.objects.filter(pk=row.pk).update(sent_at=timezone.now())
    except (SMTPException, OSError) as error:
        raise Refusal(f"The mail server did not take the invitations: {error}") from error
    if refused:
        raise Refusal(f"The mail server refused these addresses: {', '.join(refused)}.")
