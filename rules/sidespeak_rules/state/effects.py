"""What a stunt or an item does: clauses, each with its effects, its conditions, its price and its limit."""

from dataclasses import dataclass
from typing import Literal

Does = Literal[
    "bonus", "swap", "complements", "dice", "ignores", "range", "steps", "free action",
    "stress", "double", "forces", "hits", "deals", "rolls down", "clears box", "clears consequence",
    "initiative", "for initiative", "acts next",
    "boxes", "slot", "languages", "budget", "more budget", "workspace", "can",
]  # fmt: skip
KEPT: tuple[Does, ...] = ("boxes", "slot", "languages", "budget", "more budget", "workspace", "can")  # on the sheet
OF_INITIATIVE: tuple[Does, ...] = ("initiative", "for initiative")
CLEARING: tuple[Does, ...] = ("clears box", "clears consequence")

# The conditions that the rules can see for themselves.
Seen = Literal[
    "defending", "attacking", "assessing", "maneuvering", "sprinting", "giving first aid", "blocking",
    "on full defence", "surprised", "in a physical conflict", "in a social conflict", "in a chase",
]  # fmt: skip
# The penalties that the rules make. Any other is one that the GM names.
PENALTIES = (
    *("supplemental", "movement", "blocks", "borders", "restriction", "full defence", "group bonus"),
    *("spin", "surprise", "armor", "grazes"),
)
Per = Literal["session", "scene", "exchange", "opponent", "renewal"]  # only the GM renews the last


@dataclass(frozen=True)
class Effect:
    does: Does
    number: int = 0  # of a rating, what is added to its skill; of an ignored penalty, 0 is all of it
    skill: str | None = None  # whose rank it lends
    skills: tuple[str, ...] = ()  # that it is for; with none, any
    words: tuple[str, ...] = ()  # penalties, or one severity, follower, workspace or reach
    track: str | None = None
    share: Literal["half", "shifts"] | None = None  # in place of a number

    @property
    def word(self) -> str:
        return self.words[0] if self.words else ""


@dataclass(frozen=True)
class Price:
    points: int = 0
    spin: bool = False
    action: bool = False


@dataclass(frozen=True)
class Limit:
    times: int
    per: Per


@dataclass(frozen=True)
class Clause:
    """With no effects, it only charges or counts."""

    effects: tuple[Effect, ...] = ()
    with_: tuple[str, ...] = ()  # skills
    against: tuple[str, ...] = ()  # skills
    against_minions: bool = False
    against_words: str = ""
    when: tuple[tuple[Seen, ...], ...] = ()  # one of each must hold
    when_words: str = ""
    price: Price | None = None
    limit: Limit | None = None

    def has(self, *kinds: Does) -> bool:
        return any(effect.does in kinds for effect in self.effects)

    @property
    def skills(self) -> tuple[str, ...]:
        """Those that it is confined to. With none, it is for any."""
        return self.with_ or tuple(skill for effect in self.effects for skill in effect.skills)

    @property
    def is_judged(self) -> bool:
        return bool(self.against_words or self.when_words)

    @property
    def is_conditional(self) -> bool:
        return bool(self.against or self.against_minions or self.when or self.is_judged)

    @property
    def is_kept(self) -> bool:
        """Say whether all of it simply stays on the sheet."""
        plain = not (self.is_conditional or self.price or self.limit)
        return bool(self.effects) and all(
            effect.does in KEPT or (plain and effect.does in OF_INITIATIVE) for effect in self.effects
        )


@dataclass(frozen=True)
class Effects:
    """All that is between one pair of brackets. Its own price and limit govern the whole."""

    clauses: tuple[Clause, ...] = ()
    price: Price | None = None
    limit: Limit | None = None
    requires: tuple[tuple[str, ...], ...] = ()  # one stunt of each

    def __bool__(self) -> bool:
        return bool(self.clauses or self.price or self.limit or self.requires)

    def every(self, *kinds: Does) -> list[Effect]:
        return [effect for clause in self.clauses for effect in clause.effects if not kinds or effect.does in kinds]

    def limit_of(self, clause: int | None) -> Limit | None:
        if clause is None:
            return self.limit
        return self.clauses[clause].limit if 0 <= clause < len(self.clauses) else None

    @property
    def skills(self) -> list[str]:
        """Every skill that it names."""
        lent = [effect.skill for effect in self.every() if effect.skill]
        named = [skill for effect in self.every() for skill in effect.skills]
        return [*named, *lent, *(skill for clause in self.clauses for skill in (*clause.with_, *clause.against))]

    @property
    def tracks(self) -> list[str]:
        return [effect.track for effect in self.every() if effect.track]

    @property
    def severities(self) -> list[str]:
        return [effect.word for effect in self.every("forces", "slot", "clears consequence") if effect.word]


NO_EFFECTS = Effects()


@dataclass(frozen=True)
class Used:
    """One use of something that has a limit."""

    name: str
    clause: int | None = None  # if the limit is not the whole stunt's or item's
    opponent: int | None = None
    exchange: int | None = None
