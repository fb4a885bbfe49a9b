"""The log, with secrets kept out of it."""

import logging
import re
from collections.abc import Iterable

import aiohttp

# An interaction's token is part of the address that answers it.
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")
# Its id could be traced to someone who acted anonymously. discord.py calls that a webhook's id.
_INTERACTION_ID = re.compile(r"(/interactions/|Webhook ID )\d+")


class Redacting(logging.Formatter):
    """A log formatter that hides secrets.

    It works on the finished line, so that tracebacks and other libraries' messages are covered too.
    """

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = sorted(filter(None, secrets), key=len, reverse=True)

    def redact(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[redacted]")
        return _INTERACTION_ID.sub(r"\1[redacted]", _INTERACTION_TOKEN.sub(r"\1[redacted]", text))

    def format(self, record: logging.LogRecord) -> str:
        return self.redact(super().format(record))


def _outage_in_one_line(record: logging.LogRecord) -> bool:
    """Shorten the log record of a failure to reach the gateway to one line.

    discord.py logs a traceback for each of them, although they are no fault of the bot's.
    """
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, OSError | aiohttp.ClientError):
        cause = str(error) or type(error).__name__
        record.msg, record.args = f"Discord's gateway could not be reached ({cause}). {record.getMessage()}", None
        record.exc_info = None
    return True


def start(secrets: Iterable[str] = (), level: int = logging.INFO) -> Redacting:
    """Set up logging to standard error, and return the formatter that hides the secrets."""
    formatter, handler = Redacting(secrets), logging.StreamHandler()
    handler.setFormatter(formatter)
    # Until the gateway answers, discord.py has nothing to say that we do not say better.
    handler.addFilter(
        lambda record: "voice will NOT be supported" not in str(record.msg) and "static token" not in str(record.msg)
    )
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.getLogger("alembic").setLevel(logging.WARNING)
    for name in ("discord.client", "discord.shard"):
        logging.getLogger(name).addFilter(_outage_in_one_line)
    return formatter
