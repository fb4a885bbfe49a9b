"""The taps that are carried by the menu of help pages."""

from sidespeak.ui.taps import Tap


class OpenHelp(Tap):
    anywhere = True
    topic: str
    start: int = 0  # the first row to show, on a page that is too tall for a phone
