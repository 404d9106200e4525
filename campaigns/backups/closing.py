"""The backup that follows a session's close. It has a thread of its own, and the call waits only briefly for it."""

import errno
import logging
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

from django.conf import settings
from django.db import Error, connection

from campaigns.backups import making, owed
from campaigns.calls.call import Call
from campaigns.models import OwedBackup
from rules_engine.refusal import Refusal

WAIT_SECONDS = 5.0

logger = logging.getLogger(__name__)
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="backup")
# A call that waits holds a request thread, and the other calls need most of them.
_waiting = threading.Semaphore(4)


def back_up_after(call: Call) -> None:
    owed.owe(call.campaign.pk, call.seq)
    call.after_commit.append(_back_up_and_report)


def resume() -> None:
    """Make the backup that failed, or was cut short, before this start."""
    _thread.submit(_back_up)


def _back_up_and_report() -> str | None:
    job = _thread.submit(_back_up)
    if _waiting.acquire(blocking=False):
        wait([job], WAIT_SECONDS)
        _waiting.release()
    if not job.done():
        return owed.UNDER_WAY
    return owed.failed(cause) if (cause := job.result()) else None


def _back_up() -> str | None:
    try:
        making.back_up_closed_sessions()
    except Exception as error:
        unforeseen = not isinstance(error, OSError | Refusal)
        logger.error("The backup at session close, to %s, failed: %s", settings.BACKUP_DIR, error, exc_info=unforeseen)
        with suppress(Error):
            OwedBackup.objects.update(failure=_cause(error))
        return _cause(error)
    finally:
        connection.close()
    return None


def _cause(error: Exception) -> str:
    """For a GM, who may be one tenant of many. The host's log has the paths."""
    if isinstance(error, OSError) and error.errno not in (errno.ENOSPC, errno.EDQUOT):
        return "the server cannot write to its backup folder"
    if isinstance(error, OSError) or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
        return "the server's disk is too full"
    return "the server could not copy its database"
