"""Campaign time, kept in minutes from the midnight that begins day 1."""

MINUTES_PER_DAY = 24 * 60
SUNRISE = 6 * 60


def day_of(minutes: int) -> int:
    return minutes // MINUTES_PER_DAY + 1


def describe_time(minutes: int) -> str:
    hour, minute = divmod(minutes % MINUTES_PER_DAY, 60)
    return f"Day {day_of(minutes)}, {hour:02}:{minute:02}"


def week_of(minutes: int) -> int:
    return minutes // (7 * MINUTES_PER_DAY) + 1


def next_midnight(minutes: int) -> int:
    return day_of(minutes) * MINUTES_PER_DAY


def next_sunrise(minutes: int) -> int:
    return next_midnight(minutes - SUNRISE) + SUNRISE
