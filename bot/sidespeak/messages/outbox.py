"""The outbox: every message that one action has to send, and where each goes.

It is saved with the action, and each part is removed from it once it is sent.
"""

from dataclasses import dataclass, field, replace
from itertools import filterfalse

from pydantic import TypeAdapter

from sidespeak.features.board.board_message import delivers_call
from sidespeak.features.shared.voice import Voice
from sidespeak.messages import notifications
from sidespeak.messages.announcement import Announcement
from sidespeak.messages.notifications import Notification
from sidespeak.ui.panel import Panel
from sidespeak_rules.engine import people
from sidespeak_rules.engine.cards import rolls
from sidespeak_rules.engine.record import Call
from sidespeak_rules.moves.campaign.campaigns import SessionEnded
from sidespeak_rules.moves.story import summaries
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.card import Card

_NEWS_BESIDE_A_SUMMARY = 1400  # characters, which leaves room for the longest summary to be written later


@dataclass(frozen=True)
class Address:
    """A channel or thread to post in.

    It is checked before it is used, since the thread may be gone or may not be this campaign's.
    """

    channel: int
    private: bool = False


@dataclass
class Origin:
    """Where an action came from."""

    home: int  # the campaign's own channel
    channel: int
    stamp: int  # the interaction's id, which also gives its time
    direct: bool = False  # it came from a direct message
    token: str = ""  # the interaction's, to ask whether an answer that was never confirmed did arrive


@dataclass
class PendingMessage:
    """One message that is still to be posted. Long news takes several pages."""

    to: Address
    alone: int = 0  # a card that is posted again has a message to itself
    cards: list[int] = field(default_factory=list)
    news: list[Panel] = field(default_factory=list)
    pages_sent: int = 0
    called: list[int] | None = None  # whom it would have pinged; set by `Outbox.snapshot`
    withdrawn: bool = False  # its action was undone


@dataclass
class NewBoard:
    """A board that is still to be posted."""

    scene: int
    to: Address | None  # without one, it is posted in the channel where it is now
    call: Notification | None = None
    tried: bool = False


@dataclass
class Outbox:
    """Everything that one action still has to post, edit or delete."""

    origin: Origin
    number: int  # of the action's journal entry
    messages: list[PendingMessage] = field(default_factory=list)
    calls: list[Notification] = field(default_factory=list)
    receipt: Notification | None = None  # what only its own user is told, in case the answer does not reach them
    unpinged: list[int] = field(default_factory=list)  # the user, and those whom the board pings already
    outdated: set[int] = field(default_factory=set)  # cards to redraw
    new_boards: list[NewBoard] = field(default_factory=list)
    old_boards: set[int] = field(default_factory=set)  # scenes whose board may need an edit
    to_delete: list[tuple[int, int]] = field(default_factory=list)  # each is a channel and a message
    # Cards that may be out of play by the time that they are sent. For one with no panel, the journal's words are used.
    closed: dict[int, Panel | None] = field(default_factory=dict)
    edits: bool = False  # it changes cards that are already on show
    # For each notification by direct message that was begun, how many of its messages arrived.
    direct_messages: dict[str, int] = field(default_factory=dict)
    takes_down: list[int] = field(default_factory=list)  # the entries whose messages are still to be found and deleted
    secret_again: list[str] = field(default_factory=list)  # a later message that only repeats one of these goes too
    has_a_recap: bool = False
    quiet: bool = False  # it undoes what the table was never shown
    removes: list[int] = field(default_factory=list)  # cards whose messages are still to be found and deleted

    @property
    def is_empty(self) -> bool:
        parts = self.messages, self.calls, self.receipt, self.outdated, self.new_boards, self.old_boards, self.to_delete
        return not any(parts) and not self.takes_down and not self.removes

    @property
    def unposted_cards(self) -> dict[int, int]:
        """The channel that each card of its messages is bound for."""
        return {key: pending.to.channel for pending in self.messages for key in pending.cards}

    def packed(self) -> str | None:
        """Return it as JSON, or None if nothing is left to send."""
        return None if self.is_empty else _ADAPTER.dump_json(self, exclude_defaults=True).decode()

    def skip_if_never_shown(self, undone: "Outbox") -> None:
        """Drop this undo's public messages if the action that it undoes was never posted.

        Otherwise the undo would be the first that the table heard of it. Only the user who undid it is told.
        """
        if not undone.edits and any(not pending.pages_sent for pending in undone.messages):
            self.messages, self.quiet = [], True

    def snapshot(self, announcement: Announcement) -> None:
        """Store what a later try could not work out from the game.

        That is whom each message pings now, and how the cards look that have closed or will close by themselves.
        """
        for pending in (each for each in self.messages if each.called is None):
            panels = [*filter(None, map(announcement.card, pending.cards)), *pending.news]
            pending.called = [user for panel in panels for user in panel.calls]
        unposted = {*self.unposted_cards}
        self.closed = {key: panel for key, panel in self.closed.items() if key in self.outdated | unposted}
        for key in filterfalse(announcement.is_speech, {*self.closed, *unposted}):  # it may be deleted before then
            if (card := announcement.card(key)) and (key in self.closed or not card.calls):
                self.closed[key] = replace(card, choices=(), menus=(), tools=(), calls=())


