"""People who come in by a link."""

import re

import httpx2


def press_button(link, client=None, **fields):
    """Open a link and press its button as a browser would, and return the signed-in client."""
    client = client or httpx2.Client(trust_env=False, follow_redirects=True)
    csrf = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(link).text)[1]
    assert client.post(link, data={"csrfmiddlewaretoken": csrf, **fields}).url.path.startswith("/c/")
    return client


def cookies_of(client):
    return {"Cookie": "; ".join(f"{name}={value}" for name, value in client.cookies.items())}


def submit(site, browser, path, **fields):
    form = {"csrfmiddlewaretoken": browser.cookies["doomtable_csrf"], **fields}
    assert browser.post(site.url + path, data=form).status_code == 200
