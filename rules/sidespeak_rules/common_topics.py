"""The topics that are not particular to one game, for each system to list beside its own."""

from sidespeak_rules import changing_rules
from sidespeak_rules.adventures import importing
from sidespeak_rules.characters import approval, buying, drafting, giving_gear, inventing, managing, shutting_out
from sidespeak_rules.extras import alarms, chases, falls, hazards, magic, repairs, vehicles
from sidespeak_rules.moves import (
    adjusting,
    answering,
    attacking,
    calls,
    campaigns,
    compels,
    conflicts,
    consequences,
    defending,
    extra_hits,
    followers,
    healing_effects,
    invoking,
    notes,
    npcs,
    prepared_scenes,
    recovery,
    rolling,
    scene_setup,
    scenes,
    stunts,
    undoing,
)

# Making, changing and settling rolls.
ROLLS = (
    answering.Answering(),
    rolling.Rolling(),
    attacking.Attacking(),
    consequences.TakingHarm(),
    defending.Defending(),
    invoking.Invoking(),
    compels.Compels(),
    stunts.Stunts(),
    healing_effects.Clearing(),
    extra_hits.ExtraHits(),
    adjusting.Adjusting(),
)

# What any game may have or do without.
EXTRAS = (
    magic.Spells(),
    magic.Magic(),
    buying.Buying(),
    inventing.Inventing(),
    alarms.Alarms(),
    alarms.SettingAlarms(),
    hazards.Hazards(),
    falls.Falls(),
    chases.Chases(),
    vehicles.Vehicles(),
    repairs.Repairs(),
)

# Running the campaign, with its scenes and its characters.
CAMPAIGN = (
    recovery.Recovery(),
    followers.Followers(),
    conflicts.Conflicts(),
    scenes.Scenes(),
    scene_setup.SceneSetup(),
    prepared_scenes.Preparing(),
    notes.Notes(),
    calls.Calls(),
    npcs.Npcs(),
    campaigns.Campaigns(),
    undoing.Undoing(),
    drafting.Drafting(),
    approval.Approval(),
    managing.Managing(),
    giving_gear.GivingGear(),
    shutting_out.ShuttingOut(),
    importing.Adventures(),
    changing_rules.ChangingRules(),
)
