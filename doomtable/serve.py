"""`doomtable serve`. It settles the address first, because the settings are built from it."""

import gc
import logging
import os
import sys

from doomtable import installation
from doomtable.network import EVERY_INTERFACE, LOOPBACK, lan_address, own_addresses, site_root, url_for

logger = logging.getLogger(__name__)


def serve(lan: bool, host: str | None, port: int, public_url: str | None) -> None:
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    local_url = url_for("localhost" if host in EVERY_INTERFACE | LOOPBACK else host, port)
    if public_url := public_url or os.environ.get("DOOMTABLE_PUBLIC_URL"):
        address = site_root(public_url)
    else:
        address = url_for(lan_address(own_addresses()), port) if host in EVERY_INTERFACE else local_url
    os.environ["DOOMTABLE_PUBLIC_URL"] = address

    # Daphne installs Twisted's reactor as it is imported, and the rest needs the address above.
    from daphne.endpoints import build_endpoint_description_strings
    from django.core.management import call_command

    from doomtable.commands.welcome import welcome
    from doomtable.daphne_server import BoundedServer
    from doomtable.asgi import application  # isort: skip
    from campaigns.limits import aside  # isort: skip
    from campaigns.backups import closing  # isort: skip
    from doomtable import occupancy, urls  # noqa: F401 - or the first visitor would wait for it  # isort: skip

    def listening() -> None:
        installation.remember_address(address)
        if address.startswith("https:") and not sys.stdout.isatty():
            _greet_the_log(local_url)
        else:
            welcome(local_url=local_url, qr_code=lan)
        # A full collection would otherwise walk every imported module, and stall some roll for 100 ms.
        gc.freeze()

    logging.captureWarnings(True)
    call_command("clearsessions")
    occupancy.stay()
    closing.resume()
    aside.serving.set()
    # Twisted lets 50 connections wait, and after a restart every page comes back at once.
    endpoints = [f"{each}:backlog=2048" for each in build_endpoint_description_strings(host=host, port=port)]
    server = BoundedServer(application, endpoints, ready_callable=listening)
    server.run()
    if server.abort_start:
        sys.exit(f"doomtable: cannot listen on {host} port {port}. If it is in use, choose another with --port.")


def _greet_the_log(local_url: str) -> None:
    """What a public server prints is kept by its supervisor, so it is no place for the first run's links and token."""
    from django.conf import settings
    from django.db import connection

    started = settings.VERSION, settings.PUBLIC_URL, local_url, connection.display_name, settings.DATA_DIR
    logger.info("Doomtable %s serves %s from %s, on %s, with its data in %s", *started)
    print("Give a GM an account with 'doomtable gm create NAME'. Press Ctrl+C to stop.", flush=True)
