from django import template
from django.utils.html import urlize
from django.utils.safestring import mark_safe

from rules_engine.black_sword.tables import CREDIT

register = template.Library()


@register.simple_tag
def game_credit() -> str:
    return mark_safe(urlize(CREDIT, autoescape=True))


@register.filter(is_safe=True)
def words(term: str) -> str:
    return term.replace("_", " ")


@register.filter
def segments(count: int) -> range:
    return range(count)
