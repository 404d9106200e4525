from rules_engine.black_sword.abilities.behaviour import Use, count_use, does
from rules_engine.black_sword.abilities.catalogue import ABILITIES, jewel_of
from rules_engine.black_sword.calendar import MINUTES_PER_DAY, next_sunrise
from rules_engine.black_sword.checks import roll_check
from rules_engine.black_sword.conditions import impose, use_up
from rules_engine.black_sword.doom import require_doom, roll_doom, step_doom_down
from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.effects.order import Adding, Taking
from rules_engine.black_sword.guards import require_peace
from rules_engine.black_sword.hooks import AfterDamageRoll, BeforeDoomRoll, Bound, ConditionEnded, TakingDamage, effect
from rules_engine.black_sword.inventory import InventoryChange, change_inventory
from rules_engine.black_sword.pacts.binding import roll_spells
from rules_engine.black_sword.state import Character, Condition
from rules_engine.black_sword.terms import Attribute, CharacterStatus, ConditionId
from rules_engine.refusal import BadArgument, Refusal

KNOWLEDGE, ELFIN, SILVERSMITH = "faerie:changeling_knowledge", "faerie:elfin_secret", "faerie:silversmith_sorcerer"
COLD_IRON, TROLLISH = "faerie:cold_iron_weapon", "faerie:trollish_ruggedness"
COLD_IRON_BLADE = "cold iron blade"
GOLD_PIECE = 100
FIELDS_OF_LEARNING = 2
JEWEL_PRICE = "jewel_price"


def _may_compel(use: Use) -> None:
    if use.choice == "compel":
        require_doom(use.character, "compel the dead")


@does("faerie:barrow_wisdom", check=_may_compel)
def barrow_wisdom(use: Use) -> None:
    if use.choice == "compel":
        use.check = roll_check(use.game, use.character, Attribute.WIS, Edge())
        use.game.tell(f"The dead {'must obey' if use.check.outcome.passed else 'will not be compelled'}.")
        if not use.character.doomed:
            step_doom_down(use.game, use.character)


def _coin_at_home(use: Use) -> None:
    if use.character.condition(ConditionId.COIN_SPENT):
        raise Refusal("no_uses_left", "The gold piece has not come back yet.", "Let the dawns pass.")


@does("faerie:cauldron_of_gold", check=_coin_at_home)
def cauldron_of_gold(use: Use) -> None:
    change_inventory(use.game, use.character, InventoryChange(coins_delta=GOLD_PIECE))
    home = next_sunrise(use.game.minutes) + (use.roll("d8") - 1) * MINUTES_PER_DAY
    impose(use.character, Condition(ConditionId.COIN_SPENT, until=home))


def _field_to_spare(use: Use) -> None:
    fields = use.character.choices.get(KNOWLEDGE, [])
    if len(fields) == FIELDS_OF_LEARNING or use.choice in fields:
        raise Refusal("already_chosen", f"Already chosen: {', '.join(fields)}.", "There are two, and they differ.")


@does(KNOWLEDGE, check=_field_to_spare)
def choose_a_field(use: Use) -> None:
    use.character.choices.setdefault(KNOWLEDGE, []).append(use.chosen)
    use.game.tell(f"{use.character.name} is learned in {use.chosen}.")


@effect(COLD_IRON, on=Bound)
def receive_the_blade(binding: Bound) -> None:
    change_inventory(binding.game, binding.character, InventoryChange(add_weapons=[COLD_IRON_BLADE]))


@effect(COLD_IRON, on=AfterDamageRoll, order=Adding.COLD_IRON)
def cold_iron_burns_faeries(damage: AfterDamageRoll) -> None:
    with_the_blade = not damage.attack.ranged and damage.attack.may_be_with(COLD_IRON_BLADE)
    if damage.attack.target.faerie and with_the_blade:
        damage.add("Cold iron", damage.game.measure(f"{damage.character.name}: cold iron", "d6"))


def _greatness_unclaimed(use: Use) -> None:
    require_doom(use.character, "claim their greatness")
    if use.character.condition(ConditionId.GREATNESS):
        raise Refusal("already_active", "The next Doom roll already has Advantage.", "Wait until it is used.")


