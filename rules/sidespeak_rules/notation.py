"""Reading what people type after /roll. Every character is understood or refused."""

import re
from dataclasses import dataclass, field

from sidespeak_rules import ladder, limits
from sidespeak_rules.catalog import SKILLS
from sidespeak_rules.dice import POOL
from sidespeak_rules.errors import Refused
from sidespeak_rules.names import match
from sidespeak_rules.text import DASHES, count, quote, tidy, within

_DIE = r"d(?:f|\d+|%)(?:k[hl]?\d+)?(?![^\W_])"
_TERM = re.compile(
    rf"""\s*(?P<signs>[-+\s]*)(?:
        (?P<count>\d+)?d(?P<sides>f|\d+|%)(?:k(?P<end>[hl]?)(?P<keep>\d+))?(?![^\W_])
      | (?P<number>\d+)(?![\w.,])
      | (?P<words>[^\W\d_]+(?:[ -](?!{_DIE})[^\W\d_]+)*)(?!\w)
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_VERSUS = re.compile(r"(?<![a-z])(?:versus|vs\.?)(?![a-z])", re.IGNORECASE)
_AGAINST = re.compile(r"\bagainst\b:?", re.IGNORECASE)
_COMMENT = re.compile("[#!]")
_WORDS = (*SKILLS, *ladder.RANKS)
_EXAMPLES = "Try Weapons+1, 4dF+2, +3 vs Fair or 1d20; a comment goes after #."


@dataclass(frozen=True)
class Throw:
    count: int = POOL
    sides: int | None = None  # None: Fudge dice
    keep: int = POOL
    lowest: bool = False
    sign: int = 1

    def __str__(self) -> str:
        keeping = f"k{'l' if self.lowest else ''}{self.keep}" if self.keep < self.count else ""
        return f"{'-' if self.sign < 0 else ''}{self.count}d{self.sides or 'F'}{keeping}"


@dataclass
class Notation:
    throws: list[Throw] = field(default_factory=list)
    numbers: list[tuple[str, int]] = field(default_factory=list)  # each with its ladder word, if it had one
    skill: str | None = None
    difficulty: int | None = None
    against: str | None = None
    comment: str = ""

    def __str__(self) -> str:
        terms = [*map(str, self.throws), *filter(None, [self.skill]), *(str(value) for _, value in self.numbers)]
        versus = "" if self.difficulty is None else f" vs {ladder.rung(self.difficulty)}"
        return " + ".join(terms).replace("+ -", "- ") + versus


def read(text: str) -> Notation:
    """Read a roll.

    >>> print(read("sleight of hand+1 vs fair # the key"))
    4dF + Sleight of Hand + 1 vs Fair (+2)
    >>> print(read("d6-d6"), read("5dFkl4 −2"), sep=", ")
    1d6 - 1d6, 5dFkl4 - 2
    """
    if len(text) > limits.NOTATION:
        raise Refused(f"That roll has {len(text)} characters. The limit is {limits.NOTATION}.")
    roll, *comment = _COMMENT.split(tidy(text), maxsplit=1)
    roll, *against = _AGAINST.split(roll, maxsplit=1)
    terms, *versus = _VERSUS.split(roll.translate(DASHES), maxsplit=1)
    notation = Notation(comment="".join(comment).strip(), difficulty=ladder.read(versus[0]) if versus else None)
    notation.against = against[0] if against else None
    terms = terms.strip()
    position = 0
    while position < len(terms):
        found = _TERM.match(terms, position)
        if not found:
            raise Refused(f"I can't read {quote(terms[position:])} in that roll. {_EXAMPLES}")
        if position and not found["signs"].strip() and not found["words"]:
            raise Refused(f"Put + or - before {quote(found[0])}, or # if it is a comment.")
        _add(notation, found)
        position = found.end()
    # A skill always rolls Fudge dice, whatever else is added to it.
    if not notation.throws or (notation.skill and all(throw.sides for throw in notation.throws)):
        notation.throws.insert(0, Throw())
    if (dice := sum(throw.count for throw in notation.throws)) > limits.DICE:
        raise Refused(f"That is {dice} dice. The limit is {limits.DICE} in one roll.")
    return notation


def _add(notation: Notation, term: re.Match[str]) -> None:
    sign = -1 if term["signs"].count("-") % 2 else 1
    if term["sides"]:
        notation.throws.append(_throw(term, sign))
    elif term["number"]:
        notation.numbers.append(("", within(sign * int(term["number"]), "number", -limits.NUMBER, limits.NUMBER)))
    elif (name := match(term["words"], _WORDS, "skill", hint=_EXAMPLES)) in ladder.RANKS:
        notation.numbers.append((name, sign * ladder.RANKS[name]))
    elif notation.skill or sign < 0:
        raise Refused(f"A roll adds one skill. To bring in {name}, use the option secondary.")
    else:
        notation.skill = name


def _throw(term: re.Match[str], sign: int) -> Throw:
    size = term["sides"].lower().replace("%", "100")
    sides = None if size == "f" else within(int(size), "number of sides", 1, limits.SIDES)
    dice = within(int(term["count"] or (1 if sides else POOL)), "number of dice", 1, limits.DICE)
    keep = int(term["keep"] or dice)
    if not 1 <= keep <= dice:
        raise Refused(f"You can't keep {keep} of {count(dice, 'die', 'dice')}. Keep from 1 to {dice}.")
    return Throw(dice, sides, keep, lowest=term["end"] in ("l", "L"), sign=sign)
