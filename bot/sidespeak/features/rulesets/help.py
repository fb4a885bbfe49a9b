"""What /help says about the campaign's own rules."""

from collections.abc import Iterator

from sidespeak.english import series
from sidespeak.features.rulesets import views as ruleset_views
from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.terms import terms_for
from sidespeak.ui.panel import Row, line
from sidespeak_rules.state.ruleset import Ruleset


def _this_game_help(rules: Ruleset) -> Iterator[Row]:
    yield line(f"This campaign plays {rules.name}, a version of Fate. Every help page follows its rules.")
    if rules.features:
        yield line(f"It has {series(map(ruleset_views.feature_name, rules.features))}.")
    yield line(
        f"There are {len(rules.skills)} {terms_for(rules).skills}, and hits can hurt your {series(rules.tracks, 'or')}."
    )
    yield to_try("/campaign rules", "shows a few simple settings, which the GM can change.")
    yield to_try("/campaign ruleset", "gives you all the rules as a file. The GM can edit it and send it back.")


THIS_GAME = Page(_this_game_help, "ruleset, rules, house rules, settings, sotc, islands", see=["Fate in one minute"])
