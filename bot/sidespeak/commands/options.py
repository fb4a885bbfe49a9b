"""How commands are declared: shared options, their descriptions, and what each offers while someone types."""

import inspect
from collections.abc import Callable, Coroutine, Iterable
from functools import wraps
from typing import Annotated, Any

import discord
from discord import app_commands

from sidespeak.cards.layout import fit
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.path import identify, installed_here
from sidespeak.storage.engines import StorageError
from sidespeak.storage.store import NoCampaign

Callback = Callable[..., Coroutine[Any, Any, None]]
Command = app_commands.Command[Any, ..., None]
Source = Callable[[Game, suggestions.Given], list[Option]]

_DESCRIPTIONS = {
    "as_": "Which character acts, if not your usual one",
    "card": "The card's number, if not the oldest that waits",
    "modifier": "A bonus or penalty, marked on the card as set by hand",
    "stunt": "A stunt from the sheet to use on this roll",
    "secondary": "A second skill that bears on this one, for +1 or -1",
    "secondary_use": "How it bears: modifies (the default), complements (only +1) or restricts (only -1)",
    "supplemental": "You do something small besides: -1",
    "past": "A block that this action must get past",
    "vs": "The difficulty, as a word or a number",
    "defence": "The skill that they defend with, if not their best",
    "character": "Which character",
    "skill": "The skill to roll",
    "keep": "Keep the free tag for yourself",
    "share": "Show it to the table",
    "reason": "Why, for the log",
    "exception": "GM: allow it although it breaks a rule",
    "hidden": "Keep it from the players until you reveal it",
}


def choices(typed: str, options: Iterable[Option]) -> list[app_commands.Choice[str]]:
    by_label = {option.label: option.value for option in options}
    labels = names.complete(typed, by_label)[:25]
    # A name too long for a choice is cut short, and is then found as a prefix.
    return [
        app_commands.Choice(name=fit(label, 100), value=fit(by_label[label], 100).removesuffix("…")) for label in labels
    ]


class Named(app_commands.Transformer[Any]):
    """Text that autocompletes. Discord submits whatever was typed, so the rules still match it."""

    def __init__(self, source: Source | None = None, fixed: Iterable[str] = ()) -> None:
        self._source = source
        self._fixed = [Option(name, name) for name in fixed]

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        """Discord sends a suggestion's label, not its value, when a command is pasted or edited."""
        return value.partition(suggestions.ASIDE)[0]

    async def autocomplete(
        self, interaction: Interaction, value: int | float | str, /
    ) -> list[app_commands.Choice[int | float | str]]:
        found: Any = choices(str(value), await self.options(interaction))
        return list(found)

    async def options(self, interaction: Interaction) -> list[Option]:
        if not (source := self._source):
            return self._fixed
        typed = {name: value for name, value in interaction.namespace if value and isinstance(value, str)}
        given = {name: value.partition(suggestions.ASIDE)[0] for name, value in typed.items()}
        try:
            looked = await interaction.client.store.look(identify(interaction), lambda game: source(game, given))
        except (NoCampaign, StorageError):
            return self._fixed
        return looked.reply or self._fixed


class _Roll(Named):
    """Enter takes the first suggestion, so anything but part of a skill's name gets none."""

    async def options(self, interaction: Interaction) -> list[Option]:
        typed = text.fold(interaction.namespace.what or "")
        return [option for option in await super().options(interaction) if typed in text.fold(option.value)]


