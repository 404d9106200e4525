"""Check the server, the tokens and the model, take the lease, and narrate until stopped."""

import asyncio
import logging
import socket
from contextlib import aclosing

from pydantic_ai.messages import ModelRequest
from pydantic_ai.settings import ModelSettings

from mcp_bridge.narrator.endings import Ending, TurnOver
from mcp_bridge.narrator.kit import Kit, fetch_kit
from mcp_bridge.narrator.lease import Lease
from mcp_bridge.narrator.limits import Limits
from mcp_bridge.narrator.loop import Loop
from mcp_bridge.narrator.models import FEWEST_REPLY_TOKENS, Storyteller
from mcp_bridge.narrator.table import Address, Seat
from mcp_bridge.narrator.turn import Crew
from rules_engine.refusal import BadArgument, Refusal

logger = logging.getLogger(__name__)


async def run(address: Address, teller: Storyteller, limits: Limits) -> None:
    if not address.url.startswith(("http://", "https://")):
        raise BadArgument("invalid_url", "DOOMTABLE_URL should look like http://192.168.1.20:8000")
    narrator, runtime = Seat(address, address.narrator_token), Seat(address, address.runtime_token)
    async with aclosing(narrator.http), aclosing(runtime.http), teller.model:
        for seat in (narrator, runtime):
            await seat.call("campaign_status", {})
        kit = await fetch_kit(address)
        await _try_model(teller, kit, limits)
        lease = Lease(runtime, f"{teller.name[:120]} on {socket.gethostname()[:70]}", limits.lease_seconds)
        try:
            standing = await lease.take()
        except TurnOver as fault:
            raise Refusal("no_lease", f"The server gave no lease: {fault.detail}") from None
        narrator.patient = runtime.patient = True
        logger.info("Narrating %s with %s. Press Ctrl+C to stop.", address.slug, teller.name)
        loop = Loop(Crew(narrator, runtime, lease, teller, kit, limits), standing)
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(lease.keep())
                tasks.create_task(loop.run())
        except* Refusal as refusals:
            raise refusals.exceptions[0] from None
        finally:
            await lease.give_up()


async def _try_model(teller: Storyteller, kit: Kit, limits: Limits) -> None:
    """With the real tools, so that a model which takes none, or has no room for them, is found out now."""
    logger.info("Trying %s.", teller.name)
    settings = ModelSettings(
        max_tokens=FEWEST_REPLY_TOKENS, timeout=limits.max_seconds, max_retries=limits.model_retries
    )
    try:
        await teller.ask([ModelRequest.user_text_prompt("Say: ready.")], list(kit.tools.values()), settings)
    except TurnOver as failure:
        # So few tokens may well hold no reply.
        if failure.ending is not Ending.SILENT:
            raise Refusal("model_unusable", f"Cannot narrate with {teller.name}. {failure.detail}") from None
