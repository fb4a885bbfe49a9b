"""Playing one move against the database: lock, load, move, and commit with its journal entry."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from sys import intern
from typing import Any, Generic, TypeVar

from sqlalchemy import Connection, bindparam, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from sidespeak.storage import codec, images
from sidespeak.storage.database import Database
from sidespeak.storage.engines import in_one_trip
from sidespeak.storage.history import TRIM_EVERY, Journal, trim
from sidespeak.storage.recent import Recent
from sidespeak.storage.shelf import Change, Shelf, Stored
from sidespeak.storage.tables import campaigns, documents, journal
from sidespeak_rules.campaign import CLOCK, Clock
from sidespeak_rules.dice import BLANK, Dice
from sidespeak_rules.documents import Listing
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.moves import perform

T = TypeVar("T")

_HERE = campaigns.c.channel == bindparam("here")
# Every write starts with this. It is the lock, on PostgreSQL and across processes too.
LOCK = (
    update(campaigns)
    .where(_HERE)
    .values(version=campaigns.c.version + 1)
    .returning(campaigns.c.id, campaigns.c.version)
)
_VERSION = select(campaigns.c.id, campaigns.c.version).where(_HERE)
_LOAD = (
    select(campaigns.c.id, campaigns.c.version, *documents.c["id", "kind", "stamp", "body", *Listing._fields[1:]])
    .join_from(campaigns, documents)
    .where(_HERE)
    .order_by(documents.c.id)
)
_DROP = delete(documents).where(documents.c.campaign == bindparam("key"), documents.c.id == bindparam("gone"))
_RECORD = insert(journal)
_SET_DUE = update(campaigns).where(campaigns.c.id == bindparam("key")).values(due=bindparam("next"))
OCCUPIED = "This channel has a campaign already. Use another channel, or end this one with /campaign delete."


class NoCampaign(Refused):
    def __init__(self) -> None:
        super().__init__(
            "There is no campaign in this channel. Someone with Manage Channels starts one with /campaign start. "
            "Plain dice work anywhere: try /roll 4dF+2."
        )


@dataclass(frozen=True)
class Ticket:
    """Who is asking, where and when."""

    guild: int
    channel: int
    user: int
    stamp: int  # the interaction's id: unique, and always rising
    now: int
    private_thread: int | None = None


@dataclass
class Played(Generic[T]):
    campaign: int
    game: Game
    shelf: Shelf
    reply: T | None = None
    refusal: Refused | None = None
    changed: Sequence[int] = ()
    saved: bool = False
    due: int | None = None  # set when the next deadline has moved

    @property
    def version(self) -> int:
        """The campaign's version that `shelf` now holds."""
        return self.game.number - (not self.saved)


class _Unsaved(Exception):
    """Gives the lock back, with the version as it was."""

    def __init__(self, played: Played[Any]) -> None:
        self.played = played


def load(connection: Connection, channel: int) -> tuple[int, int, dict[int, Stored]]:
    """Read a campaign in one statement, which is one consistent moment."""
    rows = connection.execute(_LOAD, {"here": channel}).all()
    if not rows:
        raise NoCampaign
    stored = {
        key: Stored(intern(kind), stamp, body, Listing(key, name, role, player, stand_in, hidden) if role else None)
        for _, _, key, kind, stamp, body, name, role, player, stand_in, hidden in rows
    }
    return rows[0][0], rows[0][1], stored


