"""The taps that are carried by the buttons that open a card."""

from sidespeak.ui.taps import Tap


class OpenCard(Tap):
    card: int
