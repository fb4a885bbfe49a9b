"""The commands that only show something."""

from dataclasses import replace
from typing import Annotated, Any

from discord import app_commands

from sidespeak.asking import who
from sidespeak.asking.asker import Asker
from sidespeak.cards import board as board_view
from sidespeak.cards import chronicle
from sidespeak.cards import help as help_view
from sidespeak.cards import sheet as sheet_view
from sidespeak.cards import status as status_view
from sidespeak.cards.panel import Option, Panel
from sidespeak.commands.declaring import slash
from sidespeak.commands.options import Anyone, Named, suggested
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.path import run
from sidespeak.delivery.performing import Errand, Share
from sidespeak.errors import Explained
from sidespeak.files import chronicle as chronicle_file
from sidespeak.files.download import Download
from sidespeak_rules.engine import people

_NOBODY = 0  # a reader who is neither the GM nor in on any secret


def _for_whom(panel: Panel, *, share: bool) -> Panel | Share:
    return Share([panel]) if share else panel


@slash("sheet", character="Whose; by default yours")
def sheet(ask: Asker, character: Anyone | None = None, share: bool = False) -> Panel | Share:
    """See a character sheet."""
    subject = who.is_shown(ask, character, retired=True)
    if share and not subject.seen_by(ask.room):
        raise Explained(f"{subject.name} is hidden. /npc reveal comes first.")
    return _for_whom(sheet_view.sheet(ask.table, subject, public=share), share=share)


@slash("status")
def status(ask: Asker, share: bool = False) -> Panel | Share:
    """See what waits on you, and what you missed."""
    return Share([status_view.for_the_table(ask.table)]) if share else status_view.status(ask.table)


@slash("board", private="Only for you; the GM's copy has the secrets on it")
def board(ask: Asker, private: bool = False) -> Panel | Share:
    """Bring this scene's board down to the foot of the channel or thread."""
    table = ask.table
    onlooker = not table.is_gm and not people.own(table)
    if private or onlooker or table.private_thread not in (None, table.place):  # it stays where its scene is played
        return board_view.board(table, table.viewer)
    return Share(boards=[table.place])


@slash(
    "log",
    character="Only what concerns this character",
    session="Only this game session, by its number",
    download="All of it, as a Markdown file",
)
def log(
    ask: Asker, character: Anyone | None = None, session: int | None = None, download: bool = False, share: bool = False
) -> Panel | Share | Download:
    """Read what has happened."""
    if share and download:
        raise Explained("The file holds what you may know, so it is for you alone. Leave share or download out.")
    reader = Asker(replace(ask.table, user=_NOBODY)) if share else ask
    about = None if character is None else reader.character(character, retired=True)
    if download:
        return chronicle_file.export(chronicle.whole(reader.table, session, about))
    return _for_whom(chronicle.log(reader.table, session, about), share=share)


def _usages(interaction: Interaction) -> list[help_view.Usage]:
    commands: list[Any] = [
        each for each in interaction.client.tree.walk_commands() if isinstance(each, app_commands.Command)
    ]
    return [
        help_view.Usage(
            each.qualified_name,
            each.description,
            {option.display_name: option.description for option in each.parameters},
            each.extras.get("needs"),
        )
        for each in commands
    ]


class _Topic(Named):
    async def options(self, interaction: Interaction) -> list[Option]:
        usages, typed = _usages(interaction), interaction.namespace.topic or ""
        return await suggested(interaction, lambda ask, _given: help_view.suggestions(usages, ask.table.rules, typed))


@slash("help", anywhere=True, topic="A rule, a skill or a command")
async def help_(interaction: Interaction, topic: Annotated[str, _Topic()] | None = None, share: bool = False) -> None:
    """Learn the bot, and this campaign's game."""

    def page(ask: Asker) -> Panel | Share:
        found = help_view.about(topic, _usages(interaction), ask.table.rules, started=bool(ask.table.campaign.gm))
        return _for_whom(found, share=share)

    await run(interaction, Errand(page, writes=False, anywhere=True))
