"""The kinds of option that commands take, and what each offers while someone types."""

import asyncio
from collections.abc import Callable, Iterable
from copy import copy
from typing import Annotated, Any

from discord import app_commands

from sidespeak.delivery.client import Interaction
from sidespeak.delivery.find_campaign import find_caller, identify
from sidespeak.delivery.pipeline import no_campaign
from sidespeak.delivery.retries_and_limits import DiscordUnreachable
from sidespeak.formats.typed.names import complete
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash import autocomplete
from sidespeak.storage.engines import StorageError
from sidespeak.storage.store import NoCampaign
from sidespeak.ui.layout import fit
from sidespeak.ui.panel import Option
from sidespeak_rules import Game
from sidespeak_rules.maths import ladder
from sidespeak_rules.maths.dice import BLANK
from sidespeak_rules.text import fold

Source = Callable[[Lookup, autocomplete.Given], list[Option]]
SUGGESTING_SECONDS = 2  # of the 3 that Discord allows, since suggestions can't be deferred


def choices(typed: str, options: Iterable[Option]) -> list[app_commands.Choice[str]]:
    """Return the suggestions that match what has been typed, within Discord's limits."""
    by_label = {option.label: option.value for option in options}
    labels = complete(typed, by_label)[:25]
    # A name too long for a choice is cut short, and is then found as a prefix.
    return [
        app_commands.Choice(name=fit(label, 100), value=fit(by_label[label], 100).removesuffix("…")) for label in labels
    ]


class Autocompleted(app_commands.Transformer[Any]):
    """A text option with autocomplete, from a source or from a fixed list.

    Discord submits whatever was typed, even if it was not suggested, so the command must still look it up.
    """

    def __init__(self, source: Source | None = None, fixed: Iterable[str] = ()) -> None:
        self._source = source
        self._fixed = [Option(name, name) for name in fixed]
        self._longest: int | None = None

    def at_most(self, characters: int) -> "Autocompleted":
        """Return a copy of this option with a maximum length."""
        limited = copy(self)
        limited._longest = characters
        return limited

    @property
    def max_value(self) -> int | None:
        return self._longest

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return autocomplete.without_aside(value)

    async def autocomplete(
        self, interaction: Interaction, value: int | float | str, /
    ) -> list[app_commands.Choice[int | float | str]]:
        query = interaction.client.begin(self.options(interaction))
        try:  # shielded, because cancelling a query would lose its database connection
            options = await asyncio.wait_for(asyncio.shield(query), SUGGESTING_SECONDS)
        except (TimeoutError, StorageError, DiscordUnreachable):
            options = []
        found: Any = choices(str(value), options)
        return list(found)

    async def options(self, interaction: Interaction) -> list[Option]:
        return await suggested(interaction, self._source) if self._source else self._fixed


async def suggested(interaction: Interaction, source: Source) -> list[Option]:
    """Run an autocomplete source on the user's campaign, or on an empty game if there is none."""
    typed = {name: value for name, value in interaction.namespace if value and isinstance(value, str)}
    given = {name: autocomplete.without_aside(value) for name, value in typed.items()}
    caller = identify(interaction)

    def suggest(game: Game) -> list[Option]:
        return source(Lookup(caller.table(game)), given)

    try:
        caller = await find_caller(interaction)
        return (await interaction.client.store.look(caller, suggest)).reply or []
    except NoCampaign:
        return suggest(no_campaign(BLANK))


class _RollOption(Autocompleted):
    """The option that says what to roll. It suggests a skill only if the text is part of that skill's name.

    Enter takes the first suggestion, which would otherwise replace a number or dice that the user typed.
    """

    async def options(self, interaction: Interaction) -> list[Option]:
        typed = fold(interaction.namespace.what or "")
        return [option for option in await super().options(interaction) if typed in fold(option.value)]


