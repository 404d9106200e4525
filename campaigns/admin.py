"""A GM's own campaigns, row by row. Game state is read-only here, because it changes only through a tool."""

from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from campaigns import models
from campaigns.credentials import revoke_token

admin.site.site_header = admin.site.site_title = "Doomtable"


class OwnedAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    owner_lookup = "campaign__owner"
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(**{self.owner_lookup: request.user})

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


@admin.register(models.Campaign)
class CampaignAdmin(OwnedAdmin):
    owner_lookup = "owner"
    list_display = ["title", "slug", "session_number", "last_seq"]
    readonly_fields = ["slug", "session_number", "minutes", "fight", "rulings", "last_seq"]
    fields = ["title", "show_foe_numbers", "slow_advancement", *readonly_fields]

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return request.user.is_staff

    def save_model(self, request: HttpRequest, obj: Model, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data)


@admin.register(models.Token)
class TokenAdmin(OwnedAdmin):
    list_display = ["id", "role", "player", "created_at", "revoked_at", "campaign"]
    exclude = ["digest"]
    actions = ["revoke"]

    @admin.action(description="Revoke the selected tokens")
    def revoke(self, request: HttpRequest, tokens: QuerySet[models.Token]) -> None:
        for token in tokens:
            revoke_token(token)


_COLUMNS: dict[type[Model], list[str]] = {
    models.Character: ["name", "slug", "level", "hp", "hp_max", "doom_die", "status"],
    models.Clock: ["name", "filled", "segments", "hidden"],
    models.Fact: ["text", "kind", "location", "current", "session_number"],
    models.GameSession: ["title", "number", "closed_at"],
    models.Location: ["name", "slug"],
    models.LogEntry: ["summary", "seq", "tool", "role", "visibility", "at"],
    models.Npc: ["name", "slug", "level", "hp", "status", "hidden", "location"],
    models.Outcome: ["about", "realized", "status", "seq"],
    models.Person: ["name", "role", "location", "present"],
    models.Player: ["name", "character"],
    models.RefusedCall: ["tool", "error", "message", "at"],
    models.Scene: ["title", "location", "session_number"],
    models.StoryHook: ["text", "current", "session_number"],
}

for _model, _columns in _COLUMNS.items():
    admin.site.register(_model, OwnedAdmin, list_display=[*_columns, "campaign"], search_fields=_columns[:1])
