"""The base class for actions, which describe what someone wants to do as ids and typed values."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, Self, dataclass_transform, get_args, get_type_hints

from sidespeak_rules.engine.topic import Topic

if TYPE_CHECKING:
    from sidespeak_rules.engine.table import Table

CharacterId = Annotated[int, "character"]
SceneId = Annotated[int, "scene"]  # for a button, which may be pressed far from its scene
CardId = Annotated[int, "card"]
# Text that only a person can supply. An action that `Game.options` offers has these empty.
Words = Annotated[str, "words"]
NOBODY = 0  # the user of an anonymous action


@dataclass_transform(frozen_default=True)
class Action(ABC):
    """Something that a user can ask the game to do.

    Each subclass is a frozen dataclass.
    """

    gm_only: ClassVar[bool] = False
    # Who hears of it when it is taken in a private thread: only that thread ("room"), its whole scene, or everyone.
    reach: ClassVar[Literal["room", "scene", "table"]] = "room"
    where_typed: ClassVar[bool] = False  # it happens where it is typed, and not in its characters' scene
    stays_put: ClassVar[bool] = False  # typed in another scene's thread, it is still taken in its actor's own
    aside: ClassVar[bool] = False  # it cannot affect cards or turns, so it does not prevent their undo
    anonymous: ClassVar[bool] = False  # it is played by `NOBODY`, in the campaign's channel, whoever asks and wherever
    topic: ClassVar[type[Topic] | None] = None  # the one that lists it among its `actions`

    def __init_subclass__(cls) -> None:
        """Make each subclass a frozen dataclass."""
        dataclass(frozen=True)(cls)

    @abstractmethod
    def apply(self, table: "Table") -> None:
        """Change the table, or raise `Refused`.

        The engine then takes care of saving, secrecy, turns and notifications.
        """

    def needs_everyone_in_scene(self) -> bool:
        """Say whether every character that it names must be in its scene.

        That is true of any action that rolls.
        """
        return hasattr(self, "extras")

    def characters(self) -> Iterator[int]:
        """Yield the ids of the characters that this action names."""
        return self.values_of(CharacterId)

    def cards(self) -> Iterator[int]:
        """Yield the ids of the cards that this action names."""
        return self.values_of(CardId)

    def values_of(self, kind: object) -> Iterator[int]:
        """Yield the ids in all fields of one kind, such as `CardId`."""
        for name in self.fields_of(kind):
            value = getattr(self, name)
            yield from value if isinstance(value, tuple) else filter(None, [value])

    def worded(self, words: str) -> Self:
        """Return a copy with this text in each empty `Words` field."""
        blanks = [name for name in self.fields_of(Words) if getattr(self, name) == ""]
        return replace(self, **dict.fromkeys(blanks, words))  # type: ignore[type-var]

    @classmethod
    @cache
    def fields_of(cls, wanted: object) -> list[str]:
        """Name the fields that hold a kind of value, such as `Words`."""

        def holds(hint: object) -> bool:
            return hint == wanted or any(map(holds, get_args(hint)))

        return [name for name, hint in get_type_hints(cls, include_extras=True).items() if holds(hint)]
