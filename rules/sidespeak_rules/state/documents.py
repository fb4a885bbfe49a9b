"""The saved things of one campaign, and what keeps them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from sidespeak_rules.state.approval_request import ApprovalRequest, Draft
from sidespeak_rules.state.campaign import Campaign, Clock, Memory
from sidespeak_rules.state.character import Character, Role
from sidespeak_rules.state.journal import Entry
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.preparation import AdventureStunts, Note, PreparedScene
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_call import RollCall
from sidespeak_rules.state.ruleset import HouseRules
from sidespeak_rules.state.scene import Backdrop, Scene

Document = (
    Campaign | HouseRules | Scene | Backdrop | Clock | Memory | Character
    | Roll | Offer | ApprovalRequest | RollCall | Draft | PreparedScene | Note | AdventureStunts
)  # fmt: skip
Changes = Mapping[int, Document | None]  # by id; None for one that is gone


class Listing(NamedTuple):
    """Enough of a character to find them without reading their sheet."""

    id: int
    name: str
    role: Role
    player: int | None
    stand_in: int | None
    hidden: bool
    shared: bool  # though hidden, some players may know of them
    scene: int | None  # None is off stage

    @classmethod
    def of(cls, one: Character) -> "Listing":
        scene = None if one.stage == "offstage" else one.scene
        return cls(one.id, one.name, one.role, one.player, one.stand_in, one.hidden, bool(one.known_to), scene)


class DocumentStore(Protocol):
    """Where a campaign is kept. Only `save` changes it."""

    @property
    def number(self) -> int:
        """The number that the next journal entry will have."""

    def holds(self, key: int) -> bool:
        """Say whether a document is kept."""

    def load(self, key: int) -> Document | None:
        """Return a copy of a document, which the caller is free to change."""

    def ids(self, kind: type) -> list[int]:
        """List the documents of one kind, oldest first."""

    def roster(self) -> list[Listing]:
        """List the characters, oldest first."""

    def differing(self, documents: Iterable[Document]) -> list[int]:
        """Return the ids of those that are new, or not as they are kept."""

    def entries(self, first: int = 1, last: int | None = None, *, standing: bool = False) -> Iterator[Entry]:
        """Yield the journal lazily, newest first; with `standing`, only actions that can still be undone."""

    def before(self, entry: Entry) -> Changes | None:
        """Return what an entry changed as it was before, or None if that is no longer known."""

    def save(self, changes: Changes, entry: Entry | None, undone: int | None, withdrawn: Sequence[Entry] = ()) -> None:
        """Keep one action's changes with its entry, and mark the entries that it undid and withdrew."""
