from campaigns.calls import ids
from campaigns.models import Campaign, Character
from rules_engine.names import slugify, unknown


def find_campaign(slug: str) -> Campaign:
    if campaign := Campaign.objects.filter(slug=slugify(slug)).first():
        return campaign
    raise unknown("unknown_campaign", "campaign", slug, Campaign.objects.values_list("slug", flat=True))


def find_character(campaign: Campaign, reference: str | None) -> Character | None:
    return None if reference is None else ids.find(Character.objects.filter(campaign=campaign), reference)
