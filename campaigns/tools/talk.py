"""Talk at the table, and the pause."""

from typing import Annotated

from pydantic import Field

from campaigns.calls.call import Call
from campaigns.calls.speakers import character_name, referee_meant_by
from campaigns.hearing import answers
from campaigns.models import LogEntry
from campaigns.roles import EVERYONE, MACHINES, PEOPLE, REFEREES
from campaigns.tools.arguments import Id, Prose
from campaigns.tools.guidance import after_a_post
from campaigns.tools.hearing import Cursor
from campaigns.tools.registry import tool
from campaigns.tools.results import Result
from rules_engine.black_sword.state import Character
from rules_engine.calls.arguments import Arguments, Only


class TablePostArguments(Arguments):
    text: Prose = Field(description="Markdown.")
    to: Id | None = Field(None, description="Whispers to this character, or to gm.")
    answers: Annotated[Cursor | None, Only(REFEREES)] = Field(
        None, description="The table_read cursor that this answers up to. Default: all you have read. 0: nothing."
    )

    def behind_the_screen(self) -> bool:
        return bool(self.to and referee_meant_by(self.to))


@tool(roles=EVERYONE)
def table_post(call: Call, args: TablePostArguments) -> Result:
    """Say something on the players' screens: your narration, or a player's declaration. It records no fact."""
    entry, own = call.entry, call.own_character()
    entry.standing = LogEntry.Standing.ASIDE
    entry.text, entry.speaker, entry.speaker_slug = args.text, call.speaker, own.id if own else ""
    result = Result(summary=f"{entry.speaker} {'speaks' if call.by_player else 'narrates'}.")
    if args.to is not None:
        _address(call, args.to)
        result.summary = f"{entry.speaker} whispers to {entry.whisper_to}."
    if not call.by_player:
        answers.answer(call, upto=args.answers)
        result.next_step = after_a_post(call)
    if call.caller.role in MACHINES and args.answers is None and answers.has_missed_something(call.caller):
        call.game.warn("Someone has acted since you last read. Call table_read before you roll anything.")
    return result


def _address(call: Call, reference: str) -> None:
    entry = call.entry
    entry.visibility, entry.from_seat_id = LogEntry.Visibility.WHISPER, call.caller.player_id
    # Before the characters, so that nobody overhears by naming theirs "GM".
    if referee := referee_meant_by(reference):
        entry.whisper_to = referee
        return
    character = call.character(reference)
    entry.whisper_to = character_name(character.name)
    confide_in(call, character)
    if entry.to_seat is None:
        call.game.warn(f"No player holds {character.id}. Whoever takes them will read this.")


def confide_in(call: Call, character: Character) -> None:
    """Let this character's player read the call's entry, though the others cannot."""
    call.entry.to_character, call.entry.to_seat = call.live.character_rows[character.id], call.live.seat_of(character)


class TablePauseArguments(Arguments):
    paused: bool


class TablePauseResult(Result):
    paused: bool


@tool(roles=PEOPLE)
def table_pause(call: Call, args: TablePauseArguments) -> TablePauseResult:
    """Pause the table, or resume it. The narrator can change nothing during a pause, and nobody learns who asked."""
    campaign = call.campaign
    call.anonymous, call.entry.standing = True, LogEntry.Standing.ASIDE
    call.logged = campaign.paused != args.paused
    # Not through `call.changes`: a pause is no game state, and undo must never lift one.
    campaign.paused = args.paused
    campaign.save(update_fields=["paused"])
    return TablePauseResult(summary="The table is paused." if args.paused else "Play resumes.", paused=args.paused)
