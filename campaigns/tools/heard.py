"""A log entry as `table_read` tells it, with what a person typed kept apart from what the server says."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import Field

from campaigns.audiences.shapes import Shape
from campaigns.hearing.answers import seats_behind
from campaigns.models import Character, LogEntry, Player
from campaigns.roles import Role
from rules_engine.dice.throw import shortened
from rules_engine.dice.tools import DICE_TOOLS
from rules_engine.dice.tools.dice_roll import label_in

MAX_SENTENCE_LENGTH = 400
MAX_FACTS = 12
MAX_REASON_LENGTH = 2_000

Source = Literal["player", "gm", "table"]
_SOURCES: dict[str, Source] = {Role.PLAYER: "player", Role.GM: "gm", "": "table"}


class Heard(Shape):
    seq: int
    by: Source = Field(description="From the caller's role, which no text can change. A pause is the table's.")
    character_id: str | None = None
    name: str | None = Field(None, description="As typed by a player who has no character.")
    said: str = Field("", description="Their own words.")
    whisper_to: str | None = Field(None, description="A character's id, or gm.")
    tool: str | None = Field(None, description="Absent from a post.")
    did: str = ""
    facts: list[str] = []
    secret: bool | None = None
    undone: bool | None = None
    repeat: bool | None = Field(None, description="This caller has read it before, and nobody has answered it.")
    answered: bool | None = None


def tell(entries: Sequence[LogEntry], party: Iterable[Character]) -> list[Heard]:
    seats = seats_behind(entries)
    characters = [*party, *(seat.character for seat in seats.values() if seat.character)]
    return [_tell(entry, seats.get(entry.caller), characters) for entry in entries]


def _tell(entry: LogEntry, seat: Player | None, characters: Sequence[Character]) -> Heard:
    heard = Heard(seq=entry.seq, by=_SOURCES[entry.role])
    if entry.text:
        heard.said, heard.character_id = entry.text, entry.speaker_slug or None
        if entry.whisper_to:
            heard.whisper_to = entry.to_character.slug if entry.to_character else Role.GM.value
    else:
        heard.character_id = seat.character.slug if seat and seat.character else None
        heard.tool, heard.said = entry.tool, _clipped(_words(entry), MAX_REASON_LENGTH)
        heard.did, *heard.facts = (by_id(each, characters) for each in (_deed(entry), *entry.facts[:MAX_FACTS]))
        heard.secret = entry.visibility != LogEntry.Visibility.OPEN or None
        heard.undone = entry.standing == LogEntry.Standing.UNDONE or None
    if seat and not heard.character_id:
        heard.name = seat.name
    return heard


def _words(entry: LogEntry) -> str:
    if entry.tool in DICE_TOOLS:
        return label_in(entry.arguments)
    # The reason for a requested roll is the referee's, and not the roller's.
    return "" if entry.tool == "roll_answer" else "\n".join(entry.prose)


def _deed(entry: LogEntry) -> str:
    """The summary, less any label or seat's name that was typed into it."""
    if entry.tool in DICE_TOOLS:
        label = f" ({shortened(' '.join(_words(entry).split()))})"
        return "Rolls " + "".join(entry.summary.rsplit(label, 1)).rpartition(" rolls ")[2]
    return "Takes up this character." if entry.tool == "character_take" else entry.summary


def by_id(sentence: str, characters: Iterable[Character]) -> str:
    """Players choose their characters' names, and a name could be made to read as a sentence of the server's."""
    if ids := {character.name: character.slug for character in characters}:
        names = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
        sentence = re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda name: ids[name[0]], sentence)
    return _clipped(sentence, MAX_SENTENCE_LENGTH)


def _clipped(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"
