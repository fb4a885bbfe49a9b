"""An action is data: what someone wants to do, in ids and typed values."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, Self, dataclass_transform, get_args, get_type_hints

from sidespeak_rules.state.ruleset import Feature

if TYPE_CHECKING:
    from sidespeak_rules.engine.table import Table

CharacterId = Annotated[int, "character"]
SceneId = Annotated[int, "scene"]  # for a button, which may be pressed far from its scene
CardId = Annotated[int, "card"]
# What only a person can supply. An action that `Game.options` offers has these empty.
Words = Annotated[str, "words"]


@dataclass_transform(frozen_default=True)
class Action(ABC):
    """Each subclass is a frozen dataclass."""

    gm_only: ClassVar[bool] = False
    # Whose business it is, even when it is taken in a private thread: its whole scene's, or the whole table's.
    reach: ClassVar[Literal["room", "scene", "table"]] = "room"
    where_typed: ClassVar[bool] = False  # it does not follow the characters that it names to their scene
    stays_put: ClassVar[bool] = False  # typed in another scene's thread, it is still taken in its actor's own
    needs: ClassVar[Feature | None] = None  # what the campaign's rules must have

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    @abstractmethod
    def apply(self, table: "Table") -> None:
        """Change the table, or raise `Refused`. Saving, secrecy, turns and calls all follow by themselves."""

    def needs_the_stage(self) -> bool:
        """Say whether everyone that it names must be in its scene. That is so of whatever rolls."""
        return hasattr(self, "extras")

    def characters(self) -> Iterator[int]:
        """Yield whom this action names."""
        return self.values_of(CharacterId)

    def cards(self) -> Iterator[int]:
        return self.values_of(CardId)

    def values_of(self, kind: object) -> Iterator[int]:
        for name in self.fields_of(kind):
            value = getattr(self, name)
            yield from value if isinstance(value, tuple) else filter(None, [value])

    def worded(self, words: str) -> Self:
        """Return this action with words wherever it lacks them."""
        blanks = [name for name in self.fields_of(Words) if getattr(self, name) == ""]
        return replace(self, **dict.fromkeys(blanks, words))  # type: ignore[type-var]

    @classmethod
    @cache
    def fields_of(cls, wanted: object) -> list[str]:
        """Name the fields that hold a kind of value, such as `Words`."""

        def holds(hint: object) -> bool:
            return hint == wanted or any(map(holds, get_args(hint)))

        return [name for name, hint in get_type_hints(cls, include_extras=True).items() if holds(hint)]
