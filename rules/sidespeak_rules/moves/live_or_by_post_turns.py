"""The orders in which turns can be taken in a conflict."""

from collections.abc import Iterator, Sequence
from itertools import islice

from sidespeak_rules.engine import people, turns
from sidespeak_rules.engine.system import TurnOrder
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.scene import Conflict


class ByInitiative(TurnOrder):
    """One character acts at a time, in order of initiative, and is told when their turn comes."""

    one_at_a_time = True

    def up(self, fight: Conflict, yet_to_act: Iterator[Character]) -> list[Character]:
        """Choose only the first of those who have yet to act."""
        return list(islice(yet_to_act, 1))

    def notify(self, table: Table, fight: Conflict, up: Sequence[Character]) -> None:
        """Tell whoever is up that it is their turn, unless they have already rolled for it."""
        if not turns.unsettled_action(table, up[0]):
            table.news.call([people.answerer(table, up[0])], turns.YourTurn(up[0]))

    def notify_latecomers(self, table: Table, fight: Conflict, joined: Sequence[Character]) -> None:
        """Notify nobody, since each of them is told when their own turn comes."""


class AnyOrder(TurnOrder):
    """Everyone acts when they like, and is told once as the exchange opens. A game by post uses this."""

    one_at_a_time = False

    def up(self, fight: Conflict, yet_to_act: Iterator[Character]) -> list[Character]:
        """Choose everyone who has yet to act."""
        return list(yet_to_act)

    def notify(self, table: Table, fight: Conflict, up: Sequence[Character]) -> None:
        """Tell everyone who is up that the exchange is open, only the first time in each exchange."""
        if fight.up is None:
            table.news.call(people.answerers(table, up), turns.ExchangeOpen(fight.exchange))

    def notify_latecomers(self, table: Table, fight: Conflict, joined: Sequence[Character]) -> None:
        """Tell the users of those who joined and have yet to act, except the one who is acting now."""
        due = turns.awaited(table)
        users = people.answerers(table, (one for one in joined if one in due))
        if others := [user for user in users if user != table.user]:
            table.news.call(others, turns.ExchangeOpen(fight.exchange))
