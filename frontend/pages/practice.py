from django.urls import path

from frontend.pages.reading import contents

urls = [path("courses/<slug:course>/", contents, name="course")]
