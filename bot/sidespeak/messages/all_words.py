"""Loads the words for every fact and refusal of the rules. Each module registers its own as it is imported."""

from sidespeak import features
from sidespeak.features.shared.voice import narrator
from sidespeak.messages import common_refusals

__all__ = ["MODULES", "narrator"]

MODULES = (*features.load("*words"), common_refusals)
