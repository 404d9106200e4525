"""Filling in a page's form and sending it, as a browser would."""

from html.parser import HTMLParser
from urllib.parse import urljoin

from django.test import Client

from campaigns.access.credentials import invite_link
from tests.factories import CampaignFactory


class Form:
    """The form on the page at `url` that has this id or posts to an address with this ending."""

    def __init__(self, client, url, which="_form", *, page=None):
        page = page or client.get(url)
        assert page.status_code in (200, 400), url
        reader = _Reader()
        reader.feed(page.text)
        [(action, self.values)] = [
            (action, values) for name, action, values in reader.forms if name.endswith(which) or action.endswith(which)
        ]
        self.client, self.url = client, urljoin(url, action)

    def send(self, values=None, **named):
        """False unticks a checkbox."""
        sent = self.values | (values or {}) | named
        return self.client.post(self.url, {name: value for name, value in sent.items() if value is not False})


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.values, self.open = [], {}, None

    def handle_starttag(self, tag, attributes):
        attrs = dict(attributes)
        name = attrs.get("name")
        if tag == "form":
            self.values = {}
            self.forms.append((attrs.get("id", ""), attrs.get("action", "").partition("#")[0], self.values))
        elif tag == "input" and name and attrs.get("type") == "checkbox":
            self.values[name] = "checked" in attrs and "on"
        elif tag == "input" and name and attrs.get("type") != "submit":
            self.values[name] = (attrs.get("value") or "").replace("\n", "\r\n")
        elif tag in ("textarea", "select"):
            self.open = tag, name
        elif tag == "option" and ("selected" in attrs or self.open[1] not in self.values):
            self.values[self.open[1]] = attrs["value"]

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag in ("textarea", "select"):
            self.open = None


def signed_in(user):
    browser = Client()
    browser.force_login(user)
    return browser


def joined(campaign, **fields):
    campaign.refresh_from_db()
    phone = Client()
    phone.post(invite_link(campaign), fields)
    return phone


def outsiders(campaign):
    """A stranger, one of the campaign's players, and the GM of another, who is even a superuser."""
    rival = CampaignFactory(title="Next door", owner__is_superuser=True).owner
    return Client(), joined(campaign, name="Pat"), signed_in(rival)
