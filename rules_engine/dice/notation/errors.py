from rules_engine.refusal import BadArgument


class NotationError(BadArgument):
    def __init__(self, problem: str, position: int) -> None:
        super().__init__(
            "invalid_expression",
            f"Cannot read the expression at position {position}: {problem}.",
            "Write it like 2d6+3, 4d6kh3 or 1d20+5 adv.",
        )
        self.position = position
