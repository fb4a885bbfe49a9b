"""Sheets on their way to the GM."""

from copy import deepcopy
from dataclasses import dataclass, field

from sidespeak_rules.state.card import Card
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.picture import Picture
from sidespeak_rules.state.sheet import Sheet


@dataclass(kw_only=True)
class Draft:
    """A sheet being written. It keeps the text as typed, so that a mistake loses nothing."""

    id: int = 0  # until it is first saved
    author: int
    player: int
    character: int | None = None
    start: Sheet | None = None  # the character's sheet when the edit was begun
    base: Sheet = field(default_factory=lambda: Sheet(""))  # what `typed` is laid over
    typed: dict[str, str] = field(default_factory=dict)
    companions: list[Character] = field(default_factory=list)  # that came with a new character's file
    sent_back: str | None = None  # the GM's reason, which may be empty
    unread: list[str] = field(default_factory=list)  # what an imported text held that has no place on a sheet
    amends: int | None = None  # the waiting request that it goes on from
    portrait: Picture | None = None


@dataclass(kw_only=True)
class ApprovalRequest(Card):
    """A new sheet, a changed one, a companion, or one thing to buy with Advances."""

    author: int
    player: int
    sheet: Sheet
    character: int | None = None
    base: Sheet | None = None  # the sheet that the change was made from
    raising: str | None = None
    buying: str | None = None
    priced: bool = True
    state: Character | None = None  # from a file of the GM's
    found: Character | None = None  # the character as this request found them, so that it changes only what it meant to
    companions: list[Character] = field(default_factory=list)
    portrait: Picture | None = None
    outcome: str = ""  # its last words, set as it leaves the table

    @property
    def is_a_purchase(self) -> bool:
        return bool(self.raising or self.buying)

    @property
    def whole_sheet(self) -> bool:
        """Say whether the builder can go on from it. It cannot from a purchase, or from companions alone."""
        only_companions = self.companions and self.sheet == self.base and not self.portrait
        return not (self.is_a_purchase or only_companions)

    def as_draft(self) -> Draft:
        draft = Draft(author=self.author, player=self.player, character=self.character, portrait=self.portrait)
        draft.base, draft.start = deepcopy((self.sheet, self.base))
        draft.companions = deepcopy(self.companions) if self.character is None else []
        return draft
