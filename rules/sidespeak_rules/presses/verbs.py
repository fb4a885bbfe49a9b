"""A press, the table of verbs, and the checks that every press shares."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from sidespeak_rules.card import number_of
from sidespeak_rules.contest import Contest
from sidespeak_rules.documents import Document
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import cards
from sidespeak_rules.offer import Offer
from sidespeak_rules.panel import Form, Panel
from sidespeak_rules.request import Request
from sidespeak_rules.views import status

D = TypeVar("D", bound=Document)


@dataclass(frozen=True)
class Press:
    verb: str
    subject: int = 0
    detail: str = ""
    stamp: int = 0  # its subject's, when the button was drawn
    picked: Sequence[str] = ()  # from a menu
    typed: Mapping[str, str] = field(default_factory=dict)  # from a form

    def resolved(self) -> "Press":
        """A card's overflow menu holds other presses."""
        if self.verb != "choose":
            return self
        verb, _, detail = self.picked[0].partition(" ")
        return Press(verb, self.subject, detail, self.stamp)


Reply = Panel | Form | None
Action = Callable[[Game, Press], Reply]


@dataclass(frozen=True)
class Verb:
    act: Action
    writes: bool
    fresh: bool  # it is refused if its subject has changed since the button was drawn


VERBS: dict[str, Verb] = {}


def verb(name: str, does: Literal["plays", "looks"], *, fresh: bool = False) -> Callable[[Action], Action]:
    def register(act: Action) -> Action:
        VERBS[name] = Verb(act, does == "plays", fresh)
        return act

    return register


def moved_on(game: Game, subject: int) -> Refused:
    document = game.docs.peek(subject)
    visible = document and (not isinstance(document, Contest | Offer | Request) or game.sees(document))
    showing = status.card(game, document) if document and visible else None
    return Refused(
        "That has moved on, so nothing was changed. Here is where things stand.", showing=showing or status.status(game)
    )


def subject_of(game: Game, pressed: Press, kind: type[D]) -> D:
    document = game.docs.find(kind, pressed.subject)
    if not document or (isinstance(document, Contest | Offer | Request) and not game.sees(document)):
        raise moved_on(game, 0)
    return document


def open_contest(game: Game, pressed: Press) -> Contest:
    contest = subject_of(game, pressed, Contest)
    game.concern(contest)
    return cards.require_open(contest)


def card_of(pressed: Press) -> str:
    return str(number_of(pressed.subject))
