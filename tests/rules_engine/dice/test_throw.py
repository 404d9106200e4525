from rules_engine.dice.throw import ShownDie, Throw


def test_a_dropped_die_is_shown_but_not_counted():
    throw = Throw("Damage", [ShownDie(6, 2, kept=False), ShownDie(6, 5), ShownDie(6, 1)])

    assert (throw.faces, throw.total) == ([2, 5, 1], 6)
