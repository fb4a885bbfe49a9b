"""The kinds of option that commands take, and what each offers while someone types."""

import asyncio
from collections.abc import Callable, Iterable
from copy import copy
from typing import Annotated, Any

from discord import app_commands

from sidespeak.asking.asker import Asker
from sidespeak.cards.layout import fit
from sidespeak.cards.panel import Option
from sidespeak.commands import suggestions
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.faults import Unreached
from sidespeak.delivery.path import no_campaign
from sidespeak.delivery.whereabouts import identify, located
from sidespeak.reading.names import complete
from sidespeak.storage.engines import StorageError
from sidespeak.storage.store import NoCampaign
from sidespeak_rules import Game
from sidespeak_rules.maths import ladder
from sidespeak_rules.maths.dice import BLANK
from sidespeak_rules.text import fold

Source = Callable[[Asker, suggestions.Given], list[Option]]
SUGGESTING_SECONDS = 2  # of the 3 that Discord allows, since suggestions can't be deferred


def choices(typed: str, options: Iterable[Option]) -> list[app_commands.Choice[str]]:
    by_label = {option.label: option.value for option in options}
    labels = complete(typed, by_label)[:25]
    # A name too long for a choice is cut short, and is then found as a prefix.
    return [
        app_commands.Choice(name=fit(label, 100), value=fit(by_label[label], 100).removesuffix("…")) for label in labels
    ]


class Named(app_commands.Transformer[Any]):
    """Text that autocompletes. Discord submits whatever was typed, so the command still matches it."""

    def __init__(self, source: Source | None = None, fixed: Iterable[str] = ()) -> None:
        self._source = source
        self._fixed = [Option(name, name) for name in fixed]
        self._longest: int | None = None

    def at_most(self, characters: int) -> "Named":
        limited = copy(self)
        limited._longest = characters
        return limited

    @property
    def max_value(self) -> int | None:
        return self._longest

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return suggestions.without_aside(value)

    async def autocomplete(
        self, interaction: Interaction, value: int | float | str, /
    ) -> list[app_commands.Choice[int | float | str]]:
        looking = interaction.client.begin(self.options(interaction))
        try:  # shielded, since to cancel a query would cost its connection
            options = await asyncio.wait_for(asyncio.shield(looking), SUGGESTING_SECONDS)
        except (TimeoutError, StorageError, Unreached):
            options = []
        found: Any = choices(str(value), options)
        return list(found)

    async def options(self, interaction: Interaction) -> list[Option]:
        return await suggested(interaction, self._source) if self._source else self._fixed


async def suggested(interaction: Interaction, source: Source) -> list[Option]:
    typed = {name: value for name, value in interaction.namespace if value and isinstance(value, str)}
    given = {name: suggestions.without_aside(value) for name, value in typed.items()}
    ticket = identify(interaction)

    def suggest(game: Game) -> list[Option]:
        return source(Asker(ticket.table(game)), given)

    try:
        ticket = await located(interaction)
        return (await interaction.client.store.look(ticket, suggest)).reply or []
    except NoCampaign:
        return suggest(no_campaign(BLANK))


class _Roll(Named):
    """Enter takes the first suggestion, so anything but part of a skill's name gets none."""

    async def options(self, interaction: Interaction) -> list[Option]:
        typed = fold(interaction.namespace.what or "")
        return [option for option in await super().options(interaction) if typed in fold(option.value)]


Who = Annotated[str, Named(suggestions.characters)]
Anyone = Annotated[str, Named(suggestions.sheets)]
As = Annotated[str, Named(suggestions.playable)]
Owned = Annotated[str, Named(suggestions.owned)]
Switchable = Annotated[str, Named(suggestions.played)]
Hero = Annotated[str, Named(suggestions.of_role("player"))]
Leader = Annotated[str, Named(suggestions.of_role("player", "npc"))]
Follower = Annotated[str, Named(suggestions.of_role("minions", "companion"))]
Minions = Annotated[str, Named(suggestions.of_role("minions"))]
Npc = Annotated[str, Named(suggestions.of_role("npc", "minions", "companion", "vehicle"))]
VehicleName = Annotated[str, Named(suggestions.of_role("vehicle"))]
Damage = Annotated[str, Named(suggestions.damage)]
InTheWay = Annotated[str, Named(suggestions.in_the_way)]
HazardName = Annotated[str, Named(suggestions.hazards)]
Helper = Annotated[str, Named(suggestions.helpers)]
Waiting = Annotated[str, Named(suggestions.requests)]
OwnSkill = Annotated[str, Named(suggestions.skills)]
Skill = Annotated[str, Named(suggestions.from_the_rules(lambda rules: rules.skills))]
RollText = Annotated[str, _Roll(suggestions.skills)]
CastingSkill = Annotated[str, Named(suggestions.from_the_rules(lambda rules: rules.skills_for("casting")))]
Rung = Annotated[str, Named(fixed=map(ladder.rung, range(9)))]
Time = Annotated[str, Named(fixed=ladder.TIME)]
RestLength = Annotated[str, Named(fixed=("breather", "night", "days", *ladder.TIME))]
TrackName = Annotated[str, Named(suggestions.from_the_rules(lambda rules: rules.tracks))]
ItemName = Annotated[str, Named(suggestions.from_the_rules(lambda rules: (item.name for item in rules.gear)))]
TargetsItem = Annotated[str, Named(suggestions.targets_items)]
WeaponName = Annotated[str, Named(suggestions.weapons)]
StuntName = Annotated[str, Named(suggestions.stunts)]
PieceName = Annotated[str, Named(suggestions.pieces)]
AspectName = Annotated[str, Named(suggestions.known_aspects)]
Compellable = Annotated[str, Named(suggestions.compellable)]
Findable = Annotated[str, Named(suggestions.findable)]
NpcSecret = Annotated[str, Named(suggestions.npc_secrets)]
Revealable = Annotated[str, Named(suggestions.revealable)]
Temporary = Annotated[str, Named(suggestions.temporary)]
ConsequenceName = Annotated[str, Named(suggestions.consequences)]
ZoneName = Annotated[str, Named(suggestions.zones)]
BlockName = Annotated[str, Named(suggestions.blocked_actions)]
AlarmName = Annotated[str, Named(suggestions.alarms)]
Enchanted = Annotated[str, Named(suggestions.spells)]
CardNumber = Annotated[str, Named(suggestions.open_cards)]
Absent = Annotated[str, Named(suggestions.absent)]
Present = Annotated[str, Named(suggestions.present)]
Copyable = Annotated[str, Named(suggestions.of_role("npc", "minions", "vehicle"))]
PlanName = Annotated[str, Named(suggestions.plans)]
NoteTitle = Annotated[str, Named(suggestions.note_titles)]
OwnNoteTitle = Annotated[str, Named(suggestions.own_note_titles)]
EntryNumber = Annotated[str, Named(suggestions.entries)]
