import atexit
import os
import shutil
import tempfile

os.environ["REREAD_DATA_DIR"] = tempfile.mkdtemp(prefix="reread-test-")
atexit.register(shutil.rmtree, os.environ["REREAD_DATA_DIR"], ignore_errors=True)

from reread.settings import *  # noqa: F403
from reread.settings import DATA_DIR, DATABASES

DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}  # a file, as threads share it
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
