"""Campaign time, kept in minutes from the midnight that begins day 1."""

MINUTES_PER_DAY = 24 * 60


def day_of(minutes: int) -> int:
    return minutes // MINUTES_PER_DAY + 1


def describe_time(minutes: int) -> str:
    hour, minute = divmod(minutes % MINUTES_PER_DAY, 60)
    return f"Day {day_of(minutes)}, {hour:02}:{minute:02}"
