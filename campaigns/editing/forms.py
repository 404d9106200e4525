from copy import copy
from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.db.models import Model
from pydantic import NonNegativeInt, PositiveInt

from campaigns import models
from campaigns.editing.checks import obstacle_to_deleting, problems
from campaigns.editing.edit import Edit
from campaigns.editing.fields import LinesField, NameField, ProseField, StateField
from campaigns.models.campaign import MAX_NAME_LENGTH, MAX_TYPED_NAME_LENGTH
from campaigns.tools.arguments import MAX_PROSE_LENGTH
from campaigns.tools.scenes import MAX_SEGMENTS
from rules_engine.black_sword import state
from rules_engine.black_sword.tables import BACKGROUNDS, BESTIARY, COMMON_LANGUAGE, GIFTS, ORIGINS, POWERS
from rules_engine.black_sword.terms import Armour, Attribute, CharacterStatus, Die, NpcStatus, Pact

_MOST = 1_000_000_000
_RANGES = {
    "level": (1, state.TOP_LEVEL),
    "hp_max": (1, _MOST),
    "number": (1, _MOST),
    "segments": (1, MAX_SEGMENTS),
    **{attribute.full_name: (1, 99) for attribute in Attribute},
}


class EditForm(forms.ModelForm):  # type: ignore[type-arg]
    """Saves only the fields that the GM touched, so that a page left open cannot write stale values back."""

    campaign: models.Campaign
    defaults: dict[str, Any] = {}
    """What a new row starts with, where its column has no default."""
    gone = False
    """Set for an inline row that was deleted or moved after the page was drawn."""

    def __init__(self, *args: Any, campaign: models.Campaign | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.data = copy(self.data)
        self.adding = self.instance.pk is None
        if campaign:
            self.campaign = campaign
        if self.adding and hasattr(self, "campaign"):
            self.instance.campaign = self.campaign
            for column, value in self.defaults.items():
                setattr(self.instance, column, value)
            self.initial.update(self.defaults)
        self.columns = [each for each in self.instance._meta.fields if each.name in self.fields]
        for column in self.columns:
            self._prepare(column.name, self.fields[column.name])

    def _prepare(self, name: str, field: forms.Field) -> None:
        # The page carries what it showed, and Django then reckons `changed_data` against that.
        field.show_hidden_initial = True
        field.validators = list(field.validators)
        if isinstance(field, forms.IntegerField):
            least, most = _RANGES.get(name, (0, _MOST))
            field.validators += forms.IntegerField(min_value=least, max_value=most).validators
            field.widget.attrs |= {"min": least, "max": most}
        elif isinstance(field, forms.CharField):
            field.validators.append(MaxLengthValidator(MAX_PROSE_LENGTH))

    def clean(self) -> dict[str, Any]:
        self.values: dict[str, Any] = {}
        if self.gone:
            raise forms.ValidationError("This was moved or deleted after you opened the page. Reload to go on.")
        for column in self.columns:
            if not self.adding and column.name not in self.changed_data:
                self.cleaned_data.pop(column.name, None)
                self.errors.pop(column.name, None)
            elif column.name in self.cleaned_data and not self._overtaken(column.name):
                value = self.cleaned_data[column.name]
                self.values[column.attname] = value.pk if isinstance(value, Model) else value
        if self.values and not self.errors:
            self._check_row()
        return self.cleaned_data

    def _overtaken(self, name: str) -> bool:
        """Whether play changed this field too. The GM is told once, and saving again overrules it."""
        bound, field = self[name], self.fields[name]
        shown = self.data.get(bound.html_initial_name)
        if self.adding or shown is None or not all(field.has_changed(bound.initial, v) for v in (shown, bound.data)):
            return False
        now = field.prepare_value(bound.initial)
        self.data[bound.html_initial_name] = "" if now is None else str(now)  # type: ignore[index]
        worded = getattr(self.instance, name) if isinstance(field, forms.ModelChoiceField) else now
        self.add_error(
            name, f"Play has changed this to “{worded}” since you opened the page. Save again to overrule it."
        )
        return True

    def _check_row(self) -> None:
        row = copy(self.instance)
        for column, value in self.values.items():
            setattr(row, column, value)
        for name, problem in problems(row):
            self.add_error(name if name in self.fields else None, problem)

    @property
    def obstacle_to_deleting(self) -> str | None:
        return None if self.adding else obstacle_to_deleting(self.instance)

    def add_to(self, edit: Edit) -> None:
        if self.adding:
            edit.additions.append(self.instance)
        elif self.values:
            edit.updates.append((self.instance, self.values))


class SettingsForm(EditForm):
    title = NameField(max_length=MAX_NAME_LENGTH)

    class Meta:
        model = models.Campaign
        fields = ["title", "brief", "show_foe_numbers", "slow_advancement"]
        field_classes = {"brief": ProseField}


class NamedForm(EditForm):
    name = NameField(max_length=MAX_TYPED_NAME_LENGTH)


class LocationForm(NamedForm):
    exits = LinesField()
    tags = LinesField()

    def clean_tags(self) -> list[str]:
        return list(dict.fromkeys(tag.lower() for tag in self.cleaned_data["tags"]))


class SessionForm(EditForm):
    title = NameField(max_length=MAX_NAME_LENGTH)


class CreatureForm(NamedForm):
    conditions = StateField(list[state.Condition], example='[{"id": "impaired"}]')


class NpcForm(CreatureForm):
    defaults = {"level": 1, "hp": 5, "hp_max": 5, "damage": 4, "armour": Armour.NONE, "status": NpcStatus.ALIVE}

    actions = LinesField()
    bestiary_id = forms.ChoiceField(
        label="Monster",
        choices=[("", "None: a human"), *((key, monster.name) for key, monster in BESTIARY.items())],
        required=False,
        help_text="Gives it that monster's traits and attacks. Its figures stay as they are here.",
    )


class CharacterForm(CreatureForm):
    defaults = {
        "level": 1,
        "hp": 10,
        "hp_max": 10,
        "armour": Armour.NONE,
        "status": CharacterStatus.OK,
        "doom_die": Die.D6,
        "languages": [COMMON_LANGUAGE],
        **{attribute.full_name: 10 for attribute in Attribute},
    }

    origin = forms.ChoiceField(choices=[(key, origin.name) for key, origin in ORIGINS.items()])
    backgrounds = LinesField(options=BACKGROUNDS, of="background", help_text="Such as scout.")
    gifts = LinesField(options=GIFTS, of="Gift")
    powers = LinesField(options=POWERS, of="power", help_text="Such as demon:abyss.")
    forsworn = LinesField(options=POWERS, of="power", help_text="Powers that can never be had again.")
    languages = LinesField()
    story_titles = LinesField()
    weapons = LinesField()
    equipment = LinesField()
    resources = StateField(
        list[state.Resource], example='[{"id": "torches", "name": "Torches", "die": "d4", "max_die": "d6"}]'
    )
    marvels = StateField(list[state.Marvel], example='[{"id": "gas_mask", "die": "d6"}]')
    runic_weapon = StateField(
        state.RunicWeapon | None,
        empty="null",
        example='{"name": "Sorrow", "personality": "brutal", "intelligence": 12}',
    )
    spent = StateField(dict[str, PositiveInt], empty="{}", example='{"demon": 1}', label="Uses spent")
    doses = StateField(dict[str, PositiveInt], empty="{}", example='{"poison": 2}')
    picks_used = StateField(dict[Pact, NonNegativeInt], empty="{}", example='{"spell": 4}')
