import logging
import re

_SECRET_LINK = re.compile(r"(/(?:join|sign-in)/)[\w-]+")


class LinkHidingFormatter(logging.Formatter):
    """Django logs the path of a failed request, and the path of an invite or sign-in link is a credential."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_LINK.sub(r"\1[hidden]", super().format(record))
