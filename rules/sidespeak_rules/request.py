"""Sheets on their way to the GM."""

from dataclasses import dataclass, field

from sidespeak_rules.card import Card
from sidespeak_rules.character import Character
from sidespeak_rules.sheet import Sheet


@dataclass(kw_only=True)
class Draft:
    """A sheet being written. It keeps the text as typed, so that a mistake loses nothing."""

    id: int
    author: int
    player: int
    character: int | None = None
    start: Sheet | None = None  # the character's sheet when the edit was begun
    base: Sheet = field(default_factory=lambda: Sheet(""))  # what `typed` is laid over
    typed: dict[str, str] = field(default_factory=dict)
    sent_back: str = ""


@dataclass(kw_only=True)
class Request(Card):
    """A new sheet, a changed one, or one thing to buy with Advances."""

    author: int
    player: int
    sheet: Sheet
    character: int | None = None
    base: Sheet | None = None  # the sheet that the change was made from
    raising: str | None = None
    buying: str | None = None
    priced: bool = True
    state: Character | None = None  # from a file of the GM's
    companions: list[Character] = field(default_factory=list)
    outcome: str = ""
