"""Inviting a class list, and following an invitation."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import path
from django.views.decorators.http import require_POST

from frontend import access
from frontend import invitations as links
from frontend.downloads import download_table
from frontend.forms import refusal_as_message, refusal_on_form
from learners.api import invitations
from learners.formats.rosters import read_roster
from learners.models import Invitation
from recommender.api import jobs
from textbook.errors import Refusal
from textbook.formats.limits import LIST_BYTES, MB


class RosterForm(forms.Form):
    file = forms.FileField(
        required=False,
        label="A roster or gradebook",
        help_text="As Canvas, Moodle, Blackboard or Google Classroom exports it, or any sheet.",
    )
    pasted = forms.CharField(
        required=False,
        label="Or paste a list",
        help_text="Names, e-mail addresses or both, one student to a line.",
        widget=forms.Textarea({"rows": 4}),
    )

    def read(self) -> bytes:
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        if bool(file) == bool(pasted):
            raise Refusal("Either choose a file or paste a list.")
        if file and file.size > LIST_BYTES:
            raise Refusal(f"A roster may be up to {LIST_BYTES // MB} MB.")
        return file.read() if file else pasted.encode()


def roster(request: HttpRequest, course: str) -> HttpResponse:
    enrolment = access.as_instructor(request, course)
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    with refusal_on_form(form):
        if form.is_valid():
            found = read_roster(form.read())
            count = len(invitations.invite_students(enrolment.course, found.students))
            messages.success(request, f"The list had {count:,} student{pluralize(count)}.")
            request.session["roster-skipped"] = [(s.where, s.why) for s in found.skipped]
            return redirect("roster", course)
    rows = enrolment.course.invitations.all()
    context = {
        "enrolment": enrolment,
        "course": enrolment.course,
        "form": form,
        "skipped": request.session.pop("roster-skipped", []),
        "rows": [(row, links.make_link(links.find_site(request), row)) for row in rows],
        "has_mail": bool(settings.MAIL_URL),
        "unsent": links.list_unsent(enrolment.course).count(),
        "job": jobs.find_latest_job(enrolment.course, links.mail_invitations),
    }
    return render(request, "imports/roster.html", context)


def download(request: HttpRequest, course: str, suffix: str) -> HttpResponse:
    rows = links.tabulate_links(
        access.as_instructor(request, course).course, links.find_site(request)
    )
    return download_table(links.HEADER, rows, f"{course}-invitations", suffix)


@require_POST
def send(request: HttpRequest, course: str) -> HttpResponse:
    found = access.as_instructor(request, course).course
    if settings.MAIL_URL:
        jobs.start_job(
            links.mail_invitations, found, course_id=found.pk, site=links.find_site(request)
        )
    return redirect("roster", course)


@require_POST
def withdraw(request: HttpRequest, course: str, invitation: int) -> HttpResponse:
    waiting = access.as_instructor(request, course).course.invitations.filter(enrolment=None)
    get_object_or_404(waiting, pk=invitation).delete()
    return redirect("roster", course)


@login_not_required
def follow(request: HttpRequest, key: str) -> HttpResponse:
    invitation = get_object_or_404(Invitation, key=key)
    if invitation.enrolment_id:
        return redirect("course", invitation.course.slug)
    if request.method == "POST" and request.user.is_authenticated:
        with refusal_as_message(request):
            invitations.accept_invitation(invitation, access.signed_in(request))
            return redirect("course", invitation.course.slug)
    request.session["invited"] = {"name": invitation.name, "username": invitation.email}
    return render(
        request, "courses/join.html", {"invited_to": invitation.course, "invitee": invitation}
    )


urls = [
    path("courses/<slug:course>/roster/", roster, name="roster"),
    path("courses/<slug:course>/roster/links.<slug:suffix>", download, name="roster-links"),
    path("courses/<slug:course>/roster/mail/", send, name="roster-mail"),
    path("courses/<slug:course>/roster/<int:invitation>/withdraw/", withdraw, name="uninvite"),
    path("invitations/<slug:key>/", follow, name="invitation"),
]
