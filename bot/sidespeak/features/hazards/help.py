"""What /help says about hazards and falls."""

from collections.abc import Iterator

from sidespeak.features.shared.help_page import Page, game_has, to_try
from sidespeak.terms import terms_for
from sidespeak.ui.panel import Row, line
from sidespeak_rules.extras.falls import Falls
from sidespeak_rules.extras.hazards import Hazards
from sidespeak_rules.fate3.outcomes import SPIN
from sidespeak_rules.state.ruleset import Ruleset


def _hazards_help(rules: Ruleset) -> Iterator[Row]:
    if game_has(rules, Hazards):
        yield line("A hazard is a danger like fire, poison or a trap. It hits like an attack, but armor does not help.")
        yield to_try(
            "/hazard strike", "lets the GM deal a fixed hit, or roll one attack that each victim defends against."
        )
        yield line(
            "The GM can make it repeat every round. If it rolls, it stops for anyone "
            f"who defends with {terms_for(rules).spin}, which means winning by {SPIN} or more."
        )
    skill = rules.tracks[rules.bodily_track].defence
    yield to_try(
        "/hazard fall",
        f"causes an injury, worse from higher up. A good {f'{skill} ' if skill else ''}roll makes it lighter.",
    )


HAZARDS_AND_FALLS = Page(
    _hazards_help, "hazard, fire, poison, fall, trap, explosion, drown, danger", topics=[Hazards, Falls]
)
