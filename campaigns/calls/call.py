"""What a tool's handler has to work with."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import replace
from functools import cached_property

from campaigns import models
from campaigns.access.callers import Caller
from campaigns.audiences import audience_for
from campaigns.calls import ids
from campaigns.calls.changes import Changes
from campaigns.calls.live import Live
from campaigns.calls.moments import Moment
from campaigns.calls.speakers import character_name, onlooker_name, referee_name
from campaigns.roles import Role
from rules_engine.black_sword.state import Character, Npc
from rules_engine.black_sword.terms import CharacterStatus
from rules_engine.dice.source import Dice
from rules_engine.names import name_key, slugify
from rules_engine.refusal import BadArgument, Forbidden


class Call:
    def __init__(self, caller: Caller, campaign: models.Campaign, dice: Dice) -> None:
        self.caller = caller
        self.campaign = campaign
        self.audience = audience_for(caller.role, caller.player_id)
        self.live = Live(campaign, dice)
        self.game = self.live.game
        self.changes = Changes()
        self.seq = campaign.last_seq + 1
        self.turn_at_start = self.turn
        self.secret = False
        """Set by a handler whose call players must not see."""
        self.noticeable = False
        """Set when the call changes what players' pages show, which they must hear of even if it is secret."""
        self.anonymous = False
        """Set by a handler whose entry must hold no trace of its caller."""
        self.logged = True
        """Cleared by a handler that found things already as it was asked to leave them."""
        self.after_commit: list[Callable[[], str | None]] = []
        """Slow work. Each may return a warning for the caller."""

    @cached_property
    def entry(self) -> models.LogEntry:
        """What a write will append to the log. The commit path completes and saves it."""
        return models.LogEntry(
            campaign=self.campaign,
            seq=self.seq,
            session_number=self.campaign.session_number,
            role=self.caller.role,
            caller=self.caller.identity,
        )

    def as_referee(self) -> "Call":
        """The same call, able to name what a referee can: for terms that one has set. Build no result from it."""
        referee = copy(self)
        referee.caller, referee.audience = replace(self.caller, role=Role.NARRATOR), audience_for(Role.NARRATOR)
        return referee

    def stop_undo(self) -> None:
        """Make this call, and so all before it, final: for an import, or a campaign's setting up."""
        self.entry.standing = models.LogEntry.Standing.FINAL

    def reload(self) -> None:
        """Read the game afresh, after its rows were written behind its back."""
        self.campaign.refresh_from_db()
        self.live = Live(self.campaign, self.game.dice)
        self.game = self.live.game

    @property
    def speaker(self) -> str:
        """The caller, as the table is told of them."""
        if not self.by_player:
            return referee_name(self.caller.role)
        if character := self.own_character():
            return character_name(character.name)
        seat = models.Player.objects.filter(pk=self.caller.player_id).first() if self.caller.player_id else None
        return onlooker_name(seat.name if seat else "Someone")

    @property
    def moment(self) -> str:
        """Changes when the scene passes and, in a fight, with each turn and each action."""
        return str(Moment.of(self.live))

    @property
    def by_player(self) -> bool:
        return self.caller.role is Role.PLAYER

    @property
    def turn(self) -> tuple[int, str] | None:
        fight = self.game.fight
        return (fight.round, fight.turn.actor) if fight else None

    def character(self, reference: str) -> Character:
        """By id or name. The living come first, so a replacement may bear a dead character's name."""
        loaded, key = self.live.character_rows, name_key(reference)
        row = loaded.get(reference)
        if row is None and reference != slugify(reference):
            living = (each for each in loaded.values() if each.status != CharacterStatus.DEAD)
            row = ids.pick((each for each in living if each.name_slug == key), reference)
        return self.live.character(row or self._character_on_record(reference))

    def _character_on_record(self, reference: str) -> models.Character:
        everyone = models.Character.objects.filter(campaign_id=self.campaign.pk)
        return ids.look_up(everyone, reference) or self._called_for_short(reference) or ids.find(everyone, reference)

    def _called_for_short(self, reference: str) -> models.Character | None:
        """The one living character who is meant, unless the name could as well be someone else's."""
        living = (each for each in self.live.character_rows.values() if each.status != CharacterStatus.DEAD)
        if not (row := ids.pick_by_short_name(living, reference)):
            return None
        npcs = self.audience.npc_rows(self.live)
        here = (rows.filter(location=self.live.place, present=True) for rows in (npcs, models.Person.objects.all()))
        return None if ids.look_up(npcs, reference) or any(ids.answers_to(rows, reference) for rows in here) else row

    def _names_a_character(self, reference: str) -> bool:
        if name_key(reference) in self.game.npcs:
            return False
        return bool(ids.pick(self.live.character_rows.values(), reference) or self._called_for_short(reference))

    def characters(self, references: Iterable[str]) -> list[Character]:
        return [self.character(reference) for reference in references]

    def controlled(self, reference: str) -> Character:
        """A character for whom the caller may decide: any for a referee, and their own for a player."""
        character = self.character(reference)
        if self.by_player and character is not self.own_character():
            raise Forbidden("not_your_character", f"{character.name} is not your character.", "Act as your own.")
        return character

    def own_character(self) -> Character | None:
        seat = self.caller.player_id
        if seat is None:
            return None
        for character in self.game.party.values():
            if (holder := self.live.seat_of(character)) and holder.pk == seat:
                return character
        # The dead are not loaded.
        row = models.Character.objects.filter(player=seat).first()
        return self.live.character(row) if row else None

    def require_own_character(self) -> Character:
        if character := self.own_character():
            return character
        raise Forbidden("not_your_character", "You have no character.", "Make one with character_create.")

    def npc(self, reference: str) -> Npc:
        """By id or name, among those that the caller may know of."""
        fighting = self.game.fight.npc_ids if self.game.fight else []
        for npc_id in fighting:
            if self.audience.actor_id(self.live, npc_id) == reference:
                return self.game.npcs[npc_id]
        rows = self.audience.npc_rows(self.live)
        row = ids.look_up(rows, reference)
        if row is None and (person := self._person(reference)):
            raise BadArgument("not_an_npc", f"{person.name} is a person, with no stats.", "Give some with npc_create.")
        return self.live.npc(row or ids.find(rows, reference, "Make a new one with npc_create."))

    def target(self, reference: str | None) -> tuple[Character | Npc | None, str | None]:
        """Anyone at all: a character or an NPC, or else the name of a person who has no stats."""
        if reference is None:
            return None, None
        if self._names_a_character(reference):
            return self.character(reference), None
        if reference not in self.game.npcs and (person := self._person(reference)):
            return None, person.name
        npc = self.npc(reference)
        if not (self.live.fighting(npc) or self.live.in_scene(npc)):
            self.game.warn(f"{npc.id} is not in this scene. Most powers need their target in sight.")
        return npc, None

    def _person(self, reference: str) -> models.Person | None:
        return ids.look_up(models.Person.objects.filter(location=self.live.place, present=True), reference)

    def combatant(self, reference: str) -> Character | Npc:
        if self.by_player:
            return self.controlled(reference)
        if self._names_a_character(reference):
            return self.character(reference)
        return self.npc(reference)
