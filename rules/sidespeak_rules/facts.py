"""How the rules speak: in typed facts, never in sentences. Whoever shows the game puts them into words."""

import re
from dataclasses import dataclass
from typing import ClassVar, Literal, dataclass_transform

# The headings of a recap.
Story = Literal["began", "ended", "met", "learned", "compelled", "hurt", "fell", "changed"]


def _code(kind: type) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", kind.__name__).lower()


@dataclass_transform(frozen_default=True)
class Fact:
    """Something that happened, or is worth noting. Each subclass is a frozen dataclass, and its name is its code."""

    code: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls.code = _code(cls)
        dataclass(frozen=True)(cls)

    def story(self) -> Story | None:
        """Say where this belongs in a recap, if anywhere."""
        return None


class Recalled(Fact):
    """A fact in brief, for a recap."""

    fact: Fact


@dataclass_transform(eq_default=False)
class Refused(Exception):
    """The one way that the rules say no. Nothing has changed. Each subclass is a dataclass that names a cause."""

    def __init_subclass__(cls) -> None:
        dataclass(eq=False)(cls)

    def __str__(self) -> str:
        return repr(self)
