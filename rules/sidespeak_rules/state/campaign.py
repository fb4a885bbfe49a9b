"""The documents for the campaign itself, its deadlines, and its record of threads and old names."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from sidespeak_rules import limits
from sidespeak_rules.state.settings import Settings

# The fixed ids of the documents that a campaign has only one of.
CAMPAIGN, MAIN_SCENE, CLOCK, MEMORY, BACKDROP, ADVENTURE_STUNTS = 1, 2, 3, 4, 5, 6
OUTSIDE_THE_JOURNAL = (CLOCK, MEMORY)  # so that a change to them never prevents an undo
_THREADS_KEPT, _DEPARTED_KEPT = 100, 50


@dataclass
class Campaign:
    name: limits.Name
    gm: int
    id: int = CAMPAIGN
    game: str = "islands"  # a built-in ruleset, which is played with `settings` unless there are house rules
    settings: Settings = field(default_factory=Settings)
    house_rules: int | None = None  # the document that holds a ruleset of its own
    # Set when the game is played by post.
    deadline_hours: Annotated[int, limits.Between(1, limits.DEADLINE_HOURS)] | None = None
    sessions: list[int] = field(default_factory=list)  # the journal entry at which each game session started
    in_session: bool = False
    # Each is a private thread, and a user kept out of it.
    shut_out: Annotated[list[tuple[int, int]], limits.Items(limits.SHUT_OUT)] = field(default_factory=list)
    assistants: Annotated[list[int], limits.Items(limits.ASSISTANTS)] = field(default_factory=list)
    pitch: Annotated[str, limits.Length(limits.PITCH)] = ""  # what the game is about, for everyone

    @property
    def gms(self) -> frozenset[int]:
        """The GM and their assistants."""
        return frozenset([self.gm, *self.assistants])

    @property
    def by_post(self) -> bool:
        """Say whether the game is played by post, with deadlines, and not live."""
        return self.deadline_hours is not None

    def entries_of_session(self, number: int) -> tuple[int, int | None]:
        """Return the numbers of a game session's first and last journal entries. The latest session has no last."""
        return self.sessions[number - 1], self.sessions[number] - 1 if number < len(self.sessions) else None


@dataclass
class Deadline:
    """When an answer is due, in a game played by post."""

    due: int | None  # a Unix time; None once the GM has been offered the decision
    reminded: bool = False


@dataclass
class Clock:
    """The campaign's deadlines, each under a key that says what is awaited.

    It is kept outside the journal, so that a reminder makes no button stale and prevents no undo.
    """

    id: int = CLOCK
    deadlines: dict[str, Deadline] = field(default_factory=dict)
    paused_at: int | None = None  # a Unix time, at which the clock stands still until the GM resumes

    @property
    def due(self) -> int | None:
        """The time of the earliest deadline, if there is one and the game is not paused."""
        if self.paused_at is not None:
            return None
        return min((each.due for each in self.deadlines.values() if each.due is not None), default=None)


@dataclass(frozen=True)
class Boundary:
    """A subject that is left out of the game (a line), or kept off screen (a veil)."""

    topic: limits.Phrase
    kind: Literal["line", "veil"]


@dataclass
class Memory:
    """A record of who has acted in each private thread, of names that are no longer in use, and of lines and veils.

    It is kept outside the journal: actions look things up in it, but no undo depends on it.
    """

    id: int = MEMORY
    threads: dict[int, list[int]] = field(default_factory=dict)  # who has acted in each private thread
    # For each private thread, the stand-ins who have acted there, each with the character that was lent to them.
    stand_ins: dict[int, dict[int, int]] = field(default_factory=dict)
    departed: list[str] = field(default_factory=list)  # names that the table knew, and that nobody has now
    boundaries: Annotated[list[Boundary], limits.Items(limits.BOUNDARIES)] = field(default_factory=list)

    def note_acting(self, thread: int, user: int) -> None:
        """Record that a user has acted in a private thread, forgetting the oldest threads."""
        self.threads.setdefault(thread, []).append(user)
        self.threads = dict(list(self.threads.items())[-_THREADS_KEPT:])

    def note_standing_in(self, thread: int, user: int, character: int) -> None:
        """Record whom a user stands in for in a private thread, forgetting the oldest threads."""
        self.stand_ins.setdefault(thread, {})[user] = character
        self.stand_ins = dict(list(self.stand_ins.items())[-_THREADS_KEPT:])

    def note_departure(self, name: str) -> None:
        """Record a name that the table knew and that nobody has now, forgetting the oldest."""
        self.departed = [*self.departed, name][-_DEPARTED_KEPT:]
