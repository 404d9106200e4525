"""The ways in which a character can attack with what they carry."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules_engine.black_sword.combat.legality import weapon_marvels
from rules_engine.black_sword.entries import WeaponKind, load
from rules_engine.black_sword.state import Character
from rules_engine.black_sword.tables import MARVELS, TWO_HANDED
from rules_engine.names import slugify

_KINDS = load("weapons", WeaponKind)


@dataclass(frozen=True, slots=True, kw_only=True)
class Grip:
    name: str
    weapon: str | None = None
    ranged: bool = False
    two_handed: bool = False
    one_handed_blade: bool = False
    unarmed: bool = False
    runic: bool = False
    unfamiliar: bool = False
    """Its name says nothing of how it is held, so the player must."""


def grips_of(character: Character) -> list[Grip]:
    """The likeliest choice comes first: a special weapon, then each weapon's own use, then throwing and fists."""
    special = [Grip(name=character.runic_weapon.name, runic=True)] if character.runic_weapon else []
    special += [
        Grip(name=MARVELS[key].name, weapon=key, ranged=MARVELS[key].weapon == "ranged")
        for key in dict.fromkeys(weapon_marvels(character))
    ]
    uses = [list(_uses_of(weapon)) for weapon in dict.fromkeys(character.weapons)]
    makeshift = [grip for each in uses for grip in each[1:]]
    return [*special, *(each[0] for each in uses), *makeshift, Grip(name="Bare hands", unarmed=True)]


def takes_both_hands(character: Character, weapon: str | None, *, ranged: bool) -> bool:
    """Whether this weapon is two-handed in such an attack or, if none is named, whatever the character might draw."""
    grips = [grip for grip in grips_of(character) if grip.weapon and weapon in (None, grip.weapon)]
    return bool(grips) and all(grip.two_handed and grip.ranged == ranged for grip in grips)


def _uses_of(weapon: str) -> Iterator[Grip]:
    words = slugify(weapon).split("-")
    kinds = {key for key, kind in _KINDS.items() if kind.words.intersection(words)}
    large = "large" in kinds or weapon.lower() in TWO_HANDED or "two-handed" in slugify(weapon)
    if "missile" in kinds:
        yield Grip(name=weapon, weapon=weapon, ranged=True, two_handed=large)
        return
    unfamiliar, blade = not (kinds or large), "blade" in kinds and not large
    yield Grip(name=weapon, weapon=weapon, two_handed=large, one_handed_blade=blade, unfamiliar=unfamiliar)
    if unfamiliar:
        yield Grip(name=f"{weapon}, at range", weapon=weapon, ranged=True, unfamiliar=True)
    elif "thrown" in kinds:
        yield Grip(name=f"{weapon}, thrown", weapon=weapon, ranged=True)
