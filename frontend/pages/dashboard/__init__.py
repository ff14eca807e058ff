"""The instructor's figures, one module for each question that they answer."""

from frontend.pages.dashboard import (
    answers,
    concepts,
    heat_map,
    overview,
    questions,
    rereading,
    students,
)

urls = [
    *answers.urls,
    *concepts.urls,
    *heat_map.urls,
    *overview.urls,
    *questions.urls,
    *rereading.urls,
    *students.urls,
]
