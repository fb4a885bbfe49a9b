"""The taps and actions that are carried by a campaign's buttons."""

from sidespeak.ui.taps import allow
from sidespeak_rules.moves.campaign import campaigns
from sidespeak_rules.state.campaign import CAMPAIGN

allow(campaigns.StartSession, subject=lambda _action: CAMPAIGN)
