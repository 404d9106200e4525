import pytest

from rules_engine.refusal import Refusal
from tests.factories import CampaignFactory


def test_campaigns_get_readable_distinct_slugs(db):
    slugs = [CampaignFactory(title=title).slug for title in ("Salt Road", "Salt  road!", "塩の道", "?")]

    assert slugs == ["salt-road", "salt-road-2", "塩の道", "campaign"]


@pytest.mark.parametrize("title", [" ", "a" * 121, "\ud800"], ids=["blank", "long", "surrogate"])
def test_an_unusable_title_is_refused(db, title):
    with pytest.raises(Refusal, match="A title is"):
        CampaignFactory(title=title)
