"""The dice tools, defined once for the stand-alone server and for campaigns."""

from rules_engine.dice.tools.definition import DiceTool
from rules_engine.dice.tools.dice_odds import dice_odds
from rules_engine.dice.tools.dice_roll import dice_roll
from rules_engine.dice.tools.l5r4_roll import l5r4_roll
from rules_engine.dice.tools.l5r5_roll import l5r5_roll
from rules_engine.dice.tools.symbol_roll import symbol_roll

DICE_TOOLS: dict[str, DiceTool] = {
    tool.name: tool for tool in (dice_roll, l5r4_roll, l5r5_roll, symbol_roll, dice_odds)
}
