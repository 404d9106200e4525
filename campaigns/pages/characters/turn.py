"""What a character can do with their turn, for `campaigns/characters/turn.html`."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from campaigns.audiences.shapes import NpcView
from campaigns.calls.call import Call
from campaigns.pages.characters.odds import Odds
from campaigns.pages.frame import Context
from campaigns.pages.ids import element_id
from rules_engine.black_sword.chances import chance_of, likeness, refusal_of
from rules_engine.black_sword.combat.attack import resolve_attack
from rules_engine.black_sword.combat.declaration import Attack
from rules_engine.black_sword.combat.movement import close_in
from rules_engine.black_sword.combat.turns import active_actor, has_turn, in_fight, repeats
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.grips import Grip, grips_of
from rules_engine.black_sword.state import Character, Npc
from rules_engine.black_sword.terms import Action, Band, Die, NpcStatus, WeaponEffect

MOST_GRIPS = 12

EFFECTS = {
    WeaponEffect.BRUTAL: "add the Doom roll to the damage",
    WeaponEffect.CLEAVE: "also hit every foe beside it",
    WeaponEffect.IMPALE: "on a kill, hit one foe beside it",
    WeaponEffect.DISARM: "no damage; it deals less",
    WeaponEffect.PIN_DOWN: "no damage; it cannot move",
    WeaponEffect.ENTANGLE: "no damage; it cannot move",
    WeaponEffect.SHOVE: "no damage; drive it back",
}


@dataclass(frozen=True, slots=True)
class Foe:
    view: NpcView
    band: Band
    unseen: bool
    """Its chances are withheld, since they would tell its level and conditions."""


@dataclass(frozen=True, slots=True)
class Blow:
    foe: Foe
    odds: Odds
    with_effect: Odds | None
    """Every weapon effect rolls Doom first, so they all have the same odds."""


@dataclass(frozen=True, slots=True)
class Arm:
    id: str
    grip: Grip
    blows: list[Blow]
    may_poison: bool

    @property
    def may_call_doom(self) -> bool:
        return any(blow.odds.with_doom for blow in self.blows)

    @property
    def may_add_effect(self) -> bool:
        return any(blow.with_effect for blow in self.blows)


@dataclass(slots=True)
class Turn:
    character_id: str
    actor: str
    mine: bool
    fighting: bool
    actions_left: int = 0
    arms: list[Arm] = field(default_factory=list)
    moves: list[Foe] = field(default_factory=list)
    no_attack: str = ""
    """Why, if there are no arms."""
    sleepers: list[str] = field(default_factory=list)
    attacked: bool = False
    moved: bool = False
    doom_die: Die | None = None

    @property
    def id(self) -> str:
        """Changes when other weapons come into reach, so that the first of them is drawn open."""
        return element_id((self.character_id, [arm.id for arm in self.arms]))


def turn_context(call: Call, character: Character | None) -> Context:
    """For a character whom the caller controls. With none, or outside a fight, the part draws nothing."""
    game = call.game
    if character is None or game.fight is None:
        return {"turn": None}
    turn = Turn(character.id, active_actor(game).known_as, has_turn(game, character), in_fight(game, character))
    if turn.mine:
        foes = [
            (npc, Foe(call.audience.npc(call.live, npc), band, npc.hidden and not call.audience.sees_secrets))
            for npc_id, band in sorted(game.fight.ranges.items(), key=lambda placed: placed[1].moves_away)
            if (npc := game.npcs[npc_id]).standing
        ]
        arms = (_arm(game, character, grip, foes) for grip in grips_of(character)[:MOST_GRIPS])
        turn.arms = [arm for arm in arms if arm.blows]
        if foes and not turn.arms:
            refusal = refusal_of(game, resolve_attack, _attack(character, grips_of(character)[0], foes[0][0]))
            turn.no_attack = refusal.message if refusal else ""
        placed = (game.npcs[npc_id] for npc_id in game.fight.ranges)
        turn.sleepers = [
            npc.name for npc in placed if npc.status is NpcStatus.ALIVE and not (npc.standing or npc.hidden)
        ]
        turn.moves = [foe for npc, foe in foes if not refusal_of(game, close_in, character, npc)]
        turn.actions_left, turn.doom_die = game.fight.turn.actions_left, character.doom_die
        turn.attacked, turn.moved = repeats(game, Action.ATTACK), repeats(game, Action.MOVE)
    return {"turn": turn, "weapon_effects": EFFECTS}


def _attack(character: Character, grip: Grip, target: Npc, **extras: Any) -> Attack:
    return Attack(
        attacker=character,
        target=target,
        weapon=grip.weapon,
        ranged=grip.ranged,
        two_handed=grip.two_handed,
        one_handed_blade=grip.one_handed_blade,
        unarmed=grip.unarmed,
        runic=grip.runic,
        **extras,
    )


def _arm(game: Game, character: Character, grip: Grip, foes: list[tuple[Npc, Foe]]) -> Arm:
    attack = partial(_attack, character, grip)

    def odds(target: Npc, effect: WeaponEffect) -> Odds | None:
        found = Odds.of(
            lambda called: chance_of(game, resolve_attack, attack(target, effect=effect, call_on_doom=called))
        )
        return None if found.plain.refusal else found

    known: dict[Hashable, tuple[Odds | None, Odds | None]] = {}
    blows, may_poison = [], False
    for npc, foe in foes:
        if (kind := likeness(game, npc)) not in known:
            plain = odds(npc, WeaponEffect.NONE)
            known[kind] = plain, plain and odds(npc, WeaponEffect.BRUTAL)
            if plain and not may_poison:
                may_poison = not refusal_of(game, resolve_attack, attack(npc, poisoned=True))
        plain, with_effect = known[kind]
        if plain:
            blows.append(Blow(foe, plain, with_effect))
    return Arm(element_id((character.id, grip)), grip, blows, may_poison)
