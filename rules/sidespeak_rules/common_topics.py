"""The topics that are not particular to one game, for each system to list beside its own."""

from sidespeak_rules import changing_rules, getting_started
from sidespeak_rules.adventures import beats, importing
from sidespeak_rules.characters import (
    approval,
    buying,
    drafting,
    giving_gear,
    heroes,
    inventing,
    managing,
    shutting_out,
)
from sidespeak_rules.extras import alarms, chases, falls, hazards, magic, repairs, vehicles
from sidespeak_rules.moves import (
    attacking,
    compels,
    conflicts,
    counters,
    defending,
    followers,
    invoking,
    npcs,
    recovery,
)
from sidespeak_rules.moves.campaign import assistants, campaigns, notes, safety, undoing
from sidespeak_rules.moves.hits import consequences_without_a_hit
from sidespeak_rules.moves.rolls import adjusting, answering, calls, rolling
from sidespeak_rules.moves.scenes import prepared_scenes, scene_setup, starting
from sidespeak_rules.moves.story import descriptions, speech, summaries
from sidespeak_rules.moves.stunts import extra_hits, healing_effects, using_stunts

# Making, changing and settling rolls.
ROLLS = (
    answering.Answering(),
    rolling.Rolling(),
    attacking.Attacking(),
    consequences_without_a_hit.TakingHarm(),
    defending.Defending(),
    invoking.Invoking(),
    compels.Compels(),
    using_stunts.Stunts(),
    healing_effects.HealingEffects(),
    extra_hits.ExtraHits(),
    adjusting.Adjusting(),
)

# What any game may have or do without.
EXTRAS = (
    magic.Spells(),
    magic.Magic(),
    magic.WildTalents(),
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
    starting.Scenes(),
    scene_setup.SceneSetup(),
    prepared_scenes.PreparedScenes(),
    notes.Notes(),
    summaries.Summaries(),
    descriptions.Descriptions(),
    speech.Speech(),
    counters.Counters(),
    calls.Calls(),
    npcs.Npcs(),
    campaigns.Campaigns(),
    assistants.Assistants(),
    undoing.Undoing(),
    safety.Safety(),
    drafting.Drafting(),
    approval.Approval(),
    managing.Managing(),
    heroes.Heroes(),
    giving_gear.GivingGear(),
    shutting_out.ShuttingOut(),
    importing.Adventures(),
    beats.Beats(),
    getting_started.GettingStarted(),
    changing_rules.ChangingRules(),
)
