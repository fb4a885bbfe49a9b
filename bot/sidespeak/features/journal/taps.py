"""The taps that are carried by the buttons of the log and the recap, and by one that undoes an entry."""

from sidespeak.ui.taps import Tap, allow
from sidespeak_rules.moves.campaign.undoing import Undo

allow(Undo, fresh=False)


class OpenLog(Tap):
    before: int
    session: int | None
    character: int | None


class OpenRecap(Tap):
    session: int
    page: int = 0


class OpenSessionNumbers(Tap):
    session: int
    page: int = 0
