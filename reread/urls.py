from django.urls import include, path

urlpatterns = [
    path("api/", include("frontend.rest.urls")),
    path("", include("frontend.pages.urls")),
]
handler404 = "frontend.errors.not_found"
