"""The settings of manage.py, with what would slow the start of every other command."""

from doomtable.settings import *  # noqa: F403
from doomtable.settings import INSTALLED_APPS

# Daphne's app gives `runserver` the feed and /mcp. The stock admin app loads our admin in time for `check` to see it.
INSTALLED_APPS[:1] = ["daphne", "django.contrib.admin"]
