"""Where each card's message is, which messages each action has posted, and what actions have yet to show."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from sidespeak.storage.database import Database
from sidespeak.storage.engines import Frequent
from sidespeak.storage.tables import campaigns, documents, journal, messages, owed, posts
from sidespeak_rules import limits

HOLD = 30  # seconds for which mail is left to whoever began to send it
_OURS = messages.c.campaign == bindparam("key")
_FIND = select(messages.c.document, messages.c.channel, messages.c.message).where(
    _OURS, messages.c.document.in_(bindparam("wanted", expanding=True))
)
_OWE = Frequent(insert(owed))
_ONE = (owed.c.campaign == bindparam("key")) & (owed.c.number == bindparam("entry"))
_SENT = Frequent(delete(owed).where(_ONE))
Key = tuple[int, int]  # a campaign, and one of its documents, actions or messages


class Place(NamedTuple):
    channel: int
    message: int


class Post(NamedTuple):
    """A message that the bot has posted. The table `posts` explains its fields."""

    channel: int
    message: int
    entry: int
    shared: bool = False
    content: str | None = None

    @property
    def place(self) -> Place:
        return Place(self.channel, self.message)


_POSTS = select(*posts.c[Post._fields]).where(posts.c.campaign == bindparam("key"))
_POST = _POSTS.where(posts.c.message == bindparam("wanted"))


class OutboxRow(NamedTuple):
    guild: int
    channel: int
    campaign: int
    number: int
    held_until: int


def save_outbox(connection: Connection, campaign: int, number: int, mail: str, now: int) -> None:
    """Do this in the action's own transaction, so that nothing can be saved and then never shown."""
    _OWE.for_each(connection, [{"campaign": campaign, "number": number, "held_until": now + HOLD, "mail": mail}])


def trim(connection: Connection, campaign: int) -> None:
    """Forget the messages that no undo can reach, unless they hold a card that is still in play."""
    standing = select(journal.c.number).where(journal.c.campaign == campaign, journal.c.standing)
    oldest = standing.order_by(journal.c.number.desc()).offset(limits.UNDO_REACH - 1).limit(1).scalar_subquery()
    in_play = select(documents.c.id).where(documents.c.campaign == campaign)
    needed = select(messages.c.message).where(messages.c.campaign == campaign, messages.c.document.in_(in_play))
    ours = posts.c.campaign == campaign
    connection.execute(delete(posts).where(ours, posts.c.entry < oldest, posts.c.message.not_in(needed)))


