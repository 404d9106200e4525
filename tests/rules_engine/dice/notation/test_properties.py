from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, assume, example, given, settings
from hypothesis import strategies as st

from rules_engine.dice.notation.errors import NotationError
from rules_engine.dice.notation.odds import work_out_odds
from rules_engine.dice.notation.parser import parse
from rules_engine.dice.notation.rolling import roll_expression
from tests.dice import SeededDice

seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))

PIECES = [*"0123456789d+-*/x()[]#!,<>=%krhlf \t−×１ß\ud800", "d6", "2d20", "kh", "adv", " dis", "/r ", " fire", "500"]


@st.composite
def terms(draw, most_dice, most_sides):
    count, sides = draw(st.integers(1, most_dice)), draw(st.integers(2, most_sides))
    fate = draw(st.integers(0, 5)) == 5
    modifiers = [
        st.builds("{}{}".format, st.sampled_from(["kh", "kl"]), st.integers(1, count)),
        st.builds("{}{}".format, st.sampled_from([">=", ">", "<", "<="]), st.integers(0, sides + 1)),
        *([] if fate else [st.integers(1, sides - 1).map("r{}".format)]),
    ]
    return f"{count}d{'F' if fate else sides}" + "".join(draw(st.just("") | each) for each in modifiers)


def expressions(most_dice, most_sides, most_parts):
    parts = terms(most_dice, most_sides) | terms(most_dice, most_sides) | st.integers(0, 9).map(str)

    def joined(inner):
        form = st.sampled_from(["{}{}{}", "({}{}{})", "(-{}{}{})"])
        return st.builds(str.format, form, inner, st.sampled_from("+-*/"), inner)

    return st.recursive(parts, joined, max_leaves=most_parts)


def legal(text):
    try:
        return parse(text)
    except NotationError as error:
        assume("zero" not in error.message)
        raise


class Undecided(Exception):
    pass


class Prefix:
    """Dice that know the first faces of a roll, and name the size of the next."""

    def __init__(self, faces):
        self._faces = iter(faces)

    def roll(self, sides):
        if face := next(self._faces, None):
            return face
        raise Undecided(sides)


def brute_force(expression):
    """The chance of each total, from running the real roller down every fall of the dice."""
    chances, open_rolls = Counter(), [((), Fraction(1))]
    while open_rolls:
        faces, chance = open_rolls.pop()
        try:
            chances[roll_expression(expression, Prefix(faces)).total] += chance
        except Undecided as undecided:
            [sides] = undecided.args
            open_rolls += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return chances


def assert_odds_are(expression, chances):
    odds = work_out_odds(expression)
    assert odds.bounds == (min(chances), max(chances))
    assert odds.mean == sum(total * chance for total, chance in chances.items())
    totals = sorted(chances)
    for dc in [*totals[:: len(totals) // 6 + 1], totals[-1], totals[-1] + 1]:
        assert work_out_odds(expression, dc).chance == sum(chances[total] for total in totals if total >= dc)


@settings(seeded, max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join) | st.text(max_size=20))
def test_any_text_gives_a_result_or_a_position_inside_it(text):
    try:
        said, position = roll_expression(parse(text), SeededDice()).working(), 0
    except NotationError as error:
        said, position = error.message, error.position

    assert said.encode()
    assert 0 <= position < max(1, len(text))


@settings(seeded, max_examples=200)
@given(expressions(most_dice=5, most_sides=10, most_parts=4), st.integers())
def test_a_total_lies_within_the_range_of_its_odds_and_its_tidy_form_rolls_alike(text, seed):
    expression = legal(text)
    least, most = work_out_odds(expression).bounds

    rolled = roll_expression(expression, SeededDice(seed))

    assert least <= rolled.total <= most
    assert roll_expression(parse(rolled.notation()), SeededDice(seed)).total == rolled.total


@settings(seeded, max_examples=120)
@given(expressions(most_dice=2, most_sides=3, most_parts=2) | terms(most_dice=3, most_sides=4))
@example("4d6kh3")
@example("7-d20+2")
@example("2-(3d5+1)")
@example("d6/2*2")
@example("(d4-d6)/d3*d2-1")
def test_odds_equal_brute_force(text):
    expression = legal(text)

    assert_odds_are(expression, brute_force(expression))


@pytest.mark.parametrize(
    "text", ["d6!", "d2!", "d4!1", "d4!r3", "d6!2r2>=9", "d20!19,20", "2d4!kh1", "2d4!r1kl1", "2d3!/2-1"]
)
def test_odds_equal_brute_force_on_dice_that_stop_at_the_cut_off(text, monkeypatch):
    expression = parse(text)
    [cutoff] = work_out_odds(expression).cutoffs
    monkeypatch.setattr("rules_engine.dice.numeric.LONGEST_CHAIN", cutoff.faces)

    assert_odds_are(expression, brute_force(expression))
