"""Checks that the rules' data and their effects agree. A fault stops start-up, and names its entry."""

from collections import Counter
from collections.abc import Iterator

from rules_engine.black_sword.abilities.behaviour import BEHAVIOURS
from rules_engine.black_sword.abilities.catalogue import ABILITIES
from rules_engine.black_sword.combat.declaration import wielding
from rules_engine.black_sword.entries import Background, FaultyRules, Feature, Power
from rules_engine.black_sword.hooks import Created, against, traits_with_effects
from rules_engine.black_sword.rolled_tables import ROW_EFFECTS
from rules_engine.black_sword.tables import (
    BACKGROUNDS,
    BESTIARY,
    CONDITIONS,
    GIFTS,
    MONSTER_TRAITS,
    ORIGINS,
    SPELLS,
    TABLES,
)
from rules_engine.black_sword.telling import dice_in
from rules_engine.black_sword.terms import ConditionId, Pact
from rules_engine.dice.notation.errors import NotationError
from rules_engine.dice.notation.parser import parse

_NO_EFFECT = "is mechanical, but has no effect behind it"


def audit_rules() -> None:
    if faults := [*_feature_faults(), *_ability_faults(), *_table_faults(), *_monster_faults(), *_list_faults()]:
        raise FaultyRules("; ".join(faults))


def _feature_faults() -> Iterator[str]:
    features: dict[str, Feature] = {**BACKGROUNDS, **GIFTS}
    for key, feature in features.items():
        pact = feature.grants if isinstance(feature, Background) else None
        # Spells are not picked, so they need an effect that deals them out.
        grants = key in traits_with_effects(on=Created) if pact is Pact.SPELL else pact is not None
        if not (feature.abilities or grants):
            yield f"{key} {_NO_EFFECT}"
    ids = Counter(ability.id for feature in features.values() for ability in feature.abilities)
    yield from (f"{ability_id} is the id of more than one ability" for ability_id, count in ids.items() if count > 1)


def _ability_faults() -> Iterator[str]:
    hooked = traits_with_effects()
    for ability in ABILITIES.values():
        terms = ability.terms
        mechanical = terms.mechanical if isinstance(terms, Power) else terms.kind != "reminder" and not terms.says
        trait = ability.source if terms.kind == "passive" else wielding(ability.key)
        if mechanical and not (trait in hooked or ability.id in BEHAVIOURS):
            yield f'{ability.id} {_NO_EFFECT}: write @effect("{trait}") or @does("{ability.id}")'
        if terms.uses and not terms.renews:
            yield f"{ability.id} has uses that never renew"
        yield from _dice_faults(ability.id, terms.says + terms.on_one)
    yield from (f"{ability_id} has an effect but no entry" for ability_id in BEHAVIOURS.keys() - ABILITIES.keys())


def _table_faults() -> Iterator[str]:
    for table_id, table in TABLES.items():
        for row in table.rows:
            if row.mechanical and (table_id, row.id) not in ROW_EFFECTS:
                yield f"{table_id}.{row.id} {_NO_EFFECT}"
            yield from _dice_faults(f"{table_id}.{row.id}", row.says)


def _monster_faults() -> Iterator[str]:
    hooked = traits_with_effects()
    for key, trait in MONSTER_TRAITS.items():
        if not trait.marker and hooked.isdisjoint([key, against(key)]):
            yield f"{key} {_NO_EFFECT}"
    for key, monster in BESTIARY.items():
        yield from (f"{key} has an unknown trait, {each}" for each in monster.traits if each not in MONSTER_TRAITS)


def _list_faults() -> Iterator[str]:
    yield from (f"{key} has an unknown origin" for key, each in BACKGROUNDS.items() if each.origin not in ORIGINS)
    yield from (f"{key} is not both a condition's id and its entry" for key in CONDITIONS.keys() ^ set(ConditionId))
    highest = 0
    for key, spell in SPELLS.items():
        if spell.up_to <= highest:
            yield f"{key} is out of order on the d100"
        highest = spell.up_to
    if highest != 100:
        yield "the spells do not fill the d100"


def _dice_faults(entry: str, template: str) -> Iterator[str]:
    for dice in dice_in(template):
        try:
            parse(dice)
        except NotationError:
            yield f"{entry} has unreadable dice, {{{dice}}}"
