"""The example adventures that a new campaign can start with."""

from typing import NamedTuple

from sidespeak_rules import getting_started
from sidespeak_rules.engine.table import Table


class Example(NamedTuple):
    file: str  # in the demo's package
    pitch: str  # every player reads it, so it gives nothing away


# By the built-in game that each is written for.
EXAMPLES = {
    "islands": Example(
        "a-bell-for-the-tide.yaml",
        "You are the crew of the Kittiwake, a small ship with many patches. "
        "Someone is paying you double to carry one crate to Port Sable, and not to open it.",
    )
}


def is_offered(table: Table) -> bool:
    """Say whether this game has an example adventure, and it is not too late to start it."""
    return table.rules.based_on in EXAMPLES and not getting_started.has_begun(table)
