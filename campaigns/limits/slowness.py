import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SLOW_SECONDS = 3.0

logger = logging.getLogger(__name__)


@contextmanager
def log_if_slow(name: Callable[[], str]) -> Iterator[None]:
    """Says what was slow and never for whom, which would tell who paused a table."""
    began = time.monotonic()
    try:
        yield
    finally:
        if (took := time.monotonic() - began) >= SLOW_SECONDS:
            logger.warning("Slow: %s took %.1f s", name(), took)
