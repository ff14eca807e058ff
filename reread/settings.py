from typing import Any
from urllib.parse import urlsplit

import environ
from django.utils.functional import SimpleLazyObject

from reread.data_folder import load_secret_key, locate_data_folder

env = environ.Env()

DATA_DIR = locate_data_folder()
DEMO = env.bool("REREAD_DEMO", False)  # `reread demo` sets it, and every other command clears it
FIT_BACKEND = env.str("REREAD_FIT_BACKEND", "em")
SECRET_KEY = env.str("REREAD_SECRET_KEY", "") or SimpleLazyObject(lambda: load_secret_key(DATA_DIR))

SITE_URL = env.str("REREAD_URL", "").rstrip("/")
ALLOWED_HOSTS = env.list("REREAD_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
if SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).hostname)
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if SITE_URL.startswith("https:"):  # a proxy in front ends TLS, and says so
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 86_400
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "reread",
    "frontend",
    "recommender",
    "learners",
    "textbook",
    "drf_spectacular_sidecar",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "frontend.middleware.restrict_pages",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "frontend.bodies.limit_bodies",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "reread.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.static",
                "frontend.templatetags.books",
                "frontend.templatetags.navigation",
            ],
        },
    }
]
FORM_RENDERER = "frontend.forms.Renderer"

SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "reread.sqlite3",
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        "init_command": "PRAGMA journal_mode=WAL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    },
}
DATABASES: dict[str, Any] = {"default": env.db() if env.str("DATABASE_URL", "") else SQLITE}
if "postgresql" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 12}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

QUEUE_FILE = DATA_DIR / "queue.sqlite3"
CELERY_BROKER_URL = env.str("REDIS_URL", "") or f"sqla+sqlite:///{QUEUE_FILE}"
if env.str("REDIS_URL", ""):  # a request never waits long for a broker that is down
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "max_retries": 0,
        "socket_connect_timeout": 1,
        "socket_timeout": 3,
    }
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # keeps no file
CELERY_BEAT_SCHEDULE = {
    task: {
        "task": f"recommender.tasks.{task}",
        "schedule": seconds,
        "options": {"expires": seconds},
    }
    for task, seconds in {"requeue_jobs": 30, "tend_site": 600}.items()
}

SESSION_ENGINE = "frontend.sessions"
AUTHENTICATION_BACKENDS = ["frontend.sessions.Backend"]
AUTH_USER_MODEL = "learners.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
PASSWORD_RESET_TIMEOUT = 86_400
LOGIN_URL = "log-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

MAIL_URL = env.str("REREAD_MAIL_URL", "")
if MAIL_URL:
    globals().update(env.email_url_config(MAIL_URL), EMAIL_TIMEOUT=30)
DEFAULT_FROM_EMAIL = env.str("REREAD_MAIL_FROM", f"reread@{ALLOWED_HOSTS[-1]}")

MEDIA_ROOT = DATA_DIR / "media"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 600

TIME_ZONE = "UTC"
USE_I18N = False

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "frontend.rest.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "frontend.rest.schema.Schema",
    "EXCEPTION_HANDLER": "frontend.rest.errors.explain",
}
SPECTACULAR_SETTINGS = {"TITLE": "Reread", "VERSION": "1", "COMPONENT_SPLIT_REQUEST": True}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},
}
