"""The taps that are carried by the buttons of the log and the recap."""

from sidespeak.ui.taps import Tap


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
