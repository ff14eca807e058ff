"""Reading, answering and rereading."""

from django.urls import path

from frontend.rest.reading import answers, notes, sections

COURSE = "courses/<slug:course>"
QUESTION = f"{COURSE}/questions/<int:question>"
CARD = f"{COURSE}/recommendations/<int:recommendation>"

urls = [
    path(f"{COURSE}/sections/", sections.contents, name="api-contents"),
    path(f"{COURSE}/sections/<int:section>/", sections.section, name="api-section"),
    path(f"{COURSE}/sections/<int:section>/visits/", sections.visit, name="api-visit"),
    path(f"{COURSE}/books/<slug:book>/concept/", sections.concept, name="api-concept-card"),
    path(f"{COURSE}/search/", sections.search, name="api-search"),
    path(f"{COURSE}/highlights/", notes.listed, name="api-highlights"),
    path(f"{COURSE}/highlights/<int:highlight>/", notes.change, name="api-highlight"),
    path(f"{QUESTION}/answers/", answers.answer, name="api-answer"),
    path(f"{QUESTION}/follow-up/", answers.follow_up, name="api-follow-up"),
    path(f"{QUESTION}/report/", answers.report, name="api-report-question"),
    path(f"{CARD}/opened/", answers.opened, name="api-opened"),
    path(f"{CARD}/rating/", answers.rating, name="api-rating"),
]
