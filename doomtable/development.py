"""The settings of manage.py. Daphne's app gives `runserver` the feed and /mcp, but slows every command's start."""

from doomtable.settings import *  # noqa: F403
from doomtable.settings import INSTALLED_APPS

INSTALLED_APPS.insert(0, "daphne")
