"""One action's view of a campaign: who is acting, the documents, and what has happened so far."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from sidespeak_rules.audience import Viewer
from sidespeak_rules.campaign import CAMPAIGN, MEMORY, Campaign, Clock, Memory
from sidespeak_rules.card import IDS_PER_ENTRY, Card
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Contest
from sidespeak_rules.dice import BLANK, Dice
from sidespeak_rules.documents import Documents
from sidespeak_rules.errors import Overheard, Refused
from sidespeak_rules.journal import Entry, Event, History, Nature, News, NoHistory, Secret
from sidespeak_rules.offer import Offer
from sidespeak_rules.panel import Panel, Step
from sidespeak_rules.scene import SCENE, Scene
from sidespeak_rules.settings import Settings
from sidespeak_rules.text import sentence


@dataclass(frozen=True)
class Call:
    """A line that tells people the table waits on them."""

    users: Sequence[int]
    text: str
    card: int | None = None
    steps: Sequence[Step] = ()
    private: bool = False


@dataclass
class Game:
    docs: Documents
    user: int
    dice: Dice = BLANK
    now: int = 0
    number: int = 1  # of the journal entry that this action will be
    history: History = field(default_factory=NoHistory)
    private_thread: int | None = None  # where the user is

    events: list[Event] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    posts: list[int] = field(default_factory=list)  # documents that get a new message
    shows: list[Panel] = field(default_factory=list)  # views for everyone
    redraws: set[int] = field(default_factory=set)  # cards that look different though they did not change
    retires: set[int] = field(default_factory=set)  # documents whose message is to be put away
    nature: Nature = "plain"
    names_a_secret: bool = False  # the command's own options must not be shown
    about: Card | None = None  # the card that this action makes or answers
    named: set[int] = field(default_factory=set)  # the players of the characters that it names
    openly: bool = False  # it is the whole table's business, wherever it was typed
    _made: int = 0

    @classmethod
    def new(cls, name: str, gm: int, dice: Dice = BLANK) -> "Game":
        return cls(Documents([Campaign(name, gm), Scene(), Clock()]), gm, dice)

    @property
    def campaign(self) -> Campaign:
        return self.docs.get(Campaign, CAMPAIGN)

    @property
    def scene(self) -> Scene:
        return self.docs.get(Scene, SCENE)

    @property
    def memory(self) -> Memory:
        """A campaign has none saved until there is something to remember."""
        memory = self.docs.peek(MEMORY)
        return memory if isinstance(memory, Memory) else Memory()

    @property
    def settings(self) -> Settings:
        return self.campaign.settings

    @property
    def is_gm(self) -> bool:
        return self.user == self.campaign.gm

    def character(self, key: int) -> Character:
        return self.docs.get(Character, key)

    def bearer(self, key: int | None) -> Character | Scene:
        return self.scene if key is None else self.character(key)

    def require_gm(self, to: str, instead: str = "Ask them.") -> None:
        if not self.is_gm:
            raise Refused(f"Only the GM can {to}. {instead}")

    def new_id(self) -> int:
        """Ids come from the entry's number, so that one from an undone action is never used again."""
        self._made += 1
        return self.number * IDS_PER_ENTRY + self._made

    def roll(self, dice: int) -> list[int]:
        self.nature = "final"
        return [self.dice.fudge() for _ in range(dice)]

    @property
    def viewer(self) -> Viewer:
        """The user, with the private threads that they have acted in or are in now."""
        threads = [thread for thread, users in self.memory.threads.items() if self.user in users]
        return Viewer(frozenset(filter(None, [self.user, self.private_thread, *threads])), self.is_gm)

    def sees(self, card: Card) -> bool:
        if card.audience is None or self.viewer.knows(card.audience) or card.venue in self.viewer.ids:
            return True
        # Whoever takes over a character takes over their cards.
        parties = card.parties if isinstance(card, Contest | Offer) and not card.secret else []
        return any(one.id in parties and self.user in (one.player, one.stand_in) for one in self.docs.roster())

    def inside(self, thread: int) -> set[int]:
        """Return who may be mentioned in a private thread, since a mention would bring anyone else in."""
        here = [self.user] if thread == self.private_thread else []
        return {self.campaign.gm, *self.memory.threads.get(thread, ()), *here}

    @property
    def venue(self) -> int | None:
        """The private thread that this action belongs to: its card's, or with no card the one that it is typed in."""
        if self.openly:
            return None
        return self.about.venue if self.about else self.private_thread

    @property
    def room(self) -> Viewer:
        """Whom this action's news is written for."""
        return Viewer.in_thread(self.venue)

    @property
    def audience(self) -> list[int] | None:
        """Who is involved, if this action is private. The GM is left out, and knows only while GM."""
        card = self.about if not self.openly else None
        if self.venue is None:
            return card.audience if card else None
        on_the_card = card.audience if card and card.audience else []
        return sorted({self.venue, *self.inside(self.venue), *self.named, *on_the_card} - {self.campaign.gm})

    def in_the_open(self, showing: str = "") -> None:
        """Make this action the whole table's. If it would be `showing` words typed in private, it takes leave."""
        if showing and self.venue is not None:
            raise Overheard(showing)
        self.openly = True

    def name(self, character: Character) -> str:
        return character.name_for(self.room)

    def post(self, card: Card, parties: Iterable[Character] = (), *, secret: bool = False) -> None:
        """Give a new card its message, and its audience if it has one."""
        self.named.update(user for one in parties for user in one.players)
        if secret:
            card.audience = [] if self.is_gm else [self.user]
        else:
            card.audience, card.venue = self.audience, self.venue
        self.posts.append(card.id)
        self.concern(card)

    def concern(self, card: Card) -> None:
        """Make this action as private, or as public, as the card that it is about."""
        self.about = card

    def tell(
        self,
        text: str,
        card: Card | None = None,
        *,
        big: bool = False,
        spoken: bool = True,
        aloud: bool = False,
        befell: Iterable[int] = (),
    ) -> None:
        """Tell this action's audience. News of another card goes to that card's."""
        if card and card.audience is not None and (self.openly or card is not self.about):
            self.whisper(text, to=card.audience)
            return
        public = card is not None and card.audience is None and self.audience is not None
        self.events.append(News(sentence(text), card.id if card else None, big, spoken, aloud, public, tuple(befell)))

    def tell_beside(self, card: Card, text: str) -> None:
        """Tell a card's audience of something that the card does not show."""
        if card.audience is None:
            self.announce(text)
        elif card is self.about and not self.openly:
            self.tell(text)
        else:
            self.whisper(text, to=card.audience)

    def tell_those(self, audience: Collection[int] | None, text: str) -> None:
        """Tell of something that the command named and only this audience knows: openly if this room is in on it."""
        if audience is None or self.room.knows(audience):
            self.tell(text)
        else:
            self.names_a_secret = True
            self.whisper(text, to=audience)

    def announce(self, text: str) -> None:
        """Tell the whole table of something that follows from this action, even from a private one."""
        self.events.append(News(sentence(text), everyone=True))

    def whisper(self, text: str, to: Iterable[int] = ()) -> None:
        self.events.append(Secret(sentence(text), tuple(to)))

    def tell_of(self, character: Character, text: str, *, private: bool = False, named: bool = True) -> None:
        """Tell this action's audience, unless it concerns a hidden character or is `private` to an NPC.

        `named` says that the command's own options gave the secret away.
        """
        text = text.replace(str(character), character.name, 1)
        if not character.seen_by(self.room) or (private and character.secret_sheet):
            self.names_a_secret |= named
            self.whisper(text, to=character.players)
        else:
            self.tell(text, befell=[character.id])

    def show(self, panel: Panel, *, share: bool) -> Panel | None:
        """Return a view for the asker alone, or put it before the table. A shared one is built for everyone."""
        if not share:
            return panel
        self.shows.append(panel)
        return None

    def entry(self, changed: list[int]) -> Entry:
        used = [] if self.nature == "draft" else sorted(self.docs.used - set(changed))
        return Entry(
            self.number, self.user, self.now, self.nature, self.events, self.audience, changed, used, self.venue
        )
