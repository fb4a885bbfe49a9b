"""The base classes for what the rules report: `Fact` for what happened, and `Refused` for what may not.

Both hold typed values and no sentences. Whoever shows the game puts them into words.
"""

import re
from dataclasses import dataclass
from typing import ClassVar, Literal, dataclass_transform

# The kinds of thing that a recap tells.
Story = Literal["began", "ended", "met", "learned", "compelled", "hurt", "fell", "changed", "happened"]


def _code(kind: type) -> str:
    """Return a class's name in lower case with hyphens."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", kind.__name__).lower()


@dataclass_transform(frozen_default=True)
class Fact:
    """Something that happened, or that is worth noting.

    Each subclass is a frozen dataclass. Its `code` is its class name in lower case with hyphens. To put it in
    recaps, declare it with a heading, such as `story="met"`, or override `recap_heading` if its values decide.
    """

    code: ClassVar[str]
    _story: ClassVar[Story | None] = None

    def __init_subclass__(cls, story: Story | None = None) -> None:
        """Make each subclass a frozen dataclass, and set its code and its recap heading."""
        cls.code, cls._story = _code(cls), story or cls._story
        dataclass(frozen=True)(cls)

    def recap_heading(self) -> Story | None:
        """Return the heading of a recap that this fact belongs under, or None to leave it out."""
        return self._story


class Recalled(Fact):
    """A wrapper that asks for a fact to be worded briefly, for a recap."""

    fact: Fact


@dataclass_transform(eq_default=False)
class Refused(Exception):
    """The exception that the rules raise when an action is not allowed, after which nothing has changed.

    Each subclass is a dataclass that names one cause.
    """

    def __init_subclass__(cls) -> None:
        """Make each subclass a dataclass."""
        dataclass(eq=False)(cls)

    def __str__(self) -> str:
        return repr(self)
