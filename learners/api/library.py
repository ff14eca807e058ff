"""Who may read, teach from and change which book."""

from django.db.models import Q, QuerySet

from learners.models import Course, Enrolment, User
from textbook.models import Book


def list_teachable_books(user: User) -> QuerySet[Book]:
    """The books that a person may see with their answer keys."""
    allowed = Q(pk__in=user.books.all()) | Q(pk__in=list_taught(user).values("books"))
    return Book.objects.filter(allowed | Q(shared=True) if user.is_instructor else allowed)


def may_read_book(user: User, book: Book) -> bool:
    return (
        user.enrolments.filter(course__books=book, removed=False).exists()
        or list_teachable_books(user).filter(pk=book.pk).exists()
    )


def may_change_book(user: User, book: Book) -> bool:
    """A change reaches every course on the book, so it takes its owner or their one teacher."""
    if user.books.filter(pk=book.pk).exists() or (user.is_administrator and book.shared):
        return True
    others = book.courses.exclude(pk__in=list_taught(user))
    return book.courses.exists() and not others.exists()


def list_taught(user: User) -> QuerySet[Course]:
    places = user.enrolments.filter(role=Enrolment.Role.INSTRUCTOR, removed=False)
    return Course.objects.filter(enrolments__in=places)
