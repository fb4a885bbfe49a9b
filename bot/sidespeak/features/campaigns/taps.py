"""The taps and actions that are carried by a campaign's buttons."""

from sidespeak.ui.taps import Tap, allow
from sidespeak_rules.moves.campaign import campaigns
from sidespeak_rules.state.campaign import CAMPAIGN

allow(campaigns.StartSession, subject=lambda _action: CAMPAIGN)


class OpenAbout(Tap):
    """Show the campaign's pitch, players and lasting aspects."""


class OpenSettings(Tap):
    pass


class WritePitch(Tap):
    pass


class SavePitch(Tap):
    pass


class WriteProposal(Tap):
    """Open the form in which someone proposes an aspect for the campaign."""


class SendProposal(Tap):
    pass


class PlayExample(Tap):
    """Start the example adventure."""
