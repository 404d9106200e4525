"""What an argument may name in this campaign, so that a form offers names and nobody types an id."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns import models
from campaigns.audiences import shapes
from campaigns.audiences.listing import LISTED
from campaigns.calls.call import Call
from campaigns.tools.undo import next_to_undo
from rules_engine.black_sword.tables import BESTIARY, POWERS, SPELLS
from rules_engine.black_sword.terms import CharacterStatus, NpcStatus, Pact
from rules_engine.names import name_key


class Option(NamedTuple):
    value: str
    label: str


class Group(NamedTuple):
    label: str
    options: list[Option]
    unplayed: bool = False
    """Whether these belong to characters who still wait for a player, and so are seldom wanted."""


class Choices:
    """Each list is read when a field first asks for it. A long one gives its newest rows, or those that fit `find`."""

    def __init__(self, call: Call, find: str = "") -> None:
        self.call = call
        self.find = find
        self.cut_short = False

    def offered(self, argument: str) -> list[Group] | None:
        """All that the argument may be, or None if it is free text."""
        return self._groups(OFFERED.get(argument))

    def suggested(self, argument: str) -> list[Group] | None:
        """Names for an argument that also takes a new one."""
        return self._groups(SUGGESTED.get(argument))

    @cached_property
    def status(self) -> shapes.Status:
        return self.call.audience.status(self.call.live)

    @cached_property
    def sheets(self) -> list[shapes.Sheet]:
        call = self.call
        members = sorted(self.status.party, key=lambda member: bool(member.unclaimed))
        return [call.audience.sheet(call.live, call.game.party[member.id]) for member in members]

    @cached_property
    def npcs_elsewhere(self) -> list[models.Npc]:
        rows = self.call.audience.npc_rows(self.call.live).exclude(status=NpcStatus.DEAD)
        rows = rows.exclude(slug__in=[npc.id for npc in self.status.npcs]).select_related("location")
        return self._listed(rows.only("slug", "name", "name_slug", "hidden", "level", "status", "location__name"))

    @cached_property
    def known_places(self) -> list[models.Location]:
        return self._listed(models.Location.objects.filter(campaign=self.call.campaign))

    def party(self) -> list[Group]:
        waiting = (member for member in self.status.party if member.unclaimed)
        return [
            _named("The party", (member for member in self.status.party if not member.unclaimed)),
            _named("Waiting for a player", waiting)._replace(unplayed=True),
        ]

    def characters(self) -> list[Group]:
        dead = models.Character.objects.filter(campaign=self.call.campaign, status=CharacterStatus.DEAD)
        return [*self.party(), Group("The dead", [Option(row.slug, row.name) for row in self._listed(dead)])]

    def npcs(self) -> list[Group]:
        elsewhere = [Option(row.slug, f"{_name(row)}, at {row.location.name}") for row in self.npcs_elsewhere]
        return [_named("NPCs here", self.status.npcs), Group("NPCs elsewhere", elsewhere)]

    def creatures(self) -> list[Group]:
        return [*self.party(), *self.npcs()]

    def people(self) -> list[Group]:
        return [_named("People here", self.status.scene.persons)]

    def anyone(self) -> list[Group]:
        return [*self.creatures(), *self.people()]

    def clocks(self) -> list[Group]:
        return [_named("", self.status.clocks)]

    def rulings(self) -> list[Group]:
        return [Group("", [Option(ruling.id, ruling.question) for ruling in self.status.pending_rulings])]

    def requests(self) -> list[Group]:
        return [Group("", [Option(each.id, each.sentence) for each in self.status.requests])]

    def offers(self) -> list[Group]:
        return [Group("", [Option(each.id, each.sentence) for each in self.status.offers])]

    def changes(self) -> list[Group]:
        latest = next_to_undo(self.call)
        return [Group("", [Option(str(latest.seq), latest.summary)] if latest else [])]

    def places(self) -> list[Group]:
        return [_texts("", (place.name for place in self.known_places))]

    def facts(self) -> list[Group]:
        scene = self.status.scene
        kinds = {"Known": scene.visible_facts, "The party's secrets": scene.party_secrets, "Hidden": scene.hidden_facts}
        return [_texts(kind, texts) for kind, texts in kinds.items()]

    def hooks(self) -> list[Group]:
        return [_texts("", self.status.open_hooks)]

    def conditions(self) -> list[Group]:
        creatures: list[shapes.PartyMember | shapes.NpcView] = [*self.status.party, *self.status.npcs]
        held = {each.id: each.id.label.capitalize() for creature in creatures for each in creature.conditions}
        return [Group("", [Option(*pair) for pair in held.items()])]

    def resources(self) -> list[Group]:
        return self._by_sheet(lambda sheet: _named(sheet.name, sheet.resources))

    def weapons(self) -> list[Group]:
        return self._by_sheet(
            lambda sheet: _texts(
                sheet.name, [*sheet.weapons, *([sheet.runic_weapon.name] if sheet.runic_weapon else [])]
            )
        )

    def equipment(self) -> list[Group]:
        return self._by_sheet(lambda sheet: _texts(sheet.name, sheet.equipment))

    def held_powers(self) -> list[Group]:
        return self._by_sheet(lambda sheet: _named(sheet.name, [each for each in sheet.abilities if each.id in POWERS]))

    def abilities(self) -> list[Group]:
        """Those held come first. Any other power can be bound or learnt."""
        return [*(_named(sheet.name, sheet.abilities) for sheet in self.sheets), *self.powers()]

    def powers(self) -> list[Group]:
        return [
            _entries(pact.capitalize(), {key: each for key, each in POWERS.items() if key.startswith(f"{pact}:")})
            for pact in Pact
        ]

    def spells(self) -> list[Group]:
        return [_entries("", SPELLS)]

    def monsters(self) -> list[Group]:
        options = [
            Option(key, f"{monster.name} (level {' to '.join(map(str, dict.fromkeys(monster.levels)))})")
            for key, monster in BESTIARY.items()
        ]
        return [Group("", sorted(options, key=lambda option: option.label))]

    def monster_actions(self) -> list[Group]:
        npcs = (self.call.game.npcs[npc.id] for npc in self.status.npcs)
        return [_texts("", (action.name for npc in npcs for action in npc.monster_actions))]

    def options(self) -> list[Group]:
        of_rulings = (option for ruling in self.status.pending_rulings for option in ruling.options)
        of_abilities = (choice for sheet in self.sheets for each in sheet.abilities for choice in each.choices)
        return [_texts("", [*of_rulings, *of_abilities])]

    def _by_sheet(self, group_of: Callable[[shapes.Sheet], Group]) -> list[Group]:
        return [group_of(sheet)._replace(unplayed=bool(sheet.unclaimed)) for sheet in self.sheets]

    def _groups(self, source: "Source | None") -> list[Group] | None:
        return [group for group in source(self) if group.options] if source else None

    def _listed(self, rows: QuerySet[Any]) -> list[Any]:
        if self.find:
            rows = rows.filter(name_slug__contains=name_key(self.find))
        found = list(rows.order_by("-pk")[: LISTED + 1])
        self.cut_short |= len(found) > LISTED
        return sorted(found[:LISTED], key=lambda row: row.name_slug)


def _name(thing: Any) -> str:
    return f"{thing.name} (hidden)" if getattr(thing, "hidden", False) else str(thing.name)


def _named(label: str, things: Iterable[Any]) -> Group:
    return Group(label, [Option(thing.id, _name(thing)) for thing in things])


def _entries(label: str, entries: Mapping[str, Any]) -> Group:
    return Group(label, [Option(key, entry.name) for key, entry in entries.items()])


def _texts(label: str, texts: Iterable[str]) -> Group:
    return Group(label, [Option(text, text) for text in dict.fromkeys(texts)])


Source = Callable[[Choices], list[Group]]


def _by_argument(sources: dict[Source, str]) -> dict[str, Source]:
    return {argument: source for source, arguments in sources.items() for argument in arguments.split()}


# An argument's name means the same in every tool that has it.
OFFERED = _by_argument(
    {
        Choices.characters: "character_id",
        Choices.party: "character_ids pc_ids advantage_character_ids disadvantage_character_ids "
        "owner_id defender_id carer_id to character_stories_awarded",
        Choices.npcs: "npc_id npc_ids ally_ids present_npcs initial_ranges",
        Choices.creatures: "actor_id attacker_id",
        Choices.people: "departed_persons",
        Choices.anyone: "target_id refs",
        Choices.clocks: "clock_updates reveal_clocks remove_clocks",
        Choices.rulings: "ruling_id",
        Choices.requests: "request_id",
        Choices.offers: "offer_id",
        Choices.changes: "seq",
        Choices.facts: "retire_facts",
        Choices.hooks: "resolved_hooks",
        Choices.conditions: "remove_conditions",
        Choices.resources: "resource_id remove_resources set_resources.id",
        Choices.weapons: "remove_weapons",
        Choices.equipment: "remove_equipment",
        Choices.held_powers: "remove_powers",
        Choices.abilities: "ability_id",
        Choices.powers: "powers add_powers",
        Choices.spells: "spell_id",
        Choices.monsters: "bestiary_id",
    }
)
SUGGESTED = _by_argument(
    {
        Choices.places: "location_id",
        Choices.weapons: "weapon",
        Choices.monster_actions: "action",
        Choices.options: "choice",
    }
)
