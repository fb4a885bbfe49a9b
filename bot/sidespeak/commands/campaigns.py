"""The commands for a campaign and its game sessions."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal

import discord

from sidespeak.asking.asker import Asker
from sidespeak.cards import campaign as campaign_view
from sidespeak.cards import recap
from sidespeak.cards.panel import Option, Panel
from sidespeak.commands import house_rules
from sidespeak.commands.declaring import group, person, slash
from sidespeak.commands.options import Named
from sidespeak.delivery import keeping
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.path import responding
from sidespeak.delivery.performing import Errand, Share
from sidespeak.errors import Explained
from sidespeak.files import ruleset as ruleset_file
from sidespeak_rules import limits
from sidespeak_rules.characters.changing_rules import ChangeRuleset, ChangeSettings
from sidespeak_rules.moves.campaigns import (
    USUAL_DEADLINE,
    EndSession,
    HandOver,
    NoSession,
    SetPace,
    StartCampaign,
    StartSession,
)
from sidespeak_rules.rulesets import BUILT_IN

session = group("session", "Game sessions")


@slash("start", session, refresh="Whether fate points refresh; by default they do")
def start_session(ask: Asker, refresh: bool = True) -> StartSession:
    """GM: start a game session, with a refresh."""
    return StartSession(refresh)


@slash("end", session)
def end_session(ask: Asker) -> EndSession:
    """GM: end the game session with a recap, and invite changes to sheets."""
    return EndSession()


@slash("recap", session, number="Which game session; by default the latest")
def show_recap(ask: Asker, number: int | None = None, share: bool = False) -> Panel | Share:
    """Read what happened in a game session, scene by scene."""
    table, held = ask.table, len(ask.table.campaign.sessions)
    if not held:
        raise NoSession
    number = held if number is None else limits.within(number, "session's number", 1, held)
    if share:
        return Share([recap.recap(table, number, ask.room)])
    return recap.recap(table, number, table.viewer)


GameName = Literal["islands", "sotc"]
campaign = group("campaign", "This channel's campaign")


@slash(
    "start",
    campaign,
    name="The campaign's name",
    gm="Who runs it; by default you",
    game="Its rules: Spirit of the Islands (the default), or Spirit of the Century by the book",
    whole_forum="In a forum: give it every post that has no campaign, and not only this one",
)
async def start(
    interaction: Interaction,
    name: str,
    gm: discord.User | None = None,
    game: GameName = "islands",
    whole_forum: bool = False,
) -> None:
    """Start a campaign in this channel and its threads, or this forum post. It takes Manage Channels."""
    async with responding(interaction) as responder:
        keeping.require_manager(interaction, "start a campaign")
        await keeping.make_room(responder, whole_forum=whole_forum)
        action = StartCampaign(name, person(gm) if gm else interaction.user.id, BUILT_IN[game])
        await responder.run(Errand(lambda _ask: action, founding=True))
        await keeping.check_permissions(responder)


@slash(
    "rules",
    campaign,
    bonus_dice="Gear's dice: roll them and keep the best four, or a flat +1 each",
    tinkerer_refresh="What the tinkerer talent costs in refresh: 3 or 2",
    stack_consequences="Whether several consequences may absorb one hit",
    consequence_tag="Whether the attacker gets a free tag on a fresh consequence",
    half_lore="How a somatic magus rounds their free preparations",
    stunts="How many stunts a character may have, from 0 to 10",
)
def rules(
    ask: Asker,
    bonus_dice: Literal["keep-best", "flat"] | None = None,
    tinkerer_refresh: int | None = None,
    stack_consequences: bool | None = None,
    consequence_tag: bool | None = None,
    half_lore: Literal["up", "down"] | None = None,
    stunts: int | None = None,
) -> ChangeSettings | Panel:
    """See this campaign's settings, or as the GM change them."""
    options: dict[str, Any] = {
        "bonus_dice": bonus_dice,
        "tinkerer_refresh": tinkerer_refresh,
        "stack_consequences": stack_consequences,
        "consequence_tag": consequence_tag,
        "half_lore": half_lore,
        "stunts": stunts,
    }
    given = {name: value for name, value in options.items() if value is not None}
    if not given:
        return campaign_view.settings(ask.table)
    return ChangeSettings(replace(ask.table.campaign.settings, **given), tuple(given))


@slash("ruleset", campaign, file="A YAML file of your table's own rules", game="Or a built-in game, as it comes")
async def ruleset(
    interaction: Interaction, file: discord.Attachment | None = None, game: GameName | None = None
) -> None:
    """Get this campaign's rules as a file, or as the GM change them."""
    async with responding(interaction) as responder:
        if file and game:
            raise Explained("Give a file or a game, not both. A file names its game under based-on.")
        if file:
            ruleset_file.KIND.require_small(file.size)
            data = await asyncio.to_thread(ruleset_file.parse, await file.read())
            await responder.run(Errand(partial(house_rules.from_file, data)))
        elif game:
            await responder.run(Errand(lambda _ask: ChangeRuleset(BUILT_IN[game])))
        else:
            await responder.run(Errand(lambda ask: ruleset_file.export(ask.table.rules), writes=False))


@slash("gm", campaign, gm="The new GM")
async def hand_over(interaction: Interaction, gm: discord.User) -> None:
    """GM: hand the campaign over. If the GM has left the server, Manage Channels will do."""
    async with responding(interaction) as responder:
        action = HandOver(person(gm), await keeping.gm_has_left(responder))
        await responder.run(Errand(lambda _ask: action))


@slash("pace", campaign, pace="Live, or by post with a deadline", hours="By post: the hours to answer; by default 24")
def set_pace(ask: Asker, pace: Literal["live", "post"] | None = None, hours: int | None = None) -> SetPace | Panel:
    """GM: choose between live play and play by post."""
    if pace is None and hours is None:
        return campaign_view.settings(ask.table)
    if pace != "live":
        return SetPace(USUAL_DEADLINE if hours is None else hours)
    if hours is not None:
        raise Explained("A live game has no deadline. For one, choose the pace post.")
    return SetPace(None)


@slash("export", campaign)
async def export(interaction: Interaction) -> None:
    """GM: get the whole campaign as a file, or in parts if it is large."""
    async with responding(interaction) as responder:
        await keeping.export(responder)


@slash("restore", campaign, file="The file from /campaign export, or one of its parts")
async def restore(interaction: Interaction, file: discord.Attachment) -> None:
    """Bring back an exported campaign. In an empty channel it takes Manage Channels."""
    async with responding(interaction) as responder:
        await keeping.restore(responder, file)


class _Own(Named):
    async def options(self, interaction: Interaction) -> list[Option]:
        return [Option(name, name) for name in await keeping.own_campaigns(interaction)]


@slash("move", campaign, name="Which of your campaigns")
async def move(interaction: Interaction, name: Annotated[str, _Own()]) -> None:
    """GM: bring a campaign here from another channel, even a deleted one."""
    async with responding(interaction) as responder:
        await keeping.move(responder, name)


@slash("delete", campaign)
async def delete(interaction: Interaction) -> None:
    """GM: delete the campaign, after a question and an export."""
    async with responding(interaction) as responder:
        await keeping.delete(responder)
