"""The taps that are carried by the menu of help pages."""

from sidespeak.ui.taps import Tap


class OpenHelp(Tap):
    anywhere = True
    topic: str
