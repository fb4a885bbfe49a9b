"""The `Table`, through which an action reads and changes the game and reports what happened."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, TypeVar

from sidespeak_rules.engine.documents import Documents
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Recalled, Refused
from sidespeak_rules.maths.dice import Dice
from sidespeak_rules.rulesets import built_in
from sidespeak_rules.state.approval_request import ApprovalRequest
from sidespeak_rules.state.audience import GM, Viewer
from sidespeak_rules.state.campaign import BACKDROP, CAMPAIGN, MAIN_SCENE, MEMORY, Campaign, Memory
from sidespeak_rules.state.card import IDS_PER_ENTRY, Card, Worded
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.journal import Entry, Event, Nature, Tally
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_call import RollCall
from sidespeak_rules.state.ruleset import Feature, HouseRules, Ruleset
from sidespeak_rules.state.scene import Backdrop, Scene
from sidespeak_rules.text import NotThere

C = TypeVar("C", Roll, Offer, ApprovalRequest, RollCall)
Narrator = Callable[["Table", Fact, Viewer], str]


class OnlyTheGM(Refused):
    to: str  # a code for what was tried


class NotInTheseRules(Refused):
    feature: Feature


class Overheard(Refused):
    """The action would show words from a private thread to everyone, which needs the user's permission."""

    showing: str


@dataclass(frozen=True)
class Call:
    """A notification to the users that the game is waiting for.

    It is sent, but not stored.
    """

    users: Sequence[int]
    fact: Fact
    text: str
    card: int | None = None
    private: bool = False
    scene: int = MAIN_SCENE
    venue: int | None = None  # the private thread that it belongs in


