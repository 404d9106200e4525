"""What anyone at the table may know. Every view lists what to show, so a new column starts out private."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from django.db.models import Q, QuerySet

from campaigns import models
from campaigns.audiences import current, shapes, sheets
from campaigns.audiences.listing import within_budget
from campaigns.calls.live import Live
from campaigns.calls.prompts import Offer, Request
from rules_engine.black_sword import state
from rules_engine.black_sword.advancement import may_advance
from rules_engine.black_sword.calendar import describe_time
from rules_engine.black_sword.combat.turns import in_fight
from rules_engine.black_sword.npcs import health_word
from rules_engine.black_sword.terms import CharacterStatus

VEILED_SUMMARY = "Something changes behind the screen."

_Visibility = models.LogEntry.Visibility


@dataclass(frozen=True)
class Audience:
    seat: int | None = None
    """The player whose whispers and secret requests are included. Nothing else differs between players."""

    sees_secrets: ClassVar[bool] = False
    shown: ClassVar[Q] = Q(hidden=False)
    """Which NPCs and clocks it may know of."""

    def npc_rows(self, live: Live) -> QuerySet[models.Npc]:
        """The NPCs that this audience may name."""
        return models.Npc.objects.filter(self.shown, campaign=live.campaign, location=live.place, present=True)

    def clock_rows(self, live: Live) -> QuerySet[models.Clock]:
        return models.Clock.objects.filter(self.shown, campaign=live.campaign)

    def log(self, campaign_id: int) -> QuerySet[models.LogEntry]:
        """The entries for which this audience gets an event."""
        shown = Q(visibility__in=[_Visibility.OPEN, _Visibility.VEILED])
        if self.seat:
            shown |= Q(from_seat=self.seat) | Q(hearer=self.seat)
        entries = models.LogEntry.objects.filter(campaign_id=campaign_id).with_hearer()
        return entries.filter(shown).defer("changes", "arguments", "result")

    def readable(self, campaign_id: int) -> QuerySet[models.LogEntry]:
        """The entries whose words this audience may read."""
        return self.log(campaign_id).exclude(visibility=_Visibility.VEILED)

    def event(self, entry: models.LogEntry) -> shapes.Event | None:
        if entry.visibility == _Visibility.OPEN or (self.seat and self.seat in entry.confidants):
            return self._whole_event(entry)
        if entry.visibility == _Visibility.VEILED:
            return shapes.Event(seq=entry.seq, tool="hidden", at=entry.at, summary=VEILED_SUMMARY)
        return None

    def events(self, entries: Iterable[models.LogEntry]) -> list[shapes.Event]:
        return [event for event in map(self.event, entries) if event]

    def member(self, live: Live, character: state.Character) -> shapes.PartyMember:
        return shapes.PartyMember(
            id=character.id,
            name=character.name,
            level=character.level,
            hp=character.hp,
            hp_max=character.hp_max,
            doom_die=character.doom_die,
            status=character.status,
            conditions=character.all_conditions,
            can_advance=may_advance(live.game, character) or None,
            unclaimed=live.unclaimed(character) or None,
        )

    def outlined(self, live: Live, character: state.Character) -> shapes.OutlinedMember:
        seated = live.seat_of(character) is not None
        return shapes.OutlinedMember(
            **dict(self.member(live, character)), seated=seated or None, outline=sheets.outline(character)
        )

    def last_narration(self, live: Live) -> str:
        """The latest that a referee said to the whole table, unless that was long ago."""
        return "".join(text for (text,) in current.last_narration(live.campaign.pk))

    def sheet(self, live: Live, character: state.Character) -> shapes.Sheet:
        return sheets.sheet(self.member(live, character), character)

    def npc(self, live: Live, npc: state.Npc) -> shapes.NpcView:
        view = shapes.NpcView(id=self.actor_id(live, npc.id), name=npc.known_as, status=npc.status)
        if not npc.hidden:
            view.health, view.conditions = health_word(npc), npc.conditions
            view.description = live.npc_rows[npc.id].description
            if live.campaign.show_foe_numbers:
                view.hp, view.hp_max = npc.hp, npc.hp_max
        return view

    def actor_id(self, live: Live, creature_id: str) -> str:
        """An id is made from a name, so a hidden NPC goes by its place in the fight."""
        npc, fight = live.game.npcs.get(creature_id), live.game.fight
        if npc is None or not npc.hidden:
            return creature_id
        return f"unseen#{fight.order.index(creature_id) + 1 if fight and creature_id in fight.order else 0}"

    def clock(self, row: models.Clock) -> shapes.ClockView:
        return shapes.ClockView(
            id=row.slug, name=row.name, filled=row.filled, segments=row.segments, hidden=row.hidden or None
        )

    def fight(self, live: Live) -> shapes.FightView:
        fight = live.game.fight
        if fight is None:
            return shapes.FightView(active=False)
        return shapes.FightView(
            active=True,
            round=fight.round,
            order=[self.actor_id(live, creature_id) for creature_id in fight.order],
            active_actor=self.actor_id(live, fight.turn.actor),
            actions_left=fight.turn.actions_left,
            ranges={self.actor_id(live, npc_id): band for npc_id, band in fight.ranges.items()},
            allies=[self.actor_id(live, npc_id) for npc_id in fight.allies],
            lineup=[self._combatant(live, fight, live.game.creature(creature_id)) for creature_id in fight.order],
        )

    def rulings(self, live: Live) -> list[shapes.RulingView]:
        return [shapes.RulingView.model_validate(ruling, from_attributes=True) for ruling in live.game.rulings]

    def requests(self, live: Live) -> list[shapes.RequestView]:
        return [self.request(live, request) for request in live.requests if self.knows_of(live, request)]

    def knows_of(self, live: Live, request: Request) -> bool:
        if self.sees_secrets or not request.terms.get("secret"):
            return True
        holder = live.seat_of(live.game.party[request.character_id])
        return holder is not None and holder.pk == self.seat

    def request(self, live: Live, request: Request) -> shapes.RequestView:
        return shapes.RequestView(
            id=request.id,
            character_id=request.character_id,
            character_name=live.game.party[request.character_id].name,
            sentence=request.sentence,
            reason=request.reason,
            secret=request.terms.get("secret"),
            options=[shapes.RollOption.model_validate(each, from_attributes=True) for each in request.choices],
        )

    def offers(self, live: Live) -> list[shapes.OfferView]:
        return [self.offer(live, offer) for offer in live.offers]

    def offer(self, live: Live, offer: Offer) -> shapes.OfferView:
        buyer, purchase = live.game.party[offer.character_id], offer.purchase
        return shapes.OfferView(
            id=offer.id,
            character_id=buyer.id,
            character_name=buyer.name,
            sentence=f"{buyer.name} may buy {purchase} from {purchase.seller}.",
            price=purchase.price,
            affordable=buyer.coins >= purchase.price,
        )

    def person(self, row: models.Person) -> shapes.PersonView:
        return shapes.PersonView(id=row.slug, name=row.name, role=row.role, description=row.description)

    def npcs_here(self, live: Live, more: dict[str, int]) -> list[state.Npc]:
        fighting = fighting_npcs(live)
        others = current.npcs_standing_by(live.place.pk, fighting, self.shown, more=more, kind="npcs")
        return [*(live.game.npcs[npc_id] for npc_id in fighting), *map(live.npc, others)]

    def status(self, live: Live) -> shapes.Status:
        campaign, game = live.campaign, live.game
        more: dict[str, int] = {}
        npcs = self.npcs_here(live, more)
        clocks = current.clocks(campaign.pk, self.shown, more=more, kind="clocks")
        closed = next(iter(current.session(campaign.pk, campaign.session_number - 1)), None)
        status = shapes.Status(
            campaign=shapes.CampaignView(
                title=campaign.title,
                session=campaign.session_number,
                time=describe_time(game.minutes),
                in_game_minutes=game.minutes,
            ),
            scene=self.scene(live, more),
            party=[
                self.outlined(live, each) for each in game.party.values() if each.status is not CharacterStatus.DEAD
            ],
            npcs=within_budget([self.npc(live, npc) for npc in npcs], more, "npc_notes"),
            clocks=[self.clock(row) for row in clocks],
            combat=self.fight(live),
            paused=campaign.paused or None,
            requests=self.requests(live),
            offers=self.offers(live),
            open_hooks=current.open_hooks(campaign.pk, more=more, kind="open_hooks"),
            last_session=closed and shapes.SessionView.model_validate(closed, from_attributes=True),
            pending_rulings=self.rulings(live),
            more=more,
        )
        status.valid_ids = {
            "characters": [member.id for member in status.party],
            "npcs": [npc.id for npc in npcs if self.sees_secrets or not npc.hidden],
            "persons": [person.id for person in status.scene.persons],
        }
        return status

    def scene(self, live: Live, more: dict[str, int]) -> shapes.SceneView:
        place = live.place
        people = current.persons(place.pk, more=more, kind="persons")
        return shapes.SceneView(
            title=live.scene.title,
            location_id=place.slug,
            location=place.name,
            description=place.description,
            summary=live.scene.summary,
            exits=place.exits,
            environment_tags=place.tags,
            persons=within_budget([self.person(row) for row in people], more, "person_notes"),
            visible_facts=current.facts_here(place.pk, models.Fact.Kind.VISIBLE, more=more, kind="facts"),
            party_secrets=current.party_secrets(live.campaign.pk, more=more, kind="party_secrets"),
        )

    def _combatant(self, live: Live, fight: state.Fight, creature: state.Character | state.Npc) -> shapes.Combatant:
        view = self.npc(live, creature) if isinstance(creature, state.Npc) else self.member(live, creature)
        return shapes.Combatant(
            name=view.name,
            acting=creature.id == fight.turn.actor,
            out=not in_fight(live.game, creature),
            ally=creature.id in fight.allies,
            member=view if isinstance(view, shapes.PartyMember) else None,
            npc=view if isinstance(view, shapes.NpcView) else None,
            range=fight.ranges.get(creature.id),
        )

    def _whole_event(self, entry: models.LogEntry) -> shapes.Event:
        return shapes.Event(
            seq=entry.seq,
            tool=entry.tool,
            at=entry.at,
            role=entry.role or None,
            speaker=entry.speaker,
            speaker_id=entry.speaker_slug,
            whisper_to=entry.whisper_to,
            text=entry.text,
            summary=entry.summary,
            prose=entry.prose,
            throws=[each for each in entry.throws if self.sees_secrets or not each.get("secret")],
            effects=entry.effects,
            facts=entry.facts,
            by_hand=entry.by_hand or None,
            secret=entry.visibility in (_Visibility.VEILED, _Visibility.HIDDEN) or None,
            undoes=entry.undoes,
            undone=entry.standing == entry.Standing.UNDONE or None,
        )


def fighting_npcs(live: Live) -> tuple[str, ...]:
    return tuple(live.game.fight.npc_ids) if live.game.fight else ()
