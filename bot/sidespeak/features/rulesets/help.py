"""What /help says about the campaign's own rules."""

from sidespeak.features.rulesets import views as ruleset_views
from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.ui.panel import Row
from sidespeak_rules.state.ruleset import Ruleset


def _this_game_help(rules: Ruleset) -> list[Row]:
    return [
        *ruleset_views.summary(rules),
        to_try("/campaign ruleset", "gives all of it as a file, for the GM to change."),
    ]


THIS_GAME = Page(_this_game_help, "ruleset, rules, house rules, settings, sotc, islands")
