"""The GM's say in who sits at the table. It is logged so that open pages follow, but undo passes over it."""

from campaigns.access.callers import Caller
from campaigns.access.credentials import change_invite
from campaigns.calls.call import Call
from campaigns.calls.commit import commit_edit
from campaigns.models import Character, Player
from campaigns.tools.results import Result


def assign_character(gm: Caller, player: Player, character: Character | None) -> None:
    """Give the player a character whom nobody plays, or with none, release theirs."""

    def assign(call: Call) -> Result:
        call.logged = player.character != character
        summary = f"{player} now plays {character}." if character else f"{player} no longer plays {player.character}."
        player.character = character
        player.save(update_fields=["character"])
        return Result(summary=summary)

    commit_edit(gm, "player_assign", assign)


def announce_seat(gm: Caller, player: Player) -> None:
    commit_edit(gm, "player_assign", lambda call: Result(summary=f"{player} takes up {player.character}."))


def remove_player(gm: Caller, player: Player) -> None:
    """Their tokens and links go with the seat, and the feed closes their sockets. Their character stays."""

    def remove(call: Call) -> Result:
        change_invite(call.campaign)
        player.delete()
        return Result(summary=f"{player} leaves the table.")

    commit_edit(gm, "player_remove", remove)
