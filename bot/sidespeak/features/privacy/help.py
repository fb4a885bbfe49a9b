"""What /help says about privacy."""

from collections.abc import Iterator

from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.ui.panel import Row, line
from sidespeak_rules.state.ruleset import Ruleset


def _privacy_help(_rules: Ruleset) -> Iterator[Row]:
    yield to_try("/privacy", "shows what I store about you, in every campaign. Only you see it.")
    yield line("Tap Forget me there to remove your Discord ID from all of it. I ask you first. It can't be undone.")
    yield line("Your characters go to the GM, and your drafts and private notes are deleted.")
    yield line("If you are a GM, first hand over your campaign or delete it.")


PRIVACY = Page(_privacy_help, "privacy, forget me, forgotten, my data, personal data, gdpr, policy")
