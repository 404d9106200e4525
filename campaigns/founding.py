from django.contrib.auth.models import User

from campaigns.calls import ids
from campaigns.models import Campaign, Location, Scene
from campaigns.models.campaign import MAX_NAME_LENGTH
from campaigns.search import index
from campaigns.storage.database import writing
from campaigns.story.places import OPENING_SLUG
from rules_engine.refusal import BadArgument


def create_campaign(title: str, owner: User) -> Campaign:
    """An empty campaign. It has one blank scene, so that the party is always somewhere."""
    title = " ".join(title.split())
    if not 0 < len(title) <= MAX_NAME_LENGTH or any("\ud800" <= char <= "\udfff" for char in title):
        raise BadArgument("invalid_title", f"A title is 1 to {MAX_NAME_LENGTH} characters of valid text.")
    with writing():
        slug = ids.free_slug(title, Campaign.objects.all(), fallback="campaign")
        campaign = Campaign.objects.create(slug=slug, title=title, owner=owner)
        place = Location.objects.create(campaign=campaign, slug=OPENING_SLUG, name="Opening")
        Scene.objects.create(campaign=campaign, location=place, session_number=1, title="The story has yet to begin")
        index.rebuild(campaign.pk)
    return campaign


def host_account() -> User:
    """The GM who owns what is made from the command line. It has no password, only sign-in links."""
    with writing():
        return User.objects.filter(username="gm").first() or User.objects.create_user("gm", is_staff=True)
