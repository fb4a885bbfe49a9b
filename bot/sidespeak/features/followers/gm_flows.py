"""The flows with which the GM makes and arranges minions and companions."""

from sidespeak.features.followers import commands
from sidespeak.features.npcs.gm_flows import HIDDEN
from sidespeak.features.recovery.gm_flows import correction
from sidespeak.handlers.flows import Pick, Tick, Write, flow, offering
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.autocomplete import characters_who, here_who
from sidespeak.slash.declaring import Declared
from sidespeak.slash.options import Who
from sidespeak_rules.characters.managing import Correct
from sidespeak_rules.maths import ladder

MINIONS = flow(
    "make-minions",
    "Make minions",
    commands.minions,
    Write("name", "The group's name", "Dock Thugs"),
    Write("count", "How many are there?", default="3"),
    Tick("quality", "How good are they?", default="Average"),
    Write("gear", "What do they carry? (optional)"),
    HIDDEN,
    gm=True,
)
SPLIT = flow(
    "split-minions",
    "Split a group of minions",
    commands.split,
    Pick("name", "Which group?", here_who(lambda one: one.kind.has_one_rank and one.standing > 1)),
    Write("count", "How many leave the group?", default="1"),
    Write("new_name", "The new group's name (optional)"),
    gm=True,
)
ATTACH = flow(
    "attach-npc",
    "Attach followers to a leader",
    commands.attach,
    Pick("name", "Who follows?", here_who(lambda one: one.kind.has_quality and not one.attached)),
    Pick("leader", "Who leads them?", here_who(lambda one: one.kind.acts and not one.kind.has_quality)),
    gm=True,
)
DETACH = flow(
    "detach-npc",
    "Let followers act alone",
    commands.detach,
    Pick("name", "Who leaves their leader's side?", here_who(lambda one: one.attached)),
    gm=True,
)
COMPANION = flow(
    "make-companion",
    "Give someone a companion",
    commands.companion,
    Pick("leader", "Who gets a companion?"),
    Write("name", "The companion's name", "Cog the Brass Gull"),
    Tick("quality", "How good are they?", default="Average"),
    Write("skills", "Their skills, best first (optional)", "Put commas between them"),
    Write("advances", "Their advances (optional)", "Independent, Keeping Up"),
    gm=True,
)


def _correct(lookup: Lookup, character: Who, quality: str, skills: str | None = None, advances: str = "") -> Correct:
    return correction(lookup, character, {"quality": quality, "skills": skills, "companion-advances": advances})


CORRECT_COMPANION = flow(
    "correct-companion",
    "Correct a companion",
    Declared("", _correct),
    Pick("character", "Which companion?", characters_who(lambda _, one: one.kind.belongs_to_leader)),
    Tick(
        "quality",
        "How good are they?",
        offering(*map(ladder.word, range(ladder.AVERAGE, ladder.GREAT + 1))),
        default=lambda lookup, given: ladder.word(lookup.character(given["character"]).quality),
    ),
    Write("skills", "Skills to change, with new ranks (optional)", "A skill, and then a rank such as Fair"),
    Write(
        "advances",
        "All their advances",
        "Independent, Keeping Up",
        default=lambda lookup, given: ", ".join(lookup.character(given["character"]).companion_advances),
    ),
    gm=True,
)
