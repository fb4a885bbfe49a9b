"""The built-in games, and what it takes to be one. No skill, track or item is named anywhere else."""

from dataclasses import replace
from functools import lru_cache

from sidespeak_rules.rulesets.islands import ISLANDS
from sidespeak_rules.rulesets.sotc import SOTC
from sidespeak_rules.state.campaign import Settings
from sidespeak_rules.state.ruleset import Ruleset

__all__ = ["BUILT_IN", "ISLANDS", "SOTC", "built_in"]

BUILT_IN = {rules.based_on: rules for rules in (ISLANDS, SOTC)}


@lru_cache(maxsize=64)
def built_in(game: str, settings: Settings) -> Ruleset:
    return replace(BUILT_IN[game], settings=settings)
