"""Whether a note is about a place or a person."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum

from campaigns.world.markup import COMMENT, TAG, unlink
from campaigns.world.properties import Properties
from campaigns.world.skipping import UnusableNote
from rules_engine.names import slugify


class Kind(StrEnum):
    PLACE = "place"
    PERSON = "person"


_WORDS = {
    Kind.PLACE: "place location locale site region settlement city cities town village building dungeon room landmark "
    "tavern shop lieu lieux ort orte lugar lugares",
    Kind.PERSON: "person people npc non-player-character character cast villain monster creature foe "
    "pnj personnage nsc personen personaje",
}
_KINDS = {form: kind for kind, words in _WORDS.items() for word in words.split() for form in (word, f"{word}s")}


def kind_of(types: Sequence[str], tags: Sequence[str], folders: Sequence[str]) -> Kind:
    if types and not _kinds_in(types):
        raise UnusableNote(f"its type, {types[0]!r}, is neither a place nor a person")
    for labels in (types, tags, *([folder] for folder in reversed(folders))):
        if len(kinds := _kinds_in(labels)) == 1:
            return kinds.pop()
    raise UnusableNote("nothing says whether it is a place or a person; add 'type: place' or 'type: person'")


def types_of(properties: Properties) -> list[str]:
    """A category counts only if it names a kind, since it more often says something else."""
    categories = [each for each in properties.all("category") if _kinds_in([each])]
    return [unlink(each) for each in properties.all("type", "kind") or categories]


def tags_of(properties: Properties, body: str) -> list[str]:
    listed = [tag for each in properties.all("tags", "tag") for tag in re.findall(r"[^\s,#]+", each)]
    return listed + [tag for line in COMMENT.sub("", body).split("\n") if _is_filing(line) for tag in TAG.findall(line)]


def without_filing(body: str) -> str:
    """Only at the top and the bottom, since in between a line of tags may head a secret."""
    lines = body.split("\n")
    prose = [at for at, line in enumerate(lines) if line.strip() and not (line.startswith("# ") or _is_filing(line))]
    between = range(prose[0], prose[-1]) if prose else ()
    return "\n".join("" if at not in between and _is_filing(line) else line for at, line in enumerate(lines))


def _is_filing(line: str) -> bool:
    """A line of nothing but tags, one of which says what the note is about."""
    return bool(_kinds_in(TAG.findall(line))) and TAG.sub("", line).strip(" \t,").lower() in ("", "tags:", "tags::")


def _kinds_in(labels: Iterable[str]) -> set[Kind]:
    """A label may be nested, as in world/npc, or numbered, as in "02 Places"."""
    parts = (slugify(part).strip("0123456789-") for label in labels for part in label.split("/"))
    return {_KINDS[part] for part in parts if part in _KINDS}
