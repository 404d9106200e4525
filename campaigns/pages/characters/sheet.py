"""A character's sheet. Its player and the GM act from it, and everyone else reads."""

import json
from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from django.http import Http404, HttpRequest

from campaigns.audiences.shapes import Sheet
from campaigns.calls.call import Call
from campaigns.pages.characters.abilities import listings, picks
from campaigns.pages.characters.odds import KNACKS, attribute_tests
from campaigns.pages.characters.turn import turn_context
from campaigns.pages.frame import Context
from campaigns.pages.ids import element_id
from campaigns.pages.live import live_page
from rules_engine.black_sword.advancement import gifts_on_offer, raisable, stories_needed
from rules_engine.black_sword.reference import describe_condition
from rules_engine.black_sword.state import TOP_LEVEL, Character
from rules_engine.black_sword.tables import BACKGROUNDS, GIFTS, LEVEL_BENEFITS, PROTECTION
from rules_engine.black_sword.terms import Armour, CharacterStatus
from rules_engine.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    argument: str
    value: str
    """With `argument`, what `inventory_update` takes to drop one."""
    note: str = ""
    count: int = 1

    @property
    def id(self) -> str:
        return element_id((self.argument, self.value, self.note))


@live_page("campaigns/characters/sheet.html")
def sheet(request: HttpRequest, call: Call, character_id: str) -> Context:
    try:
        character = call.character(character_id)
    except Refusal:
        raise Http404 from None
    shown, own = call.audience.sheet(call.live, character), call.own_character()
    controls = character is own or not call.by_player
    acts = controls and character.standing
    seeking = call.caller.player_id and (own is None or own.status is CharacterStatus.DEAD)
    free = character.status is not CharacterStatus.DEAD and call.live.seat_of(character) is None
    return turn_context(call, character if acts else None) | {
        "sheet": shown,
        "acts": acts,
        "may_take": seeking and free,
        "may_replace": character.status is CharacterStatus.DEAD and (seeking or not call.by_player),
        "backgrounds": [BACKGROUNDS[key].name for key in shown.backgrounds],
        "conditions": [(each, describe_condition(each.id)) for each in shown.conditions],
        "stories_needed": stories_needed(call.game, shown.level) if shown.level < TOP_LEVEL else None,
        "tests": attribute_tests(call.game, character) if acts else [],
        "knacks": KNACKS,
        "items": _items(shown),
        "advance": _advance(character) if acts and shown.can_advance else None,
        "in_a_fight": call.game.fight is not None,
        "picks": picks(call, character) if acts else [],
        "abilities": listings(call, character, controls=acts),
    }


def _items(shown: Sheet) -> list[Item]:
    items = [
        Item(name, "remove_weapons", name, "two-handed" * (name in shown.two_handed_weapons), count)
        for name, count in Counter(shown.weapons).items()
    ]
    if runic := shown.runic_weapon:
        note = f"runic, {runic.personality}, INT {runic.intelligence}"
        items.insert(0, Item(runic.name, "remove_weapons", runic.name, note))
    if shown.armour is not Armour.NONE:
        items.append(Item(f"{shown.armour} armour", "armour", Armour.NONE, f"stops {PROTECTION[shown.armour]}"))
    if shown.shield:
        items.append(Item("shield", "shield", "false", "Advantage to parry"))
    carried = Counter(shown.equipment).items()
    return items + [Item(name, "remove_equipment", name, count=count) for name, count in carried]


def _advance(character: Character) -> Context:
    benefit = LEVEL_BENEFITS[character.level + 1]
    return {
        "level": character.level + 1,
        "hp": benefit.hp,
        "gifts": {key: GIFTS[key] for key in gifts_on_offer(character)},
        "raises": {
            json.dumps(raised): " and ".join(f"{each} to {character.score(each) + 1}" for each in raised)
            for raised in combinations(raisable(character), benefit.attributes)
            if raised
        },
    }
