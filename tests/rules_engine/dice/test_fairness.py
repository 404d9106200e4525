"""The real generator against derived values.

Each check is a Chernoff bound that fair dice pass all but `RISK` of the time. There are fewer than 200
checks, so this file fails by chance less than once in five million runs.
"""

import math
from collections import Counter

import pytest

from rules_engine.dice.notation.parser import parse
from rules_engine.dice.notation.rolling import roll_expression
from rules_engine.dice.source import SecureDice

RISK = 1e-9
ROLLS = 200
"""Of 500 dice each."""


def rolled(die):
    expression, dice = parse(f"500{die}"), SecureDice()
    return [each.final for _ in range(ROLLS) for each in roll_expression(expression, dice).terms[0].dice]


@pytest.mark.parametrize("sides", [2, 3, 6, 10, 20, 100])
def test_every_face_comes_up_equally_often(sides):
    counts = Counter(rolled(f"d{sides}"))
    expected = counts.total() / sides
    # Chernoff: P(|count - expected| >= share * expected) <= 2 exp(-expected * share**2 / 3), for a share below 1.
    share = math.sqrt(3 * math.log(2 / RISK) / expected)

    assert share < 1
    assert counts == {face: pytest.approx(expected, rel=share) for face in range(1, sides + 1)}


@pytest.mark.parametrize(("sides", "faces"), [(6, [6]), (10, [10]), (10, [9, 10])])
def test_an_exploding_die_averages_its_geometric_series(sides, faces):
    totals = rolled(f"d{sides}!{','.join(map(str, faces))}")
    again, count = len(faces) / sides, len(totals)

    # Chernoff, with the die's moment-generating function M: P(t * average >= t * x) <= (M(t) exp(-t x)) ** count.
    def generating(t):
        stops = sum(math.exp(t * face) for face in range(1, sides + 1) if face not in faces)
        return stops / (sides - sum(math.exp(t * face) for face in faces))

    least, most = ((math.log(generating(t)) + math.log(2 / RISK) / count) / t for t in (-0.004, 0.004))
    mean = (sides + 1) / 2 / (1 - again)

    assert 0.97 * mean < least < mean < most < 1.03 * mean
    assert least < sum(totals) / count < most
