"""One folder for each feature, with its commands, views, words and help."""

import importlib
import pkgutil
from fnmatch import fnmatch
from types import ModuleType


def load(pattern: str) -> list[ModuleType]:
    """Import and return each feature's modules whose names match a pattern, such as "commands" or "*words"."""
    names = [each.name for each in pkgutil.walk_packages(__path__, f"{__name__}.")]
    return [importlib.import_module(name) for name in names if fnmatch(name, f"{__name__}.*.{pattern}")]
