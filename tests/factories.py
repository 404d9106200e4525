import factory
from django.contrib.auth.models import User

from campaigns.founding import create_campaign
from campaigns.models import Campaign, Player


class GameMasterFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("gm{}".format)
    is_staff = True


class CampaignFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Campaign

    title = "The Salt Road"
    owner = factory.SubFactory(GameMasterFactory)

    @classmethod
    def _create(cls, model_class, title, owner, **settings):
        campaign = create_campaign(title, owner)
        Campaign.objects.filter(pk=campaign.pk).update(**settings)
        campaign.refresh_from_db()
        return campaign


class PlayerFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Player

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence("Player {}".format)
