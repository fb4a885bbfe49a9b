"""What /help says about stunts."""

from collections.abc import Iterator

from sidespeak.english import count
from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.formats.typed import effects
from sidespeak.terms import terms_for
from sidespeak.ui.panel import Row, aside, line, row
from sidespeak_rules.moves.stunts.using_stunts import Stunts
from sidespeak_rules.state.ruleset import Ruleset


def _stunts_help(rules: Ruleset) -> Iterator[Row]:
    if rules.stunts:
        yield to_try("/library", f"has {count(len(rules.stunts), 'stunt')}. A name alone puts one on a sheet.")
    yield line("Write your own as Name: what it does [effects], with ; between the effects.")
    a_skill = terms_for(rules).a_skill
    yield line(f"What the bot can see applies by itself, such as when defending, or against {a_skill}.")
    yield line("Other words, a price or a limit make it a button on the card. A second press gives it all back.")
    yield to_try("/stunt", "uses one that needs no roll. The option stunt presses its buttons before the dice.")
    for kind, forms in effects.kinds_of_form(rules).items():
        yield from (row(kind), aside(" · ".join(forms)))


STUNTS = Page(_stunts_help, "effects, library", ["stunts"], topics=[Stunts])
