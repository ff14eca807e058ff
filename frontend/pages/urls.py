"""Each module of pages lists its own addresses."""

from frontend.pages import (
    accounts,
    assignments,
    books,
    courses,
    dashboard,
    health,
    imports,
    people,
    practice,
    questions,
    reading,
    running,
    uploads,
    workbench,
)

urlpatterns = [
    *accounts.urls,
    *assignments.urls,
    *books.urls,
    *courses.urls,
    *dashboard.urls,
    *health.urls,
    *imports.urls,
    *people.urls,
    *practice.urls,
    *questions.urls,
    *reading.urls,
    *running.urls,
    *uploads.urls,
    *workbench.urls,
]
