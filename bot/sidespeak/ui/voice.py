"""Saying a fact to someone. A name that goes through the voice is shown only if that audience may know it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from sidespeak.english import quote, series
from sidespeak.errors import in_words
from sidespeak_rules import Refused
from sidespeak_rules.engine import fate
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.aspects import Aspect
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Fact
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.character import UNSEEN, Character, Consequence
from sidespeak_rules.state.scene import Bearer

S = TypeVar("S", bound=Fact | Refused)
WORDS: dict[type, Callable[[Any, "Voice"], str]] = {}


def word(kind: type[S], say: Callable[[S, "Voice"], str]) -> None:
    """Give words to a kind of fact or refusal. News ends with no full stop, since it may also head a card."""
    WORDS[kind] = say


def fixed(kind: type[Fact | Refused], text: str) -> None:
    WORDS[kind] = lambda _said, _voice: text


@dataclass(frozen=True)
class Voice:
    table: Table
    viewer: Viewer
    action: Action | None = None  # the one that was refused
    unseen: Collection[int | None] = ()  # who has no name here, though they may have been revealed since
    options: Collection[str] = ()  # those of the command that was refused; a button has none

    def say(self, said: Fact | Refused) -> str:
        return WORDS[type(said)](said, self) if type(said) in WORDS or isinstance(said, Fact) else in_words(said)

    def if_option(self, option: str, advice: str) -> str:
        """Return a space and some advice about an option, or nothing if the refused command lacks that option."""
        return f" {advice}" if option in self.options else ""

    def name(self, character: Character) -> str:
        return UNSEEN if character.id in self.unseen else character.name_for(self.viewer)

    def does(self, character: Character, singular: str, plural: str) -> str:
        """Return a subject and its verb. Minions are many."""
        name = self.name(character)
        return f"{name} {plural if character.role == 'minions' and name != UNSEEN else singular}"

    def place(self, bearer: Bearer | None) -> str:
        return self.name(bearer) if isinstance(bearer, Character) else "the scene"

    def aspect(self, aspect: Aspect) -> str:
        return aspect_name(aspect.name_for(self.viewer))

    def wording(self, character: Character, consequence: Consequence) -> str:
        return quote(character.word_for(consequence.name, self.viewer))

    def balance(self, character: Character, spent_since: int = 0) -> str:
        """Say how many fate points are left, where that is no secret."""
        holder = fate.purse(self.table, character)
        return "" if holder.secret_sheet else f" ({holder.fate_points + spent_since} left)"


def aspect_name(name: str) -> str:
    """Name an aspect as a card keeps it, which is blank for a secret."""
    return f"“{name}”" if name else "a hidden aspect"


def whose(aspect: Aspect) -> str:
    if aspect.character:
        return aspect.character.name
    if aspect.placed and aspect.placed.lasts != "scene":
        return f"the {aspect.placed.lasts}"
    return aspect.placed.zone if aspect.placed and aspect.placed.zone else "the scene"


def narrator(table: Table, fact: Fact, viewer: Viewer) -> str:
    return Voice(table, viewer).say(fact)


_NAMED = 20  # characters in one sentence


def several(characters: Sequence[Character], voice: Voice) -> str:
    return series(map(voice.name, characters[:_NAMED])) + (" and more" if len(characters) > _NAMED else "")