_ADAPTER = TypeAdapter(Outbox)


def outbox_from_json(text: str) -> Outbox:
    return _ADAPTER.validate_json(text)


def news_address(announcement: Announcement, origin: Origin) -> Address | None:
    """Return where an action's news goes, or None for a secret roll."""
    table = announcement.table
    if table.secrecy.venue is not None:
        return Address(table.secrecy.venue, private=True)
    return _public_address(announcement, origin, table.action_scene) if announcement.audience is None else None


def scene_address(announcement: Announcement, origin: Origin, scene: int) -> Address:
    """Return where everyone in a scene sees its messages."""
    secret = announcement.secret_thread(scene)
    return Address(secret, private=True) if secret else _public_address(announcement, origin, scene)


def _public_address(announcement: Announcement, origin: Origin, scene: int) -> Address:
    """Return where the whole table sees a scene that is not secret.

    The main scene is seen in the campaign's channel, and in any thread that has no scene of its own.
    """
    table = announcement.table
    if scene != MAIN_SCENE:
        return Address(scene)
    elsewhere = table.action_scene != MAIN_SCENE or (table.user_scene != MAIN_SCENE and not table.secrecy.openly)
    return Address(origin.home if table.private_thread or origin.direct or elsewhere else origin.channel)


def plan_outbox(
    announcement: Announcement, origin: Origin, *, in_place: int | None = None, reached: bool = True
) -> Outbox:
    """Plan the messages, notifications, edits and boards for an announcement.

    `in_place` is a card that the interaction's answer redraws. `reached` is false if the news has nowhere to go.
    """
    table, news_to = announcement.table, news_address(announcement, origin) if reached else None
    boards = _new_boards(announcement, origin)
    unpinged = [*people.need_no_notice(table), *(user for board in boards if board.call for user in board.call.users)]
    with_the_news, apart = _split_notifications(announcement, unpinged, reached=news_to is not None)
    news = announcement.news([*announcement.posts, *filter(None, [in_place])], with_the_news)
    messages = _pending_messages(announcement, origin, news_to, news)
    posted = {key for pending in messages for key in pending.cards}
    closed = {*announcement.outdated, *posted} & table.docs.gone.keys()
    return Outbox(
        origin,
        table.number,
        messages,
        [*apart, *_notifications_for_cards(announcement, posted, unpinged)],
        _receipt(announcement, reached=news_to is not None, direct=origin.direct),
        unpinged,
        set(announcement.outdated),
        boards,
        {*announcement.old_boards, *announcement.boards_over} - {board.scene for board in boards},
        closed={key: None for key in closed if not announcement.only_loses_buttons(key)},
        edits=bool(announcement.outdated),
        has_a_recap=any(isinstance(event.fact, SessionEnded) for event in announcement.events),
        takes_down=list(announcement.takes_down),
        secret_again=sorted(announcement.secret_again),
        removes=list(announcement.removes),
    )


def _pending_messages(
    announcement: Announcement, origin: Origin, news_to: Address | None, news: Panel | None
) -> list[PendingMessage]:
    """Group the news and the new cards into one message for each address."""
    found: dict[tuple[Address, int], PendingMessage] = {}

    def pending(to: Address, alone: int = 0) -> PendingMessage:
        return found.setdefault((to, alone), PendingMessage(to, alone))

    if news_to:
        pending(news_to).news += [*filter(None, [news]), *announcement.shown()]
    for scene, panel in announcement.for_the_scenes().items():
        pending(scene_address(announcement, origin, scene)).news.append(panel)
    for key in announcement.posts:
        to = scene_address(announcement, origin, announcement.scene(key)) if announcement.is_apart(key) else news_to
        if to:
            pending(to, key if announcement.stands_alone(key) else 0).cards.append(key)
    ended = summaries.begun(announcement.table)
    return [part for each in found.values() for part in _with_room(each, ended) if part.cards or part.news]


