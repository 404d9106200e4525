from typing import Any

from django import forms
from django.db.models import Q

from campaigns.editing.fields import NameField
from campaigns.models import Campaign, Character, Player
from campaigns.models.access import MAX_LABEL_LENGTH
from campaigns.models.campaign import MAX_NAME_LENGTH
from campaigns.roles import Role
from campaigns.seats.claiming import free_characters
from rules_engine.black_sword.terms import CharacterStatus
from rules_engine.names import text_key


class NewCampaignForm(forms.Form):
    title = NameField(max_length=MAX_NAME_LENGTH)
    starter = forms.BooleanField(
        label="Begin with the starter adventure",
        help_text="An evening's play, with ready-made characters. Without it, the campaign is empty.",
        required=False,
    )


class DeleteCampaignForm(forms.Form):
    confirmation = forms.CharField(label="Type its title", widget=forms.TextInput({"autocomplete": "off"}))

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(data)
        self.campaign = campaign

    def clean_confirmation(self) -> str:
        typed: str = self.cleaned_data["confirmation"]
        if text_key(typed) != text_key(self.campaign.title):
            raise forms.ValidationError(f"That is not “{self.campaign.title}”, so nothing was deleted.")
        return typed


class SeatForm(forms.Form):
    character = forms.ModelChoiceField(
        Character.objects.none(),
        label="Plays",
        to_field_name="slug",
        required=False,
        empty_label="Nobody",
        error_messages={"invalid_choice": "That character is no longer free. Release them first."},
    )

    def __init__(self, campaign: Campaign, player: Player, data: Any = None) -> None:
        super().__init__(data, auto_id=f"player-{player.pk}-%s", initial={"character": player.character})
        self.player = player
        field: Any = self.fields["character"]
        offered = Q(pk__in=free_characters(campaign)) | Q(pk=player.character_id)
        field.queryset = Character.objects.filter(offered).order_by("pk")


class TokenForm(forms.Form):
    label = NameField(max_length=MAX_LABEL_LENGTH, help_text="Who or what will hold it.")
    role = forms.TypedChoiceField(
        coerce=Role,
        choices=[
            (Role.NARRATOR, "Narrator: runs the game"),
            (Role.RUNTIME, "Runtime: also settles rulings"),
            (Role.GM, "GM: everything, even undo"),
            (Role.PLAYER, "Player: one seat, no secrets"),
        ],
    )
    character = forms.ModelChoiceField(
        Character.objects.none(),
        label="Character, for a player's token",
        to_field_name="slug",
        required=False,
        empty_label="None",
    )

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(data)
        field: Any = self.fields["character"]
        field.queryset = Character.objects.filter(campaign=campaign).exclude(status=CharacterStatus.DEAD).order_by("pk")

    def clean(self) -> None:
        if self.cleaned_data.get("character") and self.cleaned_data.get("role") is not Role.PLAYER:
            self.add_error("character", "Only a player's token is tied to a character.")
