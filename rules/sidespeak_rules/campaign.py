"""The campaign itself, and its deadlines."""

from dataclasses import dataclass, field

from sidespeak_rules.settings import Settings

CAMPAIGN, CLOCK = 1, 3


@dataclass
class Campaign:
    name: str
    gm: int
    id: int = CAMPAIGN
    settings: Settings = field(default_factory=Settings)
    deadline_hours: int | None = None  # set when the game is played by post
    sessions: list[int] = field(default_factory=list)  # the journal entry at which each game session started
    in_session: bool = False

    @property
    def by_post(self) -> bool:
        return self.deadline_hours is not None


@dataclass
class Deadline:
    due: int | None  # None once the GM has been offered the decision
    reminded: bool = False


@dataclass
class Clock:
    """Kept apart from play and outside the journal, so that a reminder stales no button and blocks no undo."""

    id: int = CLOCK
    deadlines: dict[str, Deadline] = field(default_factory=dict)

    @property
    def due(self) -> int | None:
        return min((each.due for each in self.deadlines.values() if each.due is not None), default=None)
