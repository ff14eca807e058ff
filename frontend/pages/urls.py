"""Each module of pages lists its own addresses."""

from frontend.pages import (
    account,
    accounts,
    assignments,
    books,
    courses,
    dashboard,
    health,
    imports,
    passwords,
    people,
    practice,
    questions,
    reading,
    running,
    uploads,
    workbench,
)

urlpatterns = [
    *account.urls,
    *accounts.urls,
    *assignments.urls,
    *books.urls,
    *courses.urls,
    *dashboard.urls,
    *health.urls,
    *imports.urls,
    *passwords.urls,
    *people.urls,
    *practice.urls,
    *questions.urls,
    *reading.urls,
    *running.urls,
    *uploads.urls,
    *workbench.urls,
]
