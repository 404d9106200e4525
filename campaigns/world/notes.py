"""One Markdown file, read as a place or a person."""

import re
import textwrap
from dataclasses import dataclass, field, replace
from itertools import accumulate
from pathlib import PurePosixPath

from campaigns.models.campaign import MAX_TYPED_NAME_LENGTH
from campaigns.tools.arguments import MAX_LINE_LENGTH
from campaigns.world import signs
from campaigns.world.kinds import Kind, kind_of, tags_of, types_of, without_filing
from campaigns.world.markup import COMMENT, link_target, one_line, plain_line, unlink
from campaigns.world.properties import NO, YES, Properties, split_front_matter
from campaigns.world.skipping import UnusableNote
from campaigns.world.sorting import sort_text
from campaigns.world.stats import npc_columns
from rules_engine.names import fold, text_key

MAX_DESCRIPTION_LENGTH = 4_000
MAX_COPIES = 50

_SHARING_KEYS = ("public", "publish", "dg-publish", "share", "visible", "known", "revealed", "player-visible")
_PLOT_ROLES = re.compile(r"villain|traitor|antagonist|bbeg|culprit|murderer|\bspy\b", re.IGNORECASE)


@dataclass
class Note:
    folder: str
    """The name of the folder that was imported, in which `path` begins."""
    path: PurePosixPath
    kind: Kind
    name: str
    aliases: list[str]
    hidden: bool
    """The whole note is for the GM, so its subject stays out of sight until brought in."""
    description: str = ""
    secrets: list[str] = field(default_factory=list)
    exits: list[str] = field(default_factory=list)
    environment: list[str] = field(default_factory=list)
    role: str = ""
    location: str = ""
    motive: str = ""
    stats: dict[str, object] = field(default_factory=dict)
    """An NPC's columns, if the person can fight."""
    remarks: list[str] = field(default_factory=list)


def read_note(folder: str, path: PurePosixPath, text: str) -> list[Note]:
    """Several, if it asks for numbered copies of an NPC."""
    properties, body = split_front_matter(text)
    types, tags = types_of(properties), tags_of(properties, body)
    note = Note(
        folder=folder,
        path=path,
        kind=kind_of(types, tags, [folder, *path.parent.parts]),
        name=plain_line(properties.first("name", "title") or path.stem),
        aliases=[path.stem, *map(link_target, properties.all("aliases", "alias"))],
        hidden=_is_private(properties, [*path.with_suffix("").parts, *tags, *types]),
    )
    if not 0 < len(note.name) <= MAX_TYPED_NAME_LENGTH:
        raise UnusableNote(f"a name is 1 to {MAX_TYPED_NAME_LENGTH} characters")
    _read_text(note, properties, without_filing(body))
    if note.kind is Kind.PLACE:
        note.exits = _keep_public(note, "Exit", properties.all("exits", "exit"))
        note.environment = _keep_public(note, "Environment", [each.lower() for each in properties.all("environment")])
    else:
        _read_person(note, properties)
    pieces = (piece for secret in note.secrets for piece in _within_a_line(secret))
    note.secrets = list({text_key(piece): piece for piece in pieces}.values())
    copies = (properties.number("count", MAX_COPIES) if note.stats else None) or 1
    return [note] if copies == 1 else [replace(note, name=f"{note.name} {each + 1}") for each in range(copies)]


def _read_text(note: Note, properties: Properties, body: str) -> None:
    texts = [
        sort_text(text, [note.name, note.path.stem], all_secret=note.hidden)
        for text in (*properties.all("description"), body)
    ]
    blocks = [block for text in texts for block in text.public]
    fitting = sum(length <= MAX_DESCRIPTION_LENGTH for length in accumulate(len(block) + 2 for block in blocks))
    note.description = "\n\n".join(blocks[:fitting])
    note.secrets = [*blocks[fitting:], *(secret for text in texts for secret in text.secrets)]
    note.secrets += [unlink(each) for each in properties.all(*_secret_keys(properties)) if fold(each) not in YES | NO]
    if note.hidden:
        note.remarks.append("the whole note is marked as secret")
    if fitting < len(blocks):
        note.remarks.append(f"public text beyond {MAX_DESCRIPTION_LENGTH:,} characters is kept as secrets")
    if stops := [textwrap.shorten(line, 40, placeholder="...") for text in texts for line in text.hidden_from]:
        note.remarks.append(f"hidden from {', '.join(map(repr, stops))}")


def _read_person(note: Note, properties: Properties) -> None:
    role = properties.first("role", "occupation")
    if _PLOT_ROLES.search(role):
        note.secrets.append(f"Role: {unlink(role)}")
    elif role:
        note.role = "".join(_keep_public(note, "Role", [role]))
    note.location = link_target(properties.first("location", "place", "home"))
    note.motive = plain_line(" ".join(properties.all("motive", "motivation")))
    note.stats = npc_columns(properties)


def _keep_public(note: Note, label: str, values: list[str]) -> list[str]:
    """Those of a property's values that players may read. The others join the note's secrets."""
    public = []
    for value in map(plain_line, values):
        doubtful = COMMENT.search(value) or signs.names_a_secret(value) or signs.hints_at_a_secret(value)
        if note.hidden or doubtful or len(value) > MAX_LINE_LENGTH:
            note.secrets.append(f"{label}: {value}")
        elif value:
            public.append(value)
    return public


def _secret_keys(properties: Properties) -> list[str]:
    return [key for key in properties.values if signs.names_a_secret(key) and key not in _SHARING_KEYS]


def _is_private(properties: Properties, labels: list[str]) -> bool:
    audience = properties.all("visibility", "audience", "access", "status")
    return (
        any(map(properties.says_no, _SHARING_KEYS))
        or any(map(properties.says_yes, _secret_keys(properties)))
        or any(signs.names_a_secret(re.sub("(?i)players?", "", label)) for label in (*labels, *audience))
    )


def _within_a_line(secret: str) -> list[str]:
    """A secret is revealed by quoting it, so none may be longer than a tool accepts."""
    secret = one_line(secret)
    return textwrap.wrap(secret, MAX_LINE_LENGTH) if len(secret) > MAX_LINE_LENGTH else [secret] * bool(secret)
