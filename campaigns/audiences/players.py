"""What anyone at the table may know. Every view lists what to show, so a new column starts out private."""

from collections.abc import Iterable

from django.db.models import QuerySet

from campaigns import models
from campaigns.audiences import shapes
from campaigns.audiences.listing import newest, newest_texts
from campaigns.live import Live
from rules_engine.black_sword import state
from rules_engine.black_sword.advancement import may_advance
from rules_engine.black_sword.calendar import describe_time
from rules_engine.black_sword.combat.turns import in_fight
from rules_engine.black_sword.npcs import health_word
from rules_engine.black_sword.tables import BACKGROUNDS, GIFTS
from rules_engine.black_sword.terms import Attribute, CharacterStatus, NpcStatus

VEILED_SUMMARY = "Something changes behind the screen."


class Audience:
    sees_secrets = False

    def npc_rows(self, live: Live) -> QuerySet[models.Npc]:
        """The NPCs that this audience may name."""
        return models.Npc.objects.filter(campaign=live.campaign, location=live.place, present=True, hidden=False)

    def clock_rows(self, live: Live) -> QuerySet[models.Clock]:
        return models.Clock.objects.filter(campaign=live.campaign, hidden=False)

    def log(self, campaign_id: int) -> QuerySet[models.LogEntry]:
        entries = models.LogEntry.objects.filter(campaign_id=campaign_id).defer("changes", "arguments", "result")
        return entries.exclude(visibility=models.LogEntry.Visibility.HIDDEN)

    def event(self, entry: models.LogEntry) -> shapes.Event | None:
        if entry.visibility == entry.Visibility.OPEN:
            return self._whole_event(entry)
        if entry.visibility == entry.Visibility.VEILED:
            return shapes.Event(seq=entry.seq, tool=entry.tool, at=entry.at, summary=VEILED_SUMMARY)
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
        )

    def sheet(self, live: Live, character: state.Character) -> shapes.Sheet:
        features = {key: BACKGROUNDS.get(key) or GIFTS[key] for key in (*character.backgrounds, *character.gifts)}
        return shapes.Sheet(
            **dict(self.member(live, character)),
            origin=character.origin,
            backgrounds=character.backgrounds,
            stories=character.stories,
            story_titles=character.story_titles,
            attributes={attribute: character.score(attribute) for attribute in Attribute},
            armour=character.armour,
            shield=character.shield,
            coins=character.coins,
            languages=character.languages,
            weapons=character.weapons,
            equipment=character.equipment,
            resources=character.resources,
            gifts=character.gifts,
            abilities=[shapes.Ability(id=key, name=each.name, text=each.feature) for key, each in features.items()],
            scars=character.scars or None,
        )

    def npc(self, live: Live, npc: state.Npc) -> shapes.NpcView:
        view = shapes.NpcView(id=self.actor_id(live, npc.id), name=npc.known_as, status=npc.status)
        if not npc.hidden:
            view.health, view.conditions = health_word(npc), npc.conditions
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
            lineup=[self._combatant(live, fight, live.game.creature(creature_id)) for creature_id in fight.order],
        )

    def status(self, live: Live) -> shapes.Status:
        campaign, game = live.campaign, live.game
        more: dict[str, int] = {}
        here = self.npc_rows(live).filter(
            location=live.place, present=True, status__in=[NpcStatus.ALIVE, NpcStatus.CAPTURED]
        )
        fighting = [game.npcs[npc_id] for npc_id in game.fight.ranges] if game.fight else []
        others = [live.npc(row) for row in newest(here.exclude(slug__in=[npc.id for npc in fighting]), more, "npcs")]
        hooks = models.StoryHook.objects.filter(campaign=campaign, current=True)
        closed = models.GameSession.objects.filter(campaign=campaign, number=campaign.session_number - 1).first()
        status = shapes.Status(
            campaign=shapes.CampaignView(
                title=campaign.title,
                session=campaign.session_number,
                time=describe_time(game.minutes),
                in_game_minutes=game.minutes,
            ),
            scene=self.scene(live, more),
            party=[self.member(live, each) for each in game.party.values() if each.status is not CharacterStatus.DEAD],
            npcs=[self.npc(live, npc) for npc in (*fighting, *others)],
            clocks=[self.clock(row) for row in newest(self.clock_rows(live), more, "clocks")],
            combat=self.fight(live),
            open_hooks=newest_texts(hooks, more, "open_hooks"),
            last_session=closed and shapes.SessionView.model_validate(closed, from_attributes=True),
            more=more,
        )
        status.valid_ids = {
            "characters": [member.id for member in status.party],
            "npcs": [npc.id for npc in (*fighting, *others) if self.sees_secrets or not npc.hidden],
        }
        return status

    def scene(self, live: Live, more: dict[str, int]) -> shapes.SceneView:
        place = live.place
        facts = models.Fact.objects.filter(current=True)
        people = newest(models.Person.objects.filter(location=place, present=True), more, "persons")
        return shapes.SceneView(
            title=live.scene.title,
            location_id=place.slug,
            location=place.name,
            summary=live.scene.summary,
            exits=place.exits,
            environment_tags=place.tags,
            persons=[shapes.PersonView(id=row.slug, name=row.name, role=row.role) for row in people],
            visible_facts=newest_texts(facts.filter(location=place, kind=models.Fact.Kind.VISIBLE), more, "facts"),
            party_secrets=newest_texts(
                facts.filter(campaign=live.campaign, kind=models.Fact.Kind.PARTY_SECRET), more, "party_secrets"
            ),
        )

    def _combatant(self, live: Live, fight: state.Fight, creature: state.Character | state.Npc) -> shapes.Combatant:
        view = self.npc(live, creature) if isinstance(creature, state.Npc) else self.member(live, creature)
        return shapes.Combatant(
            name=view.name,
            acting=creature.id == fight.turn.actor,
            out=not in_fight(live.game, creature),
            member=view if isinstance(view, shapes.PartyMember) else None,
            npc=view if isinstance(view, shapes.NpcView) else None,
            range=fight.ranges.get(creature.id),
        )

    def _whole_event(self, entry: models.LogEntry) -> shapes.Event:
        return shapes.Event(
            seq=entry.seq,
            tool=entry.tool,
            at=entry.at,
            role=entry.role,
            summary=entry.summary,
            prose=entry.prose,
            throws=entry.throws,
            facts=entry.facts,
            by_hand=entry.by_hand or None,
        )
