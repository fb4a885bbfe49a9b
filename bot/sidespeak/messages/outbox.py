"""All that one action has to show, and where. It is saved with the action, and struck off as it is sent."""

from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter

from sidespeak.features.board import board_message
from sidespeak.messages.announcement import Bulletin
from sidespeak.messages.notifications import Summons
from sidespeak.ui.panel import Panel
from sidespeak.ui.voice import Voice
from sidespeak_rules.engine import contests
from sidespeak_rules.engine.table import Call
from sidespeak_rules.moves.campaigns import SessionEnded
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.card import Card, number_of


@dataclass(frozen=True)
class Address:
    """It is checked before it is used, since the thread may be gone or may not be this campaign's."""

    channel: int
    private: bool = False


@dataclass
class Origin:
    """Where an action came from."""

    home: int  # the campaign's own channel
    channel: int
    stamp: int
    direct: bool = False
    token: str = ""  # the interaction's, to ask whether an answer that was never confirmed did arrive


@dataclass
class Parcel:
    """One message, or for long news its pages."""

    to: Address
    alone: int = 0  # a card that is posted again has a message to itself
    cards: list[int] = field(default_factory=list)
    news: list[Panel] = field(default_factory=list)
    pages_sent: int = 0
    called: list[int] | None = None  # whom it would have pinged, once it has been put by
    withdrawn: bool = False  # its action was undone


@dataclass
class NewBoard:
    scene: int
    to: Address | None  # without one, it stays where it is
    call: Summons | None = None
    tried: bool = False


@dataclass
class Mail:
    origin: Origin
    number: int  # the action's
    parcels: list[Parcel] = field(default_factory=list)
    calls: list[Summons] = field(default_factory=list)
    receipt: Summons | None = None  # what only its own user is told, in case the answer does not reach them
    unpinged: list[int] = field(default_factory=list)  # the user, and whom the board calls, since once will do
    outdated: set[int] = field(default_factory=set)
    new_boards: list[NewBoard] = field(default_factory=list)
    old_boards: set[int] = field(default_factory=set)
    litter: list[tuple[int, int]] = field(default_factory=list)  # messages to delete
    # Cards that may be out of play by the time that they are sent. For one with no panel, the log's words do.
    closed: dict[int, Panel | None] = field(default_factory=dict)
    edits: bool = False  # it changes cards that are already on show
    letters: dict[str, int] = field(default_factory=dict)  # for each that was begun, how many of its messages arrived
    takes_down: list[int] = field(default_factory=list)  # the entries whose messages are still to be found and deleted
    secret_again: list[str] = field(default_factory=list)  # a later message that only repeats one of these goes too
    has_a_recap: bool = False
    quiet: bool = False  # it undoes what the table was never shown

    @property
    def is_empty(self) -> bool:
        parts = self.parcels, self.calls, self.receipt, self.outdated, self.new_boards, self.old_boards, self.litter
        return not any(parts) and not self.takes_down

    def packed(self) -> str | None:
        return None if self.is_empty else _ADAPTER.dump_json(self, exclude_defaults=True).decode()

    def follow(self, undone: "Mail") -> None:
        """An undo would repeat what it takes back, so of news that Discord did not take, only its user is told."""
        if not undone.edits and any(not parcel.pages_sent for parcel in undone.parcels):
            self.parcels, self.quiet = [], True

    def put_by(self, bulletin: Bulletin) -> None:
        """Note who is called now, and draw the cards that are closed or that will close by themselves."""
        for parcel in (each for each in self.parcels if each.called is None):
            panels = [*filter(None, map(bulletin.card, parcel.cards)), *parcel.news]
            parcel.called = [user for panel in panels for user in panel.calls]
        unposted = {key for parcel in self.parcels for key in parcel.cards}
        self.closed = {key: panel for key, panel in self.closed.items() if key in self.outdated | unposted}
        for key in {*self.closed, *unposted}:
            if (card := bulletin.card(key)) and (key in self.closed or not card.calls):
                self.closed[key] = replace(card, choices=(), menus=(), tools=(), calls=())


_ADAPTER = TypeAdapter(Mail)


def unpacked(text: str) -> Mail:
    return _ADAPTER.validate_json(text)


def for_news(bulletin: Bulletin, origin: Origin) -> Address | None:
    """A secret roll has no address."""
    table = bulletin.table
    if table.venue is not None:
        return Address(table.venue, private=True)
    return _in_the_open(bulletin, origin, table.here) if table.audience is None else None


def for_scene(bulletin: Bulletin, origin: Origin, scene: int) -> Address:
    secret = bulletin.venue(scene)
    return Address(secret, private=True) if secret else _in_the_open(bulletin, origin, scene)


def _in_the_open(bulletin: Bulletin, origin: Origin, scene: int) -> Address:
    """Return where the whole table sees a scene. The channel's is seen in any thread that has none of its own."""
    table = bulletin.table
    if scene != MAIN_SCENE:
        return Address(scene)
    elsewhere = table.here != MAIN_SCENE or (table.place != MAIN_SCENE and not table.openly)
    return Address(origin.home if table.private_thread or origin.direct or elsewhere else origin.channel)


