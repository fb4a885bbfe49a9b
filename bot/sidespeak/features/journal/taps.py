"""The taps that are carried by the log's buttons."""

from sidespeak.ui.taps import Tap


class OpenLog(Tap):
    before: int
    session: int | None
    character: int | None
