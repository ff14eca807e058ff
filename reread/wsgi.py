from django.core.wsgi import get_wsgi_application

import reread.celery  # noqa: F401  Names the settings, and the broker that views queue jobs on.

application = get_wsgi_application()
