"""What a button carries: an action of the rules, or a tap.

A tap asks for a view or a form, or for an action that depends on who presses or on what they type. Each
feature declares its own in its taps.py, and says what they do with `handlers.tap_handlers.on_tap`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, dataclass_transform

from sidespeak_rules.engine.action import Action


class PressKind(NamedTuple):
    """One class of press that a button may carry."""

    cls: type["Press"]
    subject: Callable[[Any], int]  # gives the id of the document that a press is about, or 0
    fresh: bool  # a press is refused if its subject has changed since it was drawn


# A button's id decodes only to one of these, whatever is sent to the bot as a press.
KINDS: dict[str, PressKind] = {}


def _usual_subject(press: "Press") -> int:
    return getattr(press, "card", None) or getattr(press, "draft", None) or getattr(press, "note", 0)


def allow(*classes: type["Press"], subject: Callable[[Any], int] = _usual_subject, fresh: bool = True) -> None:
    """Let buttons carry some actions. By default, an action's subject is its field `card`, `draft` or `note`."""
    for cls in classes:
        if cls.__name__ in KINDS:
            raise TypeError(f"Buttons already carry a {cls.__name__}, and an id could not tell the two apart.")
        KINDS[cls.__name__] = PressKind(cls, subject, fresh)


@dataclass_transform(frozen_default=True)
class Tap:
    """A press that is not an action of the rules.

    Each subclass becomes a frozen dataclass that buttons may carry, and takes the keywords of `allow`. Its name and the
    order of its fields are written in the ids of buttons that are already posted, so they must not change.
    """

    anywhere: ClassVar[bool] = False  # it works where there is no campaign

    def __init_subclass__(cls, *, subject: Callable[[Any], int] = _usual_subject, fresh: bool = False) -> None:
        allow(dataclass(frozen=True)(cls), subject=subject, fresh=fresh)


Press = Action | Tap


def kind_of(press: Press) -> PressKind:
    """Return how buttons carry a press."""
    if not (kind := KINDS.get(type(press).__name__)):
        raise LookupError(f"For a button to carry {type(press).__name__}, `allow` it in its feature's taps.py.")
    return kind


def subject(press: Press) -> int:
    """Return the id of the document that a press is about, or 0."""
    return kind_of(press).subject(press)


def must_be_fresh(press: Press) -> bool:
    """Say whether a press is refused once its subject has changed."""
    return kind_of(press).fresh


class OpenStatus(Tap):
    """Show the user's status, which is what any panel opens if it names nothing better."""


class TurnPage(Tap):
    """Show another page of a long menu, on a private panel that this process remembers."""

    panel: int
    menu: int
    page: int = 0


class FinishTicking(Tap):
    """Submit a menu with only the items that were ticked on its other pages.

    It needs an item of its own, because Discord does not submit a menu that is unchanged.
    """


class Answer(Tap):
    """The answer to a question that this process asked a moment ago."""

    question: int
    picked: int = 0
