"""Assistant GMs, who see and do all that the GM does, but cannot change who the GMs are."""

from collections.abc import Iterator
from itertools import islice

from sidespeak_rules import limits
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.state.approval_request import ApprovalRequest, Draft
from sidespeak_rules.state.journal import Entry


class OnlyTheMainGM(Refused):
    pass


class AlreadyAGM(Refused):
    pass


class NotAnAssistant(Refused):
    pass


class WouldBringBackAnAssistant(Refused):
    """A removal is undone only if it is asked for by number."""


class AssistantAdded(Fact):
    pass


class YouAreAnAssistant(Fact):
    pass


class AssistantRemoved(Fact):
    pass


class YouAreNoLongerAnAssistant(Fact):
    pass


class SecretsClosed(Fact):
    """Told to the GMs and to the assistant who was removed, so its audience records who that was."""

    user: int
    threads: tuple[int, ...]  # the private ones that they may still be able to read in Discord


def require_main_gm(table: Table, to: str) -> None:
    """Refuse anyone but the GM themself. `to` says what they tried to do."""
    table.require_gm(to)
    if table.user != table.campaign.gm:
        raise OnlyTheMainGM


def removed(entry: Entry, user: int) -> bool:
    """Say whether a journal entry removed this user as an assistant."""
    return any(event.code == SecretsClosed.code and user in (event.audience or ()) for event in entry.events)


class AddAssistant(Action):
    """Make a user an assistant GM."""

    reach = "table"
    user: int

    def apply(self, table: Table) -> None:
        require_main_gm(table, "change the assistants")
        campaign = table.campaign
        if self.user in campaign.gms:
            raise AlreadyAGM
        limits.room_for(len(campaign.assistants), "assistant GMs", limits.ASSISTANTS)
        campaign.assistants.append(self.user)
        table.record.nature = "final"
        table.news.tell(AssistantAdded())
        table.news.call([self.user], YouAreAnAssistant())


class RemoveAssistant(Action):
    """Remove an assistant GM, who keeps only what they have as a player.

    They are shut out of the private threads that they do not play in, since Discord still lets them type there.
    """

    reach = "table"
    user: int

    def apply(self, table: Table) -> None:
        require_main_gm(table, "change the assistants")
        campaign = table.campaign
        if self.user not in campaign.assistants:
            raise NotAnAssistant
        campaign.assistants = [user for user in campaign.assistants if user != self.user]
        threads = self._threads_to_leave(table)
        closing = [(thread, self.user) for thread in threads if (thread, self.user) not in campaign.shut_out]
        campaign.shut_out += closing[: max(0, limits.SHUT_OUT - len(campaign.shut_out))]  # a removal is never refused
        sheets: list[Draft | ApprovalRequest] = [*table.docs.every(Draft), *table.docs.every(ApprovalRequest)]
        for sheet in sheets:
            if sheet.author == self.user != sheet.player:
                sheet.author = campaign.gm  # it is someone else's character
        table.record.nature = "final"
        table.news.tell(AssistantRemoved())
        table.news.whisper(SecretsClosed(self.user, threads), to=[self.user])
        table.news.call([self.user], YouAreNoLongerAnAssistant(), private=True)

    def _threads_to_leave(self, table: Table) -> tuple[int, ...]:
        """List the private threads that the game knows of and that they do not play in, the latest used first."""
        members = table.secrecy.members()
        used = (entry.venue for entry in islice(table.docs.store.entries(), limits.UNDO_REACH))
        known = dict.fromkeys([table.private_thread, *used, *members])
        return tuple(thread for thread in known if thread and self.user not in members.get(thread, ()))


class Assistants(Topic):
    """Adding and removing assistant GMs."""

    actions = (AddAssistant, RemoveAssistant)

    def options(self, table: Table) -> Iterator[Action]:
        """Propose removing each assistant."""
        yield from map(RemoveAssistant, table.campaign.assistants)
