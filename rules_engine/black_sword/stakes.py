from dataclasses import dataclass
from typing import Literal

from rules_engine.black_sword.game import Debt, Game
from rules_engine.black_sword.state import Stakes


@dataclass(frozen=True, slots=True)
class Realized:
    branch: Literal["success", "failure"]
    text: str = ""


def realize(game: Game, stakes: Stakes, about: str, *, success: bool) -> Realized | None:
    """Tell the branch that came true and enter it in the ledger. A roll without stakes owes nothing."""
    if not stakes:
        return None
    realized = Realized("success", stakes.success) if success else Realized("failure", stakes.failure)
    if realized.text:
        game.tell(realized.text)
    game.debts.append(Debt(about, realized.text or realized.branch, stakes.hidden))
    return realized
