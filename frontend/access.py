"""Who may see what, for pages and the REST API alike. What one may not see is not found."""

from typing import Any, cast

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404

from learners.api import courses, library
from learners.models import Enrolment, User
from textbook.models import Book


def signed_in(request: Any) -> User:
    """Every view needs a log-in unless it says otherwise."""
    return cast(User, request.user)


def as_member(request: Any, course: str) -> Enrolment:
    if (enrolment := courses.find_enrolment(signed_in(request), course)) is None:
        raise Http404
    enrolment.user = signed_in(request)
    return enrolment


def as_staff(request: Any, course: str) -> Enrolment:
    enrolment = as_member(request, course)
    if not enrolment.is_staff:
        raise PermissionDenied("This is for the course's instructors and assistants.")
    return enrolment


def as_instructor(request: Any, course: str) -> Enrolment:
    enrolment = as_member(request, course)
    if not enrolment.is_instructor:
        raise PermissionDenied("This is for the course's instructors.")
    return enrolment


def as_approved_instructor(request: Any) -> User:
    if not signed_in(request).is_instructor:
        raise PermissionDenied("The site's administrator can approve you as an instructor.")
    return signed_in(request)


def as_administrator(request: Any) -> User:
    if not signed_in(request).is_administrator:
        raise PermissionDenied("This is for the site's administrator.")
    return signed_in(request)


def readable_book(request: Any, slug: str) -> Book:
    book = get_object_or_404(Book, slug=slug)
    if not library.may_read_book(signed_in(request), book):
        raise Http404
    return book


def teachable_book(request: Any, slug: str) -> Book:
    return get_object_or_404(library.list_teachable_books(signed_in(request)), slug=slug)


def changeable_book(request: Any, slug: str) -> Book:
    book = teachable_book(request, slug)
    if not library.may_change_book(signed_in(request), book):
        raise PermissionDenied(
            "This book is in the site's shared library. The administrator can change it, and so "
            "can an instructor who teaches every course that reads it."
        )
    return book
