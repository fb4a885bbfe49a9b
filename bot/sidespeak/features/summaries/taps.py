"""The taps for writing a summary or a description."""

from sidespeak.ui.taps import Tap


class ChooseSummary(Tap):
    """List a game session and its scenes, so that the GM can pick one to summarise."""

    session: int = 0  # by default, the latest in which anything has ended


class WriteSummary(Tap):
    """Open the form for a summary. In public it belongs only on the summary's own card, which the form redraws."""

    card: int


class SaveSummary(Tap):
    card: int


class WriteDescription(Tap):
    """Open the form for a roll's description. On a call for rolls, that is the roll of whoever presses."""

    card: int


class SaveDescription(Tap):
    card: int  # whose button opened the form, and whose message is redrawn: the roll, or the call that it answers
    roll: int