@does("faerie:doomed_to_greatness", check=_greatness_unclaimed)
def claim_greatness(use: Use) -> None:
    impose(use.character, Condition(ConditionId.GREATNESS))
    use.character.rests_until_doom = max(use.character.rests_until_doom, use.roll("d3"))
    use.game.tell(f"Long rests before {use.character.name}'s Doom die refills: {use.character.rests_until_doom}.")


@effect(ConditionId.GREATNESS, on=BeforeDoomRoll)
def greatness_steadies_doom(roll: BeforeDoomRoll) -> None:
    roll.edge.advantage.append("Doomed to greatness")
    use_up(roll.game, roll.character, ConditionId.GREATNESS)


def _knacks(character: Character) -> list[str]:
    return character.choices.get(ELFIN) or list(ABILITIES[ELFIN].terms.choices)


def _knack_ready(use: Use) -> None:
    if not (use.choice or use.character.chosen(ELFIN)):
        raise BadArgument(
            "missing_choice", "The knack is not chosen yet.", f"Choose from: {', '.join(_knacks(use.character))}."
        )
    if ELFIN in use.character.spent:
        require_doom(use.character, "use their knack again today")


@does(ELFIN, options=_knacks, check=_knack_ready)
def elfin_secret(use: Use) -> None:
    character = use.character
    [knack] = character.choices.setdefault(ELFIN, [use.choice or ""])
    if ELFIN in character.spent:
        use.doom.append(roll_doom(use.game, character, use.ability.name, Edge()))
    count_use(character, ELFIN)
    use.game.tell(f"The knack is to {knack}.")


@effect(SILVERSMITH, on=Bound)
def learn_two_settings(binding: Bound) -> None:
    binding.character.choices[SILVERSMITH] = roll_spells(binding.game, binding.character, 2)


def _at_the_bench(use: Use) -> None:
    require_peace(use.game, "set a jewel")
    if use.character.condition(ConditionId.SETTING_JEWEL):
        raise Refusal("already_active", "One jewel is already on the bench.", "Let the days pass.")


@does(SILVERSMITH, options=lambda smith: smith.choices.get(SILVERSMITH, []), check=_at_the_bench)
def set_a_jewel(use: Use) -> None:
    """The price stands until it is paid, so that an empty purse buys no second roll."""
    smith = use.character
    price = int(smith.chosen(JEWEL_PRICE) or use.roll("d6*100"))
    smith.choices[JEWEL_PRICE] = [str(price)]
    if price > smith.coins:
        use.game.tell(f"The materials cost {price} coins, which is more than {smith.name} has.")
        return
    del smith.choices[JEWEL_PRICE]
    change_inventory(use.game, smith, InventoryChange(coins_delta=-price))
    days = use.roll("3d6")
    use.game.tell(f"The {jewel_of(use.chosen)} will be ready in {days} days.")
    ready = use.game.minutes + days * MINUTES_PER_DAY
    impose(smith, Condition(ConditionId.SETTING_JEWEL, subject=use.chosen, until=ready))


@effect(ConditionId.SETTING_JEWEL, on=ConditionEnded)
def the_jewel_is_ready(ending: ConditionEnded) -> None:
    work, smith = ending.condition, ending.creature
    finished = work.until is not None and work.until <= ending.game.minutes
    if finished and work.subject and isinstance(smith, Character) and smith.status is not CharacterStatus.DEAD:
        change_inventory(ending.game, smith, InventoryChange(add_equipment=[jewel_of(work.subject)]))


@effect(TROLLISH, on=TakingDamage, order=Taking.SUBTRACT)
def armour_stops_one_more(wound: TakingDamage) -> None:
    if wound.armoured and wound.amount:
        wound.amount -= 1
        wound.game.credit("Trollish ruggedness: 1 less damage")


@does("faerie:true_faith", check=lambda use: require_doom(use.character, "call on their faith"))
def true_faith(use: Use) -> None:
    use.doom.append(roll_doom(use.game, use.character, use.ability.name, Edge()))
