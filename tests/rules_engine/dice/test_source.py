import pickle
from array import array

import pytest

from rules_engine.dice.source import HandRolledDice, SecureDice
from rules_engine.refusal import BadArgument
from tests.dice import ScriptedDice


@pytest.mark.parametrize("sides", [1, 2, 3, 4, 6, 8, 10, 12, 20, 100])
def test_secure_dice_show_every_face_and_no_other(sides):
    # These dice take no seed. Fair ones would miss a face less than once in 10**15 runs.
    dice = SecureDice()

    assert {dice.roll(sides) for _ in range(40 * sides)} == set(range(1, sides + 1))


def test_secure_dice_pass_over_the_words_that_would_favour_low_faces(monkeypatch):
    # 2**64 words leave 4 over when shared among six faces.
    blocks = (array("Q", [word]).tobytes() for word in (0, 3, 4, 2**64 - 1))
    monkeypatch.setattr("secrets.token_bytes", lambda count: next(blocks))
    dice = SecureDice()

    assert [dice.roll(6), dice.roll(6)] == [5, 4]


def test_secure_dice_sent_to_another_process_do_not_repeat_their_faces():
    dice = SecureDice()
    dice.roll(6)
    copy = pickle.loads(pickle.dumps(dice))

    assert [copy.roll(10**6) for _ in range(4)] != [dice.roll(10**6) for _ in range(4)]


def test_faces_read_off_real_dice_come_first_and_in_order():
    dice = HandRolledDice([20, 1], then=ScriptedDice(3))

    assert [dice.roll(20), dice.roll(6), dice.roll(6)] == [20, 1, 3]
    assert dice.used == 2


def test_faces_that_were_not_needed_are_left_over():
    dice = HandRolledDice([12, 4], then=ScriptedDice())

    dice.roll(20)

    assert list(dice.unused) == [4]


@pytest.mark.parametrize("face", [0, 7, -1])
def test_a_face_that_the_die_lacks_is_refused(face):
    with pytest.raises(BadArgument, match="d6 cannot show"):
        HandRolledDice([face], then=ScriptedDice()).roll(6)
