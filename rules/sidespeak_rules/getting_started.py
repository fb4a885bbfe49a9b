"""Getting a group started: the campaign's pitch, aspects that players propose, and a one-shot."""

from collections.abc import Iterator
from contextlib import suppress
from typing import ClassVar

from sidespeak_rules import limits
from sidespeak_rules.adventures.importing import ImportAdventure, NothingNew
from sidespeak_rules.adventures.matching import Matcher
from sidespeak_rules.adventures.parts import Adventure
from sidespeak_rules.engine import aspects
from sidespeak_rules.engine.action import Action, Words
from sidespeak_rules.engine.cards import offers
from sidespeak_rules.engine.cards.resolvers import OfferResolver
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.moves.campaign.campaigns import StartSession
from sidespeak_rules.moves.scenes.scene_setup import AspectSet
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.audience import EVERYONE
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.offer import CampaignAspectTerms, Offer
from sidespeak_rules.state.preparation import PreparedScene
from sidespeak_rules.state.scene import Scene
from sidespeak_rules.text import among, clean, clean_lines


class SamePitch(Refused):
    pass


class AlreadyACampaignAspect(Refused):
    name: str


class AlreadyProposed(Refused):
    name: str


class PlayHasBegun(Refused):
    """A session or a scene has been started, so it is too late to start an adventure in one step."""


class PitchSet(Fact):
    removed: bool


class AspectProposed(Fact):
    name: str


class AspectDeclined(Fact):
    name: str


class AdventureBegan(Fact):
    name: str


class SetPitch(Action):
    """Say what the campaign is about, or remove that with an empty text."""

    gm_only = aside = True
    text: Words = ""

    def apply(self, table: Table) -> None:
        text = clean_lines(self.text, "pitch", limits.PITCH)
        if text == table.campaign.pitch:
            raise SamePitch
        table.secrecy.show_everyone("pitch")
        table.campaign.pitch, table.action_scene = text, MAIN_SCENE
        table.news.tell(PitchSet(removed=not text))


class ProposeAspect(Action):
    """Ask the GM for an aspect that lasts for the whole campaign. The GM's own is added at once."""

    name: Words = ""

    def apply(self, table: Table) -> None:
        name = clean(self.name, "aspect", limits.ASPECT)
        known = aspects.named(table.backdrop, name)
        if known and known.seen_by(EVERYONE) and known.placed and known.placed.lasts == "campaign":
            raise AlreadyACampaignAspect(known.name)
        waiting = [each.terms.name for each in table.docs.every(Offer) if isinstance(each.terms, CampaignAspectTerms)]
        if among(name, waiting):
            raise AlreadyProposed(name)
        table.secrecy.show_everyone("proposal")
        table.action_scene = MAIN_SCENE
        if table.is_gm:
            table.news.tell(_add_to_the_campaign(table, name))
            return
        limits.room_for(len(waiting), "proposed aspects waiting for the GM", limits.PROPOSED_ASPECTS)
        offers.put(table, Offer(character=0, terms=CampaignAspectTerms(name=name)), AspectProposed(name))


def _add_to_the_campaign(table: Table, name: str) -> AspectSet:
    """Make an aspect last for the campaign, for everyone to see. One of that name on the scene moves with its tags."""
    backdrop = table.docs.add(table.backdrop)
    if table.peek_scene.aspects.find(name):
        aspects.require_room(backdrop)
        table.scene.aspects.hand_over(name, backdrop.aspects)
    aspects.place(table, backdrop, name, fragile=False)
    aspect = aspects.named(backdrop, name)
    assert aspect
    assert aspect.placed
    aspect.placed.lasts, aspect.placed.zone = "campaign", None
    return AspectSet(aspect, None, new=True, hidden=False)


class CampaignAspectResolver(OfferResolver[CampaignAspectTerms]):
    """Resolves a player's proposal of an aspect for the campaign."""

    def accept(self) -> None:
        """Add the aspect, and close the offer."""
        offers.end(self.table, self.offer, _add_to_the_campaign(self.table, self.terms.name))

    def refuse(self) -> None:
        """Close the offer."""
        offers.end(self.table, self.offer, AspectDeclined(self.terms.name))


def has_begun(table: Table) -> bool:
    """Say whether the campaign has had a game session, or has a scene under way."""
    return bool(table.campaign.sessions) or any(scene.is_up for scene in table.docs.every(Scene))


class StartAdventure(Action):
    """Import an adventure, start the first session and open the adventure's first scene in the channel."""

    gm_only = True
    reach = "table"
    adventure: Adventure
    pitch: str = ""  # for a campaign that has none

    def apply(self, table: Table) -> None:
        if has_begun(table):
            raise PlayHasBegun
        adventure, campaign = self.adventure, table.campaign
        with suppress(NothingNew):
            ImportAdventure(adventure).apply(table)
        campaign.pitch = campaign.pitch or clean_lines(self.pitch, "pitch", limits.PITCH)
        matcher, plans = Matcher(adventure.name, campaign.name, adventure.exported), table.docs.every(PreparedScene)
        (first,) = matcher.match([adventure.scenes[0].plan.name], plans, lambda plan: plan.name, limits.ASPECT)
        StartSession().apply(table)
        StartScene(first.name, whole_party=True, in_the_channel=True, despite=table.number).apply(table)
        table.news.tell(AdventureBegan(adventure.name))


class GettingStarted(Topic):
    """The campaign's pitch, proposed aspects, and starting an adventure in one step."""

    actions = (SetPitch, ProposeAspect, StartAdventure)
    resolvers: ClassVar = {CampaignAspectTerms: CampaignAspectResolver}

    def options(self, table: Table) -> Iterator[Action]:
        """Propose writing the pitch and, to the GM and the party's players, an aspect for the campaign."""
        yield SetPitch()
        if table.is_gm or any(one.player == table.user for one in table.docs.roster()):
            yield ProposeAspect()
