"""Reminding whoever is late in a game by post, and then offering the decision to the GM."""

from sidespeak_rules.engine import people, turns, waiting
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.engine.waiting import advance_if_due
from sidespeak_rules.facts import Fact
from sidespeak_rules.state.character import Character


class Reminder(Fact):
    pass


class Overdue(Fact):
    pass


class ExchangeReminder(Fact):
    late: tuple[Character, ...]


class ExchangeOverdue(Fact):
    late: tuple[Character, ...]
    exchange: int


class StrikeDeadlines(Action):
    """Send the notifications for every deadline that is due, in play by post.

    Whoever is late gets one reminder. After half the deadline's length again, the GM is offered the decision. This
    action never decides anything itself.
    """

    def apply(self, table: Table) -> None:
        table.record.nature = "bookkeeping"
        waiting.update_deadlines(table)
        deadlines, gm = waiting.clock(table).deadlines, table.campaign.gm
        for wait in waiting.waits(table):
            was = advance_if_due(table, deadlines.get(wait.key))
            if not was or wait.card.secret:
                continue
            if not was.reminded:
                table.news.call([wait.user], Reminder(), wait.card)
            elif wait.user != gm:
                table.news.call([gm], Overdue(), wait.card)
        for scene in table.every_scene():
            _remind_about_exchange(scene)
            for topic in table.system.hooked[Topic.deadlines_pass]:
                topic.deadlines_pass(scene)


def _remind_about_exchange(table: Table) -> None:
    """Remind those who have not acted in this exchange, or notify the GM if they were already reminded."""
    if was := advance_if_due(table, waiting.exchange_deadline(table)):
        late = tuple(turns.awaited(table))
        if was.reminded:
            table.news.call([table.campaign.gm], ExchangeOverdue(late, turns.conflict(table).exchange))
        else:
            table.news.call(people.answerers(table, late), ExchangeReminder(late))
