"""The button that opens /privacy."""

from sidespeak.ui.taps import Tap


class OpenPrivacy(Tap):
    """Show what is stored about whoever presses it."""
