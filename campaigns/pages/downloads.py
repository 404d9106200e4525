"""Files to take away. Each is built on disk as of one moment, and sent once the database has been let go."""

import os
import tempfile
import threading
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import IO

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.access.callers import Caller
from campaigns.archive.exporting import write_export
from campaigns.archive.journal import journal_markdown
from campaigns.audiences import audience_for
from campaigns.audiences.journal import Journal
from campaigns.limits.aside import in_a_new_process
from campaigns.models import Campaign
from campaigns.pages.seats import gm_only, seated
from campaigns.refusals import status_of
from campaigns.storage.database import reading
from campaigns.storage.outages import refusing_outages
from rules_engine.refusal import Refusal

Writer = Callable[[IO[bytes]], None]

MAX_AT_ONCE = 4

# Each holds one of the threads that also answer calls.
_preparing = threading.BoundedSemaphore(MAX_AT_ONCE)


@require_safe
@gm_only  # type: ignore[arg-type]  # A FileResponse is no HttpResponse, though it serves as one.
def export(request: HttpRequest, gm: Caller) -> HttpResponseBase:
    campaign = Campaign.objects.get(pk=gm.campaign_id)
    name = f"{campaign.slug}-{timezone.now():%Y-%m-%d}.doomtable.zip"
    return _download(request, name, "application/zip", partial(write_export, campaign.pk))


@require_safe
@never_cache
@seated  # type: ignore[arg-type]
def journal(request: HttpRequest, caller: Caller) -> HttpResponseBase:
    campaign = Campaign.objects.get(pk=caller.campaign_id)
    write = partial(_write_journal, campaign.title, caller)
    return _download(request, f"{campaign.slug}-journal.md", "text/markdown; charset=utf-8", write)


def _write_journal(title: str, caller: Caller, file: IO[bytes]) -> None:
    book = Journal(caller.campaign_id, audience_for(caller.role, caller.player_id))
    with reading():
        file.writelines(f"{block}\n\n".encode() for block in journal_markdown(title, book))


def _download(request: HttpRequest, name: str, kind: str, write: Writer) -> HttpResponseBase:
    if not _preparing.acquire(blocking=False):
        return _failed(request, f"The limit is {MAX_AT_ONCE} downloads being prepared at once. Try again soon.", 429)
    try:
        file = _prepared(write)
    except Refusal as refusal:
        return _failed(request, refusal.message, status_of(refusal))
    except OSError as error:
        return _failed(request, f"The server could not write the file ({error.strerror}).", 507)
    finally:
        _preparing.release()
    # Gzipped on its way out, the file would lose the length by which a browser knows that it is whole.
    request.META.pop("HTTP_ACCEPT_ENCODING", None)
    return FileResponse(file, as_attachment=True, filename=name, content_type=kind)


def _prepared(write: Writer) -> IO[bytes]:
    # In the data folder, because it is private and /tmp may be memory.
    descriptor, name = tempfile.mkstemp(dir=settings.DATA_DIR, prefix=".download-")
    with ExitStack() as unless_written:
        file = unless_written.enter_context(os.fdopen(descriptor, "rb"))
        unless_written.callback(Path(name).unlink, missing_ok=True)
        in_a_new_process(_fill, Path(name), write)
        unless_written.pop_all()
    return file


def _fill(target: Path, write: Writer) -> None:
    with refusing_outages(), target.open("wb") as file:
        # With no name, nothing is left of it if a process is killed.
        target.unlink()
        write(file)


def _failed(request: HttpRequest, problem: str, status: int) -> HttpResponseBase:
    return render(
        request, "campaigns/refused.html", {"heading": "Nothing was downloaded", "problem": problem}, status=status
    )


urlpatterns = [
    path("c/<str:slug>/manage/export/", export, name="manage-export"),
    path("c/<str:slug>/journal/download/", journal, name="journal-download"),
]
