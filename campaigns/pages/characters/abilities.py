"""A sheet's abilities and powers, each with the uses of it that the rules allow just now."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import cache

from campaigns.calls.call import Call
from campaigns.pages.characters.odds import Odds
from campaigns.pages.ids import element_id
from rules_engine.black_sword.abilities.behaviour import Use, choices_for, may_be_aimed
from rules_engine.black_sword.abilities.catalogue import ABILITIES, Ability, held_by
from rules_engine.black_sword.abilities.using import Mode, modes_of, use_ability
from rules_engine.black_sword.chances import Chance, chance_of, likeness, refusal_of
from rules_engine.black_sword.entries import MarvelDesign
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.pacts.binding import picks_left
from rules_engine.black_sword.pacts.sorcery import cast
from rules_engine.black_sword.state import Character, Npc
from rules_engine.black_sword.tables import COINS_PER_INVENTION_POINT
from rules_engine.black_sword.terms import Pact

MOST_CHOICES = 60

PACT_NAMES = {
    Pact.DEMON: "demon",
    Pact.SPIRIT: "spirit",
    Pact.SPELL: "spell",
    Pact.FAERIE: "faerie tie",
    Pact.MARVEL: "marvel",
}
_VERBS = {Pact.DEMON: "Invoke", Pact.SPIRIT: "Summon", Pact.SPELL: "Cast"}
_COSTS = {
    Pact.DEMON: "It rolls Doom, and always works. If the die is lost, the demon takes its revenge.",
    Pact.SPIRIT: "It rolls Doom, and always works.",
    Pact.SPELL: "It tests INT. A spell that fails is closed to you until a long rest.",
}
_FURTHER_MODES: dict[Mode, tuple[str, str]] = {
    "deactivate": ("End", "It ends now, and the use is not given back."),
    "build": ("Build", "The points and coins are spent at once."),
    "discard": ("Throw away", "The most worn copy is gone for good."),
    "sacrifice": ("Sacrifice", "It works one vast wonder, and never answers you again."),
    "release": ("Give up", "You lose it, and get no other in its place."),
}
_NEEDS_NO_EXPLAINING = {"out_of_turn", "character_helpless", "character_dead", "character_taken"}


@dataclass(frozen=True, slots=True)
class Target:
    id: str = ""
    name: str = ""
    creature: Character | Npc | None = None
    unseen: bool = False


@dataclass(frozen=True, slots=True)
class Aim:
    target_id: str
    name: str
    odds: Odds | None


@dataclass(frozen=True, slots=True)
class FurtherUse:
    mode: Mode
    verb: str
    warning: str


@dataclass(slots=True)
class Listing:
    ability: Ability
    uses_left: int | None
    chosen: list[str]
    aims: list[Aim] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)
    """A blank one means that choosing is optional."""
    further: list[FurtherUse] = field(default_factory=list)
    barred: str = ""

    @property
    def id(self) -> str:
        return element_id(self.ability.id)

    @property
    def name(self) -> str:
        """Two abilities of one background share its name."""
        ability = self.ability
        shared = sum(each.source == ability.source for each in ABILITIES.values()) > 1
        return f"{ability.name}: {ability.id.rpartition('_')[2]}" if shared else ability.name

    @property
    def cost(self) -> str:
        if isinstance(design := self.ability.terms, MarvelDesign):
            return f"To build: {design.points} invention points and {design.points * COINS_PER_INVENTION_POINT} coins."
        return _COSTS.get(self.ability.pact, "") if self.ability.pact else ""

    @property
    def tool(self) -> str:
        """Only `attribute_test` lets a caster call on Doom."""
        return "attribute_test" if self.ability.pact is Pact.SPELL else "use_ability"

    @property
    def kind(self) -> str:
        return PACT_NAMES[self.ability.pact] if self.ability.pact else ""

    @property
    def verb(self) -> str:
        if self.ability.terms.kind == "intent":
            return "Choose"
        return _VERBS.get(self.ability.pact, "Use") if self.ability.pact else "Use"

    @property
    def button(self) -> str:
        """A use that loses something is not put on the sheet itself."""
        if self.aims:
            return self.verb
        return self.further[0].verb if self.further[0].mode in ("build", "deactivate") else "More"

    @property
    def may_call_doom(self) -> bool:
        return any(aim.odds and aim.odds.with_doom for aim in self.aims)


def listings(call: Call, character: Character, *, controls: bool) -> list[Listing]:
    listed = [
        Listing(each, each.uses_left(character), character.choices.get(each.id, [])) for each in held_by(character)
    ]
    if controls:
        targets = cache(lambda: list(_targets(call)))
        for listing in listed:
            _offer_use(call, character, listing, targets)
            listing.further = [
                FurtherUse(mode, *words)
                for mode, words in _FURTHER_MODES.items()
                if mode in modes_of(listing.ability) and _allowed(call, character, listing.ability, mode)
            ]
    return listed


def picks(call: Call, character: Character) -> list[tuple[str, int, list[Ability]]]:
    """For each kind of power with a free pick left: its name, how many, and what may be picked."""
    return [
        (PACT_NAMES[pact], count, powers)
        for pact, count in picks_left(character).items()
        if (powers := [each for each in powers_of(pact) if _allowed(call, character, each, "bind")])
    ]


def powers_of(pact: Pact) -> list[Ability]:
    return [each for each in ABILITIES.values() if each.pact is pact]


def _targets(call: Call) -> Iterator[Target]:
    audience, live = call.audience, call.live
    for npc in audience.npcs_here(live, {}):
        view = audience.npc(live, npc)
        yield Target(view.id, view.name, npc, unseen=npc.hidden and not audience.sees_secrets)
    for person in audience.scene(live, {}).persons:
        yield Target(person.id, person.name)
    for member in call.game.party.values():
        if not live.unclaimed(member):
            yield Target(member.id, member.name, member)


def _offer_use(call: Call, character: Character, listing: Listing, targets: Callable[[], list[Target]]) -> None:
    ability = listing.ability
    if not {"use", "activate"} & set(modes_of(ability)):
        return
    # Whatever is only fiction may be aimed, but asking "at whom?" makes sense only if its words name a target.
    aimed = ability.terms.target or (may_be_aimed(ability) and "{target}" in ability.terms.says)
    candidates = [*targets(), Target()] if aimed else [Target()]
    # A demon's choice is what its side effect takes, which is not its master's to say.
    choices = ["", *(choices_for(character, ability)[:MOST_CHOICES] if ability.pact is not Pact.DEMON else ())]
    known: dict[Hashable, dict[str, Odds]] = {}
    legal_choices: set[str] = set()
    for target in candidates:
        kind = likeness(call.game, target.creature) if target.creature else bool(target.id)
        if kind not in known:
            known[kind] = {choice: _odds(call, character, ability, target, choice) for choice in choices}
        if legal := {choice: odds for choice, odds in known[kind].items() if not odds.plain.refusal}:
            odds = next(iter(legal.values()))
            shown = odds.plain.attribute and not target.unseen
            listing.aims.append(Aim(target.id, target.name, odds if shown else None))
            legal_choices.update(legal)
    listing.choices = [choice for choice in choices if choice in legal_choices] if legal_choices - {""} else []
    if not listing.aims:
        listing.barred = _why_not([odds.plain for tried in known.values() for odds in tried.values()])


def _why_not(chances: list[Chance]) -> str:
    """A cause that holds whatever the target and choice says more than a complaint about either."""
    refusals = [chance.refusal for chance in chances if chance.refusal]
    if any(refusal.code in _NEEDS_NO_EXPLAINING for refusal in refusals):
        return ""
    if refusals[0].code == "no_working_marvel":
        return "None is built and working."
    telling = (each for each in refusals if not each.code.endswith(("_target", "_choice")))
    return next(telling, refusals[-1]).message


def _odds(call: Call, character: Character, ability: Ability, target: Target, choice: str) -> Odds:
    bystander = target.name if target.id and not target.creature else None

    def play(game: Game, user: Character, victim: Character | Npc | None, called: bool) -> None:
        use = Use(game, user, ability, victim, bystander, choice or None, by_narrator=not call.by_player)
        if called:
            cast(use, call_on_doom=True)
        else:
            use_ability(use)

    def chance(called: bool) -> Chance:
        return chance_of(call.game, play, character, target.creature, called)

    return Odds.of(chance) if ability.pact is Pact.SPELL else Odds(chance(False), None)


def _allowed(call: Call, character: Character, ability: Ability, mode: Mode) -> bool:
    def play(game: Game, user: Character) -> None:
        use_ability(Use(game, user, ability, by_narrator=not call.by_player), mode)

    return refusal_of(call.game, play, character) is None
