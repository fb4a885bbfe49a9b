"""The campaign: its start, its GM, its game sessions, and whether it is played live or by post."""

from collections.abc import Iterator

from sidespeak_rules import limits
from sidespeak_rules.engine import fate_points, people, waiting
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.cards import offers
from sidespeak_rules.engine.documents import integrity
from sidespeak_rules.engine.effects import limited_uses
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.moves.campaign import assistants
from sidespeak_rules.moves.campaign.deadlines import StrikeDeadlines
from sidespeak_rules.moves.scenes import scene_setup
from sidespeak_rules.moves.story import summaries
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.campaign import CAMPAIGN, MAIN_SCENE, Campaign, Clock
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.scene import Scene
from sidespeak_rules.text import clean

USUAL_DEADLINE = 24


class AlreadyBegun(Refused):
    pass


class AlreadyGM(Refused):
    pass


class SessionUnderWay(Refused):
    number: int
    refresh: bool


class NoSession(Refused):
    pass


class CampaignBegan(Fact):
    name: str


class NewGM(Fact):
    pass


class YouAreGM(Fact):
    pass


class PaceSet(Fact):
    hours: int | None


class SessionBegan(Fact):
    number: int
    refresh: bool


class Refreshed(Fact):
    party: tuple[Character, ...]


class SessionEnded(Fact):
    number: int


class ConflictGoesOn(Fact):
    pass


class StartCampaign(Action):
    """Create the campaign, with its GM, its rules and an empty main scene."""

    name: str
    gm: int
    rules: Ruleset = ISLANDS

    def apply(self, table: Table) -> None:
        if table.docs.peek(CAMPAIGN):
            raise AlreadyBegun
        table.secrecy.show_everyone("campaign")
        campaign = table.docs.add(Campaign(clean(self.name, "campaign's name", limits.NAME), self.gm))
        integrity.require_sound(self.rules)
        table.adopt(self.rules)
        table.docs.add(Scene())
        table.docs.add(Clock())
        table.record.nature = "bookkeeping"
        table.news.tell(CampaignBegan(campaign.name))


class HandOver(Action):
    """Make another user the GM."""

    reach = "table"
    gm: int
    gm_has_left: bool = False  # which only the host of the game can know

    def apply(self, table: Table) -> None:
        if not self.gm_has_left:
            assistants.require_main_gm(table, "HandOver")
        if self.gm == table.campaign.gm:
            raise AlreadyGM
        table.campaign.gm = self.gm
        table.campaign.assistants = [user for user in table.campaign.assistants if user != self.gm]
        table.record.nature = "final"  # so that the old GM can't undo their way back in
        table.news.tell(NewGM())
        table.news.call([self.gm], YouAreGM())
        for wait in waiting.waits(table):
            if wait.user == self.gm:
                wait.card.called = self.gm  # that one notification covers every card that is now theirs


class SetPace(Action):
    """Switch between live play and play by post, and clear the current deadlines."""

    gm_only = True
    reach = "table"
    hours: int | None  # to answer in, by post; None for a live game

    def apply(self, table: Table) -> None:
        if self.hours is not None:
            limits.within(self.hours, "deadline in hours", 1, limits.DEADLINE_HOURS)
        table.set_pace(self.hours)
        waiting.clock(table).deadlines.clear()
        table.news.tell(PaceSet(self.hours))


class StartSession(Action):
    """Start a game session: renew stunts and spells, and refresh the party's fate points.

    A refresh raises fate points and never lowers them.
    """

    gm_only = True
    reach = "table"
    refresh: bool = True
    ending: int | None = None  # the session under way, if the GM means to end it first

    def apply(self, table: Table) -> None:
        campaign = table.campaign
        if campaign.in_session:
            if self.ending != len(campaign.sessions):
                raise SessionUnderWay(len(campaign.sessions), self.refresh)
            EndSession().apply(table)
        campaign.sessions.append(table.number)
        campaign.in_session = True
        offers.lapse_answered(table)
        table.news.tell(SessionBegan(len(campaign.sessions), self.refresh))
        for character in table.docs.every(Character):
            for topic in table.system.hooked[Topic.session_begins]:
                topic.session_begins(table, character)
            limited_uses.renew(character, "session")
            limited_uses.renew_for_a_scene(table, character)
        if self.refresh and (party := people.party(table)):
            for one in party:
                fate_points.give(table, one, max(0, table.rules.refresh(one.sheet) - one.fate_points), opening=True)
                if seen := one.veil and one.veil.seen:
                    seen.fate_points = max(seen.fate_points, table.rules.refresh(seen.sheet))
            table.news.tell(Refreshed(tuple(party)))


class EndSession(Action):
    """End the game session, and clear the aspects that last for one."""

    gm_only = True
    summary: str = ""

    def apply(self, table: Table) -> None:
        if not table.campaign.in_session:
            raise NoSession
        summary = summaries.checked(table, self.summary, None)
        # It reaches the whole table, but only once a summary from a private thread has been agreed to.
        table.secrecy.openly, table.action_scene = True, MAIN_SCENE
        table.campaign.in_session = False
        table.news.tell(SessionEnded(len(table.campaign.sessions)))
        summaries.session_ends(table, summary)
        scene_setup.end_session(table)
        for topic in table.system.hooked[Topic.session_ends]:
            topic.session_ends(table)
        if any(scene.conflict for scene in table.docs.every(Scene)):
            table.news.whisper(ConflictGoesOn())


class Campaigns(Topic):
    """Starting and handing over a campaign, and running its sessions, pace and deadlines."""

    actions = (StartCampaign, HandOver, SetPace, StartSession, EndSession, StrikeDeadlines)

    def options(self, table: Table) -> Iterator[Action]:
        """Propose starting or ending a session, and switching between live play and play by post."""
        yield EndSession() if table.campaign.in_session else StartSession()
        yield SetPace(None if table.campaign.by_post else USUAL_DEADLINE)
