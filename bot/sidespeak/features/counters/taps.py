"""The taps and actions that are carried by the buttons and forms for counters.

None goes stale, since adding 1 means the same whatever has happened since it was drawn.
"""

from sidespeak.ui.taps import Tap, allow
from sidespeak_rules.moves import counters


class ListCounters(Tap):
    page: int = 0


class OpenCounter(Tap):
    counter: int


class MoveCounter(Tap):
    counter: int
    by: int
    page: int | None = None  # of the list that it is on, or None on the counter's own page


class FillABox(Tap):
    """Add 1 to a clock, and show the GM's screen again."""

    counter: int


class OpenCounterForm(Tap):
    counter: int


class SaveCounter(Tap):
    counter: int


class DeleteCounter(Tap):
    counter: int


allow(counters.RevealCounter, fresh=False)
