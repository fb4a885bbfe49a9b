"""What a stunt or an item does: clauses, each with its effects, its conditions, its price and its limit."""

import re
from dataclasses import dataclass, replace
from typing import Literal

Does = Literal[
    "bonus", "swap", "complements", "dice", "ignores", "range", "steps", "free action",
    "stress", "double", "forces", "hits", "deals", "rolls down", "clears box", "clears consequence",
    "initiative", "for initiative", "acts next",
    "boxes", "slot", "languages", "budget", "more budget", "workspace", "can",
]  # fmt: skip
OF_CREATION: tuple[Does, ...] = ("languages", "budget", "more budget")  # they count when a sheet is built, not in play
OF_INITIATIVE: tuple[Does, ...] = ("initiative", "for initiative")
OF_A_HIT: tuple[Does, ...] = ("stress", "double", "forces", "hits", "range")
EXTRA_ROOM: tuple[Does, ...] = ("boxes", "slot")  # for taking a hit
# These stay on the sheet unless they have a condition, a price or a limit.
LASTING: tuple[Does, ...] = (*EXTRA_ROOM, "workspace", *OF_INITIATIVE)
CLEARING: tuple[Does, ...] = ("clears box", "clears consequence")

# The conditions that the rules can see for themselves.
Seen = Literal[
    "defending", "attacking", "assessing", "maneuvering", "sprinting", "giving first aid", "blocking",
    "on full defence", "surprised", "in a physical conflict", "in a social conflict", "in a chase",
]  # fmt: skip
KINDS_OF_ROLL: frozenset[Seen] = frozenset(
    ["defending", "attacking", "assessing", "maneuvering", "sprinting", "giving first aid", "blocking"]
)
_RECOVERING = re.compile(
    r"(you are |i am |in |on |it is for |trying to )?(recover(y|ing)?|resting)"
    r"( from (a |an |any )?(consequences?|wounds?|injury|injuries|harm))?",
    re.IGNORECASE,
)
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
    def has_terms(self) -> bool:
        """Say whether it has any condition, price or limit of its own."""
        return bool(self.with_ or self.is_conditional or self.price or self.limit)

    def lasts(self, effect: Effect) -> bool:
        """Say whether one of its effects needs no roll and no press, as far as the clause itself goes."""
        if effect.does == "can":
            return not (self.price or self.limit)
        if effect.does == "steps":
            return bool(_RECOVERING.fullmatch(self.when_words)) and not replace(self, when_words="").has_terms
        return effect.does in OF_CREATION or (effect.does in LASTING and not self.has_terms)

    @property
    def is_kept(self) -> bool:
        """Say whether all of it would stay on the sheet, if its stunt had no price or limit."""
        return bool(self.effects) and all(map(self.lasts, self.effects))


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

    def keeps(self, clause: Clause, effect: Effect) -> bool:
        """Say whether an effect simply stays on the sheet.

        The price and the limit of the whole are for its other clauses. With no others, they are for these.
        """
        if not clause.lasts(effect):
            return False
        if effect.does in (*OF_CREATION, "can") or not (self.price or self.limit):
            return True
        return not all(each.is_kept for each in self.clauses)

    def is_kept(self, clause: Clause) -> bool:
        """Say whether all of a clause simply stays on the sheet."""
        return bool(clause.effects) and all(self.keeps(clause, effect) for effect in clause.effects)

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
