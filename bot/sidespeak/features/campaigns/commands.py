"""The commands for a campaign and its game sessions."""

from typing import Annotated, Literal

import discord

from sidespeak.delivery.admin import campaign_admin
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.parse_and_play import Request
from sidespeak.delivery.pipeline import responding
from sidespeak.errors import Explained
from sidespeak.features.campaigns import views as campaign_views
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import group, person, slash
from sidespeak.slash.options import Autocompleted
from sidespeak.ui.panel import Option, Panel
from sidespeak_rules.moves.campaign.campaigns import (
    USUAL_DEADLINE,
    EndSession,
    HandOver,
    SetPace,
    StartCampaign,
    StartSession,
)
from sidespeak_rules.rulesets import BUILT_IN

session = group("session", "Game sessions")


@slash("start", session)
def start_session(
    lookup: Lookup, refresh: Annotated[bool, "Whether fate points refresh; by default they do"] = True
) -> StartSession:
    """GM: start a game session, with a refresh."""
    return StartSession(refresh)


@slash("end", session)
def end_session(lookup: Lookup) -> EndSession:
    """GM: end the game session with a recap, and invite changes to sheets."""
    return EndSession()


GameName = Literal["islands", "sotc"]
campaign = group("campaign", "This channel's campaign")


@slash("start", campaign)
async def start(
    interaction: Interaction,
    name: Annotated[str, "The campaign's name"],
    gm: Annotated[discord.User | None, "Who runs it; by default you"] = None,
    game: Annotated[
        GameName, "Its rules: Spirit of the Islands (the default), or Spirit of the Century by the book"
    ] = "islands",
    whole_forum: Annotated[bool, "In a forum: give it every post that has no campaign, and not only this one"] = False,
) -> None:
    """Start a campaign in this channel and its threads, or this forum post. It takes Manage Channels."""
    async with responding(interaction) as responder:
        campaign_admin.require_manager(interaction, "start a campaign")
        await campaign_admin.choose_campaign_channel(responder, whole_forum=whole_forum)
        action = StartCampaign(name, person(gm) if gm else interaction.user.id, BUILT_IN[game])
        await responder.run(Request(lambda _ask: action, founding=True))
        await campaign_admin.check_permissions(responder)


@slash("gm", campaign)
async def hand_over(interaction: Interaction, gm: Annotated[discord.User, "The new GM"]) -> None:
    """GM: hand the campaign over. If the GM has left the server, Manage Channels will do."""
    async with responding(interaction) as responder:
        action = HandOver(person(gm), await campaign_admin.gm_has_left(responder))
        await responder.run(Request(lambda _ask: action))


@slash("pace", campaign)
def set_pace(
    lookup: Lookup,
    pace: Annotated[Literal["live", "post"] | None, "Live, or by post with a deadline"] = None,
    hours: Annotated[int | None, "By post: the hours to answer; by default 24"] = None,
) -> SetPace | Panel:
    """GM: choose between live play and play by post."""
    if pace is None and hours is None:
        return campaign_views.settings(lookup.table)
    if pace != "live":
        return SetPace(USUAL_DEADLINE if hours is None else hours)
    if hours is not None:
        raise Explained("A live game has no deadline. For one, choose the pace post.")
    return SetPace(None)


@slash("export", campaign)
async def export(interaction: Interaction) -> None:
    """GM: get the whole campaign as a file, or in parts if it is large."""
    async with responding(interaction) as responder:
        await campaign_admin.export(responder)


@slash("restore", campaign)
async def restore(
    interaction: Interaction, file: Annotated[discord.Attachment, "The file from /campaign export, or one of its parts"]
) -> None:
    """Bring back an exported campaign. In an empty channel it takes Manage Channels."""
    async with responding(interaction) as responder:
        await campaign_admin.restore(responder, file)


class _OwnCampaign(Autocompleted):
    """Autocompletes the names of the user's own campaigns."""

    async def options(self, interaction: Interaction) -> list[Option]:
        return [Option(name, name) for name in await campaign_admin.own_campaigns(interaction)]


@slash("move", campaign)
async def move(interaction: Interaction, name: Annotated[str, _OwnCampaign(), "Which of your campaigns"]) -> None:
    """GM: bring a campaign here from another channel, even a deleted one."""
    async with responding(interaction) as responder:
        await campaign_admin.move(responder, name)


@slash("delete", campaign)
async def delete(interaction: Interaction) -> None:
    """GM: delete the campaign, after a question and an export."""
    async with responding(interaction) as responder:
        await campaign_admin.delete(responder)
