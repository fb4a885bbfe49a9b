"""The one way the rules say no."""

from collections.abc import Sequence

from sidespeak_rules.panel import Panel, Step


class Refused(Exception):
    """Nothing changed. The message gives the player the cause and a way forward."""

    def __init__(self, reason: str, *steps: Step, details: Sequence[str] = (), showing: Panel | None = None) -> None:
        super().__init__(reason)
        self.steps = steps
        self.details = details
        self.showing = showing


class Unclear(Refused):
    """The move needs to be told which character acts."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__("Who acts? Pick a character, or name one with the option as.")
        self.names = names


class Overheard(Refused):
    """The move would put words from a private thread before the whole table, and needs leave to."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what} is the whole table's, so this would not stay in a private thread.")
