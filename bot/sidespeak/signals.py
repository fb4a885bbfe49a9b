"""Handling the signals that tell the process to stop."""

import asyncio
import signal
from contextlib import suppress


def stop_requested() -> asyncio.Event:
    """Return an event that SIGTERM or Ctrl-C sets."""
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels the main task instead
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop
