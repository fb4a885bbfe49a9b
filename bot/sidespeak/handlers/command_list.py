"""Lists every feature's slash commands, in the order of the manual."""

from typing import Any

from discord import app_commands

from sidespeak.features.advancement import commands as advancement_commands
from sidespeak.features.adventures import commands as adventures_commands
from sidespeak.features.aspects import commands as aspects_commands
from sidespeak.features.attacks import commands as attacks_commands
from sidespeak.features.board import commands as board_commands
from sidespeak.features.calls import commands as calls_commands
from sidespeak.features.campaigns import commands as campaigns_commands
from sidespeak.features.characters import commands as characters_commands
from sidespeak.features.chases import commands as chases_commands
from sidespeak.features.conflicts import commands as conflicts_commands
from sidespeak.features.followers import commands as followers_commands
from sidespeak.features.gear import commands as gear_commands
from sidespeak.features.hazards import commands as hazards_commands
from sidespeak.features.help import commands as help_commands
from sidespeak.features.journal import commands as journal_commands
from sidespeak.features.magic import commands as magic_commands
from sidespeak.features.notes import commands as notes_commands
from sidespeak.features.npcs import commands as npcs_commands
from sidespeak.features.open_cards import commands as open_cards_commands
from sidespeak.features.recovery import commands as recovery_commands
from sidespeak.features.rolls import commands as rolls_commands
from sidespeak.features.rulesets import commands as rulesets_commands
from sidespeak.features.scenes import commands as scenes_commands
from sidespeak.features.status import commands as status_commands
from sidespeak.features.stunts import commands as stunts_commands
from sidespeak.features.vehicles import commands as vehicles_commands

_MODULES = (
    rolls_commands,
    calls_commands,
    attacks_commands,
    recovery_commands,
    aspects_commands,
    stunts_commands,
    magic_commands,
    gear_commands,
    open_cards_commands,
    status_commands,
    board_commands,
    journal_commands,
    help_commands,
    advancement_commands,
    characters_commands,
    npcs_commands,
    followers_commands,
    scenes_commands,
    conflicts_commands,
    hazards_commands,
    vehicles_commands,
    chases_commands,
    notes_commands,
    adventures_commands,
    campaigns_commands,
    rulesets_commands,
)


def every() -> list[app_commands.Command[Any, ..., Any] | app_commands.Group]:
    defined = {id(each): each for module in _MODULES for each in vars(module).values()}.values()
    return [each for each in defined if isinstance(each, app_commands.Command | app_commands.Group) and not each.parent]
