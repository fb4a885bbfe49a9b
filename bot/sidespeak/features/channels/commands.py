"""The command that joins a channel to a campaign."""

from typing import Annotated

from sidespeak.delivery.admin import channel_admin
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.pipeline import responding
from sidespeak.features.campaigns.commands import campaign
from sidespeak.slash.declaring import slash
from sidespeak.slash.options import Autocompleted
from sidespeak.ui.panel import Option


class _CampaignRun(Autocompleted):
    """Autocompletes the names of the campaigns where the user is a GM."""

    async def options(self, interaction: Interaction) -> list[Option]:
        return [Option(name, name) for name in await channel_admin.campaigns_run(interaction)]


@slash("channel", campaign)
async def channel(
    interaction: Interaction,
    name: Annotated[str | None, _CampaignRun(), "Which campaign, if you run more than one"] = None,
    private: Annotated[bool | None, "Keep what happens here secret from players who are not in this channel"] = None,
    remove: Annotated[bool, "Take this channel out of its campaign"] = False,
) -> None:
    """GM: play your campaign in this channel too. You need the Manage Channels permission here."""
    async with responding(interaction) as responder:
        await channel_admin.run(responder, name, private=private, remove=remove)
