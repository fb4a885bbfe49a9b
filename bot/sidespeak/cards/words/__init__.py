"""Words for everything that the rules say: each fact, and each refusal. Importing a module here registers its words."""

from sidespeak.cards.words import (
    acquiring,
    aspects,
    campaigns,
    cast,
    common,
    contests,
    effects,
    fighting,
    magic,
    preparation,
    recalling,
    rulesets,
    scenes,
    sheets,
    time,
)
from sidespeak.cards.words.voice import Voice, narrator

__all__ = [
    "Voice",
    "acquiring",
    "aspects",
    "campaigns",
    "cast",
    "common",
    "contests",
    "effects",
    "fighting",
    "magic",
    "narrator",
    "preparation",
    "recalling",
    "rulesets",
    "scenes",
    "sheets",
    "time",
]
