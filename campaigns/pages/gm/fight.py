"""The obvious moves of whoever has the turn."""

from dataclasses import dataclass

from campaigns.audiences import shapes
from campaigns.calls.call import Call
from campaigns.pages.characters.turn import turn_context
from campaigns.pages.frame import Context
from rules_engine.black_sword.chances import refusal_of
from rules_engine.black_sword.combat.defence import Defence, resolve_defence
from rules_engine.black_sword.reference import describe_action
from rules_engine.black_sword.state import Character, Npc


@dataclass(frozen=True)
class Blow:
    action: str
    """Blank for the plain attack of an NPC that is not from the bestiary."""
    text: str
    victims: list[Character]
    barred: str
    """Why it can strike nobody."""


def fight_context(call: Call, fight: shapes.FightView, *, acting_for: bool) -> Context:
    if not fight.active:
        return {}
    acting = next(each for each in fight.lineup if each.acting)
    standing = [each for each in fight.lineup if not each.out]
    context: Context = {"acting": acting, "foes": [each.npc for each in standing if each.npc and not each.ally]}
    if acting.member and acting_for:
        context |= turn_context(call, call.game.party[acting.member.id])
    elif acting.npc and not acting.ally:
        heroes = [call.game.party[each.member.id] for each in standing if each.member]
        asked = {each.character_id for each in call.live.requests if each.terms.get("attacker_id") == acting.npc.id}
        blows = _blows(call, call.game.npcs[acting.npc.id], [hero for hero in heroes if hero.id not in asked])
        attacks = {blow.text for blow in blows}
        context |= {
            "heroes": heroes,
            "defending": [hero.name for hero in heroes if hero.id in asked],
            "blows": blows,
            "other_moves": [text for text in (*acting.npc.actions, *acting.npc.traits) if text not in attacks],
        }
    return context


def _blows(call: Call, foe: Npc, heroes: list[Character]) -> list[Blow]:
    attacks = {each.name: describe_action(each, foe.level) for each in foe.monster_actions if each.is_attack}
    blows = []
    for action, text in (attacks or {"": f"Attack (parry or dodge): {foe.damage} damage."}).items():
        defences = [Defence(defender=hero, attacker=foe, action=action or None) for hero in heroes]
        refusals = [refusal_of(call.game, resolve_defence, defence) for defence in defences]
        victims = [hero for hero, refusal in zip(heroes, refusals, strict=True) if refusal is None]
        barred = "" if victims else next((refusal.message for refusal in refusals if refusal), "")
        blows.append(Blow(action, text, victims, barred))
    return blows
