from typing import TypeVar

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access.callers import Caller
from campaigns.api.views import CampaignView
from campaigns.narration import lease, turns
from campaigns.narration.presence import presence_at
from campaigns.pages.seats import seated
from campaigns.roles import Role
from rules_engine.refusal import BadArgument, Forbidden

Body = TypeVar("Body", bound=BaseModel)


class RuntimeView(CampaignView):
    def read(self, shape: type[Body]) -> Body:
        if self.caller.role is not Role.RUNTIME:
            cause = f"This needs a runtime token, not the {self.caller.role} role."
            raise Forbidden("runtime_only", cause, "Make one with 'doomtable token create SLUG --role runtime'.")
        try:
            return shape.model_validate_json(self.request.body)
        except ValidationError as error:
            fault = error.errors()[0]
            where = ".".join(map(str, fault["loc"])) or "The body"
            raise BadArgument("invalid_argument", f"{where}: {fault['msg']}.", "See docs/narrator.md.") from None


class LeaseView(RuntimeView):
    @extend_schema(exclude=True)
    def post(self, request: Request, slug: str) -> Response:
        return Response(lease.claim(self.caller, self.read(lease.Claim)).model_dump(mode="json"))


class TurnView(RuntimeView):
    @extend_schema(exclude=True)
    def post(self, request: Request, slug: str) -> Response:
        turns.record(self.caller, self.read(turns.TurnProgress))
        return Response({"ok": True})


@require_safe
@never_cache
@seated
def stamp(request: HttpRequest, caller: Caller) -> HttpResponse:
    presence = presence_at(campaign_id=caller.campaign_id)
    return HttpResponse(presence.stamp if presence else "", content_type="text/plain")
