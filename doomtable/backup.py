"""`doomtable backup` and `restore`. Neither migrates, so both work on a database that other commands refuse."""

import os
from pathlib import Path

from doomtable.boot import explaining_storage, start_django
from doomtable.progress import progress

_IN_USE = "A server or another command is using this installation. Stop every one, then restore. Nothing was changed."
_STILL_OUT = "Whoever the replaced database had shut out stays out. Tokens, links and sign-ins made since do not work."
_BACK_IN = (
    "No readable database was here to say who has been shut out since, so every token, seat, invite and password in "
    "the backup works. Check 'doomtable token list' and each campaign's Manage page."
)


def backup(file: str) -> None:
    start_django()
    from campaigns.backups.making import back_up_to, engine
    from campaigns.backups.restoring import finish_if_interrupted
    from doomtable import occupancy

    with explaining_storage():
        with occupancy.at_the_door():
            if engine.exists():
                finish_if_interrupted()
            occupancy.enter()
        with progress("Backing up") as report:
            back_up_to(Path(file).expanduser(), report)


def restore(file: str) -> None:
    start_django()
    from campaigns.backups import restoring
    from doomtable import occupancy

    with explaining_storage(), occupancy.at_the_door(), occupancy.alone(_IN_USE), progress("Restoring") as report:
        done = restoring.restore(Path(file).expanduser(), report)
    restored, replaced = done.backup, done.replaced
    print(f"Restored the backup of {restored.made_at:%Y-%m-%d %H:%M} UTC." if restored.made_at else f"Restored {file}.")
    print(f"What it replaced is kept in {replaced}" if replaced else "There was no database to replace.")
    print(_STILL_OUT if done.revocations_kept else _BACK_IN)
    if restored.secret_key and os.environ.get("DOOMTABLE_SECRET_KEY", "") not in ("", restored.secret_key):
        print("DOOMTABLE_SECRET_KEY differs from the backup's key, so everyone is signed out until you unset it.")
