"""A short campaign that has a row in every file of an export, and stops in the middle of a fight."""

from dataclasses import dataclass

from campaigns.models import Character, Player
from campaigns.seats.membership import assign_character, remove_player
from campaigns.starter import play_in_starter
from tests.campaigns.table import FAIL, PASS, STAKES, WARLOCK, Seat, Table


@dataclass
class Evening:
    table: Table
    ysolde: Seat
    bran: Seat


def seat_of(seat: Seat) -> Player:
    return Player.objects.get(pk=seat.caller.player_id)


def play_an_evening(table: Table) -> Evening:
    gm, narrator = table.gm, table.narrator
    play_in_starter(table.campaign)
    ysolde, bran, leaver = table.hero("Ysolde"), table.hero("Bran", **WARLOCK), table.hero("Imre")
    narrator.commits(
        public_summary="The party reaches the ford.",
        scene_title="The ford",
        location_id="Heron Ford",
        brief="Grim, wet and short of coin.",
        visible_changes=["The ferry rope is cut."],
        hidden_changes=["An eel god sleeps under the ford."],
        party_secrets=["Bran carries the stolen seal."],
        new_hooks=["Who cut the rope?"],
        new_clocks=[{"name": "Flood", "segments": 6, "hidden": True}],
        persons=[{"name": "Åsa", "role": "Ferrywoman"}],
    )
    gm.session_close(session_title="Wet boots", public_summary="Nobody crossed.")

    narrator.table_post(text="The marmot winks at you.", to="ysolde")
    narrator.table_post(text="The walrus is your father.", to="imre")
    remove_player(gm.caller, seat_of(leaver))
    assign_character(gm.caller, seat_of(table.onlooker), Character.objects.get(campaign=table.campaign, slug="imre"))
    ysolde.table_post(text="I test the water.")
    narrator.table_post(text="It is cold.", answers=ysolde.events()[-1]["seq"])
    narrator.attribute_test(character_id="ysolde", attribute="DEX", **STAKES, stakes_hidden="It wakes.", dice=[PASS])
    gm.character_update(character_id="ysolde", damage="5")
    gm.undo()
    gm.character_update(character_id="bran", add_powers="demon:ruin")
    bran.use_ability(character_id="bran", ability_id="demon:ruin", dice=[1])

    table.fight(table.foe("Wolf", motive="It guards its cubs."), table.foe("Bandit"), initiative=FAIL)
    narrator.roll_request(character_id="ysolde", attacker_id="wolf", reason="It leaps.")
    narrator.trade_offer(character_id="bran", item="Rope", price=5, seller="Åsa")
    ysolde.table_post(text="I raise my spear.")
    return Evening(table, ysolde, bran)
