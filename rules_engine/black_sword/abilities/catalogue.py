"""Everything that a character can have and use, under one set of ids."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules_engine.black_sword.entries import Feature, Usable
from rules_engine.black_sword.state import Character
from rules_engine.black_sword.tables import BACKGROUNDS, GIFTS, POWERS, SPELLS
from rules_engine.black_sword.telling import printed
from rules_engine.black_sword.terms import Action, Pact
from rules_engine.names import fold, text_key, unknown
from rules_engine.refusal import BadArgument

_PACT_ACTIONS = {
    Pact.DEMON: Action.DEMON,
    Pact.SPIRIT: Action.SPIRIT,
    Pact.SPELL: Action.CAST,
    Pact.FAERIE: Action.ABILITY,
    Pact.MARVEL: Action.MARVEL,
}


@dataclass(frozen=True, slots=True)
class Ability:
    id: str
    name: str
    text: str
    terms: Usable
    source: str
    """The trait that gives it."""
    pact: Pact | None = None

    @property
    def key(self) -> str:
        """A power's id without its pact."""
        return self.id.rpartition(":")[2]

    @property
    def action(self) -> Action | None:
        if self.terms.action is None:
            return _PACT_ACTIONS[self.pact] if self.pact else None
        return self.terms.action if isinstance(self.terms.action, Action) else None

    def uses_left(self, character: Character) -> int | None:
        return None if self.terms.uses is None else self.terms.uses - character.spent.get(self.id, 0)


def _every_ability() -> Iterator[Ability]:
    features: dict[str, Feature] = {**BACKGROUNDS, **GIFTS}
    for source, feature in features.items():
        for terms in feature.abilities:
            yield Ability(terms.id, feature.name, feature.feature, terms, source)
    for power_id, power in POWERS.items():
        text = printed(power.says) + f" Needs {power.needs}." * bool(power.needs)
        text += f" On a 1: {printed(power.on_one)}" * bool(power.on_one)
        yield Ability(power_id, power.name, text, power, power_id, Pact(power_id.partition(":")[0]))


ABILITIES = {ability.id: ability for ability in _every_ability()}

_BY_SPELLING: dict[str, list[Ability]] = {}
for _ability in ABILITIES.values():
    for _spelling in {
        fold(_ability.id),
        fold(_ability.key),
        fold(_ability.name),
        fold(f"{_ability.pact} {_ability.name}"),
    }:
        _BY_SPELLING.setdefault(_spelling, []).append(_ability)


def jewel_of(spell_id: str) -> str:
    return f"jewel of {SPELLS[spell_id].name}"


_JEWELS = {text_key(jewel_of(key)): f"{Pact.SPELL}:{key}" for key in SPELLS}


def held_by(character: Character) -> list[Ability]:
    sources = [*character.working_backgrounds, *character.gifts]
    ids = [terms.id for source in sources for terms in (BACKGROUNDS.get(source) or GIFTS[source]).abilities]
    ids += character.working_powers
    ids += [f"{Pact.MARVEL}:{marvel.id}" for marvel in character.marvels]
    jewels = (item for item in character.equipment if item[:5].lower() == "jewel")
    ids += filter(None, (_JEWELS.get(text_key(item)) for item in jewels))
    return [ABILITIES[ability_id] for ability_id in dict.fromkeys(ids)]


def find_ability(reference: str, character: Character | None = None, *, pact: Pact | None = None) -> Ability:
    """By id or name, whether or not the character has it."""
    found = [each for each in _BY_SPELLING.get(fold(reference), ()) if pact in (None, each.pact)]
    if exact := [each for each in found if fold(each.id) == fold(reference)]:
        return exact[0]
    if len(found) > 1:
        ids = ", ".join(each.id for each in found)
        raise BadArgument("ambiguous_name", f"{reference!r} fits more than one.", f"Use an id: {ids}.")
    if found:
        return found[0]
    known = held_by(character) if character else [each for each in ABILITIES.values() if each.pact]
    legal = (each.id for each in known if pact in (None, each.pact))
    raise unknown(f"unknown_{pact or 'ability'}", pact or "ability", reference, legal, "Read them in character_sheet.")
