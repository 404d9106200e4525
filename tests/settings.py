import atexit
import os
import shutil
import tempfile

from tests.servers import ON_POSTGRES, storage_environment

os.environ.update(storage_environment())
os.environ["DOOMTABLE_DATA_DIR"] = tempfile.mkdtemp(prefix="doomtable-tests-")
atexit.register(shutil.rmtree, os.environ["DOOMTABLE_DATA_DIR"], ignore_errors=True)

from doomtable.settings import *  # noqa: E402, F403
from doomtable.settings import DATA_DIR, DATABASES, INSTALLED_APPS  # noqa: E402

# Some tests list the admin's models as they are collected, before any URL is loaded.
INSTALLED_APPS[0] = "django.contrib.admin"

if not ON_POSTGRES:
    # A file, because an in-memory database cannot be written from several threads.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
