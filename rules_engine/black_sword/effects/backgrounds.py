from rules_engine.black_sword.abilities.behaviour import Use, count_use, does, require_no_treachery
from rules_engine.black_sword.checks import roll_check
from rules_engine.black_sword.combat.declaration import POISONED, UNAWARE
from rules_engine.black_sword.combat.turns import in_fight, require_in_fight
from rules_engine.black_sword.conditions import impose, use_up
from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.effects.order import Adding, Attributes, Dealing, Taking
from rules_engine.black_sword.guards import require_fight
from rules_engine.black_sword.health import heal, hurt, shrugs_off_poison
from rules_engine.black_sword.hooks import (
    AfterDamageRoll,
    AfterFailure,
    AfterRest,
    BeforeAttack,
    BeforeDamageRoll,
    BeforeRest,
    BeforeTest,
    CompanionStruck,
    Created,
    Poisoned,
    TakingDamage,
    Tending,
    effect,
)
from rules_engine.black_sword.pacts.binding import roll_spells
from rules_engine.black_sword.state import Character, Condition
from rules_engine.black_sword.terms import Attribute, Category, ConditionId, Die, Pact, Purpose, RestType
from rules_engine.refusal import Refusal

FIRST_ARROW, AMBUSH = "hunter_first_arrow", "assassin_strike"


def not_already(use: Use) -> None:
    """For an ability that leaves a condition of its own name: never waste a use on someone who has it."""
    holder = use.victim if use.ability.terms.target else use.character
    if holder.condition(ConditionId(use.ability.id)):
        raise Refusal("already_active", f"{holder.known_as} already has that in hand.", "Wait until it is used.")


@does("berserker_rage", "bookworm_substitution", "legionnaire_reroll", check=not_already)
def leave_a_mark(use: Use) -> None:
    holder, mark = use.victim if use.ability.terms.target else use.character, ConditionId(use.ability.id)
    impose(holder, Condition(mark))
    use.game.tell(f"{holder.known_as} gains: {mark.label}.")


@effect(ConditionId.BERSERKER_RAGE, on=AfterDamageRoll, order=Adding.RAGE)
def rage_adds_a_die(damage: AfterDamageRoll) -> None:
    face = damage.game.measure(f"{damage.character.name}: rage", "d6")
    damage.add("Rage", face)
    if face == 1:
        use_up(damage.game, damage.character, ConditionId.BERSERKER_RAGE)
        damage.game.tell(f"{damage.character.name}'s rage burns out.")


@effect(ConditionId.BERSERKER_RAGE, on=TakingDamage, order=Taking.RAGE)
def rage_halves_wounds(wound: TakingDamage) -> None:
    if wound.amount:
        wound.amount //= 2
        wound.game.credit("Rage: half damage")


@effect(ConditionId.BOOKWORM_SUBSTITUTION, on=BeforeTest, order=Attributes.SUBSTITUTION)
def learning_stands_in(test: BeforeTest) -> None:
    test.attribute = Attribute.INT
    use_up(test.game, test.character, ConditionId.BOOKWORM_SUBSTITUTION)
    test.game.credit("Bookworm: tests INT")


@effect(ConditionId.LEGIONNAIRE_REROLL, on=AfterFailure)
def drill_gives_a_second_chance(failure: AfterFailure) -> None:
    if failure.purpose.is_blow:
        failure.rolls_again = True
        use_up(failure.game, failure.character, ConditionId.LEGIONNAIRE_REROLL)
        failure.game.credit("Legionnaire: rolled again")


def _may_ward(use: Use) -> None:
    require_fight(use.game)
    require_in_fight(use.game, use.victim)
    if any(each.condition(ConditionId.BODYGUARD_WARD, use.victim.id) for each in use.game.party.values()):
        raise Refusal("already_active", f"{use.victim.known_as} is already guarded.", "Guard someone else.")


@does("bodyguard_ward", check=_may_ward)
def stand_guard(use: Use) -> None:
    guard = use.character
    use_up(use.game, guard, ConditionId.BODYGUARD_WARD)
    impose(guard, Condition(ConditionId.BODYGUARD_WARD, subject=use.victim.id, until_turn_of=guard.id))
    use.game.tell(f"{guard.name} stands guard over {use.victim.known_as}.")


@effect(ConditionId.BODYGUARD_WARD, on=CompanionStruck)
def the_guard_steps_in(blow: CompanionStruck) -> None:
    guarding = blow.character.condition(ConditionId.BODYGUARD_WARD, blow.victim.id)
    blow.steps_in = bool(guarding) and in_fight(blow.game, blow.character)


@effect(ConditionId.BODYGUARD_WARD, on=TakingDamage, order=Taking.WARD)
def the_guard_takes_half(wound: TakingDamage) -> None:
    if wound.for_another:
        wound.amount -= wound.amount // 2
        wound.game.credit(f"Bodyguard: {wound.character.name} takes the blow, halved")


@does("herbalist_stock")
def plan_a_brew(use: Use) -> None:
    use.character.choices["herbalist_stock"] = [use.chosen]
    use.game.tell(f"At the next long rest in the wild, {use.character.name} will prepare {_words(use.chosen)}.")


@effect("herbalist", on=AfterRest)
def brew(rest: AfterRest) -> None:
    herbalist, kind = rest.character, rest.character.chosen("herbalist_stock")
    if kind and rest.rest_type is RestType.LONG and rest.in_nature:
        herbalist.doses[kind] = rest.game.measure(f"{herbalist.name}: doses", "d6")
        del herbalist.choices["herbalist_stock"]
        rest.game.tell(f"{herbalist.name}'s doses of {_words(kind)}: {herbalist.doses[kind]}.")


def _only_balm_for_friends(use: Use) -> None:
    if use.choice != "healing_balm":
        require_no_treachery(use)


