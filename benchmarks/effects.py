"""An attack with every effect that can apply at once, against a plain one, through REST."""

import json
import time
from collections.abc import Callable
from typing import Any

from benchmarks.bench import Bench
from benchmarks.clients import Rest
from benchmarks.timing import Timing, print_table
from campaigns.access.credentials import issue_token
from campaigns.founding import create_campaign, host_account
from campaigns.models import Campaign, Character, Npc
from campaigns.roles import Role
from tests.installation import Installation

PLAIN = {"backgrounds": ["survivor", "storyteller", "chieftain"], "level": 10, "weapons": ["sword"]}
LOADED = {
    "backgrounds": ["berserker", "vicious", "sword-master"],
    "level": 10,
    "gifts": ["bloodlust", "riddle-of-steel", "battle-hardened", "armour-of-scars"],
    "powers": ["faerie:cold_iron_weapon", "faerie:doomed_to_greatness", "spirit:ancestor_spirit"],
    "weapons": ["cold iron blade"],
    "choices": {"riddle_of_steel": ["cold iron blade"]},
    "doses": {"poison": 6},
    "conditions": [
        {"id": each}
        for each in ("berserker_rage", "ancestor_favour", "greatness", "bookworm_substitution", "legionnaire_reroll")
    ],
}
# Doom twice; a missed pair of d20s, then a critical pair; the d12 twice; rage, poison and cold iron.
LOADED_ATTACK = {
    "weapon_effect": "brutal",
    "poisoned": True,
    "one_handed_blade": True,
    "target_vulnerable": True,
    "faces": "5,6,18,19,2,9,7,8,3,3,3",
}


def run(bench: Bench) -> None:
    site, rounds = bench.site, bench.rounds
    attacks = {
        "Plain": _attack(site, "Plain", PLAIN, {"faces": "5,3"}, effects=0),
        "Every effect": _attack(site, "Loaded", LOADED, LOADED_ATTACK, effects=12),
    }
    samples: dict[str, list[float]] = {name: [] for name in attacks}
    for number in range(rounds):
        for name in sorted(attacks, reverse=bool(number % 2)):
            samples[name].append(attacks[name]())
    timings = {name: Timing(taken[rounds // 10 :]) for name, taken in samples.items()}
    rows = [[name, timing, f"{timing.median / timings['Plain'].median:.2f}"] for name, timing in timings.items()]
    print_table("An attack at level 10, through REST", ["Attack", "ms, median / p99", "Times the plain one"], rows)


def _attack(
    site: Installation, title: str, sheet: dict[str, Any], extras: dict[str, Any], effects: int
) -> Callable[[], float]:
    """Stages a fight, and returns a function that puts it back as it began and times one attack."""
    campaign = create_campaign(title, host_account())
    gm = Rest(site, campaign.slug, issue_token(campaign, Role.GM))
    concept = {"name": "Ysolde", "origin": "barbarian", "backgrounds": PLAIN["backgrounds"]}
    gm.call("character_create", concept)
    gm.call("npc_create", {"name": "Troll", "level": 10, "faerie": True, "armour": "heavy"})
    fight = {"pc_ids": ["ysolde"], "npc_ids": ["troll"], "initial_ranges": {"troll": "close"}, "faces": "5"}
    gm.call("combat_start", fight)
    campaign.refresh_from_db()

    def timed() -> float:
        Character.objects.filter(campaign=campaign).update(**sheet, doom_die="d8")
        Npc.objects.filter(campaign=campaign).update(hp=54)
        Campaign.objects.filter(pk=campaign.pk).update(fight=campaign.fight)
        start = time.perf_counter()
        reply = gm.call("combat_attack", {"attacker_id": "ysolde", "target_id": "troll"} | extras)
        taken = (time.perf_counter() - start) * 1000
        result = json.loads(reply)
        assert len(result.get("effects", ())) >= effects, result
        assert result["applied_damage"], result
        assert "unused_faces" not in result, result
        return taken

    return timed
