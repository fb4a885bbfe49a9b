"""Lists every feature's slash commands, in the order of the manual."""

from typing import Any

from discord import app_commands

from sidespeak.features.advancement import commands as advancement_commands
from sidespeak.features.adventures import commands as adventure_commands
from sidespeak.features.aspects import commands as aspect_commands
from sidespeak.features.attacks import commands as attack_commands
from sidespeak.features.board import commands as board_commands
from sidespeak.features.calls import commands as call_commands
from sidespeak.features.campaigns import commands as campaign_commands
from sidespeak.features.characters import commands as character_commands
from sidespeak.features.chases import commands as chase_commands
from sidespeak.features.conflicts import commands as conflict_commands
from sidespeak.features.followers import commands as follower_commands
from sidespeak.features.gear import commands as gear_commands
from sidespeak.features.hazards import commands as hazard_commands
from sidespeak.features.help import commands as help_commands
from sidespeak.features.journal import commands as journal_commands
from sidespeak.features.magic import commands as magic_commands
from sidespeak.features.notes import commands as note_commands
from sidespeak.features.npcs import commands as npc_commands
from sidespeak.features.open_cards import commands as open_card_commands
from sidespeak.features.recovery import commands as recovery_commands
from sidespeak.features.rolls import commands as roll_commands
from sidespeak.features.rulesets import commands as ruleset_commands
from sidespeak.features.scenes import commands as scene_commands
from sidespeak.features.status import commands as status_commands
from sidespeak.features.stunts import commands as stunt_commands
from sidespeak.features.vehicles import commands as vehicle_commands

_MODULES = (
    roll_commands,
    call_commands,
    attack_commands,
    recovery_commands,
    aspect_commands,
    stunt_commands,
    magic_commands,
    gear_commands,
    open_card_commands,
    status_commands,
    board_commands,
    journal_commands,
    help_commands,
    advancement_commands,
    character_commands,
    npc_commands,
    follower_commands,
    scene_commands,
    conflict_commands,
    hazard_commands,
    vehicle_commands,
    chase_commands,
    note_commands,
    adventure_commands,
    campaign_commands,
    ruleset_commands,
)


def every() -> list[app_commands.Command[Any, ..., Any] | app_commands.Group]:
    """Return every top-level command and group."""
    defined = {id(each): each for module in _MODULES for each in vars(module).values()}.values()
    return [each for each in defined if isinstance(each, app_commands.Command | app_commands.Group) and not each.parent]
