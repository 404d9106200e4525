from dataclasses import replace
from typing import Any

from django import template
from django.template.loader import render_to_string

from campaigns.pages.gm.fields import fields_of
from campaigns.pages.gm.results import rows_of
from campaigns.pages.ids import element_id
from campaigns.tools import TOOLS

register = template.Library()
register.filter(rows_of)
register.filter(element_id)


@register.simple_tag(takes_context=True)
def field(context: template.Context, tool: str, argument: str, label: str = "", **changes: Any) -> str:
    """One generated field of a tool's form, without the help that is written for a narrator."""
    [made] = fields_of(TOOLS[tool], context["choices"], argument)
    bare = replace(made, label=label or made.label, help="")
    return render_to_string(made.template, {"field": replace(bare, **changes), "form_id": tool})