class Store:
    def __init__(self, database: Database, dice: Dice) -> None:
        self.database = database
        self.dice = dice
        self._upsert = database.upsert(documents)
        self._recent = Recent()

    async def look(self, ticket: Ticket, view: Callable[[Game], T]) -> Played[T]:
        """Run something that saves nothing."""

        def work(connection: Connection) -> Played[T]:
            campaign, version = self._version(connection, ticket.channel)
            stored = self._recent.get(campaign, version)
            if not stored:
                campaign, version, stored = load(connection, ticket.channel)
            return _run(connection, ticket, campaign, version + 1, stored, BLANK, view)

        return await self.database.read(work)

    def _version(self, connection: Connection, channel: int) -> Sequence[int]:
        if self.database.file:  # every keystroke of an autocomplete comes this way
            rows: Sequence[Any] = in_one_trip(
                connection, "SELECT id, version FROM campaigns WHERE channel = ?", channel
            )
        else:
            rows = connection.execute(_VERSION, {"here": channel}).all()
        return rows[0] if rows else (0, 0)

    async def play(self, ticket: Ticket, move: Callable[[Game], T], *, founding: bool = False) -> Played[T]:
        def work(connection: Connection) -> Played[T]:
            if founding:
                founded = insert(campaigns).values(guild=ticket.guild, channel=ticket.channel, version=0)
                connection.execute(founded)
            locked = connection.execute(LOCK, {"here": ticket.channel}).first()
            if not locked:
                raise NoCampaign
            stored = (
                {}
                if founding
                else self._recent.get(locked.id, locked.version - 1) or load(connection, ticket.channel)[2]
            )
            played = _run(
                connection, ticket, locked.id, locked.version, stored, self.dice, lambda game: perform(game, move)
            )
            if played.refusal or not self._save(connection, ticket, played):
                raise _Unsaved(played)
            return played

        try:
            played = await self.database.write(work)
        except _Unsaved as unsaved:
            return unsaved.played
        except IntegrityError as error:
            raise Refused(OCCUPIED if founding else "That has been done already, and counts once.") from error
        self._recent.put(played.campaign, played.game.number, played.shelf.stored)
        return played

    def _save(self, connection: Connection, ticket: Ticket, played: Played[T]) -> bool:
        game, campaign = played.game, played.campaign
        # Nothing but a deadline changes without a line in the journal.
        changes = [change for change in played.shelf.changes(ticket.stamp) if game.events or change.id == CLOCK]
        if not changes and not game.events:
            return False
        if rows := [change.new.row(campaign, change.id) for change in changes if change.new]:
            connection.execute(self._upsert, rows)
        if gone := [{"key": campaign, "gone": change.id} for change in changes if not change.new]:
            connection.execute(_DROP, gone)
        journalled = [change for change in changes if change.id != CLOCK]
        if len(journalled) < len(changes):
            clock = played.shelf.peek(CLOCK)
            played.due = clock.due if isinstance(clock, Clock) else None
            connection.execute(_SET_DUE, {"key": campaign, "next": played.due})
        played.changed = [change.id for change in journalled]
        if game.events:
            _record(connection, ticket, played, journalled)
        if game.number % TRIM_EVERY == 0:
            trim(connection, campaign)
        played.shelf.saved(changes)
        played.saved = True
        return True


def _run(
    connection: Connection,
    ticket: Ticket,
    campaign: int,
    number: int,
    stored: dict[int, Stored],
    dice: Dice,
    move: Callable[[Game], T],
) -> Played[T]:
    shelf = Shelf(stored)
    history = Journal(connection, campaign, number - 1, shelf)
    played = Played[T](
        campaign, Game(shelf, ticket.user, dice, ticket.now, number, history, ticket.private_thread), shelf
    )
    try:
        played.reply = move(played.game)
    except Refused as refusal:
        played.refusal = refusal
    return played


def _record(connection: Connection, ticket: Ticket, played: Played[T], changes: Sequence[Change]) -> None:
    entry = played.game.entry(list(played.changed))
    standing = entry.nature != "bookkeeping"
    row = {
        "campaign": played.campaign,
        "number": entry.number,
        "interaction": ticket.stamp,
        "standing": standing,
        "entry": codec.encode_entry(entry),
        "images": images.encode([change.image() for change in changes]) if standing else None,
    }
    connection.execute(_RECORD, row)
