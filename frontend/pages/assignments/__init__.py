from frontend.pages.assignments import editing, grading, homework

urls = [*editing.urls, *grading.urls, *homework.urls]
