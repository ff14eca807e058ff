from django.urls import path
from drf_spectacular.views import SpectacularJSONAPIView

from frontend.rest import accounts, courses, dashboard, reading

urlpatterns = [
    path("schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    *accounts.urls,
    *courses.urls,
    *dashboard.urls,
    *reading.urls,
]
