"""What the table is waiting for, and in a game by post, until when."""

from dataclasses import dataclass

from sidespeak_rules.engine import stakes, turns
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.campaign import CLOCK, Clock, Deadline
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.contest import Contest
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.request import Request

HOUR = 3600


@dataclass(frozen=True)
class Wait:
    card: Contest | Offer | Request
    user: int
    character: Character | None

    @property
    def key(self) -> str:
        return f"card {self.card.id} user {self.user}"


def waits(table: Table) -> list[Wait]:
    """List every card that needs an answer, oldest first."""
    with table.docs.only_looking():
        contests = [stakes.of(table, each) for each in table.docs.every(Contest) if not each.verdict]
        offers = [stakes.bargain(table, each) for each in table.docs.every(Offer)]
        found = [Wait(each.contest, each.waits_on, each.settler) for each in contests if each.waits]
        found += [Wait(each.offer, each.waits_on, each.decider) for each in offers if each.waits]
        found += [Wait(request, table.campaign.gm, None) for request in table.docs.every(Request)]
    return sorted(found, key=lambda wait: wait.card.id)


def on_me(table: Table) -> list[Wait]:
    """List what waits on the user, or on a character that they have lent."""
    return [wait for wait in waits(table) if wait.user == table.user or _lent_by_me(table, wait)]


def _lent_by_me(table: Table, wait: Wait) -> bool:
    return wait.character is not None and (wait.character.player, wait.character.stand_in) == (table.user, wait.user)


def clock(table: Table) -> Clock:
    with table.docs.only_looking():
        return table.docs.get(Clock, CLOCK)


def exchange_key(table: Table) -> str | None:
    fight = table.scene.conflict
    return f"exchange {fight.exchange}" if fight and turns.awaited(table) else None


def exchange_deadline(table: Table) -> Deadline | None:
    key = exchange_key(table)
    return clock(table).deadlines.get(key) if key else None


def wind(table: Table) -> None:
    """After any action: whatever has just begun to wait gets a deadline, and what was answered loses its own."""
    held, hours = clock(table), table.campaign.deadline_hours
    if hours is None:
        held.deadlines = {}
        return
    keys = filter(None, [*(wait.key for wait in waits(table)), exchange_key(table)])
    held.deadlines = {key: held.deadlines.get(key, Deadline(table.now + hours * HOUR)) for key in keys}
