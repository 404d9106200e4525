import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules_engine.names import MAX_SLUG_LENGTH, fold, numbered, readable_id, slugify, text_key, unknown

AWKWARD = "aJeİΣßǅ½ﬁ' -’\u0301\u030c\u0323\u093f\u0e32\u0e33\u0e4d\u200d\ufe0f⚔"


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("  Ysolde the  Grey! ", "ysolde-the-grey"),
        ("Raider’s axe", "raiders-axe"),
        ("Zoë", "zoë"),
        ("Zoe\u0308", "zoë"),
        ("Ｇｈｏｕｌ ２", "ghoul-2"),
        ("काली तलवार", "काली-तलवार"),
        ("ผู้กล้า น้ำดำ", "ผู้กล้า-น้ำดำ"),
        ("السيف الأسود", "السيف-الأسود"),
        ("黒い剣", "黒い剣"),
        ("검은 칼", "검은-칼"),
        ("Μαύρο Ξίφος", "μαύρο-ξίφος"),
        ("⚔\ufe0fKnight⚔\ufe0f", "knight"),
        ("?! ⚔\ufe0f", ""),
    ],
)
def test_an_id_is_the_name_in_its_own_script(name, slug):
    assert slugify(name) == slug


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.text(max_size=120) | st.text(AWKWARD, max_size=120))
@example("J\u030c")
@example("e'\u0301")
@example("a" * (MAX_SLUG_LENGTH - 2) + " \u0301b")
@example("a" * (MAX_SLUG_LENGTH - 1) + " b")
def test_an_id_is_short_and_is_its_own_id(name):
    slug = slugify(name)

    assert slugify(slug) == slug
    assert len(slug) <= MAX_SLUG_LENGTH


@pytest.mark.parametrize(
    ("typed", "term"),
    [
        ("Sword_Master", "sword-master"),
        ("SWORD MASTER", "sword-master"),
        ("far-away", "far_away"),
        ("Survivor's luck", "survivors-luck"),
        ("armor_of_scars", "armour-of-scars"),
        ("Civilized", "civilised"),
        ("Strength", "STR"),
    ],
)
def test_a_term_is_known_in_any_case_with_hyphens_or_underscores(typed, term):
    assert fold(typed) == fold(term)


def test_different_terms_stay_different():
    assert fold("survivor") != fold("survivors-luck")


def test_a_phrase_is_known_despite_case_spacing_quotes_and_a_full_stop():
    assert text_key("The  King’s door is OPEN.") == text_key("the king's door is open")
    assert text_key("The door is open") != text_key("The door is not open")


def test_an_unknown_word_is_answered_with_the_nearest_known_one_first():
    refusal = unknown("unknown_background", "background", "hunetr", ["scout", "raider", "hunter"])

    assert refusal.code == "unknown_background"
    assert "Use one of: hunter, " in refusal.message


def test_an_unknown_word_of_any_length_gets_a_short_answer():
    assert len(unknown("unknown_item", "item", "x" * 10_000, map(str, range(500))).message) < 400


def test_an_unknown_word_with_no_alternatives_says_so():
    assert "none to choose from" in unknown("unknown_item", "item", "rope", []).message


@pytest.mark.parametrize(
    ("name", "slug"), [("🐉", "dragon"), ("⚔\ufe0f", "crossed-swords"), ("🐉 Bo", "bo"), ("?", "")]
)
def test_a_name_made_only_of_pictures_is_spelled_out(name, slug):
    assert readable_id(name) == slug


@pytest.mark.parametrize("length", range(MAX_SLUG_LENGTH - 5, MAX_SLUG_LENGTH))
def test_a_namesakes_id_is_its_own_id_however_long_the_name(length):
    slug = numbered(slugify("a" * length + " bcd"), 12)

    assert slugify(slug) == slug
    assert slug.endswith("-12")
