import sys
from collections import Counter
from pathlib import Path

from campaigns.world import importing
from campaigns.world.report import Taken
from campaigns.world.vault import read_vault
from doomtable.commands.lookup import find_campaign
from rules_engine.refusal import BadArgument

NAMES_LISTED = 10


def import_notes(slug: str, folder: str) -> None:
    campaign = find_campaign(slug)
    vault = read_vault(Path(folder).expanduser())
    report = importing.import_notes(campaign, vault.notes)
    for taken in report.taken:
        _say(f"{taken.did:<9} {taken.note.path}: {_describe(taken)}")
    for path, reason in vault.skipped:
        _say(f"skipped   {path}: {reason}")
    if not vault.notes:
        raise BadArgument("no_notes", f"{folder} holds no Markdown note about a place or a person.")
    counts = Counter[str](taken.did for taken in report.taken) + Counter(skipped=len(vault.skipped))
    print(f"\n{', '.join(f'{counts[did]} {did}' for did in ('added', 'updated', 'unchanged', 'skipped'))}.")
    if vault.attachments:
        print(f"Files that are not Markdown, and were passed over: {vault.attachments}.")
    if names := report.without_a_note:
        others = f" and {len(names) - NAMES_LISTED} more" * (len(names) > NAMES_LISTED)
        _say(f"Imported before, not read this time, and left as they are: {', '.join(names[:NAMES_LISTED])}{others}.")


def _describe(taken: Taken) -> str:
    note = taken.note
    if taken.did == "skipped":
        return "; ".join(taken.remarks)
    public = "a description" if note.description else "no description"
    secrets = f"{len(note.secrets)} secret{'s' * (len(note.secrets) != 1)}"
    return "; ".join([f"{'NPC' if note.stats else note.kind} {note.name}, {public}, {secrets}", *taken.remarks])


def _say(line: str) -> None:
    """A note's name may hold characters that a terminal would obey, or cannot show."""
    printable = "".join(char if char.isprintable() else " " for char in line)
    print(printable.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))
