"""Reporting what happened, to the people who may know of it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from sidespeak_rules.engine.record import Call
from sidespeak_rules.facts import Fact, Recalled
from sidespeak_rules.state.approval_request import ApprovalRequest
from sidespeak_rules.state.audience import GM, Viewer
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.card import Card, Worded
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.journal import Event
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.preparation import Note
from sidespeak_rules.state.roll import Roll

if TYPE_CHECKING:
    from sidespeak_rules.engine.table import Table


def _shown_by(fact: Fact) -> dict[str, Any]:
    """Return the fields of an event that keep what a fact showed: a note, or a scene's opening."""
    values = vars(fact)
    if fact.recap_heading() == "began":
        return {"opening": values["text"], "picture": values["picture"]}
    return {"note": values["note"].id} if isinstance(values.get("note"), Note) else {}


class News:
    """Turns an action's facts into events and notifications.

    Use `tell` unless the news is for someone other than the action's audience.
    """

    def __init__(self, table: "Table") -> None:
        self.table = table
        self.secrecy = table.secrecy

    def word(self, fact: Fact, viewer: Viewer | None = None) -> Worded:
        """Put a fact into words for a viewer, who is by default this action's audience."""
        return Worded(fact.code, self.table.narrator(self.table, fact, viewer or self.secrecy.room))

    def tell(self, fact: Fact, card: Card | None = None, *, big: bool = False, befell: Iterable[int] = ()) -> None:
        """Report a fact to this action's audience.

        News of another card goes to that card's audience instead. `big` marks it as notable, and `befell`
        lists the characters that it changed.
        """
        if card is None or self._is_this_actions_card(card):
            self._tell(fact, self.secrecy.room, None, card, ours=True, big=big, befell=befell)
        else:
            self._tell(fact, card.room, card.audience, card, ours=False, big=big, befell=befell)

    def _is_this_actions_card(self, card: Card) -> bool:
        """Say whether this action makes or answers a card, and is not being shown to everyone instead."""
        return card is self.table.about and not self.secrecy.openly

    def tell_beside(self, card: Card, fact: Fact) -> None:
        """Tell a card's audience of something that the card does not show."""
        if self._is_this_actions_card(card):
            self.tell(fact)
        else:
            self.table.at(card.scene).news._tell(fact, card.room, card.audience, None, ours=False)

    def announce(self, fact: Fact) -> None:
        """Tell everyone in the scene of something that follows from this action, even from a private one."""
        venue = self.table.peek_scene.venue
        audience = None if venue is None else sorted({venue, *self.secrecy.inside(venue)} - {self.table.campaign.gm})
        if venue is not None and venue == self.secrecy.venue:
            self.tell(fact)
        else:
            self._tell(fact, self.table.peek_scene.room, audience, None, ours=False)

    def whisper(self, fact: Fact, to: Collection[int] = (), *, befell: Iterable[int] = ()) -> None:
        """Report a fact only to the GM, and to these users and threads."""
        self._tell(fact, Viewer(frozenset(to)) if to else GM, to, None, ours=False, befell=befell)

    def tell_those(self, audience: Collection[int] | None, fact: Fact) -> None:
        """Report a fact that only this audience knows, openly if this action's readers are part of it."""
        if audience is None or self.secrecy.room.knows(audience):
            self.tell(fact)
        else:
            self.whisper(fact, audience)

    def tell_of(self, character: Character, fact: Fact, *, secret: bool = False) -> None:
        """Report what happened to a character.

        It is whispered if they are hidden, or if it is `secret` and they are an NPC.
        """
        apart = character.veil is not None and character.veil.thread != self.table.action_scene
        if character.veil and (apart or self.secrecy.openly) and character.is_in(character.veil.thread):
            self.table.seen_from(character.scene).news.tell_of(character, fact, secret=secret)
        elif apart or not character.seen_by(self.secrecy.room) or (secret and character.secret_sheet):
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
        if ours and self.table.is_a_view:
            ours, audience = False, self.secrecy.audience
        story = fact.recap_heading()
        scene = card.scene if card and not isinstance(card, ApprovalRequest) else self.table.action_scene
        concerned = {one.id: one for one in self._characters_in([*vars(fact).values(), card])}
        event = Event(
            fact.code,
            self.table.narrator(self.table, fact, viewer),
            None if audience is None else tuple(audience),
            about=tuple(concerned),
            unseen=tuple(key for key, one in concerned.items() if not one.seen_by(viewer)),
            befell=tuple(befell),
            card=card.id if card else None,
            big=big,
            scene=MAIN_SCENE if audience is None and self.secrecy.openly and self.table.peek_scene.secret else scene,
            story=story,
            gist=self.table.narrator(self.table, Recalled(fact), viewer) if story else "",
            fact=fact,
        )
        if story or card:
            # A fact may also hold a copy of someone from before they were renamed.
            now = (self.table.docs.peek_as(Character, key) or one for key, one in concerned.items())
            names = tuple((one.id, one.name) for one in now if one.id not in event.unseen)
            event = replace(event, names=names, **_shown_by(fact) if story else {})
        self.table.record.told.append((event, ours))

    def _characters_in(self, values: Iterable[object]) -> Iterator[Character]:
        """Yield every character in these values, looking inside cards, facts and lists."""
        for value in values:
            if isinstance(value, Character):
                yield value
            elif isinstance(value, Roll | Offer):
                yield from self._characters_in(map(self.table.docs.peek, value.parties))
            elif isinstance(value, ApprovalRequest) and value.character:
                yield from self._characters_in([self.table.docs.peek(value.character)])
            elif isinstance(value, Fact):
                yield from self._characters_in(vars(value).values())
            elif isinstance(value, list | tuple):
                yield from self._characters_in(value)

    @property
    def events(self) -> list[Event]:
        """The events of this action so far.

        This is the one place where the action's audience is applied.
        """
        audience = self.secrecy.audience
        if audience is None:
            return [event for event, _ in self.table.record.told]
        return [replace(event, audience=tuple(audience)) if ours else event for event, ours in self.table.record.told]

    def call(self, users: Sequence[int], fact: Fact, card: Card | None = None, *, private: bool = False) -> None:
        """Queue a notification to some users."""
        scene, venue = (card.scene, card.venue) if card else (self.table.action_scene, self.table.peek_scene.venue)
        text = self.table.narrator(self.table, fact, GM if private else Viewer.in_thread(venue))
        self.table.record.calls.append(Call(users, fact, text, card.id if card else None, private, scene, venue))
