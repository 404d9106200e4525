"""What an audience is shown. Lists and text default to empty, because empty values are left out of the JSON."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from campaigns.calls.prompts import Method
from rules_engine.black_sword.state import Condition, Marvel, Resource, RunicWeapon
from rules_engine.black_sword.terms import Armour, Attribute, Band, CharacterStatus, Die, NpcStatus, Pact
from rules_engine.dice.throw import Throw


class Shape(BaseModel):
    def as_json(self) -> dict[str, Any]:
        """Without nulls or empty values: a model pays for every byte that it reads."""
        return _without_blanks(self.model_dump(mode="json", exclude_none=True))


def _without_blanks(fields: dict[str, Any]) -> dict[str, Any]:
    kept = {}
    for name, value in fields.items():
        if isinstance(value, dict):
            value = _without_blanks(value)
        elif isinstance(value, list):
            value = [_without_blanks(item) if isinstance(item, dict) else item for item in value]
        if value not in ("", [], {}):
            kept[name] = value
    return kept


class PartyMember(Shape):
    id: str
    name: str
    level: int
    hp: int
    hp_max: int
    doom_die: Die
    status: CharacterStatus
    conditions: list[Condition] = []
    can_advance: bool | None = None
    unclaimed: bool | None = Field(None, description="Ready-made, and no player has taken them.")


class OutlinedMember(PartyMember):
    seated: bool | None = Field(None, description="A player holds them.")
    outline: str = Field("", description="Enough of the sheet to narrate by.")


class AbilityView(Shape):
    id: str
    name: str
    kind: str
    text: str
    modes: list[str] = Field([], description="Where there is more to it than use.")
    uses_left: int | None = None
    target: str | None = None
    choices: list[str] = []
    chosen: list[str] = []


class Sheet(PartyMember):
    origin: str
    backgrounds: list[str]
    stories: int
    attributes: dict[Attribute, int]
    armour: Armour
    shield: bool
    coins: int
    languages: list[str]
    weapons: list[str] = []
    equipment: list[str] = []
    resources: list[Resource] = []
    gifts: list[str] = []
    spells: list[str] = []
    abilities: list[AbilityView] = []
    two_handed_weapons: list[str] = []
    runic_weapon: RunicWeapon | None = None
    doses: dict[str, int] = {}
    marvels: list[Marvel] = []
    rests_until_doom_refills: int | None = None
    invention_points: int | None = None
    free_picks: dict[Pact, int] = Field({}, description="Powers still to choose, with use_ability mode bind.")
    story_titles: list[str] = []
    scars: int | None = None
    discord_user_id: str = ""


class NpcView(Shape):
    id: str
    name: str
    status: NpcStatus
    health: str | None = Field(None, description="What players are told in place of hit points.")
    hp: int | None = None
    hp_max: int | None = None
    level: int | None = None
    damage: int | None = None
    conditions: list[Condition] = []
    description: str = ""
    secrets: str = ""
    motive: str = ""
    actions: list[str] = []
    traits: list[str] = []
    faerie: bool | None = None
    hidden: bool | None = None
    with_party: bool | None = None

    def in_brief(self) -> "NpcView":
        """Without the notes that a narrator has already read."""
        return self.model_copy(update={"description": "", "secrets": "", "motive": "", "actions": [], "traits": []})


class PersonView(Shape):
    id: str
    name: str
    role: str = ""
    description: str = ""
    secrets: str = ""


class ClockView(Shape):
    id: str
    name: str
    filled: int
    segments: int
    hidden: bool | None = None


class Combatant(Shape):
    name: str
    acting: bool
    out: bool
    ally: bool
    member: PartyMember | None = None
    npc: NpcView | None = None
    range: Band | None = None


class FightView(Shape):
    active: bool
    round: int | None = None
    order: list[str] = []
    active_actor: str | None = None
    actions_left: int | None = None
    ranges: dict[str, Band] = {}
    allies: list[str] = []
    lineup: list[Combatant] = Field([], exclude=True, description="The same, joined up for a page.")


class SceneView(Shape):
    title: str
    location_id: str
    location: str = Field(exclude=True)
    description: str = ""
    summary: str = ""
    exits: list[str] = []
    environment_tags: list[str] = []
    persons: list[PersonView] = []
    visible_facts: list[str] = []
    party_secrets: list[str] = []
    hidden_facts: list[str] = []
    hidden_elsewhere: int = Field(0, exclude=True, description="How many of those, at the head, are of other places.")


class CampaignView(Shape):
    title: str
    session: int
    time: str
    in_game_minutes: int


class SessionView(Shape):
    title: str
    summary: str
    next_intention: str = ""


class OutcomeView(Shape):
    seq: int
    about: str
    realized: str
    hidden: str = ""
    secret: bool | None = None


class RulingView(Shape):
    id: str
    question: str
    options: list[str]


class RollOption(Shape):
    method: Method | None = None
    label: str
    chance: float
    chance_with_doom: float | None = Field(None, description="Absent if Doom cannot be called on.")
    reasons: list[str] = []


class PromptView(Shape):
    id: str
    character_id: str
    character_name: str
    sentence: str


class RequestView(PromptView):
    reason: str = ""
    secret: bool | None = Field(None, description="No other player knows of it.")
    options: list[RollOption] = []
    stakes_success: str = ""
    stakes_failure: str = ""
    stakes_hidden: str = ""


class OfferView(PromptView):
    price: int
    affordable: bool


class Status(Shape):
    campaign: CampaignView
    brief: str = Field("", description="The premise, tone and limits, and how to run it. Never shown to players.")
    scene: SceneView
    party: list[OutlinedMember] = []
    npcs: list[NpcView] = []
    clocks: list[ClockView] = []
    combat: FightView
    paused: bool | None = None
    requests: list[RequestView] = []
    offers: list[OfferView] = []
    open_hooks: list[str] = []
    last_session: SessionView | None = None
    last_narration: str = ""
    valid_ids: dict[str, list[str]] = {}
    npcs_elsewhere: dict[str, str] = Field({}, description="Where each was last, by id.")
    hidden_facts_elsewhere: list[str] = []
    pending_rulings: list[RulingView] = []
    uncommitted_fiction: list[OutcomeView] = []
    more: dict[str, int] = Field({}, description="How many older items each list leaves out.")


class Event(Shape):
    seq: int
    tool: str
    summary: str
    at: datetime
    role: str | None = None
    speaker: str = ""
    speaker_id: str = Field("", description="The character, if one spoke.")
    whisper_to: str = ""
    text: str = Field("", description="What was said, in Markdown.")
    prose: list[str] = []
    throws: list[Throw] = []
    effects: list[str] = []
    facts: list[str] = []
    by_hand: bool | None = None
    undoes: int | None = Field(None, description="The entry that this one takes back.")
    undone: bool | None = None
    secret: bool | None = None
    arguments: dict[str, Any] = {}
    result: dict[str, Any] = {}
