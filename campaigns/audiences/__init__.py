"""Who sees what. Pages, JSON, sockets and error messages all start from an audience."""

from campaigns.audiences.players import Audience
from campaigns.audiences.referees import RefereeAudience
from campaigns.roles import REFEREES, Role

__all__ = ["Audience", "audience_for"]

_PLAYERS, _REFEREES = Audience(), RefereeAudience()


def audience_for(role: Role) -> Audience:
    return _REFEREES if role in REFEREES else _PLAYERS
