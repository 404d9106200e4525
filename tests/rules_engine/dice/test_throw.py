from rules_engine.dice.throw import ShownDie, Throw, abridged


def test_a_dropped_die_is_shown_but_not_counted():
    throw = Throw("Damage", [ShownDie(6, 2, kept=False), ShownDie(6, 5), ShownDie(6, 1)])

    assert (throw.faces, throw.total) == ([2, 5, 1], 6)


def test_a_large_throw_shows_its_kept_dice_first_in_the_order_rolled():
    dice = [ShownDie(500, face, kept=face > 498) for face in range(1, 501)]

    [throw] = abridged([Throw("Many", dice)])

    assert (throw.faces, throw.unshown) == ([*range(1, 39), 499, 500], 460)
    assert abridged([throw]) == [throw]


def test_long_chains_and_many_throws_take_up_room_too():
    chained = ShownDie(6, 600, chain=(6,) * 100)

    throws = abridged([Throw("Few", [chained] * 3)] * 100)

    assert [len(throw.dice) for throw in throws] == [1] * 8
    assert sum(throw.unshown for throw in throws) == 292