@does("herbalist_dose", options=lambda herbalist: list(herbalist.doses), check=_only_balm_for_friends)
def give_a_dose(use: Use) -> None:
    _spend_dose(use.character, use.chosen)
    use.game.tell(f"{use.victim.known_as} takes a dose of {_words(use.chosen)}.")
    if use.chosen == "healing_balm":
        heal(use.game, use.victim, use.roll(f"d6+{use.character.level}"))
    elif not shrugs_off_poison(use.game, use.victim) and use.chosen == "poison":
        hurt(use.game, use.victim, use.roll("d6"))


@effect(POISONED, on=BeforeAttack)
def coat_the_blade(opening: BeforeAttack) -> None:
    _spend_dose(opening.character, "poison")


@effect(POISONED, on=AfterDamageRoll, order=Adding.POISON)
def poison_adds_a_die(damage: AfterDamageRoll) -> None:
    damage.add("Poison", damage.game.measure(f"{damage.character.name}: poison", "d6"))


def _spend_dose(herbalist: Character, kind: str) -> None:
    herbalist.doses[kind] -= 1
    if not herbalist.doses[kind]:
        del herbalist.doses[kind]


def _words(term: str) -> str:
    return term.replace("_", " ")


@effect("hunter", on=BeforeAttack)
def the_first_arrow_cannot_miss(opening: BeforeAttack) -> None:
    if opening.attack.ranged and FIRST_ARROW not in opening.character.spent:
        _hit_without_test(opening, FIRST_ARROW, "Hunter")


@effect("hunter", on=AfterDamageRoll, order=Adding.FIRST_ARROW)
def the_first_arrow_adds_a_level(damage: AfterDamageRoll) -> None:
    if FIRST_ARROW in damage.earned:
        damage.add("Hunter", damage.character.level)


@effect("assassin", on=BeforeAttack)
def the_unaware_are_struck_at_once(opening: BeforeAttack) -> None:
    attack, reacted = opening.attack, require_fight(opening.game).reacted
    if attack.target_unaware and attack.target.id not in reacted and AMBUSH not in opening.character.spent:
        _hit_without_test(opening, AMBUSH, "Assassin")


@effect(UNAWARE, on=BeforeAttack, order=1)
def surprise_helps_nobody_else(opening: BeforeAttack) -> None:
    if AMBUSH not in opening.earned:
        opening.game.warn("target_unaware was ignored: it serves an Assassin, once a fight, until the target reacts.")


@effect("assassin", on=BeforeDamageRoll, order=Dealing.AMBUSH)
def an_ambush_deals_dexterity(damage: BeforeDamageRoll) -> None:
    if AMBUSH in damage.earned:
        damage.deal_score("Assassin", Attribute.DEX)


def _hit_without_test(opening: BeforeAttack, ability_id: str, name: str) -> None:
    count_use(opening.character, ability_id)
    opening.earned.add(ability_id)
    opening.hits_without_test = True
    opening.game.credit(f"{name}: hits with no test")


@effect("raider", on=BeforeDamageRoll, order=Dealing.CRITICAL)
def a_raiders_critical_deals_strength(damage: BeforeDamageRoll) -> None:
    if damage.critical:
        damage.deal_score("Raider", Attribute.STR)


@effect("vicious", on=BeforeDamageRoll, order=Dealing.DIE)
def the_vicious_roll_larger_dice(damage: BeforeDamageRoll) -> None:
    damage.set_dice("Vicious", armed=Die.D8, unarmed=Die.D6)


@effect("pit-fighter", on=BeforeDamageRoll, order=Dealing.COPY)
def fists_match_steel(damage: BeforeDamageRoll) -> None:
    damage.set_dice("Pit-fighter", armed=damage.armed_die, unarmed=damage.armed_die)


@effect("scout", on=BeforeTest)
def scouts_are_ready(test: BeforeTest) -> None:
    if test.purpose is Purpose.INITIATIVE:
        test.edge.advantage.append("Scout")


@effect("street-urchin", on=BeforeTest)
def urchins_know_the_streets(test: BeforeTest) -> None:
    if test.category not in (None, Category.SORCERY):
        test.edge.advantage.append("Street urchin")


@effect("sword-master", on=BeforeTest, order=Attributes.FINESSE)
def finesse(test: BeforeTest) -> None:
    if test.purpose is Purpose.MELEE and test.attack and test.attack.one_handed_blade:
        test.attribute = Attribute.DEX
        test.game.credit("Sword master: attacks with DEX")


@effect("surgeon", on=Tending)
def a_surgeon_spares_the_worst(care: Tending) -> None:
    if roll_check(care.game, care.character, Attribute.INT, Edge()).outcome.passed:
        care.die = Die.D4
        care.game.credit("Surgeon: a d4 on the Helpless table")


@effect("wildling", on=BeforeRest, order=1)
def wildlings_sleep_anywhere(rest: BeforeRest) -> None:
    if rest.rest_type is RestType.LONG:
        rest.needs_safety, rest.barred_by = False, None


@effect("wildling", on=AfterRest)
def a_wildling_has_slept(rest: AfterRest) -> None:
    if rest.rest_type is RestType.LONG:
        rest.game.credit("Wildling: needs no safe place")


@effect("snake-blood", on=Poisoned)
def snake_blood_knows_no_poison(dose: Poisoned) -> None:
    dose.immune = True
    dose.game.credit("Snake blood: immune to poison")
    dose.game.tell(f"Poison does nothing to the snake blood of {dose.character.name}.")


@effect("forbidden-knowledge", on=Created)
def begin_with_four_spells(birth: Created) -> None:
    birth.character.powers += [f"{Pact.SPELL}:{key}" for key in roll_spells(birth.game, birth.character, 4)]
