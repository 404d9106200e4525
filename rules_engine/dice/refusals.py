from rules_engine.refusal import BadArgument


def bad_roll(problem: str) -> BadArgument:
    return BadArgument("invalid_roll", f"{problem}.", "Correct it and roll again.")