Who = Annotated[str, Named(suggestions.characters)]
Anyone = Annotated[str, Named(suggestions.sheets)]
As = Annotated[str, Named(suggestions.playable)]
Owned = Annotated[str, Named(suggestions.owned)]
Played = Annotated[str, Named(suggestions.played)]
Hero = Annotated[str, Named(suggestions.of_role("player"))]
Leader = Annotated[str, Named(suggestions.of_role("player", "npc"))]
Follower = Annotated[str, Named(suggestions.of_role("minions", "companion"))]
Minions = Annotated[str, Named(suggestions.of_role("minions"))]
Npc = Annotated[str, Named(suggestions.of_role("npc", "minions", "companion"))]
Waiting = Annotated[str, Named(suggestions.requests)]
OwnSkill = Annotated[str, Named(suggestions.skills, catalog.SKILLS)]
Skill = Annotated[str, Named(fixed=catalog.SKILLS)]
Roll = Annotated[str, _Roll(suggestions.skills, catalog.SKILLS)]
CastingSkill = Annotated[str, Named(fixed=magic.CASTING_SKILLS)]
Rung = Annotated[str, Named(fixed=map(ladder.rung, range(9)))]
Track = Annotated[str, Named(fixed=stress.TRACKS)]
Item = Annotated[str, Named(fixed=(item.name for item in catalog.GEAR))]
Weapon = Annotated[str, Named(suggestions.weapons)]
Stunt = Annotated[str, Named(suggestions.stunts)]
Piece = Annotated[str, Named(suggestions.pieces)]
Aspect = Annotated[str, Named(suggestions.known_aspects)]
Compellable = Annotated[str, Named(suggestions.compellable)]
Findable = Annotated[str, Named(suggestions.findable)]
NpcSecret = Annotated[str, Named(suggestions.npc_secrets)]
Revealable = Annotated[str, Named(suggestions.revealable)]
Temporary = Annotated[str, Named(suggestions.temporary)]
Consequence = Annotated[str, Named(suggestions.consequences)]
Zone = Annotated[str, Named(suggestions.zones)]
Block = Annotated[str, Named(suggestions.blocked_actions)]
Alarm = Annotated[str, Named(suggestions.alarms)]
Spell = Annotated[str, Named(suggestions.spells)]
Card = Annotated[str, Named(suggestions.open_cards)]
Entry = Annotated[str, Named(suggestions.entries)]


def _extras(
    modifier: int = 0,
    stunt: Stunt | None = None,
    secondary: Skill | None = None,
    secondary_use: SecondaryUse = "modifies",
    supplemental: bool = False,
    past: Block | None = None,
) -> Extras:
    return Extras(modifier, stunt, secondary, secondary_use, supplemental, past)


SHARED = inspect.signature(_extras).parameters


def _with_extras(callback: Callback) -> Callback:
    """Spread a parameter called `extras` into the options that every roll takes."""
    signature = inspect.signature(callback)
    if "extras" not in signature.parameters:
        return callback

    @wraps(callback)
    async def gather(interaction: Interaction, **options: Any) -> None:
        extras = _extras(**{name: options.pop(name) for name in SHARED})
        await callback(interaction, extras=extras, **options)

    own = [parameter for name, parameter in signature.parameters.items() if name != "extras"]
    gather.__signature__ = signature.replace(parameters=[*own, *SHARED.values()])  # type: ignore[attr-defined]
    return gather


def slash(
    name: str, group: app_commands.Group | None = None, /, *, anywhere: bool = False, **described: str
) -> Callable[[Callback], Command]:
    """Declare a command. Its docstring describes it, and an option's name is its parameter's, with hyphens."""

    def declare(callback: Callback) -> Command:
        callback = _with_extras(callback)
        options = list(inspect.signature(callback).parameters)[1:]
        app_commands.describe(**{option: described.get(option) or _DESCRIPTIONS[option] for option in options})(
            callback
        )
        app_commands.rename(**{option: option.rstrip("_").replace("_", "-") for option in options})(callback)
        if anywhere:  # it follows the app's own installation settings
            app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(callback)
            return app_commands.command(name=name)(callback)
        app_commands.check(installed_here)(callback)
        if group:
            return group.command(name=name)(callback)
        return app_commands.command(name=name)(app_commands.guild_install(app_commands.guild_only(callback)))

    return declare


def group(name: str, description: str) -> app_commands.Group:
    return app_commands.guild_install(app_commands.guild_only(app_commands.Group(name=name, description=description)))


def person(user: discord.User | None) -> int | None:
    if user and user.bot:
        raise Explained("That is a bot, and a bot can't play. Name a person.")
    return user.id if user else None
