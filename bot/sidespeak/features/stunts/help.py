"""What /help says about stunts."""

from collections.abc import Iterator

from sidespeak.english import count
from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.formats.typed import effects
from sidespeak.ui.panel import Row, aside, line
from sidespeak_rules.moves.stunts.using_stunts import Stunts
from sidespeak_rules.state.ruleset import Ruleset


def _stunts_help(rules: Ruleset) -> Iterator[Row]:
    yield line(
        f"A stunt is a special trick that your character knows, like +2 to {rules.first_attack} when outnumbered."
    )
    yield line(f"You can have up to {rules.settings.stunts}.")
    if rules.stunts:
        yield to_try(
            "/library", f"has {count(len(rules.stunts), 'stunt')} to choose from. You can also write your own."
        )
    yield line("If the bot can tell that a stunt applies, it adds it for you.")
    yield line(
        "If it can't tell, or the stunt has a price or a limit, your roll gets a button. Press it again to undo it."
    )
    yield to_try("/stunt", "uses one that needs no roll.")


def _writing_help(rules: Ruleset) -> Iterator[Row]:
    yield line("Write a name, a description, and the effects in square brackets:")
    yield line(f"Riposte: a quick answer [+1 {rules.first_attack}; once per scene]")
    on_a_roll, *_, prices = _example_effects(rules)
    yield from (on_a_roll, prices)


def _example_effects(rules: Ruleset) -> list[Row]:
    return [aside(f"{kind}: {' · '.join(forms)}") for kind, forms in effects.kinds_of_form(rules).items()]


def _effects_help(rules: Ruleset) -> list[Row]:
    return [line("You can also put these in a stunt's square brackets."), *_example_effects(rules)[1:-1]]


STUNTS = Page(_stunts_help, "library, special ability, feat, perk", topics=[Stunts], see=["Writing a stunt"])
WRITING_A_STUNT = Page(
    _writing_help, "own stunt, custom stunt, write stunt, make stunt", topics=[Stunts], see=["Stunt effects"]
)
STUNT_EFFECTS = Page(_effects_help, "effects", topics=[Stunts], see=["Writing a stunt"])
