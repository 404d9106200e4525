"""The backup that follows a session's close. It takes as long as the database is large, so the call does not wait."""

import errno
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.conf import settings
from django.db import Error, connection

from campaigns.backups import making, owed
from campaigns.calls.call import Call
from campaigns.models import OwedBackup
from rules_engine.refusal import Refusal

logger = logging.getLogger(__name__)
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="backup")


def back_up_after(call: Call) -> None:
    if cause := owed.owe(call.campaign.pk, call.seq).failure:
        call.game.warn(f"The backup of an earlier session failed: {cause}. Tell the host.")
    call.after_commit.append(_begin)


def resume() -> None:
    """Make the backup that failed, or was cut short, before this start."""
    _thread.submit(_back_up)


def _begin() -> str | None:
    """The caller hears at once of the two likely failures: a full disk, and a folder that cannot be written."""
    if cause := _attempt(making.require_room):
        return owed.failed(cause)
    resume()
    return None


def _back_up() -> None:
    try:
        _attempt(making.back_up_closed_sessions)
    finally:
        connection.close()


def _attempt(step: Callable[[], None]) -> str | None:
    try:
        step()
    except Exception as error:
        unforeseen = not isinstance(error, OSError | Refusal)
        logger.error("The backup at session close, to %s, failed: %s", settings.BACKUP_DIR, error, exc_info=unforeseen)
        with suppress(Error):
            OwedBackup.objects.update(failure=_cause(error))
        return _cause(error)
    return None


def _cause(error: Exception) -> str:
    """For a GM, who may be one tenant of many. The host's log has the paths."""
    if isinstance(error, OSError) and error.errno not in (errno.ENOSPC, errno.EDQUOT):
        return "the server cannot write to its backup folder"
    if isinstance(error, OSError) or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
        return "the server's disk is too full"
    return "the server could not copy its database"
