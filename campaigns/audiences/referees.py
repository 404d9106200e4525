"""What the GM and the narrator know: all that players do, and the secrets."""

from django.db.models import QuerySet

from campaigns import models
from campaigns.audiences import shapes
from campaigns.audiences.listing import newest, newest_texts
from campaigns.audiences.players import IN_THE_SCENE, Audience
from campaigns.calls.live import Live
from campaigns.calls.prompts import Request
from rules_engine.black_sword import state
from rules_engine.black_sword.reference import describe_action, describe_traits
from rules_engine.black_sword.tables import BESTIARY
from rules_engine.black_sword.terms import NpcStatus


class RefereeAudience(Audience):
    sees_secrets = True

    def npc_rows(self, live: Live) -> QuerySet[models.Npc]:
        return models.Npc.objects.filter(campaign=live.campaign)

    def clock_rows(self, live: Live) -> QuerySet[models.Clock]:
        return models.Clock.objects.filter(campaign=live.campaign)

    def log(self, campaign_id: int) -> QuerySet[models.LogEntry]:
        return models.LogEntry.objects.filter(campaign_id=campaign_id).to_show()

    def readable(self, campaign_id: int) -> QuerySet[models.LogEntry]:
        return self.log(campaign_id)

    def event(self, entry: models.LogEntry) -> shapes.Event:
        event = self._whole_event(entry)
        event.arguments, event.result = entry.arguments, entry.shown_result
        if entry.text:
            event.arguments = {name: value for name, value in entry.arguments.items() if name != "text"}
        return event

    def sheet(self, live: Live, character: state.Character) -> shapes.Sheet:
        sheet = super().sheet(live, character)
        sheet.discord_user_id = live.character_rows[character.id].discord_user_id
        return sheet

    def npc(self, live: Live, npc: state.Npc) -> shapes.NpcView:
        row, monster = live.npc_rows[npc.id], BESTIARY.get(npc.bestiary_id)
        return shapes.NpcView(
            id=npc.id,
            name=npc.name,
            status=npc.status,
            hp=npc.hp,
            hp_max=npc.hp_max,
            level=npc.level,
            damage=npc.damage,
            conditions=npc.conditions,
            description=row.description,
            secrets=row.secrets,
            motive=npc.motive,
            actions=[
                *(describe_action(each, npc.level) for each in (monster.actions if monster else ())),
                *npc.actions,
            ],
            traits=describe_traits(monster) if monster else [],
            faerie=npc.faerie or None,
            hidden=npc.hidden or None,
            with_party=row.with_party or None,
        )

    def person(self, row: models.Person) -> shapes.PersonView:
        return super().person(row).model_copy(update={"secrets": row.secrets})

    def request(self, live: Live, request: Request) -> shapes.RequestView:
        return super().request(live, request).model_copy(update=request.stakes)

    def actor_id(self, live: Live, creature_id: str) -> str:
        return creature_id

    def scene(self, live: Live, more: dict[str, int]) -> shapes.SceneView:
        scene = super().scene(live, more)
        scene.hidden_facts = newest_texts(_hidden_facts().filter(location=live.place), more, "hidden_facts")
        return scene

    def status(self, live: Live) -> shapes.Status:
        status = super().status(live)
        campaign, more = live.campaign, status.more
        elsewhere = _hidden_facts().filter(campaign=campaign).exclude(location=live.place)
        of_other_places = newest_texts(elsewhere, more, "hidden_facts_elsewhere")
        status.scene.hidden_facts[:0], status.scene.hidden_elsewhere = of_other_places, len(of_other_places)
        status.brief = campaign.brief
        owed = models.Outcome.objects.filter(campaign=campaign, status=models.Outcome.Status.OPEN)
        status.uncommitted_fiction = [outcome_view(row) for row in newest(owed, more, "uncommitted_fiction")]

        at_large = self.npc_rows(live).exclude(status=NpcStatus.DEAD).exclude(slug__in=status.valid_ids["npcs"])
        # Those in a crowd that is too big to list have been counted already.
        at_large = at_large.exclude(location=live.place, present=True, status__in=IN_THE_SCENE)
        places = models.Location.objects.filter(campaign=campaign)
        status.npcs_elsewhere = dict(newest(at_large.values_list("slug", "location__slug"), more, "npcs_elsewhere"))
        status.valid_ids |= {
            "clocks": [clock.id for clock in status.clocks],
            "locations": newest(places.values_list("slug", flat=True), more, "locations"),
        }
        return status


def _hidden_facts() -> QuerySet[models.Fact]:
    return models.Fact.objects.filter(kind=models.Fact.Kind.HIDDEN, current=True)


def outcome_view(row: models.Outcome) -> shapes.OutcomeView:
    return shapes.OutcomeView(
        seq=row.seq, about=row.about, realized=row.realized, hidden=row.hidden, secret=row.secret or None
    )
