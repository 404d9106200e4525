import pytest

from rules_engine.black_sword.abilities.catalogue import ABILITIES
from rules_engine.black_sword.abilities.using import modes_of
from rules_engine.black_sword.state import Marvel
from rules_engine.black_sword.tables import MARVELS, POWERS
from rules_engine.black_sword.terms import Die
from tests.rules_engine.black_sword.pacts.sheets import advice


@pytest.fixture
def adept(table):
    return table.hero("Ash", powers=list(POWERS), marvels=[Marvel(key, Die.D6) for key in MARVELS])


def test_a_power_that_is_not_held_is_refused_with_those_that_are(table):
    vex = table.hero("Vex", powers=["demon:fear"])

    for power_id in POWERS.keys() - {"demon:fear"}:
        with table.refuses("ability_not_held") as refused:
            vex.uses(power_id)
        assert "demon:fear" in advice(refused.value)


def test_the_helpless_can_do_nothing_with_any_power(table, adept):
    adept.falls()

    for power_id in POWERS:
        for mode in modes_of(ABILITIES[power_id]):
            with table.refuses("character_helpless"):
                adept.uses(power_id, mode=mode)


def test_the_doomed_can_call_no_demon_or_spirit(table, adept, ghoul):
    adept.doom_die = Die.DEPLETED

    for power_id in (each for each in POWERS if each.startswith(("demon:", "spirit:"))):
        with table.refuses("character_doomed"):
            adept.uses(power_id, ghoul, choice="path" if "forest" in power_id else None)
    with table.refuses("character_doomed"):
        adept.uses("wind_spirit", mode="sacrifice")


def test_the_doomed_cannot_use_a_marvel_twice_in_a_turn(table, adept, ghoul):
    table.fight(adept, ghoul)
    adept.doom_die = Die.DEPLETED
    adept.uses("gas_mask")

    with table.refuses("character_doomed"):
        adept.uses("bomb", ghoul)


@pytest.mark.parametrize(
    ("power", "legal"),
    [
        *((power, "ghoul") for power in ("nightmare", "sloth", "gloomy_lullaby", "never_ending_music", "soul_eater")),
        *((power, "ghoul") for power in ("acid_spray", "bomb", "terror_gas_grenade")),
        *((power, "ash, bran, ghoul") for power in ("pain_spirit", "feather_crash", "impotent_arrows")),
        *((power, "ash, bran, ghoul") for power in ("spontaneous_combustion", "unnatural_speed")),
        ("sharing_the_pain", "bran"),
        ("resurrection_shot", "ysolde"),
    ],
)
def test_a_missing_target_is_refused_with_the_legal_ones_that_are_in_sight(
    table, adept, bran, ysolde, ghoul, power, legal
):
    table.foe("Lurker", hidden=True)
    ysolde.falls()

    with table.refuses("missing_target") as refused:
        adept.uses(power)
    assert f"target_id: {legal}." in advice(refused.value)


def test_a_target_of_the_wrong_kind_or_past_harm_is_refused(table, adept, bran, ghoul):
    with table.refuses("illegal_target"):
        adept.uses("sloth", bran)
    with table.refuses("illegal_target"):
        adept.uses("sharing_the_pain", ghoul)
    ghoul.takes(20)
    with table.refuses("npc_dead"):
        adept.uses("call_the_id", ghoul)


@pytest.mark.parametrize(
    ("power", "choice", "code", "offer"),
    [
        ("forest_spirit", None, "missing_choice", "hamper"),
        ("forest_spirit", "gold", "illegal_choice", "hamper"),
        ("blood_mark", None, "missing_choice", "sword"),
        ("ruin", "crown", "illegal_choice", "sword"),
        ("fear", "spiders", "illegal_choice", "Leave choice out"),
    ],
)
def test_a_bad_choice_is_refused_with_the_legal_ones(table, adept, power, choice, code, offer):
    with table.refuses(code) as refused:
        adept.uses(power, choice=choice)

    assert offer in advice(refused.value)


def test_a_mode_of_another_pact_is_refused_with_the_powers_own(table, adept):
    with table.refuses("illegal_mode") as refused:
        adept.uses("fear", mode="sacrifice")

    assert "use, bind, release" in advice(refused.value)
