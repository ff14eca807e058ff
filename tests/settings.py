import atexit
import os
import shutil
import tempfile

os.environ["REREAD_DATA_DIR"] = tempfile.mkdtemp(prefix="reread-test-")
atexit.register(shutil.rmtree, os.environ["REREAD_DATA_DIR"], ignore_errors=True)

from reread.settings import *  # noqa: F403
from reread.settings import DATA_DIR, DATABASES

if "sqlite" in DATABASES["default"]["ENGINE"]:  # in a file, so that threads can share it
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
else:
    DATABASES["default"]["TEST"] = {"NAME": f"reread_test_{os.getpid()}"}
CELERY_BROKER_URL = "memory://"  # tests with a real worker start a site of their own
CELERY_BROKER_TRANSPORT_OPTIONS = {}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
