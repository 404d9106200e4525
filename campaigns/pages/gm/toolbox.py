"""Every tool, through a form made from its definition."""

from django.http import Http404, HttpRequest

from campaigns.calls.call import Call
from campaigns.pages.frame import Context
from campaigns.pages.gm.choices import Choices
from campaigns.pages.gm.fields import fields_of, label_for
from campaigns.pages.live import live_page
from campaigns.pages.seats import gm_only
from campaigns.roles import Role
from campaigns.tools import tools_for
from campaigns.tools.registry import Tool


@live_page("campaigns/gm/tools.html", gm_only)
def tool_list(request: HttpRequest, call: Call) -> Context:
    tools = sorted(tools_for(Role.GM), key=lambda tool: tool.name)
    return {"tools": [(tool.name, label_for(tool.name), _gist(tool)) for tool in tools]}


@live_page("campaigns/gm/tool.html", gm_only)
def tool_form(request: HttpRequest, call: Call, name: str) -> Context:
    tool = next((each for each in tools_for(Role.GM) if each.name == name), None)
    if tool is None:
        raise Http404
    choices = Choices(call, request.GET.get("find", ""))
    return {"tool": tool, "label": label_for(name), "fields": fields_of(tool, choices), "choices": choices}


def _gist(tool: Tool) -> str:
    return tool.description.partition("\n")[0].partition(". ")[0].removesuffix(".") + "."
