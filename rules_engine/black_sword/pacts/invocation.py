"""Demons and spirits, who are called with a Doom roll and always come."""

from rules_engine.black_sword.abilities.behaviour import Use, count_use, require_unbarred, take_effect
from rules_engine.black_sword.checks import REPEATED
from rules_engine.black_sword.combat.morale import check_surprise
from rules_engine.black_sword.doom import require_doom, roll_doom
from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.pacts.binding import release
from rules_engine.black_sword.rolled_tables import Fate, roll_on
from rules_engine.black_sword.terms import ConditionId, Pact


def invoke(use: Use, *, repeated: bool) -> None:
    game, character, power = use.game, use.character, use.ability
    pact = str(power.pact)
    require_doom(character, f"call a {pact}")
    require_unbarred(use, ConditionId.DEMON_SILENCED, "demon_silenced", f"{power.name} will not answer before sunrise.")
    edge = Edge(disadvantage=[f"not the day's first {pact}"] * (pact in character.spent) + [REPEATED] * repeated)
    roll = roll_doom(game, character, power.name, edge, power_id=power.id)
    count_use(character, pact)
    use.doom.append(roll)
    use.on_one = roll.face == 1
    take_effect(use)
    check_surprise(game, use.target)
    if power.pact is Pact.DEMON and character.doomed:
        use.backlash = roll_on("demon_revenge", Fate(game, character, power.id))


def sacrifice(use: Use) -> None:
    use.game.tell(f"{use.character.name} gives up the {use.ability.name} for one vast wonder.")
    release(use.game, use.character, use.ability.id, for_ever=True)
