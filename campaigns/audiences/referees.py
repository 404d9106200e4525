"""What the GM and the narrator know: all that players do, and the secrets."""

from django.db.models import Q, QuerySet

from campaigns import models
from campaigns.audiences import current, shapes
from campaigns.audiences.players import Audience, fighting_npcs
from campaigns.calls.live import Live
from campaigns.calls.prompts import Request
from rules_engine.black_sword import state
from rules_engine.black_sword.reference import describe_action, describe_traits
from rules_engine.black_sword.tables import BESTIARY


class RefereeAudience(Audience):
    sees_secrets = True
    shown = Q()

    def npc_rows(self, live: Live) -> QuerySet[models.Npc]:
        return models.Npc.objects.filter(campaign=live.campaign)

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
        scene.hidden_facts = current.facts_here(live.place.pk, models.Fact.Kind.HIDDEN, more=more, kind="hidden_facts")
        return scene

    def status(self, live: Live) -> shapes.Status:
        status = super().status(live)
        campaign, here, more = live.campaign, live.place.pk, status.more
        elsewhere = current.hidden_facts_elsewhere(campaign.pk, here, more=more, kind="hidden_facts_elsewhere")
        status.scene.hidden_facts[:0], status.scene.hidden_elsewhere = elsewhere, len(elsewhere)
        status.brief = campaign.brief
        owed = current.open_outcomes(campaign.pk, more=more, kind="uncommitted_fiction")
        status.uncommitted_fiction = [outcome_view(row) for row in owed]
        at_large = current.npcs_elsewhere(campaign.pk, here, fighting_npcs(live), more=more, kind="npcs_elsewhere")
        status.npcs_elsewhere = dict(at_large)
        status.valid_ids |= {
            "clocks": [clock.id for clock in status.clocks],
            "locations": [slug for (slug,) in current.places(campaign.pk, more=more, kind="locations")],
        }
        return status


def outcome_view(row: models.Outcome) -> shapes.OutcomeView:
    return shapes.OutcomeView(
        seq=row.seq, about=row.about, realized=row.realized, hidden=row.hidden, secret=row.secret or None
    )
