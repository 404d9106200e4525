"""Purchases: a referee names the terms, and only the buyer or the GM moves the coins."""

from pydantic import Field

from campaigns.calls.call import Call
from campaigns.calls.prompts import Offer
from campaigns.calls.speakers import referee_title
from campaigns.roles import PEOPLE
from campaigns.tools import prompting
from campaigns.tools.arguments import Id, Name
from campaigns.tools.registry import tool
from campaigns.tools.results import Result
from campaigns.tools.upkeep import InventoryUpdateResult
from rules_engine.black_sword.guards import require_living, require_standing
from rules_engine.black_sword.inventory import MAX_COINS
from rules_engine.black_sword.trade import Goods, Purchase, buy, kind_of
from rules_engine.calls.arguments import Arguments

MAX_QUANTITY = 200


class TradeOfferArguments(Arguments):
    character_id: Id
    seller: Name
    item: Name
    price: int = Field(ge=0, le=MAX_COINS, description="For the whole lot.")
    quantity: int = Field(1, ge=1, le=MAX_QUANTITY)
    kind: Goods | None = Field(None, description="By default, judged from its name.")


class TradeOfferResult(Result):
    offer_id: str
    kind: Goods


@tool()
def trade_offer(call: Call, args: TradeOfferArguments) -> TradeOfferResult:
    """Name the terms of any purchase. Nothing moves until the player accepts on their phone, within the scene."""
    buyer = call.character(args.character_id)
    require_living(buyer)
    purchase = Purchase(args.seller, args.item, args.kind or kind_of(args.item), args.quantity, args.price)
    offer = Offer(id=prompting.new_id(call, "offer", call.live.offers), character_id=buyer.id, purchase=purchase)
    call.live.offers.append(offer)
    if buyer.coins < args.price:
        call.game.warn(f"The offer stands, but {buyer.name} has only {buyer.coins} coins.")
    step = "Narrate the offer with table_post, then listen with table_read. Unanswered, it lapses with the scene."
    if call.live.seat_of(buyer) is None:
        call.game.warn(f"No player holds {buyer.name}, so only the GM can accept.")
        step = "Narrate the offer. If they agree and there is no GM, move the coins and goods with inventory_update."
    return TradeOfferResult(
        summary=call.audience.offer(call.live, offer).sentence,
        offer_id=offer.id,
        kind=purchase.kind,
        next_step=step,
    )


class TradeConfirmArguments(Arguments):
    offer_id: Id
    accept: bool = Field(True, description="False declines it.")


class TradeConfirmResult(InventoryUpdateResult):
    accepted: bool


@tool(roles=PEOPLE)
def trade_confirm(call: Call, args: TradeConfirmArguments) -> TradeConfirmResult:
    """Accept an offer, which moves the coins and the goods once, or decline it."""
    offer = prompting.find(call, "offer", call.live.offers, args.offer_id)
    call.live.offers.remove(offer)
    buyer, purchase = call.controlled(offer.character_id), offer.purchase
    if args.accept:
        if call.by_player:
            require_standing(buyer)
        buy(call.game, buyer, purchase)
    deed = f"buys {purchase} from" if args.accept else f"turns down {purchase} from"
    proxy = "" if call.by_player else f" (answered for them by {referee_title(call.caller.role)})"
    return TradeConfirmResult(
        summary=f"{buyer.name} {deed} {purchase.seller}{proxy}.",
        accepted=args.accept,
        coins=buyer.coins,
        equipment=buyer.equipment,
        weapons=buyer.weapons,
    )