def of(bulletin: Bulletin, origin: Origin, *, in_place: int | None = None, reached: bool = True) -> Mail:
    """`in_place` is a card that the answer redraws. Without `reached`, the news has nowhere to go."""
    table, venue = bulletin.table, for_news(bulletin, origin) if reached else None
    boards = _new_boards(bulletin, origin)
    unpinged = [table.user, *(user for board in boards if board.call for user in board.call.users)]
    with_the_news, apart = _sorted_calls(bulletin, unpinged, reached=venue is not None)
    news = bulletin.news([*bulletin.posts, *filter(None, [in_place])], with_the_news)
    parcels = _parcels(bulletin, origin, venue, news)
    posted = {key for parcel in parcels for key in parcel.cards}
    closed = {*bulletin.outdated, *posted} & table.docs.gone.keys()
    return Mail(
        origin,
        table.number,
        parcels,
        [*apart, *_calls_of_cards(bulletin, posted, unpinged)],
        _receipt(bulletin, reached=venue is not None, direct=origin.direct),
        unpinged,
        set(bulletin.outdated),
        boards,
        {*bulletin.old_boards, *bulletin.boards_over} - {board.scene for board in boards},
        closed={key: None for key in closed if not bulletin.fades(key)},
        edits=bool(bulletin.outdated),
        has_a_recap=any(isinstance(event.fact, SessionEnded) for event in bulletin.events),
        takes_down=list(bulletin.takes_down),
        secret_again=sorted(bulletin.secret_again),
    )


def _parcels(bulletin: Bulletin, origin: Origin, venue: Address | None, news: Panel | None) -> list[Parcel]:
    found: dict[tuple[Address, int], Parcel] = {}

    def parcel(to: Address, alone: int = 0) -> Parcel:
        return found.setdefault((to, alone), Parcel(to, alone))

    if venue:
        parcel(venue).news += [*filter(None, [news]), *bulletin.shown()]
    for scene, panel in bulletin.for_the_scenes().items():
        parcel(for_scene(bulletin, origin, scene)).news.append(panel)
    for key in bulletin.posts:
        if to := for_scene(bulletin, origin, bulletin.scene(key)) if bulletin.is_apart(key) else venue:
            parcel(to, 0 if number_of(key) == bulletin.table.number else key).cards.append(key)
    return [each for each in found.values() if each.cards or each.news]


def _new_boards(bulletin: Bulletin, origin: Origin) -> list[NewBoard]:
    """A board follows the play. A turn that passes for something done elsewhere is called where the board is."""
    table, boards = bulletin.table, []
    turns = {call.scene: Summons.of(table, call) for call in table.calls if board_message.makes(call)}
    for scene in dict.fromkeys([*bulletin.new_boards, *turns]):
        stays = scene in turns and not (scene == table.here and table.in_the_open and not origin.direct)
        boards.append(NewBoard(scene, None if stays else for_scene(bulletin, origin, scene), turns.get(scene)))
    return boards


def _sorted_calls(bulletin: Bulletin, unpinged: list[int], *, reached: bool) -> tuple[list[Summons], list[Summons]]:
    """Return the calls that go with the news, and those that go apart. By post, any that pings goes apart."""
    table, here, apart = bulletin.table, [], []
    for call in (Summons.of(table, each) for each in table.calls if not board_message.makes(each)):
        with_the_news = reached and not call.private and (call.venue, call.scene) == (table.venue, table.here)
        users = bulletin.present(call) if with_the_news else []
        users = [user for user in users if user in unpinged or not table.campaign.by_post]
        here.append(replace(call, users=users))
        apart.append(replace(call, users=[user for user in call.users if user not in users]))
    return [call for call in here if call.users], [call for call in apart if call.users]


def _calls_of_cards(bulletin: Bulletin, posted: set[int], unpinged: list[int]) -> list[Summons]:
    """A new card calls by itself, but only in a live game, and only on those who are where it is posted."""
    table, found = bulletin.table, []
    for key in bulletin.posts:
        thread = bulletin.venue(key)
        if thread or (table.campaign.by_post and key in posted):
            call = waiting_on(bulletin, key)
            present = bulletin.present(call) if key in posted else []
            told = {table.user, *(user for user in present if user in unpinged or not table.campaign.by_post)}
            found.append(replace(call, users=[user for user in call.users if user not in told]))
    return [call for call in found if call.users]


def waiting_on(bulletin: Bulletin, key: int) -> Summons:
    panel, card = bulletin.card(key, direct=True), bulletin.table.docs.peek(key)
    if not panel or not isinstance(card, Card):
        return Summons([], "")
    fact = contests.WaitsOnYou(card)
    text = Voice(bulletin.table, Viewer.in_thread(card.venue)).say(fact)
    return Summons.of(
        bulletin.table, Call(list(dict.fromkeys(panel.calls)), fact, text, key, False, card.scene, card.venue)
    )


def _receipt(bulletin: Bulletin, *, reached: bool, direct: bool) -> Summons | None:
    table = bulletin.table
    told = [*bulletin.secrets(), *([] if reached and not direct else bulletin.sentences())]
    card = table.about.id if table.about and not reached else None
    return (
        Summons(
            [table.user],
            " ".join(["My answer did not reach you, but what you did is saved.", *told]),
            card,
            private=True,
        )
        if told
        else None
    )
