"""Which kinds of action a character's menus offer.

Nothing is tried out here, as it is by `Game.options`, so this is quick enough to ask after every action.
"""

from dataclasses import dataclass
from functools import cached_property

from sidespeak_rules.engine import people, turns
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.cards import rolls
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.sheet import Sheet


@dataclass(frozen=True)
class Turn:
    """A character who is about to act, in or out of a conflict, as the readers of their menu know them.

    A topic decides what to offer from these properties and the scene, so that a button gives no secret away.
    """

    table: Table  # as the actor's player sees it, from the actor's scene
    actor: Character
    public: bool = False  # the whole scene will see the menu

    def offers(self, kind: type[Action]) -> bool:
        """Say whether the game has a kind of action, and its topic offers it now."""
        topics = self.table.system.hooked[Topic.turn_actions]
        return any(kind in topic.turn_actions(self) for topic in topics if type(topic) is kind.topic)

    @cached_property
    def viewer(self) -> Viewer:
        """Whoever reads the menu: the scene's whole audience if it is public, or else the user."""
        return self.table.scene.room if self.public else self.table.viewer

    @property
    def sheet_is_known(self) -> bool:
        """Say whether the menu may rely on the actor's sheet, which a public one may not if it is secret."""
        return not (self.public and self.actor.secret_sheet)

    @property
    def sheet(self) -> Sheet:
        """The actor's sheet, or a blank one if it is a secret."""
        return self.actor.sheet if self.sheet_is_known else Sheet(self.actor.name)

    @cached_property
    def company(self) -> list[Character]:
        """Everyone in the scene that the readers know of, the actor included, as they know them."""
        return [one.as_seen_by(self.viewer) for one in people.cast(self.table) if one.seen_by(self.viewer)]

    @property
    def has_time(self) -> bool:
        """Say whether the actor could do something slow, which nobody can in a conflict."""
        return not (self.actor.out or self.table.scene.conflict)

    @property
    def is_owned(self) -> bool:
        """Say whether the user may change the actor's sheet, which a stand-in may not."""
        return self.table.is_gm or self.actor.player == self.table.user

    @cached_property
    def is_pending(self) -> bool:
        """Whether the actor has a turn left in a conflict's exchange, even if they have rolled for it."""
        fight = self.table.scene.conflict
        return fight is not None and self.actor in turns.yet_to_act(self.table, fight)

    @cached_property
    def has_action(self) -> bool:
        """Whether the actor is able to act and has not yet. In public, a private roll does not count."""
        fight = self.table.scene.conflict
        if self.actor.out or (fight and self.actor.id in fight.acted):
            return False
        return not (turns.has_rolled_openly if self.public else turns.has_acted)(self.table, self.actor)

    @cached_property
    def is_last(self) -> bool:
        """Whether the exchange ends with this turn."""
        return turns.is_last(self.table, self.actor)

    @cached_property
    def can_wait(self) -> bool:
        """Whether waiting could be of use: someone else has yet to act, or a roll against the actor is open."""
        if not (self.is_pending and self.has_action):
            return False
        if not self.is_last:
            return True
        cards = rolls.cards_of(self.table, self.actor)
        against = (card for card in cards if card.defence and card.defence.character == self.actor.id)
        return any(not card.verdict and self.table.secrecy.is_open(card) for card in against)
