"""A student's way through the book: contents, a section, an answer, a recommendation."""

from django.urls import path

from frontend.pages.reading import answers, notes, rereading, searching, sections
from frontend.pages.reading.progress import contents, visit

COURSE = "courses/<slug:course>"
QUESTION = f"{COURSE}/questions/<int:question>"
CARD = f"{COURSE}/reread/<int:recommendation>"

urls = [
    path(f"{COURSE}/contents/", contents, name="contents"),
    path(f"{COURSE}/read/<slug:book>/<str:key>", sections.section, name="section"),
    path(f"{COURSE}/read/<slug:book>/concept/", sections.concept, name="concept-card"),
    path(f"{COURSE}/visits/<int:section>/", visit, name="visit"),
    path(f"{COURSE}/search/", searching.search, name="search"),
    path(f"{COURSE}/notes/", notes.notes, name="notes"),
    path(f"{COURSE}/notes.<slug:suffix>", notes.export, name="export-notes"),
    path(f"{COURSE}/notes/on/<int:section>/", notes.add, name="add-note"),
    path(f"{COURSE}/notes/<int:highlight>/", notes.change, name="change-note"),
    path(f"{QUESTION}/", answers.question, name="question"),
    path(f"{QUESTION}/answers/", answers.answer, name="answer"),
    path(f"{QUESTION}/follow-up/", answers.follow_up, name="follow-up"),
    path(f"{QUESTION}/report/", answers.report, name="report-question"),
    path(f"{CARD}/", rereading.reread, name="reread"),
    path(f"{CARD}/rating/", rereading.rate, name="rate-reread"),
]
