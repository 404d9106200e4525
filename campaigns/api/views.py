from typing import cast

from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema, extend_schema_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from campaigns.access.callers import Caller
from campaigns.api.authentication import CallerAuthentication
from campaigns.api.responses import ResultRenderer, WaitingResponse
from campaigns.audiences import audience_for
from campaigns.audiences.shapes import Event, Shape
from campaigns.hearing.waiting import Wait, begin_call
from campaigns.models import Campaign
from campaigns.paging import read_count
from campaigns.refusals import Refused
from campaigns.roles import Role
from campaigns.tools.registry import Tool
from rules_engine.calls.schema import Schema
from rules_engine.calls.strict_json import read_json

PAGE_SIZE = 100
MAX_PAGE_SIZE = 500

_MEANINGS = {
    400: "The request cannot be understood.",
    401: "There is no valid token.",
    403: "This is not for the caller's role.",
    404: "The caller has no such campaign.",
    409: "The rules do not allow it.",
    413: "The request is too large.",
    429: "The caller has made too many calls, or has too many waiting.",
    503: "The server cannot use its database just now.",
}
_RETRY_AFTER = OpenApiParameter("Retry-After", int, "header", description="Seconds to wait.", response=[429, 503])


def _refusals(*statuses: int) -> dict[int, object]:
    return {status: OpenApiResponse(Refused, _MEANINGS[status]) for status in statuses}


class CampaignView(APIView):
    authentication_classes = [CallerAuthentication]

    @property
    def caller(self) -> Caller:
        return cast(Caller, self.request.auth)


class ToolView(CampaignView):
    renderer_classes = [ResultRenderer]

    @extend_schema(exclude=True)
    def post(self, request: Request, slug: str, name: str) -> Response:
        arguments = read_json(request.body or b"{}")
        reply = begin_call(self.caller, name, arguments, idempotency_key=request.META.get("HTTP_IDEMPOTENCY_KEY"))
        return WaitingResponse(reply) if isinstance(reply, Wait) else Response(reply)


def documented_view(tool: Tool) -> type[ToolView]:
    """The same view for every tool, under that tool's own entry in the OpenAPI schema."""
    key = OpenApiParameter("Idempotency-Key", str, "header", description="A repeat gets the first call's result.")
    documented = extend_schema(
        exclude=False,
        operation_id=tool.name,
        tags=[tool.handler.__module__.rpartition(".")[2]],
        description=f"{tool.description}\n\nRoles: {', '.join(role for role in Role if role in tool.roles)}.",
        parameters=[key, _RETRY_AFTER] if tool.writes else [_RETRY_AFTER],
        request={"application/json": tool.schema(Role.GM)},
        examples=[OpenApiExample("Required arguments", _least_arguments(tool), request_only=True)],
        responses={200: tool.result} | _refusals(400, 401, 403, 404, 409, 413, 429, 503),
    )
    return extend_schema_view(post=documented)(type(f"{tool.name}_view", (ToolView,), {}))


def _least_arguments(tool: Tool) -> dict[str, object]:
    """Without an example, the page to try a tool fills in every argument and switches on every flag."""

    def blank(schema: Schema) -> object:
        if "items" in schema:
            return [blank(schema["items"])]
        return schema["enum"][0] if "enum" in schema else schema.get("minimum", "")

    schema = tool.schema(Role.GM)
    return {name: blank(schema["properties"][name]) for name in schema.get("required", ())}


class EventPage(Shape):
    results: list[Event]
    next: str | None
    epoch: str


class EventsView(CampaignView):
    @extend_schema(
        operation_id="events",
        tags=["log"],
        parameters=[
            OpenApiParameter("since", int, description="Only entries with a higher seq."),
            OpenApiParameter("limit", int, description=f"{PAGE_SIZE} by default, {MAX_PAGE_SIZE} at most."),
            _RETRY_AFTER,
        ],
        responses={200: EventPage} | _refusals(400, 401, 404, 413, 429, 503),
    )
    def get(self, request: Request, slug: str) -> Response:
        """The log, oldest first, as the caller may see it. Entries hidden from a player leave gaps in their numbers."""
        since = read_count(request.query_params, "since", default=0)
        limit = min(read_count(request.query_params, "limit", default=0) or PAGE_SIZE, MAX_PAGE_SIZE)
        audience = audience_for(self.caller.role, self.caller.player_id)
        entries = list(audience.log(self.caller.campaign_id).filter(seq__gt=since).order_by("seq")[: limit + 1])
        following = None
        if len(entries) > limit:
            following = replace_query_param(request.build_absolute_uri(), "since", entries[limit - 1].seq)
        epoch = Campaign.objects.values_list("epoch", flat=True).get(pk=self.caller.campaign_id)
        results = [event.as_json() for event in audience.events(entries[:limit])]
        return Response({"results": results, "next": following, "epoch": epoch})
