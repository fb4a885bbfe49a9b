"""One action's view of a campaign: who is acting, the documents, and what has happened so far."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sidespeak_rules.campaign import CAMPAIGN, Campaign, Clock
from sidespeak_rules.card import IDS_PER_ENTRY, Card
from sidespeak_rules.character import Character
from sidespeak_rules.dice import BLANK, Dice
from sidespeak_rules.documents import Documents
from sidespeak_rules.errors import Refused
from sidespeak_rules.journal import Entry, Event, History, Nature, News, NoHistory, Secret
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
    private_thread: int | None = None

    events: list[Event] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    posts: list[int] = field(default_factory=list)  # documents that get a new message
    shows: list[Panel] = field(default_factory=list)  # views for everyone
    redraws: set[int] = field(default_factory=set)  # cards that look different though they did not change
    retires: set[int] = field(default_factory=set)  # documents whose message is to be put away
    nature: Nature = "plain"
    names_a_secret: bool = False  # the command's own options must not be shown
    confined_to: Card | None = None  # the private card that this action is about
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

    def sees(self, card: Card) -> bool:
        return card.audience is None or self.user in card.audience or self.is_gm

    def players(self, characters: Iterable[Character]) -> list[int]:
        """Return the user and these characters' players, less the GM, who sees everything only while GM."""
        people = {self.user, *(user for one in characters for user in (one.player, one.stand_in) if user)}
        return sorted(people - {self.campaign.gm})

    def post(self, card: Card, parties: Iterable[Character] = (), *, secret: bool = False) -> None:
        """Give a new card its message, and its audience if it has one."""
        if secret:
            card.audience = self.players(())
        elif self.private_thread:
            card.audience, card.venue = self.players(parties), self.private_thread
        self.posts.append(card.id)
        self.concern(card)

    def concern(self, card: Card) -> None:
        """Keep this action as private as the card that it is about."""
        if card.audience is not None:
            self.confined_to = card

    def tell(self, text: str, card: Card | None = None, *, big: bool = False, spoken: bool = True) -> None:
        if card and card.audience is not None and card is not self.confined_to:
            self.whisper(text, to=card.audience)
        else:
            self.events.append(News(sentence(text), card.id if card else None, big, spoken))

    def whisper(self, text: str, to: Iterable[int] = ()) -> None:
        self.events.append(Secret(sentence(text), tuple(to)))

    def tell_of(self, character: Character, text: str, *, private: bool = False, named: bool = True) -> None:
        """Tell everyone, unless it concerns a hidden character or is `private` to an NPC's sheet.

        `named` says that the command's own options gave the secret away.
        """
        if character.hidden or (private and character.secret_sheet):
            self.names_a_secret |= named
            self.whisper(text.replace(str(character), character.name, 1))
        else:
            self.tell(text)

    def show(self, panel: Panel, *, share: bool) -> Panel | None:
        """Return a view for the asker alone, or put it before the table. A shared one is built for everyone."""
        self.shows += [panel] * share
        return None if share else panel

    def entry(self, changed: list[int]) -> Entry:
        audience = self.confined_to.audience if self.confined_to else None
        if audience is None and self.private_thread:
            involved = (self.docs.peek(key) for key in sorted({*self.docs.used, *changed}))
            audience = self.players(one for one in involved if isinstance(one, Character))
        used = [] if self.nature == "draft" else sorted(self.docs.used - set(changed))
        return Entry(self.number, self.user, self.now, self.nature, self.events, audience, changed, used)
