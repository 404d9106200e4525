from collections.abc import Sequence

from rules_engine.black_sword.advancement import award_stories, may_advance
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.guards import require_distinct, require_living
from rules_engine.black_sword.pacts.runic import roll_session_test
from rules_engine.black_sword.renewal import reach
from rules_engine.black_sword.rulings import default_rulings
from rules_engine.black_sword.state import Character
from rules_engine.black_sword.terms import Moment


def close_session(game: Game, title: str, awards: Sequence[tuple[Character, int]]) -> list[Character]:
    """Award Stories, end what lasts for a session, and return who may now gain a level."""
    if earners := [character for character, count in awards if count]:
        require_distinct(earners)
    for character in earners:
        require_living(character)
    for character, count in awards:
        award_stories(game, character, count, title)
    default_rulings(game, game.rulings)
    for character in game.party.values():
        reach(game, character, Moment.SESSION)
        roll_session_test(game, character)
    if game.fight:
        game.warn("A fight is still under way, and will go on from this turn next session.")
    return [character for character in game.party.values() if may_advance(game, character)]
