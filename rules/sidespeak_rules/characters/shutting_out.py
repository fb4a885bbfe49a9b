"""Shutting a user out of private threads, and letting them back in."""

from sidespeak_rules import limits
from sidespeak_rules.characters import managing
from sidespeak_rules.engine import people
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.secrets import thread_members
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.moves.scenes import entering
from sidespeak_rules.state.campaign import MAIN_SCENE


class CannotShutOutTheGM(Refused):
    pass


class InNoThread(Refused):
    pass


class AlreadyShutOut(Refused):
    pass


class NotShutOut(Refused):
    pass


class WasShutOut(Fact):
    user: int
    threads: tuple[int, ...]


class WasLetIn(Fact):
    user: int
    threads: tuple[int, ...]


class ShutOut(Action):
    """Shut a user out of the current private thread, or of all theirs if this is done outside one.

    Their own characters leave the thread's scene, and any that are lent to them go back to their players.
    """

    gm_only = True
    user: int

    def apply(self, table: Table) -> None:
        campaign = table.campaign
        if self.user in campaign.gms:
            raise CannotShutOutTheGM
        if (table.private_thread, self.user) in campaign.shut_out:
            raise AlreadyShutOut
        theirs = [thread for thread, users in table.secrecy.members().items() if self.user in users]
        closing = [table.private_thread] if table.private_thread else theirs
        if not closing:
            raise InNoThread
        for thread in closing:
            self._take_their_characters(table, thread)
            thread_members.take_back_what_was_seen(table, thread, self.user)
            limits.room_for(len(campaign.shut_out), "people shut out of threads", limits.SHUT_OUT)
            campaign.shut_out.append((thread, self.user))
        table.news.whisper(WasShutOut(self.user, tuple(closing)))

    def _take_their_characters(self, table: Table, thread: int) -> None:
        """End the user's loans in a thread's scene, and make their own characters leave it."""
        there = table.seen_from(thread)
        for one in (each for each in people.cast(there) if each.stand_in == self.user):
            lent = table.character(one.leader) if one.kind.belongs_to_leader else one
            managing.lend(table, lent, None)
            table.seen_from(MAIN_SCENE).news.announce(managing.LoanChanged(lent))
        if own := tuple(one.id for one in people.cast(there) if one.player == self.user):
            entering.Leave(own).apply(there)


class LetIn(Action):
    """Let a user back into the current private thread, or into all of them if this is done outside one."""

    gm_only = True
    user: int

    def apply(self, table: Table) -> None:
        campaign = table.campaign
        theirs = [thread for thread, user in campaign.shut_out if user == self.user]
        opening = [thread for thread in theirs if table.private_thread in (None, thread)]
        if not opening:
            raise NotShutOut
        for thread in opening:
            campaign.shut_out.remove((thread, self.user))
        table.news.whisper(WasLetIn(self.user, tuple(opening)))


class ShuttingOut(Topic):
    """Shutting users out of private threads, and letting them back in."""

    actions = (ShutOut, LetIn)
