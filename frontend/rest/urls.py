from django.urls import path
from drf_spectacular.views import SpectacularJSONAPIView

from frontend.rest import (
    accounts,
    assignments,
    courses,
    dashboard,
    imports,
    jobs,
    people,
    practice,
    questions,
    reading,
    running,
    uploads,
    workbench,
)
from frontend.rest.schema import browse

urlpatterns = [
    path("", browse, name="api-docs"),
    path("schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    *accounts.urls,
    *assignments.urls,
    *courses.urls,
    *dashboard.urls,
    *imports.urls,
    *jobs.urls,
    *people.urls,
    *practice.urls,
    *questions.urls,
    *reading.urls,
    *running.urls,
    *uploads.urls,
    *workbench.urls,
]