Who = Annotated[str, Autocompleted(autocomplete.characters)]
Anyone = Annotated[str, Autocompleted(autocomplete.sheets)]
As = Annotated[str, Autocompleted(autocomplete.playable)]
Owned = Annotated[str, Autocompleted(autocomplete.owned)]
Switchable = Annotated[str, Autocompleted(autocomplete.played)]
Hero = Annotated[str, Autocompleted(autocomplete.of_role("player"))]
Leader = Annotated[str, Autocompleted(autocomplete.of_role("player", "npc"))]
Follower = Annotated[str, Autocompleted(autocomplete.of_role("minions", "companion"))]
Minions = Annotated[str, Autocompleted(autocomplete.of_role("minions"))]
Npc = Annotated[str, Autocompleted(autocomplete.of_role("npc", "minions", "companion", "vehicle"))]
VehicleName = Annotated[str, Autocompleted(autocomplete.of_role("vehicle"))]
Damage = Annotated[str, Autocompleted(autocomplete.damage)]
InTheWay = Annotated[str, Autocompleted(autocomplete.in_the_way)]
HazardName = Annotated[str, Autocompleted(autocomplete.hazards)]
Helper = Annotated[str, Autocompleted(autocomplete.helpers)]
Waiting = Annotated[str, Autocompleted(autocomplete.requests)]
OwnSkill = Annotated[str, Autocompleted(autocomplete.skills)]
Skill = Annotated[str, Autocompleted(autocomplete.from_the_rules(lambda rules: rules.skills))]
RollText = Annotated[str, _RollOption(autocomplete.skills)]
CastingSkill = Annotated[str, Autocompleted(autocomplete.from_the_rules(lambda rules: rules.skills_for("casting")))]
Rung = Annotated[str, Autocompleted(fixed=map(ladder.rung, range(9)))]
Time = Annotated[str, Autocompleted(fixed=ladder.TIME)]
RestLength = Annotated[str, Autocompleted(fixed=("breather", "night", "days", *ladder.TIME))]
TrackName = Annotated[str, Autocompleted(autocomplete.from_the_rules(lambda rules: rules.tracks))]
ItemName = Annotated[str, Autocompleted(autocomplete.from_the_rules(lambda rules: (item.name for item in rules.gear)))]
TargetsItem = Annotated[str, Autocompleted(autocomplete.targets_items)]
WeaponName = Annotated[str, Autocompleted(autocomplete.weapons)]
StuntName = Annotated[str, Autocompleted(autocomplete.stunts)]
PieceName = Annotated[str, Autocompleted(autocomplete.pieces)]
AspectName = Annotated[str, Autocompleted(autocomplete.known_aspects)]
Compellable = Annotated[str, Autocompleted(autocomplete.compellable)]
Findable = Annotated[str, Autocompleted(autocomplete.findable)]
NpcSecret = Annotated[str, Autocompleted(autocomplete.npc_secrets)]
Revealable = Annotated[str, Autocompleted(autocomplete.revealable)]
Temporary = Annotated[str, Autocompleted(autocomplete.temporary)]
ConsequenceName = Annotated[str, Autocompleted(autocomplete.treatable_consequences)]
ZoneName = Annotated[str, Autocompleted(autocomplete.zones)]
BlockName = Annotated[str, Autocompleted(autocomplete.blocked_actions)]
AlarmName = Annotated[str, Autocompleted(autocomplete.alarms)]
Enchanted = Annotated[str, Autocompleted(autocomplete.spells)]
CardNumber = Annotated[str, Autocompleted(autocomplete.open_cards)]
Absent = Annotated[str, Autocompleted(autocomplete.absent)]
Present = Annotated[str, Autocompleted(autocomplete.present)]
Copyable = Annotated[str, Autocompleted(autocomplete.of_role("npc", "minions", "vehicle"))]
PlanName = Annotated[str, Autocompleted(autocomplete.plans)]
NoteTitle = Annotated[str, Autocompleted(autocomplete.note_titles)]
OwnNoteTitle = Annotated[str, Autocompleted(autocomplete.own_note_titles)]
EntryNumber = Annotated[str, Autocompleted(autocomplete.entries)]
