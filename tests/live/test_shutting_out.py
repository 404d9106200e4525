"""Whatever a credential has opened closes when it ends."""

import re
from concurrent.futures import ThreadPoolExecutor, wait

import httpx2
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.installation import bearer
from tests.live.stage import make_party
from tests.live.visitors import cookies_of, press_button, submit

ACCESS_ENDED = 4403
WAIT = {"wait_seconds": 45}


def socket_of(site, slug, headers):
    return connect(site.feed_url(slug, 10**9), additional_headers=headers, proxy=None)


def closing_code(socket):
    try:
        while True:
            socket.recv(timeout=20)
    except ConnectionClosed as closed:
        return closed.rcvd.code


@pytest.mark.parametrize("ending", ["sign out", "new password", "revoke"])
def test_a_referees_socket_and_waiting_read_end(site, slug, gm, ending):
    site.run("gm", "create", slug)
    slug = site.run("campaign", "create", "Own", "--gm", slug)
    laptop, phone = (press_button(site.run("link", slug, "--gm")) for _ in range(2))
    token, other = site.token(slug, "narrator"), site.token(slug, "gm")
    browser = cookies_of(laptop) | {"X-CSRFToken": laptop.cookies["doomtable_csrf"]}
    headers = bearer(token) if ending == "revoke" else browser
    read = f"{site.url}/api/campaigns/{slug}/tools/table_read/"

    with (
        socket_of(site, slug, headers) as socket,
        socket_of(site, slug, bearer(other)) as bystander,
        ThreadPoolExecutor() as threads,
    ):
        waiting = threads.submit(httpx2.post, read, json=WAIT, headers=headers, trust_env=False, timeout=60)
        assert not wait([waiting], timeout=0.5).done
        if ending == "sign out":
            submit(site, laptop, "/logout/")
        elif ending == "new password":
            submit(site, phone, "/password/", new_password1="a long way down", new_password2="a long way down")
        else:
            site.run("token", "revoke", token)

        assert (closing_code(socket), waiting.result().status_code) == (ACCESS_ENDED, 401)
        site.rest(slug, other)("table_post", text="Play goes on.")
        assert "Play goes on." in bystander.recv(timeout=20)


def test_removing_a_player_closes_their_socket_and_stream(site, slug, gm):
    make_party(gm)
    phone = press_button(site.run("link", slug), character="ysolde")
    token, laptop = site.token(slug, "player", "--character", "ysolde"), press_button(site.run("link", slug, "--gm"))
    remove = re.search(r'/c/[^"]+/remove/', laptop.get(f"{site.url}/c/{slug}/manage/").text)[0]

    with (
        socket_of(site, slug, cookies_of(phone)) as socket,
        httpx2.stream("GET", f"{site.url}/sse", headers=bearer(token), trust_env=False, timeout=10) as stream,
    ):
        submit(site, laptop, remove)

        assert closing_code(socket) == ACCESS_ENDED
        assert b"endpoint" in stream.read()


def test_leaving_a_table_closes_that_devices_socket(site, slug):
    phone = press_button(site.run("link", slug))

    with socket_of(site, slug, cookies_of(phone)) as socket:
        submit(site, phone, f"/c/{slug}/leave/")

        assert closing_code(socket) == ACCESS_ENDED
