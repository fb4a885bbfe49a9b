"""The commands that only show something."""

from typing import Annotated, Any

from discord import app_commands

from sidespeak.commands.options import Anyone, As, Named, Roll, Rung, Who, slash
from sidespeak.files import chronicle as chronicle_file
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.path import Bound, answering, look


@slash("sheet", character="Whose; by default yours")
async def sheet(interaction: Interaction, character: Anyone | None = None, share: bool = False) -> None:
    """See a character sheet."""
    await look(interaction, characters.sheet, character, share=share)


@slash("status")
async def status(interaction: Interaction, share: bool = False) -> None:
    """See what waits on you, and what you missed."""
    await look(interaction, reading.status, share=share)


@slash("board", private="Only for you; the GM's copy has the secrets on it")
async def board(interaction: Interaction, private: bool = False) -> None:
    """Bring the board down to the foot of the channel."""
    await look(interaction, scenes.board, private=private)


@slash(
    "odds",
    anywhere=True,
    what="A skill, a weapon, a number or Fudge dice",
    vs="A difficulty, or your guess at a target's defence",
    target="Whom it would be against",
    action="By default a roll, or with a target an attack",
    bonus_dice="Extra dice on a plain roll",
)
async def odds(
    interaction: Interaction,
    what: Roll | None = None,
    vs: Rung | None = None,
    target: Who | None = None,
    action: chances.Action | None = None,
    bonus_dice: int = 0,
    as_: As | None = None,
    extras: Extras = NONE,
) -> None:
    """See the exact chances of a roll, an attack or a spell."""
    view = Bound(chances.odds, what, vs=vs, target=target, action=action, bonus_dice=bonus_dice, extras=extras, as_=as_)
    async with answering(interaction) as turn:
        await turn.run(view, writes=False, anywhere=True)


@slash(
    "log",
    character="Only what concerns this character",
    session="Only this game session, by its number",
    download="All of it, as a Markdown file",
)
async def log(
    interaction: Interaction,
    character: Anyone | None = None,
    session: int | None = None,
    download: bool = False,
    share: bool = False,
) -> None:
    """Read what has happened."""
    if download:
        await look(
            interaction, lambda game: chronicle_file.export(reading.whole_log(game, character, session, share=share))
        )
    else:
        await look(interaction, reading.log, character, session, share=share)


def _usages(interaction: Interaction) -> list[help_view.Usage]:
    commands: list[Any] = [
        each for each in interaction.client.tree.walk_commands() if isinstance(each, app_commands.Command)
    ]
    return [
        help_view.Usage(
            each.qualified_name,
            each.description,
            {option.display_name: option.description for option in each.parameters},
        )
        for each in commands
    ]


class _Topic(Named):
    async def options(self, interaction: Interaction) -> list[Option]:
        return [Option(name, name) for name in help_view.topics(_usages(interaction))]


@slash("help", anywhere=True, topic="A rule or a command")
async def help_(interaction: Interaction, topic: Annotated[str, _Topic()] | None = None, share: bool = False) -> None:
    """Learn the bot and the house rules."""
    async with answering(interaction) as turn:
        await turn.run(
            lambda game: game.show(help_view.about(topic, _usages(interaction), game.settings), share=share),
            writes=False,
            anywhere=True,
        )
