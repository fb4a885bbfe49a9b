"""The taps that only the GM's screen carries."""

from sidespeak.ui.taps import Tap


class AnswerAsGm(Tap):
    """Open a card that waits for the GM, or the GM's screen if it no longer does."""

    card: int
