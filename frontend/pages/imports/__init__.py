from frontend.pages.imports import responses, roster

urls = [*responses.urls, *roster.urls]