@dataclass
class Table:
    """The game as one action finds it: who is acting and where, the documents, and what has happened so far."""

    docs: Documents
    user: int
    topics: Sequence[Topic]
    dice: Dice
    narrator: Narrator
    now: int = 0  # a Unix time
    private_thread: int | None = None  # the private thread that the user is in
    open_thread: int | None = None  # or the public thread that they are in
    openly: bool = False  # everyone may know of the action, wherever the user is
    scene_wide: bool = False  # everyone in its scene may know of it
    acting: bool = False  # an action is being applied, and the table is not only being looked at
    user_scene: int = field(init=False)  # the scene of the thread where the user is, or else the channel's
    action_scene: int = field(init=False)  # the scene that the action takes place in

    number: int = field(init=False)  # of the journal entry that this action will be
    tallies: list[Tally] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    posted: list[int] = field(default_factory=list)  # the cards that this action made
    nature: Nature = "plain"
    undoes: int | None = None
    withdrawn: list[Entry] = field(default_factory=list)  # entries that told what this undo makes secret again
    about: Card | None = None  # the card that this action makes or answers
    named: set[int] = field(default_factory=set)  # the players of the characters that it names
    _told: list[tuple[Event, bool]] = field(default_factory=list)  # each with whether it is for the action's audience
    _made: Iterator[int] = field(default_factory=lambda: count(1))
    _is_a_view: bool = False

    def __post_init__(self) -> None:
        self.number = self.docs.store.number
        self.user_scene = self.action_scene = (
            self.thread if self.thread and self._is_a_scene(self.thread) else MAIN_SCENE
        )

    def _is_a_scene(self, key: int) -> bool:
        return isinstance(self.docs.peek(key), Scene)

    def at(self, scene: int) -> "Table":
        """Return a view of the same action from another scene.

        What is told there is for everyone in that scene. For the action's own scene, this returns the table itself.
        """
        return self if scene == self.action_scene else self.seen_from(scene)

    def every_scene(self) -> list["Table"]:
        """Return the table as seen from each scene."""
        return list(map(self.at, self.docs.ids(Scene)))

    def seen_from(self, scene: int) -> "Table":
        """Return a view as `at` does, but make one even for the action's own scene.

        What is told through it is for the whole scene, however private the action is.
        """
        view = copy(self)
        view.action_scene, view.about, view.named = scene, None, set()
        view.openly, view.scene_wide, view.acting, view._is_a_view = False, True, True, True
        return view

    # What is on the table

    @property
    def campaign(self) -> Campaign:
        return self.docs.get(Campaign, CAMPAIGN)

    @property
    def scene(self) -> Scene:
        """The action's scene, recorded as something that the action depends on."""
        scene = self.peek_scene
        self.docs.used.add(scene.id)
        return scene

    @property
    def peek_scene(self) -> Scene:
        """The action's scene, without recording that the action depends on it.

        A scene that this action has ended is returned as it was at its end.
        """
        scene = self.docs.peek(self.action_scene) or self.docs.gone.get(self.action_scene) or self.docs.peek(MAIN_SCENE)
        return scene if isinstance(scene, Scene) else Scene()

    @property
    def backdrop(self) -> Backdrop:
        """The aspects that belong to the whole campaign.

        No such document is saved until an aspect is put on it.
        """
        backdrop = self.docs.peek(BACKDROP)
        return backdrop if isinstance(backdrop, Backdrop) else Backdrop()

    @property
    def memory(self) -> Memory:
        """The campaign's record of private threads and old names.

        No such document is saved until there is something to remember.
        """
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
        """Return the character with this id, or the scene for None."""
        return self.scene if key is None else self.character(key)

    def card(self, kind: type[C], key: int) -> C:
        """Return the card that this action answers, which makes the action as private or as public as the card."""
        card = self.docs.get(kind, key)
        if not self.sees(card):
            raise NotThere
        self.about = card
        if not isinstance(card, ApprovalRequest):
            self.action_scene = card.scene
        return card

    def resolver_for(self, terms: object) -> Any:
        """Return the resolver class for a roll's data or an offer's terms."""
        for topic in self.topics:
            if resolver := topic.resolvers.get(type(terms)):
                return resolver
        raise LookupError(f"Add {type(terms).__name__} to the resolvers of its Topic.")

    def new_id(self) -> int:
        """Return an id for a new document.

        Ids come from the entry's number, so that one from an undone action is never used again.
        """
        return self.number * IDS_PER_ENTRY + next(self._made)

    def roll(self, dice: int) -> list[int]:
        """Roll some Fudge dice, which makes the action final."""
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
    def thread(self) -> int | None:
        return self.private_thread or self.open_thread

    @property
    def viewer(self) -> Viewer:
        """The user, with the private threads that they are a member of or are typing in."""
        threads = [thread for thread, users in self.members().items() if self.user in users]
        if self.private_thread and (self.private_thread, self.user) not in self.campaign.shut_out:
            threads.append(self.private_thread)
        return Viewer(frozenset(filter(None, [self.user, *threads])), self.is_gm)

    def knows_of(self, scene: Scene) -> bool:
        return not scene.secret or self.viewer.knows([scene.id])

    def sees(self, card: Card) -> bool:
        """Say whether the user may see a card."""
        if card.audience is None or self.viewer.knows(card.audience) or card.venue in self.viewer.ids:
            return True
        # Whoever takes over a character takes over their cards.
        parties = card.parties if isinstance(card, Roll | Offer | RollCall) and not card.secret else []
        return any(one.id in parties and self.user in (one.player, one.stand_in) for one in self.docs.roster())

    # Who may know

    def members(self) -> dict[int, set[int]]:
        """Return who has a reason to be in each private thread, besides the GM.

        In a secret scene that is whoever plays someone in it. In any other private thread it is whoever has acted
        there, and a stand-in only while their loan lasts.
        """
        memory = self.memory
        in_threads = map(self.docs.peek, self.docs.ids(Scene)[1:])  # the first is the channel's
        secret = [scene.id for scene in in_threads if isinstance(scene, Scene) and scene.secret]
        members = {thread: set(users) for thread, users in memory.threads.items()}
        roster = self.docs.roster() if secret or memory.stand_ins else []
        loans = {(one.stand_in, one.id) for one in roster}
        for thread, stand_ins in memory.stand_ins.items():
            members.setdefault(thread, set()).update(user for user, lent in stand_ins.items() if (user, lent) in loans)
        for thread in secret:
            cast = (one for one in roster if one.scene == thread)
            members[thread] = {user for one in cast for user in (one.player, one.stand_in) if user}
        for thread, user in self.campaign.shut_out if members else ():
            members.get(thread, set()).discard(user)
        return members

    def inside(self, thread: int) -> set[int]:
        """Return who is in a private thread, as far as the game knows."""
        here = [self.user] if thread == self.private_thread else []
        return {self.campaign.gm, *self.members().get(thread, ()), *here}

    @property
    def venue(self) -> int | None:
        """The private thread that this action belongs to: its card's, the user's current one, or its scene's."""
        if self.openly:
            return None
        if self.about:
            return self.about.venue
        if self.private_thread and not self.scene_wide:
            return self.private_thread
        return self.peek_scene.venue if self.acting else None

    @property
    def in_the_open(self) -> bool:
        """Say whether everyone in the scene can see this action."""
        return self.venue == self.peek_scene.venue and not (self.about and self.about.secret)

    def is_open(self, card: Card) -> bool:
        """Say whether everyone in a card's scene can see the card."""
        return card.venue == self.at(card.scene).peek_scene.venue and not card.secret

    @property
    def room(self) -> Viewer:
        """The viewer that this action's news is written for."""
        return Viewer.in_thread(self.venue)

    @property
    def audience(self) -> list[int] | None:
        """The users and thread that may know of this action, or None if it is public.

        The GM is left out of the list, and so knows of it only while they are the GM.
        """
        card = None if self.openly else self.about
        if self.venue is None:
            return card.audience if card else None
        on_the_card = card.audience if card and card.audience else []
        return sorted({self.venue, *self.inside(self.venue), *self.named, *on_the_card} - {self.campaign.gm})

    def show_everyone(self, showing: str) -> None:
        """Make this action public.

        In a private thread this raises `Overheard`, since showing its words needs the user's permission.
        """
        if self.venue is not None:
            raise Overheard(showing)
        self.openly = True

    def show_the_scene(self, showing: str) -> None:
        """Make this action known to its whole scene.

        In any private thread but the scene's own, this raises `Overheard` as `show_everyone` does.
        """
        if not self.in_the_open and not self.openly:
            raise Overheard(showing)
        self.scene_wide = True

    def name(self, character: Character) -> str:
        """Return a character's name as this action's audience may see it."""
        return character.name_for(self.room)

    def post(self, card: C, parties: Iterable[Character] = (), *, secret: bool = False) -> C:
        """Put a new card on the table, with this action's audience."""
        self.named.update(user for one in parties for user in one.players)
        card.id, card.scene = self.new_id(), self.action_scene
        if secret:
            card.audience = [] if self.is_gm else [self.user]
        else:
            card.audience, card.venue = self.audience, self.venue
        self.posted.append(card.id)
        self.about = card
        return self.docs.add(card)

    # Reporting what happened

    def word(self, fact: Fact, viewer: Viewer | None = None) -> Worded:
        """Put a fact into words for a viewer, who is by default this action's audience."""
        return Worded(fact.code, self.narrator(self, fact, viewer or self.room))

    def tell(self, fact: Fact, card: Card | None = None, *, big: bool = False, befell: Iterable[int] = ()) -> None:
        """Report a fact to this action's audience.

        News of another card goes to that card's audience instead. `big` gives it a line in the recap, and `befell`
        lists the characters that it changed.
        """
        if card is None or (card is self.about and not self.openly):
            self._tell(fact, self.room, None, card, ours=True, big=big, befell=befell)
        else:
            self._tell(fact, card.room, card.audience, card, ours=False, big=big, befell=befell)

    def tell_beside(self, card: Card, fact: Fact) -> None:
        """Tell a card's audience of something that the card does not show."""
        if card is self.about and not self.openly:
            self.tell(fact)
        else:
            self.at(card.scene)._tell(fact, card.room, card.audience, None, ours=False)

    def announce(self, fact: Fact) -> None:
        """Tell everyone in the scene of something that follows from this action, even from a private one."""
        venue = self.peek_scene.venue
        audience = None if venue is None else sorted({venue, *self.inside(venue)} - {self.campaign.gm})
        if venue is not None and venue == self.venue:
            self.tell(fact)
        else:
            self._tell(fact, self.peek_scene.room, audience, None, ours=False)

    def whisper(self, fact: Fact, to: Collection[int] = (), *, befell: Iterable[int] = ()) -> None:
        """Report a fact only to the GM, and to these users and threads."""
        self._tell(fact, Viewer(frozenset(to)) if to else GM, to, None, ours=False, befell=befell)

    def tell_those(self, audience: Collection[int] | None, fact: Fact) -> None:
        """Report a fact that only this audience knows, openly if this action's readers are part of it."""
        if audience is None or self.room.knows(audience):
            self.tell(fact)
        else:
            self.whisper(fact, audience)

    def tell_of(self, character: Character, fact: Fact, *, secret: bool = False) -> None:
        """Report what happened to a character.

        It is whispered if they are hidden, or if it is `secret` and they are an NPC.
        """
        apart = character.veil is not None and character.veil.thread != self.action_scene
        if character.veil and (apart or self.openly) and character.is_in(character.veil.thread):
            self.seen_from(character.scene).tell_of(character, fact, secret=secret)
        elif apart or not character.seen_by(self.room) or (secret and character.secret_sheet):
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
        """Record an event.

        With `ours`, it gets the action's audience, which is not final until the action is over.
        """
        if ours and self._is_a_view:
            ours, audience = False, self.audience
        story, scene = fact.story(), card.scene if card and not isinstance(card, ApprovalRequest) else self.action_scene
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
            scene=MAIN_SCENE if audience is None and self.openly and self.peek_scene.secret else scene,
            story=story,
            gist=self.narrator(self, Recalled(fact), viewer) if story else "",
            fact=fact,
        )
        self._told.append((event, ours))

    def _characters_in(self, values: Iterable[object]) -> Iterator[Character]:
        for value in values:
            if isinstance(value, Character):
                yield value
            elif isinstance(value, Roll | Offer):
                yield from self._characters_in(map(self.docs.peek, value.parties))
            elif isinstance(value, ApprovalRequest) and value.character:
                yield from self._characters_in([self.docs.peek(value.character)])
            elif isinstance(value, Fact):
                yield from self._characters_in(vars(value).values())
            elif isinstance(value, list | tuple):
                yield from self._characters_in(value)

    @property
    def events(self) -> list[Event]:
        """The events of this action so far.

        This is the one place where the action's audience is applied.
        """
        audience = self.audience
        if audience is None:
            return [event for event, _ in self._told]
        return [replace(event, audience=tuple(audience)) if ours else event for event, ours in self._told]

    def call(self, users: Sequence[int], fact: Fact, card: Card | None = None, *, private: bool = False) -> None:
        """Queue a notification to some users."""
        scene, venue = (card.scene, card.venue) if card else (self.action_scene, self.peek_scene.venue)
        text = self.narrator(self, fact, GM if private else Viewer.in_thread(venue))
        self.calls.append(Call(users, fact, text, card.id if card else None, private, scene, venue))
