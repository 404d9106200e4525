import pytest

from rules_engine.dice.notation.errors import NotationError
from rules_engine.dice.notation.parser import parse
from rules_engine.dice.notation.rolling import roll_expression
from tests.dice import ScriptedDice, SeededDice


def tidy(text):
    return roll_expression(parse(text), SeededDice()).notation()


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+3", [4, 5], 12),
        ("-2+d4", [1], -1),
        ("+5-7", [], -2),
        (" 2 D 6\t+ 1 ", [1, 2], 4),
        ("1d20-1d4", [10, 3], 7),
        ("(1d6+2)*3", [4], 18),
        ("1d6+2*3", [4], 10),
        ("1d6x10", [4], 40),
        ("1d6×10", [4], 40),
        ("3d6/2", [1, 2, 4], 3),
        ("(1d6-4)/2", [1], -2),
        ("12/1d4*2", [3], 8),
        ("10-1d4-1", [3], 6),
        ("d%", [100], 100),
        ("4dF", [1, 2, 3, 3], 1),
        ("4d6k3", [2, 6, 1, 4], 12),
        ("4d6d1", [2, 6, 1, 4], 12),
        ("4d6dl1", [2, 6, 1, 4], 12),
        ("4d6dh1", [2, 6, 1, 4], 7),
        ("2d20kl", [17, 8], 8),
        ("5d10!k3", [10, 2, 9, 1, 3, 4], 25),
        ("4d6r1kh3", [1, 6, 2, 3, 4], 13),
        ("6d10>=8", [8, 7, 10, 1, 9, 2], 3),
        ("6d10>8", [8, 7, 10, 1, 9, 2], 2),
        ("6d10<7", [8, 7, 10, 1, 9, 2], 2),
        ("6d10<=7", [8, 7, 10, 1, 9, 2], 3),
        ("3d10kl2>=8", [8, 7, 10], 1),
        ("1d20+5 adv", [8, 17], 22),
        ("d20 dis", [17, 8], 8),
    ],
)
def test_notation_comes_to_its_total(text, faces, total):
    dice = ScriptedDice(*faces)

    assert roll_expression(parse(text), dice).total == total
    dice.assert_all_rolled()


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("1d20–2", "1d20-2"),
        ("1d20−2", "1d20-2"),
        ("1d20\u00a0+\u00a02", "1d20+2"),
        ("１ｄ２０＋５", "1d20+5"),
        ("2d6 ✖\ufe0f 2", "2d6*2"),
        ("2d6 · 2", "2d6*2"),
        ("2d6 ➕ 2", "2d6+2"),
        ("6d10≥8", "6d10>=8"),
        ("/r 1d20", "1d20"),
        ("/roll1d20", "1d20"),
        ("!roll 1d20", "1d20"),
        ("4d6!kh3r1", "4d6kh3!r1"),
        ("4d6r1!k3", "4d6kh3!r1"),
        ("d20 + 1d4 with Advantage", "2d20kh1+1d4"),
    ],
)
def test_what_people_type_means_the_plain_form(typed, plain):
    assert (tidy(typed), parse(typed).label) == (tidy(plain), None)


@pytest.mark.parametrize(
    ("text", "plain", "label"),
    [
        ("1d20+6 dex save", "d20 + 6", "dex save"),
        ("2d6 [fire]", "2d6", "fire"),
        ("2d6[fire]+1d4[cold]", "2d6 + d4", "fire, cold"),
        ("1d20 # stealth +2", "d20", "stealth +2"),
        ("1d20+5 adv Stealth", "2d20kh1 + 5", "Stealth"),
        ("d20 disarm", "d20", "disarm"),
        ("d20 keep watch for 3 hours", "d20", "keep watch for 3 hours"),
        ("d20 Ловкость", "d20", "Ловкость"),
    ],
)
def test_words_are_a_label(text, plain, label):
    assert (tidy(text), parse(text).label) == (plain, label)


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("", 0),
        ("   ", 0),
        ("2d6+abc", 4),
        ("2d6 + abc", 6),
        ("2d6d8", 3),
        ("2d6--3", 4),
        ("2d6+", 3),
        ("2d61d4", 4),
        ("2d6 3", 4),
        ("1d6 1d20", 4),
        ("/r  2d6+?", 8),
        ("0d6", 0),
        ("501d6", 0),
        ("1d1", 2),
        ("1d1000001", 2),
        ("1+1000001", 2),
        ("4d6kh0", 3),
        ("4d6kh5", 3),
        ("4d6kh1kl1", 6),
        ("1d6!7", 3),
        ("1d6r6", 3),
        ("1d6r0", 3),
        ("1d2!1,2", 3),
        ("4dF!", 3),
        ("(1d6", 0),
        ("1d6)", 3),
        ("1d6/0", 3),
        ("1d6/(1d4-1)", 3),
        ("1000000*1000000*d1000000", 15),
        ("500d6+" * 4 + "d6", 24),
        ("(" * 400 + "1" + ")" * 400, 20),
        ("1+" * 500 + "1", 1000),
        ("1d6\x00", 3),
        ("2d6 adv", 4),
        ("d20 adv dis", 8),
        ("d20 no advantage", 4),
    ],
)
def test_an_error_gives_its_position_in_the_text_as_sent(text, position):
    with pytest.raises(NotationError, match=f"at position {position}:"):
        parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "2d6 fire + 1d4",
        "1d20 attack -2",
        "1d20 then d6",
        "2d6 fire x2",
        "2d6 х 2",
        "2d6 plus 3",
        "4d6 drop lowest",
        "4d6 keep 3",
        "/d 20",
        "/adv d20",
    ],
)
def test_what_was_meant_to_change_the_roll_is_not_taken_for_a_label_or_a_command(text):
    with pytest.raises(NotationError):
        parse(text)


@pytest.mark.parametrize("text", ["+".join(["500d1000000"] * 4), "1+" * 499 + "11", "(" * 20 + "d2" + ")" * 20])
def test_the_limits_themselves_are_allowed(text):
    assert roll_expression(parse(text), SeededDice()).total > 0


def test_the_working_shows_every_die_and_what_became_of_it():
    rolled = roll_expression(parse("(3d6r1!kh2+2)*2d4>=3"), ScriptedDice(1, 4, 6, 2, 3, 3, 1))

    assert rolled.working() == "(3d6kh2!r1 [1->4, 6!2, (3)] + 2) * 2d4>=3 [3*, 1] = 14"