def _with_room(message: PendingMessage, ended: list[int]) -> list[PendingMessage]:
    """Give summaries a message before the rest if the news is long, because news beside a card may be cut."""
    first = [key for key in message.cards if key in ended]
    if sum(len(panel.words) for panel in message.news) <= _NEWS_BESIDE_A_SUMMARY:
        return [message]
    rest = replace(message, cards=[key for key in message.cards if key not in ended])
    return [*(PendingMessage(message.to, key, [key]) for key in first), rest]


def _new_boards(announcement: Announcement, origin: Origin) -> list[NewBoard]:
    """Return the boards to post again, each with the notification of whose turn it is.

    A board moves to where play is going on. If a turn passes because of something done elsewhere, it stays in its
    channel.
    """
    table, boards = announcement.table, []
    turns = {call.scene: notifications.for_call(table, call) for call in filter(delivers_call, table.record.calls)}
    for scene in dict.fromkeys([*announcement.new_boards, *turns]):
        stays = scene in turns and not (scene == table.action_scene and table.secrecy.in_the_open and not origin.direct)
        boards.append(NewBoard(scene, None if stays else scene_address(announcement, origin, scene), turns.get(scene)))
    return boards


def _told_by_a_message(announcement: Announcement, call: Notification, unpinged: list[int]) -> list[int]:
    """Return those of a notification's users who need no more than the message that it is part of.

    They are where it is posted. In play by post a message pings nobody, so only those who need no ping are left.
    """
    by_post = announcement.table.campaign.by_post
    return [user for user in announcement.present(call) if user in unpinged or not by_post]


def _split_notifications(
    announcement: Announcement, unpinged: list[int], *, reached: bool
) -> tuple[list[Notification], list[Notification]]:
    """Return the notifications that go with the news, and those that are sent separately."""
    table, here, apart = announcement.table, [], []
    for call in (notifications.for_call(table, each) for each in table.record.calls if not delivers_call(each)):
        is_here = not call.private and (call.venue, call.scene) == (table.secrecy.venue, table.action_scene)
        users = _told_by_a_message(announcement, call, unpinged) if reached and is_here else []
        here.append(replace(call, users=users))
        apart.append(call.without(users))
    return [call for call in here if call.users], [call for call in apart if call.users]


def _notifications_for_cards(announcement: Announcement, posted: set[int], unpinged: list[int]) -> list[Notification]:
    """Return notifications for the users that a new card waits on, but that its own message will not ping."""
    table, found = announcement.table, []
    for key in announcement.posts:
        if announcement.secret_thread(key) or (table.campaign.by_post and key in posted):
            call = waiting_on(announcement, key)
            told = _told_by_a_message(announcement, call, unpinged) if key in posted else []
            found.append(call.without([*people.need_no_notice(table), *told]))
    return [call for call in found if call.users]


def waiting_on(announcement: Announcement, key: int) -> Notification:
    """Return a notification for the users that a card waits on."""
    table = announcement.table
    panel, card = announcement.drawn(key), table.docs.peek(key)
    if not panel or not panel.calls or not isinstance(card, Card):
        return Notification([], "")
    fact, users = rolls.WaitsOnYou(card), list(dict.fromkeys(panel.calls))
    text = Voice(table, Viewer.in_thread(card.venue)).say(fact)
    return notifications.for_call(table, Call(users, fact, text, key, False, card.scene, card.venue))


def _receipt(announcement: Announcement, *, reached: bool, direct: bool) -> Notification | None:
    """Return the direct message to send the user if the interaction's answer does not reach them."""
    table = announcement.table
    told = [*announcement.secrets, *([] if reached and not direct else announcement.sentences)]
    if not told:
        return None
    text = " ".join(["My reply did not reach you, but what you did is saved.", *told])
    card = table.about.id if table.about and not reached else None
    return Notification([table.user], text, card, private=True, for_a_gm=table.is_gm)
