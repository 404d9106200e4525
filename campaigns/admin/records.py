"""What happened, and who may come in. All of it is read-only here."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns import models
from campaigns.access.credentials import revoke_token
from campaigns.admin.owned import BY_CAMPAIGN, BY_PLACE, OwnedAdmin


@admin.register(models.LogEntry)
class LogAdmin(OwnedAdmin):
    """Its order, filters and columns are those that need no pass over the whole log."""

    list_display = ["seq", "summary", "tool", "role", "visibility", "standing", "at", "campaign"]
    list_display_links = ["summary"]
    list_filter = [BY_CAMPAIGN, "role", "visibility", "standing"]
    list_select_related = ["campaign"]
    search_fields = ["summary", "text", "=tool"]
    ordering = ["-campaign_id", "-seq"]
    sortable_by = ()
    fieldsets = [
        (None, {"fields": ["campaign", "seq", "session_number", "at", "tool", "role", "visibility", "standing"]}),
        ("What the table saw", {"fields": ["summary", "speaker", "whisper_to", "text", "prose", "facts", "throws"]}),
        ("The call", {"fields": ["arguments", "result", "changes", "by_hand", "undoes"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer("arguments", "result", "changes", "throws")


@admin.register(models.RefusedCall)
class RefusalAdmin(OwnedAdmin):
    list_display = ["tool", "error", "message", "role", "at", "campaign"]
    exclude = ["caller"]
    list_filter = [BY_CAMPAIGN]
    search_fields = ["tool", "error", "message"]


@admin.register(models.Scene)
class SceneAdmin(OwnedAdmin):
    list_display = ["title", "location", "session_number", "campaign"]
    list_filter = [BY_CAMPAIGN, BY_PLACE]
    search_fields = ["title", "summary"]


@admin.register(models.Outcome)
class OutcomeAdmin(OwnedAdmin):
    list_display = ["about", "realized", "status", "seq", "campaign"]
    list_filter = [BY_CAMPAIGN, "status"]
    search_fields = ["about", "realized", "hidden"]


@admin.register(models.Player)
class PlayerAdmin(OwnedAdmin):
    list_display = ["name", "character", "campaign"]
    list_filter = [BY_CAMPAIGN]
    list_select_related = ["campaign", "character"]
    search_fields = ["name", "character__name"]


@admin.register(models.Token)
class TokenAdmin(OwnedAdmin):
    list_display = ["__str__", "role", "player", "created_at", "revoked_at", "campaign"]
    list_filter = [BY_CAMPAIGN, "role"]
    list_select_related = ["campaign", "player"]
    search_fields = ["label"]
    fields = ["label", "role", "player", "created_at", "revoked_at", "campaign"]
    actions = ["revoke"]

    @admin.action(description="Revoke the selected tokens")
    def revoke(self, request: HttpRequest, tokens: QuerySet[models.Token]) -> None:
        for token in tokens:
            revoke_token(token)
