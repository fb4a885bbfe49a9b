"""What /help says about hazards and falls."""

from collections.abc import Iterator

from sidespeak.features.shared.help_page import Page, game_has, to_try
from sidespeak.terms import terms_for
from sidespeak.ui.panel import Row, line
from sidespeak_rules.extras.falls import Falls
from sidespeak_rules.extras.hazards import Hazards
from sidespeak_rules.state.ruleset import Ruleset


def _hazards_help(rules: Ruleset) -> Iterator[Row]:
    if game_has(rules, Hazards):
        yield line("A hazard's hit is settled like any other, but armor is no help against it.")
        yield to_try(
            "/hazard strike", "deals fixed stress, or rolls once against everyone. With repeat, in each exchange."
        )
        yield line(f"A defence with {terms_for(rules).spin} ends a rolled hazard for that victim.")
    skill = rules.tracks[rules.bodily_track].defence
    yield to_try("/hazard fall", f"forces a consequence, which a good roll{f' of {skill}' if skill else ''} lightens.")


HAZARDS_AND_FALLS = Page(_hazards_help, "fire, poison, falling, traps, explosion", topics=[Hazards, Falls])
