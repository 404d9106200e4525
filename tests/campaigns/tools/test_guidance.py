"""A narrator that does whatever next_step offers is never refused."""

import re

import pytest
from django.db import transaction

from campaigns.calls.commit import call_tool
from campaigns.models import Player
from campaigns.roles import Role
from campaigns.tools import TOOLS
from campaigns.tools.guidance import steps_open_to
from tests.campaigns.table import AVERAGE, CONCEPT, FAIL, PASS, STAKES, WARLOCK
from tests.dice import SeededDice

TEST = {"character_id": "ysolde", "attribute": "DEX"} | STAKES
SPELL = {"powers": ["demon:fear", "demon:sloth"]}


def offer(table):
    return table.narrator.trade_offer(character_id="ysolde", seller="Meg", item="Rope", price=1)


def with_an_ally(table):
    table.fight(table.foe("Ghoul"), ally_ids=[table.foe("Dog")], initiative=FAIL)
    while (status := table.narrator.status())["combat"]["active_actor"] != "dog":
        table.narrator.combat_end_turn()
    return status


def narrated(table):
    table.narrator.attribute_test(**TEST, dice=[FAIL])
    return table.narrator.table_post(text="She slips.")


def paused(table):
    table.gm.table_pause(paused=True)
    return table.narrator.table_read(wait_seconds=0)


def bereft(table):
    table.kill("ysolde")
    return table.narrator.commits()


SITUATIONS = {
    "at peace": (lambda table: table.narrator.commits(), "table_post"),
    "after narrating": (lambda table: table.narrator.table_post(text="Rain."), "table_read"),
    "after a roll": (lambda table: table.narrator.attribute_test(**TEST, dice=[PASS]), "scene_commit"),
    "after narrating a roll": (narrated, "scene_commit"),
    "a request": (lambda table: table.narrator.roll_request(**TEST), "roll_answer"),
    "an offer": (offer, "Narrate the offer"),
    "a hero's turn, close": (lambda table: table.fight(table.foe()), "combat_attack"),
    "a hero's turn, distant": (lambda table: table.fight(table.foe(), band="distant"), "combat_move"),
    "a foe's turn, close": (lambda table: table.fight(table.foe(), initiative=FAIL), "combat_defend"),
    "a foe's turn, far": (lambda table: table.fight(table.foe(), initiative=FAIL, band="far_away"), "ranged"),
    "a foe's turn, distant": (lambda table: table.fight(table.foe(), initiative=FAIL, band="distant"), "close in"),
    "an ally's turn": (with_an_ally, "acts for the party"),
    "fallen": (lambda table: table.gm.character_update(character_id="ysolde", damage="99"), "helpless_roll"),
    "nobody left": (bereft, "character_create"),
    "paused": (paused, "table_read"),
    "closed": (
        lambda table: table.narrator.session_close(
            session_title="One", public_summary="Done.", character_stories_awarded={"ysolde": 1}
        ),
        "character_advance",
    ),
}


def as_it_says(tool, step, status):
    """The plainest call of a tool that the step names."""
    hero, actor = {"character_id": "ysolde"}, status["combat"].get("active_actor")
    ranged = {"ranged": "ranged" in step}
    return {
        "table_post": {"text": "The night wears on."},
        "table_read": {"wait_seconds": 0},
        "scene_commit": {"public_summary": "So it went."},
        "character_create": {"name": "Cass"} | CONCEPT,
        "character_advance": hero | {"attribute_increases": ["STR"]},
        "attribute_test": TEST,
        "use_ability": hero | {"ability_id": "demon:fear", "target_id": "ghoul"},
        "combat_attack": {"attacker_id": actor, "target_id": "ghoul"},
        "combat_move": hero | {"target_id": "ghoul"},
        "combat_defend": {"defender_id": "ysolde"} | ranged,
        "roll_request": hero | {"attacker_id": actor} | ranged,
        "roll_answer": {"request_id": "".join(re.findall(r"request-\d+", step))},
        "helpless_roll": hero,
        "inventory_update": hero | {"reason": "Bought.", "coins_delta": -1, "add_equipment": "Rope"},
    }.get(tool, {})


@pytest.mark.parametrize("seated", [True, False], ids=["on phones", "in the chat"])
@pytest.mark.parametrize(("arrange", "expected"), SITUATIONS.values(), ids=SITUATIONS)
def test_every_tool_that_a_next_step_names_is_accepted(table, narrator, arrange, expected, seated):
    table.hero("Ysolde", **WARLOCK, **SPELL)
    if not seated:
        Player.objects.all().delete()

    step = arrange(table)["next_step"]

    status = narrator.status()
    assert expected in step
    assert seated or "table_read" not in step or "paused" in step or "Nobody has a seat" in step
    for tool in TOOLS.keys() & re.findall(r"\w+_\w+", step):
        with transaction.atomic():
            result = call_tool(narrator.caller, tool, as_it_says(tool, step, status), dice=SeededDice(1))
            assert result["next_step"]
            transaction.set_rollback(True)


def test_a_seated_player_acts_and_rolls_for_themselves_but_is_not_waited_for_for_ever(table, narrator, ysolde):
    own_turn = table.fight(table.foe())["next_step"]
    foes_turn = narrator.combat_end_turn()["next_step"]
    asked = narrator.roll_request(character_id="ysolde", attacker_id="ghoul")

    assert re.search("wait with table_read.*bring nothing, combat_end_turn", own_turn)
    assert foes_turn.startswith("ghoul acts: roll_request")
    assert asked["next_step"].endswith(f"bring nothing, roll_answer {asked['request_id']}.")


def test_nobody_waits_for_a_character_whom_no_player_holds(gm, narrator):
    gm.character_create(name="Ysolde", **CONCEPT, dice=AVERAGE)

    assert narrator.roll_request(**TEST)["next_step"].startswith("No player holds ysolde, so roll for them")


@pytest.mark.parametrize("role", Role)
def test_a_way_out_never_leads_to_a_closed_tool_or_back_to_the_caller(role):
    for tool in TOOLS.values():
        (step,) = steps_open_to(role, [f"Use {tool.name}."])

        assert (tool.name in step) == (role in tool.roles) or "_" not in tool.name
        assert role is Role.PLAYER or "ask the narrator" not in step


def test_rolling_again_cannot_quietly_replace_a_failure(narrator, ysolde):
    first = narrator.attribute_test(**TEST, dice=[FAIL])

    second = narrator.attribute_test(**TEST, dice=[PASS])

    assert f"entry {first['seq']} stands" in second["warnings"][0]
    assert "already failed at this" in ysolde.knows()
    assert [each["realized"] for each in narrator.status()["uncommitted_fiction"]] == [
        "The watch wakes.",
        "She is over.",
    ]


def test_a_second_try_does_not_give_away_a_secret_failure(narrator, ysolde):
    narrator.attribute_test(**TEST, secret=True, dice=[FAIL])

    assert narrator.attribute_test(**TEST, dice=[PASS])["warnings"]
    assert "already failed" not in ysolde.knows()


def test_the_table_is_told_when_a_blow_is_softened(table, narrator, ysolde):
    table.fight(table.foe(), initiative=FAIL)

    narrator.combat_defend(defender_id="ysolde", attacker_id="ghoul", incoming_damage=1, dice=[FAIL])

    assert "damage set by hand" in ysolde.knows()
