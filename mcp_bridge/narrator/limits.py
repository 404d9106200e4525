from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    max_steps: int = 24
    max_tokens: int = 500_000
    max_seconds: float = 300
    gather_seconds: float = 10
    absent_seconds: float = 180
    lease_seconds: float = 10
    model_retries: int = 2
    """How often the provider's client repeats a request that failed for a passing reason."""
