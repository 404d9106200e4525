import pytest

from rules_engine.calls.arguments import GM
from rules_engine.dice.tools import DICE_TOOLS
from rules_engine.refusal import BadArgument, Forbidden

KEYWORDS = {"type", "properties", "required", "description", "default", "enum", "minimum", "maximum"}


def faces_read_from(faces, role=GM):
    return DICE_TOOLS["dice_roll"].read_arguments({"expression": "2d20", "faces": faces}, role).face_values


def keywords_in(schema):
    return set(schema).union(*map(keywords_in, schema.get("properties", {}).values()))


@pytest.mark.parametrize("tool", DICE_TOOLS.values(), ids=DICE_TOOLS)
def test_a_schema_holds_only_plain_json_schema(tool):
    assert keywords_in(tool.schema(GM)) <= KEYWORDS
    assert len(tool.description) <= 1500


@pytest.mark.parametrize("faces", ["17,3", " 17 , 3 ", "17 3", [17, "3"], "[17, 3]"])
def test_faces_may_be_text_or_a_list(faces):
    assert faces_read_from(faces) == [17, 3]


@pytest.mark.parametrize("faces", ["17;3", "-1", [1.5], "9" * 5000, True])
def test_other_faces_are_refused(faces):
    with pytest.raises(BadArgument, match="faces"):
        faces_read_from(faces)


def test_only_a_gm_is_offered_or_allowed_faces():
    assert "faces" not in DICE_TOOLS["dice_roll"].schema("narrator")["properties"]
    with pytest.raises(Forbidden):
        faces_read_from("17", "narrator")


def test_a_camel_case_argument_is_read_in_any_case_and_suggested_for_a_near_miss():
    tool = DICE_TOOLS["l5r4_roll"]

    assert tool.read_arguments({"voidpoint": "true"}, GM) == tool.read_arguments({"voidPoint": True}, GM)
    with pytest.raises(BadArgument, match="one of: voidPoint"):
        tool.read_arguments({"void_point": True}, GM)
