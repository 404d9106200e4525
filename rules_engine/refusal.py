class Refusal(Exception):
    """A call that the rules do not allow, with a stable code, the cause and the ways forward."""

    def __init__(self, code: str, message: str, *next_steps: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.next_steps = next_steps


class BadArgument(Refusal):
    """A call that cannot be understood, whatever the state of the game."""


class Forbidden(Refusal):
    """A call that is not this caller's to make."""