class MessageIndex:
    """What is noted here counts at once, and reaches the database at the next `save`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._put_place, self._put_mail = Frequent(database.upsert(messages)), Frequent(database.upsert(owed))
        self._put_post = Frequent(database.upsert(posts))
        self._places: dict[Key, Place] = {}
        self._posts: dict[Key, Post] = {}
        self._unsent: dict[Key, str | None] = {}
        self._saving = False
        self.sending: set[Key] = set()  # the actions whose mail this process has in hand
        self.left_here: set[Key] = set()  # and those that it has had to put by

    async def find(self, campaign: int, documents: Collection[int]) -> dict[int, Place]:
        if not documents:
            return {}
        recent = {key: self._places[campaign, key] for key in documents if (campaign, key) in self._places}
        wanted = {"key": campaign, "wanted": list(documents)}
        rows = await self._database.read(lambda connection: connection.execute(_FIND, wanted).all())
        return {key: Place(channel, message) for key, channel, message in rows} | recent

    async def shown_in(self, campaign: int, message: int) -> list[int]:
        """Return the documents that a message has held."""
        recent = [key for (ours, key), place in self._places.items() if (ours, place.message) == (campaign, message)]
        query = select(messages.c.document).where(messages.c.campaign == campaign, messages.c.message == message)
        return recent or list(await self._database.read(lambda connection: connection.scalars(query).all()))

    async def channels(self, campaign: int) -> list[int]:
        """Return where a campaign has posted cards or boards, the latest first."""
        query = select(messages.c.channel).where(messages.c.campaign == campaign).group_by(messages.c.channel)
        query = query.order_by(func.max(messages.c.message).desc())
        return list(await self._database.read(lambda connection: connection.scalars(query).all()))

    def note(self, campaign: int, document: int, place: Place) -> None:
        self._places[campaign, document] = place

    def note_played_in(self, campaign: int, place: Place) -> None:
        """It counts among the campaign's `channels`, under an id that no document has."""
        self.note(campaign, -place.channel, place)

    def note_post(self, campaign: int, post: Post) -> None:
        self._posts[campaign, post.message] = post

    async def post(self, campaign: int, message: int) -> Post | None:
        if unsaved := self._posts.get((campaign, message)):
            return unsaved
        wanted = {"key": campaign, "wanted": message}
        row = await self._database.read(lambda connection: connection.execute(_POST, wanted).first())
        # Another action may have redrawn it while this was being read.
        return self._posts.get((campaign, message)) or (Post(*row) if row else None)

    async def posts_since(self, campaign: int, entry: int) -> list[Post]:
        """Return the messages of an entry, and all that were posted after it."""
        unsaved = {key: post for (ours, key), post in self._posts.items() if ours == campaign and post.entry >= entry}
        query = _POSTS.where(posts.c.entry >= entry)
        rows = await self._database.read(lambda connection: connection.execute(query, {"key": campaign}).all())
        return list(({row.message: Post(*row) for row in rows} | unsaved).values())

    def note_unsent(self, campaign: int, number: int, mail: str | None) -> None:
        self._unsent[campaign, number] = mail
        if mail:
            self.left_here.add((campaign, number))
        else:
            self.left_here.discard((campaign, number))

    async def save(self) -> None:
        """Under load, all that is noted while the writer is busy shares one commit."""
        if self._saving:
            return
        self._saving = True
        try:
            while self._places or self._posts or self._unsent:
                try:
                    places, posted, unsent = await self._database.write(self._write)
                except IntegrityError:
                    continue  # a campaign was deleted under us; the next round leaves it out
                self._places = dict(self._places.items() - places.items())
                self._posts = dict(self._posts.items() - posted.items())
                self._unsent = dict(self._unsent.items() - unsent.items())
        finally:
            self._saving = False

    def _write(self, connection: Connection) -> tuple[dict[Key, Place], dict[Key, Post], dict[Key, str | None]]:
        places, posted, unsent = dict(self._places), dict(self._posts), dict(self._unsent)
        named = {campaign for campaign, _ in (*places, *posted, *unsent)}
        alive = set(connection.scalars(select(campaigns.c.id).where(campaigns.c.id.in_(named))))
        found = [{"campaign": ours, "document": key, **place._asdict()} for (ours, key), place in places.items()]
        left = [{"campaign": ours, "number": at, "held_until": 0, "mail": mail} for (ours, at), mail in unsent.items()]
        self._put_place.for_each(connection, [row for row in found if row["campaign"] in alive])
        self._put_post.for_each(
            connection, [{"campaign": ours, **post._asdict()} for (ours, _), post in posted.items() if ours in alive]
        )
        self._put_mail.for_each(connection, [row for row in left if row["mail"] and row["campaign"] in alive])
        _SENT.for_each(connection, [{"key": ours, "entry": at} for (ours, at), mail in unsent.items() if not mail])
        return places, posted, unsent

    async def forget(self, campaign: int, document: int) -> None:
        self._places.pop((campaign, document), None)
        gone = delete(messages).where(messages.c.campaign == campaign, messages.c.document == document)
        await self._database.write(lambda connection: connection.execute(gone))

    def snapshot(self, connection: Connection, campaign: int, number: int) -> str | None:
        """Return what a fault or a crash has left of an action's mail."""
        if (campaign, number) in self.sending:
            return None
        mail: str | None = connection.scalar(select(owed.c.mail).where(_ONE), {"key": campaign, "entry": number})
        return self._unsent.get((campaign, number), mail)

    async def is_owed(self, campaign: int, number: int) -> bool:
        if (campaign, number) in self.sending:
            return True
        return bool(await self._database.read(lambda connection: self.snapshot(connection, campaign, number)))

    async def debts(self) -> list[OutboxRow]:
        """Return every action that has something left to show, oldest first."""
        await self.save()
        query = select(*campaigns.c["guild", "channel"], *owed.c["campaign", "number", "held_until"])
        query = query.join_from(campaigns, owed).where(campaigns.c.discard_at.is_(None)).order_by(owed.c.number)
        return [
            OutboxRow(*row) for row in await self._database.read(lambda connection: connection.execute(query).all())
        ]

    async def take(self, outbox_id: OutboxRow, now: int) -> str | None:
        """Return an action's mail, unless someone else is sending it or has sent it."""
        taking = update(owed).where(_ONE, owed.c.held_until <= now).values(held_until=now + HOLD).returning(owed.c.mail)

        def work(connection: Connection) -> str | None:
            if (outbox_id.campaign, outbox_id.number) in self._unsent:  # the database is behind
                return None
            mail: str | None = connection.scalar(taking, {"key": outbox_id.campaign, "entry": outbox_id.number})
            return mail

        return await self._database.write(work)
