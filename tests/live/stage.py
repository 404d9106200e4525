"""A fight under way, with secrets in every place that can hold one."""

from tests.live.session import AVERAGE

SECRET = "xyzzy"


def make_party(gm):
    barbarian = {"origin": "barbarian", "backgrounds": ["chieftain", "survivor", "storyteller"]}
    scholar = {"origin": "civilised", "backgrounds": ["bookworm", "sophist", "diplomat"]}
    gm("character_create", name="Ysolde", **barbarian, weapons=["claymore"], armour="light", faces=AVERAGE)
    gm("character_create", name="Brannoc", **scholar, weapons=["dagger"], faces=AVERAGE)


def open_fight(gm):
    gm("npc_create", name="Ghoul", level=2, motive=f"It craves {SECRET}.")
    gm("combat_start", pc_ids=["ysolde", "brannoc"], npc_ids=["ghoul"], initial_ranges={"ghoul": "close"}, faces="5,15")


def plant_secrets(gm):
    gm(
        "scene_commit",
        public_summary="A cold vault.",
        hidden_changes=[f"The floor hides {SECRET}."],
        new_clocks=[{"name": f"{SECRET} stirs", "segments": 4, "hidden": True}],
        clock_updates={f"{SECRET}-stirs": 1},
    )
    stakes = {"stakes_success": "The lock opens.", "stakes_failure": f"{SECRET} wakes.", "stakes_hidden": SECRET}
    gm("attribute_test", character_id="ysolde", attribute="DEX", **stakes, faces="2")
    gm("attribute_test", character_id="ysolde", attribute="WIS", reason=f"Notice {SECRET}.", secret=True, faces="20,1")
    gm("npc_create", name=f"{SECRET} lurker", level=1, hidden=True)
    gm("npc_create", name=f"{SECRET} queen", level=9, location_id=f"{SECRET} hall")
    gm("npc_create", name="Ghoul", level=2, motive=f"It craves {SECRET}.")
    foes = [f"{SECRET}-lurker", "ghoul"]
    gm("combat_start", pc_ids=["ysolde", "brannoc"], npc_ids=foes, stakes_failure=SECRET, faces="15,15")
    gm("combat_defend", defender_id="ysolde", faces="19")
    gm("npc_update", npc_id=foes[0], damage="d4", reason=f"{SECRET} bleeds.", faces="1")
    gm("ledger_settle", reason=f"{SECRET} can wait.")
