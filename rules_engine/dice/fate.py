"""How Fate reads a total."""

_LADDER = dict(
    enumerate(
        [
            "Terrible",
            "Poor",
            "Mediocre",
            "Average",
            "Fair",
            "Good",
            "Great",
            "Superb",
            "Fantastic",
            "Epic",
            "Legendary",
        ],
        start=-2,
    )
)


def ladder(total: int) -> str | None:
    return _LADDER.get(total)


def outcome(shifts: int) -> str:
    if shifts <= 0:
        return "failure" if shifts else "tie"
    return "success" if shifts < 3 else "success with style"
