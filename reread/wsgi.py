import gc

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

import reread.celery  # noqa: F401  Names the settings, and the broker that views queue jobs on.

application = get_wsgi_application()
reverse("home")  # loads every view now, and not in the first request
gc.freeze()  # or each full collection would walk all of that again
