"""`doomtable serve`. It settles the address first, because the settings are built from it."""

import gc
import os
import sys
from urllib.parse import urlsplit

from doomtable import installation
from doomtable.network import EVERY_INTERFACE, LOOPBACK, lan_address, own_addresses, url_for
from rules_engine.refusal import BadArgument


def serve(lan: bool, host: str | None, port: int, public_url: str | None) -> None:
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    local_url = url_for("localhost" if host in EVERY_INTERFACE | LOOPBACK else host, port)
    if public_url:
        address = _site_root(public_url)
    else:
        address = url_for(lan_address(own_addresses()), port) if host in EVERY_INTERFACE else local_url
    os.environ["DOOMTABLE_PUBLIC_URL"] = address

    # Daphne installs Twisted's reactor as it is imported, and the rest needs the address above.
    from daphne.endpoints import build_endpoint_description_strings
    from daphne.server import Server

    from doomtable.commands.welcome import welcome
    from doomtable.asgi import application  # isort: skip

    def listening() -> None:
        installation.remember_address(address)
        welcome(local_url=local_url, qr_code=lan)
        # A full collection would otherwise walk every imported module, and stall some roll for 100 ms.
        gc.freeze()

    server = Server(application, build_endpoint_description_strings(host=host, port=port), ready_callable=listening)
    server.run()
    if server.abort_start:
        sys.exit(f"doomtable: cannot listen on {host} port {port}. If it is in use, choose another with --port.")


def _site_root(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not parts.path.strip("/")
    except ValueError:
        valid = False
    if not valid:
        raise BadArgument("invalid_url", f"--public-url is {url!r}; it should look like https://table.example.org")
    return f"{parts.scheme}://{parts.netloc.lower()}"
