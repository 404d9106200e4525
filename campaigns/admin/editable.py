"""An admin whose every save goes through the commit path."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.widgets import AutocompleteSelect
from django.db.models import Model, QuerySet, TextField
from django.forms import Media, Textarea
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse

from campaigns.access.receipts import Submission
from campaigns.admin.owned import OwnedAdmin, chosen_campaign, own_campaigns
from campaigns.editing.checks import obstacle_to_deleting
from campaigns.editing.edit import Edit
from campaigns.editing.fields import ProseField
from campaigns.editing.forms import EditForm
from campaigns.models import Campaign, Location
from campaigns.storage.database import writing_to_each
from rules_engine.refusal import Refusal

Context = dict[str, Any] | None


def campaign_of(row: Any) -> Campaign:
    return row if isinstance(row, Campaign) else row.campaign


class PlaceSelect(AutocompleteSelect):
    def __init__(self, *args: Any, campaign: Campaign) -> None:
        super().__init__(*args)
        self.campaign = campaign

    @property
    def media(self) -> Media:
        return super().media + Media(js=["admin/js/autocomplete.js", "js/admin-select.js"])

    def get_url(self) -> str:
        return f"{super().get_url()}?campaign={self.campaign.pk}"


class OpenToGms:
    """Django's permissions go by model. Here a GM may do anything to the rows that their queryset holds."""

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return request.user.is_staff

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission


class EditableAdmin(OpenToGms, OwnedAdmin):
    form: type[EditForm] = EditForm
    formfield_overrides = {TextField: {"form_class": ProseField, "widget": Textarea({"rows": 6, "cols": 90})}}
    save_on_top = True

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Context = None) -> HttpResponse:
        """The campaign is settled first, so that the form can offer only what belongs to it."""
        if campaign := chosen_campaign(request):
            return super().add_view(request, f"?campaign={campaign.pk}", {"subtitle": f"In {campaign}"})
        context = {"title": f"Add {self.opts.verbose_name}", "campaigns": own_campaigns(request)}
        return TemplateResponse(request, "admin/choose_campaign.html", self.admin_site.each_context(request) | context)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._in_turn(request, partial(super().changeform_view, request, *args, **kwargs))

    def changelist_view(self, request: HttpRequest, extra_context: Context = None) -> HttpResponse:
        return self._in_turn(request, partial(super().changelist_view, request, extra_context))

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Context = None) -> HttpResponse:
        return self._in_turn(request, partial(super().delete_view, request, object_id, extra_context))

    def _in_turn(self, request: HttpRequest, view: Callable[[], HttpResponse]) -> HttpResponse:
        """Queue with the other writers first. Admin's own transaction would hold SQLite's lock while it waited."""
        if request.method in ("GET", "HEAD", "OPTIONS", "TRACE"):
            return view()
        try:
            with writing_to_each(own_campaigns(request)):
                if Submission(request).earlier():
                    self.message_user(request, "That has been saved already.")
                    return self.response_post_save_change(request, None)
                return view()
        except Refusal as refusal:
            self.message_user(request, f"Nothing was saved. {refusal.message}", messages.ERROR)
            return HttpResponseRedirect(request.get_full_path())

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        campaign = campaign_of(obj) if obj else chosen_campaign(request)
        form: Any = super().get_form(request, obj, change, **kwargs)
        form.campaign = campaign
        if campaign and (place := form.base_fields.get("location")):
            place.widget = PlaceSelect(self.opts.get_field("location"), self.admin_site, campaign=campaign)
            place.widget.is_required = True
            place.queryset = Location.objects.filter(campaign=campaign)
        return form

    def save_model(self, request: HttpRequest, obj: Model, form: Any, change: bool) -> None:
        """Left to `save_related`, so that a row and its inlines make one log entry."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        edit = Edit(campaign_of(form.instance))
        form.add_to(edit)
        for formset in formsets:
            formset.add_to(edit)
        edit.commit()
        Submission(request).claim(edit.campaign)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        if obstacles := list(filter(None, map(obstacle_to_deleting, objs))):
            return [], {}, set(), obstacles
        return super().get_deleted_objects(objs, request)

    def delete_model(self, request: HttpRequest, obj: Model) -> None:
        Edit(campaign_of(obj), deletions=[obj]).commit()

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for campaign, rows in _by_campaign(queryset).items():
            Edit(campaign, deletions=rows).commit()


def setter(description: str, only: dict[str, Any] | None = None, **values: Any) -> Any:
    """A bulk action that gives the selected rows these values, passing over any that do not match `only`."""

    @admin.action(description=description, permissions=["change"])
    def action(model_admin: EditableAdmin, request: HttpRequest, selected: QuerySet[Any]) -> None:
        rows = list(selected.filter(**only or {}).exclude(**values))
        for campaign, own in _by_campaign(rows).items():
            Edit(campaign, updates=[(row, values) for row in own]).commit()
        model_admin.message_user(request, f"Changed {len(rows)} of those selected.")

    action.__name__ = description.split()[0].lower()
    return action


def _by_campaign(rows: Iterable[Any]) -> dict[Campaign, list[Model]]:
    grouped: dict[Campaign, list[Model]] = {}
    for row in rows:
        grouped.setdefault(row.campaign, []).append(row)
    return grouped
