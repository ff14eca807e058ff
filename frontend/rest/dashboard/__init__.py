"""The instructor's figures."""

from frontend.rest.dashboard import concepts, heat_map, questions, rereading, students

urls = [*concepts.urls, *heat_map.urls, *questions.urls, *rereading.urls, *students.urls]
