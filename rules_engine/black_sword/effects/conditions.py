from rules_engine.black_sword.conditions import end_condition
from rules_engine.black_sword.hooks import BeforeDamageRoll, BeforeTest, SessionCloses, effect
from rules_engine.black_sword.terms import Attribute, ConditionId

# Late, so that it judges the attribute that is really tested after any effect has swapped it.
AFTER_SWAPS = 10


@effect(ConditionId.DOOMED, on=BeforeTest)
def doom_hinders_tests(test: BeforeTest) -> None:
    test.edge.disadvantage.append("Doomed")


@effect(ConditionId.DOOMED, on=BeforeDamageRoll)
def doom_weakens_blows(damage: BeforeDamageRoll) -> None:
    damage.edge.disadvantage.append("Doomed")


@effect(ConditionId.IMPAIRED, on=BeforeTest, order=AFTER_SWAPS)
def impairment_hinders_dexterity(test: BeforeTest) -> None:
    if test.attribute is Attribute.DEX:
        test.edge.disadvantage.append("Impaired")


@effect(ConditionId.INJURED, on=BeforeTest)
def injury_hinders_tests(test: BeforeTest) -> None:
    test.edge.disadvantage.append("Injured")


@effect(ConditionId.IMPAIRED, on=SessionCloses)
def impairment_mends(close: SessionCloses) -> None:
    end_condition(close.game, close.character, ConditionId.IMPAIRED)


@effect(ConditionId.INJURED, on=SessionCloses)
def injury_mends(close: SessionCloses) -> None:
    end_condition(close.game, close.character, ConditionId.INJURED)
