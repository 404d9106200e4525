from rules_engine.black_sword.conditions import impose
from rules_engine.black_sword.health import kill
from rules_engine.black_sword.inventory import destroy_random_item
from rules_engine.black_sword.rolled_tables import Fate, row
from rules_engine.black_sword.state import Condition
from rules_engine.black_sword.terms import Attribute, ConditionId


@row("helpless", "scratched")
def scratched(fate: Fate) -> None:
    fate.character.scars += 1


@row("helpless", "missed")
def missed(fate: Fate) -> None:
    destroy_random_item(fate.game, fate.character)


@row("helpless", "impaired")
def impaired(fate: Fate) -> None:
    impose(fate.character, Condition(ConditionId.IMPAIRED))


@row("helpless", "injured")
def injured(fate: Fate) -> None:
    impose(fate.character, Condition(ConditionId.INJURED))


@row("helpless", "butchered")
def butchered(fate: Fate) -> None:
    character = fate.character
    throw = fate.game.throw(f"{character.name}: lasting wound", 6)
    attribute = Attribute.STR if throw.total <= 3 else Attribute.DEX
    throw.judge(attribute, good=False)
    character.adjust(attribute, -1)
    fate.game.tell(f"{character.name}'s {attribute} drops to {character.score(attribute)}.")


@row("helpless", "killed")
def killed(fate: Fate) -> None:
    kill(fate.game, fate.character)
