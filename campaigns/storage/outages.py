"""Telling a caller that the database is down or its disk is full.

The error is left to rise through the call, which rolls it back, and becomes a refusal only at the edge: here for pages
and REST, and in `database.on_threads` for MCP and sockets.
"""

import errno
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from campaigns.refusals import Unavailable, headers_of, refusal_body

_DOWN = "database_down", "The server cannot reach its database."
_FULL = "disk_full", "The server's disk is full."
_UNWRITABLE = "storage_failed", "The server cannot write to its database. Its disk may be full."
_BUSY = "database_busy", "The server's database is busy with other work."
_ADVICE = "Try again soon. A call is applied whole or not at all, and once only if it keeps its Idempotency-Key."

_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: _UNWRITABLE,
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: _DOWN,
    sqlite3.SQLITE_BUSY: _BUSY,
}
# By the beginning of a SQLSTATE, the longer ones first.
_BY_POSTGRESQL_STATE = {
    "53100": _FULL,
    "25006": _UNWRITABLE,
    "25P03": _BUSY,
    "55P03": _BUSY,
    "57014": _BUSY,
    "08": _DOWN,
    "40": _BUSY,
    "53": _BUSY,
    "57": _DOWN,
    "58": _UNWRITABLE,
}

logger = logging.getLogger(__name__)


def outage_behind(error: BaseException) -> Unavailable | None:
    """The refusal for an error that is the storage's fault, and not the call's or the code's."""
    cause = _cause(error)
    return Unavailable(*cause, _ADVICE) if cause else None


def _cause(error: BaseException) -> tuple[str, str] | None:
    if isinstance(error, OSError):
        return _FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else None
    if not isinstance(error, Error):
        return None
    original = error.__cause__
    if isinstance(original, sqlite3.Error):
        return _BY_SQLITE_CODE.get(getattr(original, "sqlite_errorcode", 0) & 0xFF)
    if state := getattr(original, "sqlstate", None):
        return next((cause for start, cause in _BY_POSTGRESQL_STATE.items() if state.startswith(start)), None)
    return _DOWN if isinstance(error, OperationalError | InterfaceError) else None


@contextmanager
def refusing_outages() -> Iterator[None]:
    try:
        yield
    except (Error, OSError) as error:
        if outage := outage_behind(error):
            raise outage from error
        raise


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if (outage := outage_behind(error)) is None:
            return None
        logger.error("%s (%s)", outage.message, error)
        response: HttpResponse
        if request.path.startswith("/api/"):
            response = JsonResponse(refusal_body(outage), status=503, headers=headers_of(outage))
        else:
            # Rendered without the request, whose user and messages are in the database.
            template = "503.html" if "HX-Request" not in request.headers else "campaigns/parts/outage.html"
            page = render_to_string(template, {"cause": outage.message})
            response = HttpResponse(page, status=503, headers=headers_of(outage) | {"Doomtable-Outage": outage.code})
        add_never_cache_headers(response)
        return response
