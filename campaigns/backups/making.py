"""Making a backup, as of one moment, while play goes on."""

import errno
import os
import shutil
from collections.abc import Collection
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile

from django.conf import settings
from django.utils import timezone

from campaigns.backups import container, owed, postgresql, pruning, schema, sqlite
from campaigns.backups.container import Manifest, Occasion
from campaigns.backups.files import Progress, one_at_a_time, put_in_place, stage, unreported, workspace
from campaigns.storage.vendor import ON_SQLITE
from rules_engine.refusal import Refusal

SPARE_BYTES = 100 * 1024 * 1024

engine = sqlite if ON_SQLITE else postgresql


def back_up_to(path: Path, progress: Progress) -> None:
    """It takes the place of nothing but an earlier backup."""
    target = Path(os.path.realpath(path))
    if target.exists() and not container.manifest_if_any(target):
        raise Refusal("file_in_the_way", f"{path} exists and is not a backup, so it was left. Give another name.")
    if not engine.exists():
        where = f"in {settings.DATA_DIR}. Check DOOMTABLE_DATA_DIR" if ON_SQLITE else "there. Check DATABASE_URL"
        raise Refusal("no_database", f"There is nothing to back up {where}.")
    with one_at_a_time():
        debts = owed.outstanding()
        _write(target, "request", (), progress)
        owed.settle(debts)


def back_up_before(occasion: Occasion, progress: Progress) -> Path:
    with one_at_a_time():
        return _keep(f"before-{occasion}", occasion, (), progress)


def back_up_closed_sessions() -> None:
    """One backup serves every close that waits for it."""
    with one_at_a_time():
        if debts := owed.outstanding():
            campaign = debts[-1].campaign
            label = f"{campaign.slug[:40]}-session-{campaign.session_number - 1}"
            require_room()
            _keep(label, "session", [debt.campaign_id for debt in debts], unreported)
            owed.settle(debts)


def free_name(label: str, suffix: str) -> Path:
    stem = f"{timezone.now():%Y%m%d-%H%M%S}-{label}"
    names = (_folder() / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _folder() -> Path:
    folder = Path(settings.BACKUP_DIR)
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def require_room() -> None:
    """A backup that nobody asked for must not take the last of the disk from play."""
    with TemporaryFile(dir=_folder()):
        if shutil.disk_usage(settings.BACKUP_DIR).free < 2 * engine.size() + SPARE_BYTES:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def _keep(label: str, occasion: Occasion, campaigns: Collection[int], progress: Progress) -> Path:
    target = free_name(label, pruning.SUFFIX)
    _write(target, occasion, campaigns, progress)
    pruning.prune(target, occasion)
    return target


def _write(target: Path, occasion: Occasion, campaigns: Collection[int], progress: Progress) -> None:
    manifest = Manifest(
        version=container.VERSION,
        release=settings.VERSION,
        engine="sqlite" if ON_SQLITE else "postgresql",
        migrations=schema.applied(),
        made_at=timezone.now(),
        occasion=occasion,
        name=os.fsencode(target.name).decode(errors="replace"),
        campaigns=list(campaigns),
    )
    with workspace(target.parent) as work:
        partial = work / "backup"
        container.pack(partial, manifest, settings.SECRET_KEY, engine.dump(work, stage(progress, 1, 2)))
        for _ in container.database_of(partial, stage(progress, 2, 2)):
            pass
        put_in_place(partial, target)
