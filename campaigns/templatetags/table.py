from functools import cache, lru_cache
from math import cos, sin, tau
from typing import SupportsFloat

from django import template
from django.forms.utils import flatatt
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, urlize
from django.utils.safestring import mark_safe

from campaigns.markdown import render_markdown
from rules_engine.black_sword.tables import CREDIT
from rules_engine.black_sword.terms import Band
from rules_engine.dice.throw import ShownDie

register = template.Library()
register.filter("markdown", render_markdown)

_DIE_SHAPES = {4: "d4", 6: "d6", 8: "d8", 10: "d10", 12: "d12", 20: "d20", 100: "d10"}


@register.simple_tag(takes_context=True)
def calls(
    context: template.Context, tool: str, timely: bool = False, then: str = "", show: bool = False, each: str = ""
) -> str:
    """The attributes of a form whose fields are this tool's arguments. static/js/actions.js reads them.

    The GM's form may name an argument as `each`, and the tool is then called for each id that its field holds.
    """
    return _form_attributes(context["slug"], tool, timely, then, show, each)


# Reversing a URL costs more than the rest of a form, and every form is drawn again after every roll.
@lru_cache(maxsize=2_048)
def _form_attributes(slug: str, tool: str, timely: bool, then: str, show: bool, each: str) -> str:
    query = {name: value for name, value in {"show": show, "each": each}.items() if value}
    url = reverse("act", args=[slug, tool], query=query)
    sending = {"method": "post", "action": url, "hx-post": url, "hx-swap": "none", "hx-sync": "drop"}
    return flatatt(sending | {"data-calls": tool, "data-timely": timely, "data-then": then or None, "data-shows": show})


@register.simple_block_tag
def dialog(content: str, element_id: str, heading: str, kind: str = "") -> str:
    """A modal dialog. `<button data-opens="ID">` opens it, and `<button form="ID-close">` closes it."""
    context = {"content": content, "id": element_id, "heading": heading, "kind": kind}
    return render_to_string("campaigns/parts/dialog.html", context)


@register.simple_tag
@cache
def game_credit() -> str:
    return mark_safe(urlize(CREDIT, autoescape=True))


@register.simple_tag
@cache
def icon(name: str, kind: str = "icon") -> str:
    return format_html('<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>', kind, static("shapes.svg"), name)


@register.simple_tag
def die_shape(sides: int) -> str:
    return icon(_DIE_SHAPES.get(sides, "orb"), "shape")


@register.filter
def die_name(die: ShownDie) -> str:
    return die.kind or f"d{die.sides}"


@register.filter
def die_note(die: ShownDie) -> str:
    """Whatever the die's shape and face do not already say."""
    notes = {
        die_name(die): die.kind or die.sides not in _DIE_SHAPES or die.sides == 100,
        f"\u2738 {'+'.join(map(str, die.chain))}": die.chain,
        "\u21bb redrawn" if die.shows else f"\u21bb was {die.replaced}": die.replaced,
        "\u2713": die.counted,
    }
    return " ".join(note for note, applies in notes.items() if applies)


@register.simple_tag
def range_bands() -> list[Band]:
    return sorted(Band, key=lambda band: band.moves_away)


@register.filter(is_safe=True)
def words(term: str) -> str:
    return term.replace("_", " ")


@register.filter
def percent(chance: SupportsFloat) -> str:
    """To two places, which is exact for one d20 or two."""
    return f"{round(float(chance) * 100, 2):g}%"


@register.filter
def spokes(segments: int, radius: int) -> str:
    angles = (tau * index / segments for index in range(segments))
    return "".join(f"M0 0L{radius * cos(angle):.1f} {radius * sin(angle):.1f}" for angle in angles)
