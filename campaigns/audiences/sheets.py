"""A character in full or in outline, which reads the same to every audience."""

from campaigns.audiences import shapes
from rules_engine.black_sword import state
from rules_engine.black_sword.abilities.behaviour import choices_for
from rules_engine.black_sword.abilities.catalogue import Ability, held_by
from rules_engine.black_sword.abilities.using import modes_of
from rules_engine.black_sword.pacts.binding import picks_left
from rules_engine.black_sword.pacts.marvels import invention_points
from rules_engine.black_sword.tables import TWO_HANDED
from rules_engine.black_sword.terms import Armour, Attribute, Pact


def sheet(member: shapes.PartyMember, character: state.Character) -> shapes.Sheet:
    held = held_by(character)
    invents = character.marvels or any(ability.pact is Pact.MARVEL for ability in held)
    return shapes.Sheet(
        **dict(member),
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
        spells=[ability.key for ability in held if ability.pact is Pact.SPELL],
        abilities=[_ability(character, ability) for ability in held],
        two_handed_weapons=[weapon for weapon in character.weapons if weapon.lower() in TWO_HANDED],
        runic_weapon=character.runic_weapon,
        doses=character.doses,
        marvels=character.marvels,
        invention_points=invention_points(character) if invents else None,
        rests_until_doom_refills=character.rests_until_doom or None,
        free_picks=picks_left(character),
        scars=character.scars or None,
    )


def outline(character: state.Character) -> str:
    usable = [each.id for each in held_by(character) if each.terms.kind not in ("passive", "reminder")]
    arms = [*character.weapons, *[f"{character.armour} armour"] * (character.armour is not Armour.NONE)]
    parts = [
        " ".join(f"{attribute} {character.score(attribute)}" for attribute in Attribute),
        ", ".join([*character.backgrounds, *character.gifts]),
        f"{character.coins} coins",
        ", ".join(arms + ["shield"] * character.shield),
        f"runic {character.runic_weapon.name}" if character.runic_weapon else "",
        ", ".join(f"{each.id} {each.die}" for each in character.resources),
        f"can use {', '.join(usable)}" if usable else "",
    ]
    return "; ".join(filter(None, parts))


def _ability(character: state.Character, ability: Ability) -> shapes.AbilityView:
    own_modes = [mode for mode in modes_of(ability) if mode not in ("use", "bind", "bargain", "release", "learn")]
    return shapes.AbilityView(
        id=ability.id,
        name=ability.name,
        kind=ability.pact or ability.terms.kind,
        text=ability.text,
        modes=own_modes,
        uses_left=ability.uses_left(character),
        target=ability.terms.target,
        choices=choices_for(character, ability),
        chosen=character.choices.get(ability.id, []),
    )
