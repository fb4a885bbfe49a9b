"""The game as one action finds it: who is acting and where, the documents, and what has happened so far."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from sidespeak_rules.engine.documents import Documents
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.maths.dice import Dice
from sidespeak_rules.rulesets import built_in
from sidespeak_rules.state.audience import GM, Viewer
from sidespeak_rules.state.campaign import CAMPAIGN, MAIN_SCENE, MEMORY, Campaign, Memory
from sidespeak_rules.state.card import IDS_PER_ENTRY, Card, Worded
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.contest import Contest
from sidespeak_rules.state.journal import Event, Nature, Tally
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.request import Request
from sidespeak_rules.state.ruleset import Feature, HouseRules, Ruleset
from sidespeak_rules.state.scene import Scene
from sidespeak_rules.text import NotThere

C = TypeVar("C", Contest, Offer, Request)
Narrator = Callable[["Table", Fact, Viewer], str]


class OnlyTheGM(Refused):
    to: str  # a code for what was tried


class NotInTheseRules(Refused):
    feature: Feature


class Overheard(Refused):
    """The action would put words from a private thread before the whole table, and needs leave to."""

    showing: str


@dataclass(frozen=True)
class Call:
    """Word to the people that the table waits on. It is sent, and not kept."""

    users: Sequence[int]
    fact: Fact
    text: str
    card: int | None = None
    private: bool = False


@dataclass
class Table:
    docs: Documents
    user: int
    topics: Sequence[Topic]
    dice: Dice
    narrator: Narrator
    now: int = 0
    private_thread: int | None = None  # where the user is
    openly: bool = False  # the action is the whole table's business, wherever the user is

    number: int = field(init=False)  # of the journal entry that this action will be
    tallies: list[Tally] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    posted: list[int] = field(default_factory=list)  # the cards that this action made
    nature: Nature = "plain"
    undoes: int | None = None
    about: Card | None = None  # the card that this action makes or answers
    named: set[int] = field(default_factory=set)  # the players of the characters that it names
    _told: list[tuple[Event, bool]] = field(default_factory=list)  # each with whether it is for the action's audience
    _made: int = 0

    def __post_init__(self) -> None:
        self.number = self.docs.keeper.number

    # What is on the table

    @property
    def campaign(self) -> Campaign:
        return self.docs.get(Campaign, CAMPAIGN)

    @property
    def scene(self) -> Scene:
        return self.docs.get(Scene, MAIN_SCENE)

    @property
    def memory(self) -> Memory:
        """A campaign has none saved until there is something to remember."""
        memory = self.docs.peek(MEMORY)
        return memory if isinstance(memory, Memory) else Memory()

    @property
    def rules(self) -> Ruleset:
        campaign = self.campaign
        own = self.docs.peek(campaign.house_rules) if campaign.house_rules else None
        return own.rules if isinstance(own, HouseRules) else built_in(campaign.game, campaign.settings)

    def adopt(self, rules: Ruleset) -> None:
        """Make these the campaign's rules."""
        campaign = self.campaign
        if campaign.house_rules:
            self.docs.drop(self.docs.get(HouseRules, campaign.house_rules))
        campaign.game, campaign.settings, campaign.house_rules = rules.based_on, rules.settings, None
        if not rules.is_same_as(self.rules):
            campaign.house_rules = self.docs.add(HouseRules(self.new_id(), rules)).id

    def require(self, feature: Feature) -> None:
        if not self.rules.has(feature):
            raise NotInTheseRules(feature)

    def character(self, key: int | None) -> Character:
        if key is None:
            raise NotThere
        return self.docs.get(Character, key)

    def bearer(self, key: int | None) -> Character | Scene:
        return self.scene if key is None else self.character(key)

    def card(self, kind: type[C], key: int) -> C:
        """Return the card that this action answers, which makes the action as private or as public as the card."""
        card = self.docs.get(kind, key)
        if not self.sees(card):
            raise NotThere
        self.about = card
        return card

    def reader_of(self, terms: object) -> Any:
        """Return the class that reads a stake or an offer's terms."""
        for topic in self.topics:
            if reader := topic.readings.get(type(terms)):
                return reader
        raise LookupError(f"Add {type(terms).__name__} to the readings of its Topic.")

    def new_id(self) -> int:
        """Ids come from the entry's number, so that one from an undone action is never used again."""
        self._made += 1
        return self.number * IDS_PER_ENTRY + self._made

    def roll(self, dice: int) -> list[int]:
        self.nature = "final"
        return [self.dice.fudge() for _ in range(dice)]

    # Who is asking

    @property
    def is_gm(self) -> bool:
        return self.user == self.campaign.gm

    def require_gm(self, to: str) -> None:
        if not self.is_gm:
            raise OnlyTheGM(to)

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

    # Who may know

    def inside(self, thread: int) -> set[int]:
        """Return who is in a private thread, as far as the game knows."""
        here = [self.user] if thread == self.private_thread else []
        return {self.campaign.gm, *self.memory.threads.get(thread, ()), *here}

    @property
    def venue(self) -> int | None:
        """The private thread that this action belongs to: its card's, or with no card the one that the user is in."""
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
        card = None if self.openly else self.about
        if self.venue is None:
            return card.audience if card else None
        on_the_card = card.audience if card and card.audience else []
        return sorted({self.venue, *self.inside(self.venue), *self.named, *on_the_card} - {self.campaign.gm})

    def show_everyone(self, showing: str) -> None:
        """Make this action the whole table's. In a private thread that takes leave, since it would be showing words."""
        if self.venue is not None:
            raise Overheard(showing)
        self.openly = True

    def name(self, character: Character) -> str:
        return character.name_for(self.room)

    def post(self, card: C, parties: Iterable[Character] = (), *, secret: bool = False) -> C:
        """Put a new card on the table, with this action's audience."""
        self.named.update(user for one in parties for user in one.players)
        card.id = self.new_id()
        if secret:
            card.audience = [] if self.is_gm else [self.user]
        else:
            card.audience, card.venue = self.audience, self.venue
        self.posted.append(card.id)
        self.about = card
        return self.docs.add(card)

    # Telling

    def word(self, fact: Fact, viewer: Viewer | None = None) -> Worded:
        return Worded(fact.code, self.narrator(self, fact, viewer or self.room))

    def tell(self, fact: Fact, card: Card | None = None, *, big: bool = False, befell: Iterable[int] = ()) -> None:
        """Tell this action's audience. News of another card goes to that card's audience instead."""
        if card is None or (card is self.about and not self.openly):
            self._tell(fact, self.room, None, card, ours=True, big=big, befell=befell)
        else:
            self._tell(fact, card.room, card.audience, card, ours=False, big=big, befell=befell)

    def tell_beside(self, card: Card, fact: Fact) -> None:
        """Tell a card's audience of something that the card does not show."""
        if card is self.about and not self.openly:
            self.tell(fact)
        else:
            self._tell(fact, card.room, card.audience, None, ours=False)

    def announce(self, fact: Fact) -> None:
        """Tell the whole table of something that follows from this action, even from a private one."""
        self._tell(fact, Viewer(), None, None, ours=False)

    def whisper(self, fact: Fact, to: Collection[int] = ()) -> None:
        """Tell the GM, and these people and threads."""
        self._tell(fact, Viewer(frozenset(to)) if to else GM, to, None, ours=False)

    def tell_those(self, audience: Collection[int] | None, fact: Fact) -> None:
        """Tell of something that only this audience knows: openly, if this action's room is in on it."""
        if audience is None or self.room.knows(audience):
            self.tell(fact)
        else:
            self.whisper(fact, audience)

    def tell_of(self, character: Character, fact: Fact, *, secret: bool = False) -> None:
        """Tell what befell a character. It is whispered if they are hidden, or if it is `secret` on an NPC."""
        if not character.seen_by(self.room) or (secret and character.secret_sheet):
            self.whisper(fact, character.players)
        else:
            self.tell(fact, befell=[character.id])

    def _tell(
        self,
        fact: Fact,
        viewer: Viewer,
        audience: Collection[int] | None,
        card: Card | None,
        *,
        ours: bool,
        big: bool = False,
        befell: Iterable[int] = (),
    ) -> None:
        concerned = {one.id: one for one in self._characters_in([*vars(fact).values(), card])}
        event = Event(
            fact.code,
            self.narrator(self, fact, viewer),
            None if audience is None else tuple(audience),
            about=tuple(concerned),
            unseen=tuple(key for key, one in concerned.items() if not one.seen_by(viewer)),
            befell=tuple(befell),
            card=card.id if card else None,
            big=big,
            fact=fact,
        )
        self._told.append((event, ours))

    def _characters_in(self, values: Iterable[object]) -> Iterator[Character]:
        for value in values:
            if isinstance(value, Character):
                yield value
            elif isinstance(value, Contest | Offer):
                yield from self._characters_in(map(self.docs.peek, value.parties))
            elif isinstance(value, Request) and value.character:
                yield from self._characters_in([self.docs.peek(value.character)])
            elif isinstance(value, Fact):
                yield from self._characters_in(vars(value).values())
            elif isinstance(value, list | tuple):
                yield from self._characters_in(value)

    @property
    def events(self) -> list[Event]:
        """What has happened. This is the one place where the action's audience is applied."""
        audience = self.audience
        if audience is None:
            return [event for event, _ in self._told]
        return [replace(event, audience=tuple(audience)) if ours else event for event, ours in self._told]

    def call(self, users: Sequence[int], fact: Fact, card: Card | None = None, *, private: bool = False) -> None:
        viewer = GM if private else card.room if card else Viewer()
        self.calls.append(Call(users, fact, self.narrator(self, fact, viewer), card.id if card else None, private))
