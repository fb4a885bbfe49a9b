"""A sheet that spends all 35 points, for the tests of making and changing characters."""

from dataclasses import replace

from sidespeak_rules.state.sheet import Sheet

PYRAMID = {
    "Art": 5,
    **dict.fromkeys(["Guns", "Might"], 4),
    **dict.fromkeys(["Fists", "Crafts", "Deceit"], 3),
    **dict.fromkeys(["Resources", "Tinkerer", "Sailing", "Stealth"], 2),
    **dict.fromkeys(["Academics", "Rapport", "Resolve", "Empathy", "Weapons"], 1),
}


def full(name="Ada", **parts):
    return replace(Sheet(name, skills=dict(PYRAMID)), **parts)


def with_ranks(sheet, **ranks):
    """Return a sheet with some skills changed. A rank of 0 leaves one off it."""
    return replace(sheet, skills={skill: rank for skill, rank in (sheet.skills | ranks).items() if rank})
