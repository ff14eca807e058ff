"""Each module of pages lists its own addresses."""

from frontend.pages import accounts, books, courses, dashboard, health, people, reading

urlpatterns = [
    *accounts.urls,
    *books.urls,
    *courses.urls,
    *dashboard.urls,
    *health.urls,
    *people.urls,
    *reading.urls,
]
