from frontend.rest.assignments import editing, grading

urls = [*editing.urls, *grading.urls]
