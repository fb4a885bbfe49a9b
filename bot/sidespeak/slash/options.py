"""The kinds of option that commands take, and what each offers while someone types."""

import asyncio
from collections.abc import Callable, Iterable
from copy import copy
from typing import Annotated, Any

from discord import app_commands

from sidespeak.delivery.client import Interaction
from sidespeak.delivery.find_campaign import identify, located
from sidespeak.delivery.pipeline import no_campaign
from sidespeak.delivery.retries import DiscordUnreachable
from sidespeak.formats.typed.names import complete
from sidespeak.lookup.asker import Asker
from sidespeak.slash import autocomplete
from sidespeak.storage.engines import StorageError
from sidespeak.storage.store import NoCampaign
from sidespeak.ui.layout import fit
from sidespeak.ui.panel import Option
from sidespeak_rules import Game
from sidespeak_rules.maths import ladder
from sidespeak_rules.maths.dice import BLANK
from sidespeak_rules.text import fold

Source = Callable[[Asker, autocomplete.Given], list[Option]]
SUGGESTING_SECONDS = 2  # of the 3 that Discord allows, since suggestions can't be deferred


def choices(typed: str, options: Iterable[Option]) -> list[app_commands.Choice[str]]:
    """Return the suggestions that match what has been typed, within Discord's limits."""
    by_label = {option.label: option.value for option in options}
    labels = complete(typed, by_label)[:25]
    # A name too long for a choice is cut short, and is then found as a prefix.
    return [
        app_commands.Choice(name=fit(label, 100), value=fit(by_label[label], 100).removesuffix("…")) for label in labels
    ]


class Named(app_commands.Transformer[Any]):
    """A text option with autocomplete, from a source or from a fixed list.

    Discord submits whatever was typed, even if it was not suggested, so the command must still look it up.
    """

    def __init__(self, source: Source | None = None, fixed: Iterable[str] = ()) -> None:
        self._source = source
        self._fixed = [Option(name, name) for name in fixed]
        self._longest: int | None = None

    def at_most(self, characters: int) -> "Named":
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
        return source(Asker(caller.table(game)), given)

    try:
        caller = await located(interaction)
        return (await interaction.client.store.look(caller, suggest)).reply or []
    except NoCampaign:
        return suggest(no_campaign(BLANK))


class _RollOption(Named):
    """The option that says what to roll. It suggests a skill only if the text is part of that skill's name.

    Enter takes the first suggestion, which would otherwise replace a number or dice that the user typed.
    """

    async def options(self, interaction: Interaction) -> list[Option]:
        typed = fold(interaction.namespace.what or "")
        return [option for option in await super().options(interaction) if typed in fold(option.value)]


Who = Annotated[str, Named(autocomplete.characters)]
Anyone = Annotated[str, Named(autocomplete.sheets)]
As = Annotated[str, Named(autocomplete.playable)]
Owned = Annotated[str, Named(autocomplete.owned)]
Switchable = Annotated[str, Named(autocomplete.played)]
Hero = Annotated[str, Named(autocomplete.of_role("player"))]
Leader = Annotated[str, Named(autocomplete.of_role("player", "npc"))]
Follower = Annotated[str, Named(autocomplete.of_role("minions", "companion"))]
Minions = Annotated[str, Named(autocomplete.of_role("minions"))]
Npc = Annotated[str, Named(autocomplete.of_role("npc", "minions", "companion", "vehicle"))]
VehicleName = Annotated[str, Named(autocomplete.of_role("vehicle"))]
Damage = Annotated[str, Named(autocomplete.damage)]
InTheWay = Annotated[str, Named(autocomplete.in_the_way)]
HazardName = Annotated[str, Named(autocomplete.hazards)]
Helper = Annotated[str, Named(autocomplete.helpers)]
Waiting = Annotated[str, Named(autocomplete.requests)]
OwnSkill = Annotated[str, Named(autocomplete.skills)]
Skill = Annotated[str, Named(autocomplete.from_the_rules(lambda rules: rules.skills))]
RollText = Annotated[str, _RollOption(autocomplete.skills)]
CastingSkill = Annotated[str, Named(autocomplete.from_the_rules(lambda rules: rules.skills_for("casting")))]
Rung = Annotated[str, Named(fixed=map(ladder.rung, range(9)))]
Time = Annotated[str, Named(fixed=ladder.TIME)]
RestLength = Annotated[str, Named(fixed=("breather", "night", "days", *ladder.TIME))]
TrackName = Annotated[str, Named(autocomplete.from_the_rules(lambda rules: rules.tracks))]
ItemName = Annotated[str, Named(autocomplete.from_the_rules(lambda rules: (item.name for item in rules.gear)))]
TargetsItem = Annotated[str, Named(autocomplete.targets_items)]
WeaponName = Annotated[str, Named(autocomplete.weapons)]
StuntName = Annotated[str, Named(autocomplete.stunts)]
PieceName = Annotated[str, Named(autocomplete.pieces)]
AspectName = Annotated[str, Named(autocomplete.known_aspects)]
Compellable = Annotated[str, Named(autocomplete.compellable)]
Findable = Annotated[str, Named(autocomplete.findable)]
NpcSecret = Annotated[str, Named(autocomplete.npc_secrets)]
Revealable = Annotated[str, Named(autocomplete.revealable)]
Temporary = Annotated[str, Named(autocomplete.temporary)]
ConsequenceName = Annotated[str, Named(autocomplete.consequences)]
ZoneName = Annotated[str, Named(autocomplete.zones)]
BlockName = Annotated[str, Named(autocomplete.blocked_actions)]
AlarmName = Annotated[str, Named(autocomplete.alarms)]
Enchanted = Annotated[str, Named(autocomplete.spells)]
CardNumber = Annotated[str, Named(autocomplete.open_cards)]
Absent = Annotated[str, Named(autocomplete.absent)]
Present = Annotated[str, Named(autocomplete.present)]
Copyable = Annotated[str, Named(autocomplete.of_role("npc", "minions", "vehicle"))]
PlanName = Annotated[str, Named(autocomplete.plans)]
NoteTitle = Annotated[str, Named(autocomplete.note_titles)]
OwnNoteTitle = Annotated[str, Named(autocomplete.own_note_titles)]
EntryNumber = Annotated[str, Named(autocomplete.entries)]
