import pytest
from django.test import Client

from campaigns.access.callers import take_seat
from campaigns.models import Player
from campaigns.roles import Role


@pytest.fixture
def browser_of(table, settings):
    """A browser that is signed in to the same place at the table as this seat."""

    def open_browser(seat):
        client = Client()
        if seat.caller.role is Role.GM:
            client.force_login(table.campaign.owner)
        else:
            session = client.session
            take_seat(session, Player.objects.get(pk=seat.caller.player_id))
            session.save()
            client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
        return client

    return open_browser
