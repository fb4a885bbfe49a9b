"""How a feature puts a flow on a player's screen, and the choices that many of those flows share."""

from collections.abc import Callable, Iterable
from functools import partial

from sidespeak.features.conflicts import button_registry
from sidespeak.features.conflicts.acting import Acting
from sidespeak.features.conflicts.button_registry import Likely, TurnButton
from sidespeak.features.shared.taps import OnFlow
from sidespeak.handlers.flows import Flow
from sidespeak.lookup import which_character
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.autocomplete import Given, Source, Suggestions
from sidespeak.ui.panel import Option
from sidespeak_rules.engine.action import Action
from sidespeak_rules.state.character import Character


def offer(kind: type[Action] | None, place: int, flow: Flow, hint: str = "", likely: Likely = "never") -> None:
    """Put a flow on a character's screen, for whenever the rules offer this kind of action. None means at any time."""

    def press(acting: Acting) -> OnFlow:
        return OnFlow(flow.name, acting.actor.id)

    button_registry.add(TurnButton(kind, flow.label, place, press, likely=likely, hint=hint, when=flow.is_offered))


def _suggest(
    choices: Callable[[Acting], Iterable[Option | str | Character]], lookup: Lookup, given: Given
) -> Suggestions:
    actor = which_character.acts(lookup, given.get("as"))
    found = choices(Acting(lookup.table.at(actor.scene), actor))
    return [each.name if isinstance(each, Character) else each for each in found]


def for_the_actor(choices: Callable[[Acting], Iterable[Option | str | Character]]) -> Source:
    """Make the source of a step's choices from a function of the character whose flow it is."""
    return partial(_suggest, choices)


def others(acting: Acting) -> list[Character]:
    """List the others in the scene that the user knows of, those on other sides first."""
    found = [one for one in acting.company if one.id != acting.actor.id]
    return sorted(found, key=lambda one: one.side == acting.actor.side)


OTHERS = for_the_actor(others)
