"""Refusals that any action may meet: who may act and what has gone."""

from sidespeak.english import quote, series
from sidespeak.features.shared.voice import Voice, fixed, word
from sidespeak_rules.engine import people
from sidespeak_rules.engine.cards import offers
from sidespeak_rules.engine.secrets.secrecy import Overheard
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.fate3.assessing import Assess
from sidespeak_rules.fate3.maneuvers import Maneuver
from sidespeak_rules.text import NotThere

_ROLES = {
    "player": "a player character",
    "npc": "an NPC",
    "minions": "a group of minions",
    "companion": "a companion",
    "vehicle": "a vehicle",
}
# By the name of the action, or the code that the rule gives.
_GM_ONLY = {
    "AddCompanion": "add companions",
    "AddMinions": "add minions",
    "AddNpc": "add NPCs",
    "AddVehicle": "add vehicles",
    "Drop": "have someone fall",
    "EndChase": "end a chase",
    "EndHazard": "end a hazard",
    "StartChase": "start a chase",
    "Strike": "bring on a hazard",
    "repair for the other side": "have the other side's vehicle repaired",
    "seize a helm": "give someone a helm that is the other side's",
    "Adjust": "change a card",
    "Approve": "approve a sheet",
    "CallForRolls": "call for rolls",
    "CloseCall": "close a call",
    "CopyNpc": "copy NPCs",
    "Enter": "bring someone into a scene",
    "ImportAdventure": "import an adventure",
    "Leave": "take someone out of a scene",
    "LetIn": "let someone back into a thread",
    "PrepareScene": "prepare a scene",
    "RemovePlan": "remove a prepared scene",
    "bring someone into a scene": "bring someone in from another scene",
    "export the adventure": "export the adventure",
    "roll for the rest": "roll for the others",
    "see the lists": "see what is prepared",
    "Award": "award Advances",
    "ChangeRuleset": "change the rules",
    "ChangeSettings": "change the rules",
    "Correct": "set what is on a sheet",
    "EndConflict": "end a conflict",
    "EndExchange": "end the whole exchange",
    "EndScene": "end a scene",
    "EndSession": "end a game session",
    "GiveItem": "give gear",
    "HandleStunts": "share an adventure's stunts",
    "HandOver": "name another GM",
    "JoinConflict": "change who is in a conflict, or the order",
    "LayZone": "lay out zones",
    "LeaveConflict": "take someone out of a conflict",
    "RemoveAspect": "remove an aspect without a roll",
    "RemoveNpc": "remove NPCs",
    "Rest": "call a rest",
    "Reveal": "reveal NPCs",
    "RevealAspect": "reveal an aspect",
    "SendBack": "send a sheet back",
    "SetAspect": "place an aspect without a roll",
    "SetPace": "set the pace",
    "ShutOut": "shut someone out of a thread",
    "Split": "split minions",
    "StartConflict": "start a conflict",
    "StartScene": "start a scene",
    "StartSession": "start a game session",
    "Surprise": "say who is surprised",
    "TakeItem": "take gear away",
    "build for another": "build a character for someone else",
    "change a leader": "give a companion to another leader",
    "give fate points": "give fate points",
    "import for another": "import a character for someone else or grant an exception",
    "import NPCs": "import NPCs",
    "judge a guess": "judge a guess",
    "move at no cost": "move someone at no cost",
    "open the GM's screen": "open the GM's screen",
    "regroup minions": "attach or detach minions",
    "resist a spell": "change the {skill} that meets a spell",
    "treat the other side": "have first aid given to the other side, since it takes the patient's action",
    "uncover": "pick what comes to light",
}
_INSTEAD = {
    "Adjust": "A defender can switch {skill} with /defend.",
    "ChangeRuleset": "With no options, /campaign ruleset gives them as a file.",
    "ChangeSettings": "With no options, /campaign rules shows them.",
    "Correct": "To ask for a change, use /character edit.",
    "GiveItem": "To ask for some, use /character edit.",
    "HandOver": "If they leave the server, anyone with Manage Channels can.",
    "build for another": "Leave the option player out.",
    "give fate points": "To spend one, use amount:-1.",
    "import for another": "Leave those options out.",
    "import NPCs": "Take the key kind out of your file.",
}
# What a player can do with a roll instead, in a game that has that action.
_BY_ROLLING = {
    "RemoveAspect": (Maneuver, "Try /maneuver remove:true."),
    "RevealAspect": (Assess, "Try /assess or /guess."),
    "SetAspect": (Maneuver, "Try /maneuver or /declare."),
}
_SHOWING = {
    "campaign": "A campaign",
    "hazard": "A hazard that repeats",
    "identity": "Who a character is",
    "sheet": "A player character's sheet",
    "zones": "The map of zones",
}


def _only_the_gm(refused: OnlyTheGM, voice: Voice) -> str:
    card = voice.table.about
    to = f"answer card {card.label} now" if refused.to == "answer" and card else _GM_ONLY.get(refused.to, "do that")
    instead = _INSTEAD.get(refused.to, "Ask them.")
    if refused.to in _BY_ROLLING:
        action, advice = _BY_ROLLING[refused.to]
        instead = advice if voice.table.system.has(action) else instead
    if refused.to == "resist a spell" and (skills := voice.table.rules.skills_for("resist-magic")):
        instead = f"It is {series(skills, 'or')}, willing or not."
    return f"Only the GM can {to}. {instead}".replace("{skill}", voice.terms.skill)


def _not_yours(refused: people.NotYours, _voice: Voice) -> str:
    if refused.character.kind.has_crew:
        return f"That is for whoever has the helm of {refused.character}, or the GM."
    owner = "the GM's" if refused.character.player is None else "another player's"
    return f"{refused.character} is {owner} character. You can act only as your own, or one lent to you."


def _wrong_kind(refused: people.WrongKind, _voice: Voice) -> str:
    return f"{refused.character.name} is not {' or '.join(_ROLES[role] for role in refused.wanted if role in _ROLES)}."


fixed(NotThere, "That has moved on, so nothing was changed. Here is where things stand.")
fixed(offers.AlreadyAsked, "The GM has that request already.")
word(OnlyTheGM, _only_the_gm)
word(Overheard, lambda r, _: f"{_SHOWING[r.showing]} is the whole table's, so this would not stay in a private thread.")
word(people.NotYours, _not_yours)
word(
    people.OnlyLent,
    lambda r, _: (
        f"You have the helm of {r.character}, but its sheet is for the GM to change."
        if r.character.kind.has_crew
        else f"{r.character} is not yours, only lent to you. That is for their own player, or the GM."
    ),
)
word(people.WrongKind, _wrong_kind)
word(
    people.HasRetired,
    lambda r, _: f"{r.character.name} has retired. The GM can bring them back with /character set player.",
)
word(people.NameTaken, lambda r, _: f"There is already a character called {quote(r.by.name)}. Choose another name.")
word(
    people.IsOut,
    lambda r, _: f"{r.character.name} is taken out until the scene ends. The GM can undo that with /character set.",
)
