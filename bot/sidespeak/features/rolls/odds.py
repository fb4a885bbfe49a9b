"""A forecast, as chances to read."""

from collections.abc import Callable
from fractions import Fraction

from sidespeak.english import dotted, percent
from sidespeak.features.rolls import arithmetic
from sidespeak.features.rolls.headlines import title
from sidespeak.ui.panel import Bar, Panel, Row, Section, Tone, aside, line, row
from sidespeak_rules.engine import people, resolvers
from sidespeak_rules.forecast import Forecast
from sidespeak_rules.maths import ladder, odds
from sidespeak_rules.maths.odds import Ways
from sidespeak_rules.moves import hit_arithmetic
from sidespeak_rules.state.roll import Roll, Side
from sidespeak_rules.state.roll_data import AttackData, SpellData

_BARS = 9


def panel(odds_of: Forecast) -> Panel:
    roll, subtitle = odds_of.roll, title(resolvers.for_roll(odds_of.table, odds_of.roll))
    if roll.opposition(roll.defence_total) is None:
        sections = [Section("", _chart(odds_of.efforts, ladder.rung)), _working(roll)]
        return Panel("The chance of each effort or better", sections, Tone.ROLL, subtitle)
    if odds_of.unknown and roll.defence:
        return _against_the_unknown(odds_of, roll.defence, subtitle)
    rows, spell = [], isinstance(roll.stake, SpellData)
    if isinstance(roll.stake, AttackData):
        rows = _harm(odds_of, roll.stake) if odds_of.harm_known else []
    elif roll.defence and not spell:
        rows = [row("A draw", percent(odds_of.chance_of_a_draw(roll.defence)))]
    chart = _chart(odds_of.results(), lambda result: f"{result}+ {'in size' if spell else 'shifts'}", odds_of.needed)
    headline, caveats = f"{percent(odds_of.chance())} {_goal(roll)}", []
    if odds_of.assumed and roll.defence:
        headline += f", if {roll.defence.name} meets it with {roll.defence.skill}"
        caveats.append("Skills and armor that have not been seen are left out. Put your own guess in vs.")
    return Panel(headline, [Section("", rows), Section("", chart), _working(roll, *caveats)], Tone.ROLL, subtitle)


def _against_the_unknown(odds_of: Forecast, defence: Side, subtitle: str) -> Panel:
    """Give no one figure for a defence that the asker has never seen, but the chance against each rank."""
    rows = [_bar(odds_of.chance(rank), ladder.rung(rank)) for rank in range(ladder.MEDIOCRE, ladder.SUPERB + 1)]
    caveat = "Armor that has not been seen is left out. For the whole picture, put a guess in vs."
    headline = f"The chance {_goal(odds_of.roll)} depends on a defence that {defence.name} has not shown"
    return Panel(headline, [Section("", rows), _working(odds_of.roll, caveat)], Tone.ROLL, subtitle)


def _goal(roll: Roll) -> str:
    if isinstance(roll.stake, SpellData):
        return "for the spell to work"
    if isinstance(roll.stake, AttackData):
        return "to hit"
    return "to win" if roll.defence else "to succeed"


def _bar(share: Fraction, label: str) -> Row:
    return line(Bar(share), f" {percent(share)} · {label}")


def _chart(ways: Ways, label: Callable[[int], str], start: int | None = None) -> list[Row]:
    """Chart the chance of each result or better: from a start, or else around the middle."""

    def at_least(result: int) -> Fraction:
        return odds.chance(ways, lambda each: each >= result)

    results = [result for result in ways if start is None or result >= start]
    first = max(0, (len(results) - _BARS) // 2) if start is None else 0
    return [
        _bar(at_least(result), label(result))
        for at, result in enumerate(results[first : first + _BARS])
        if not at or at_least(result) >= Fraction(1, 100)
    ]


def _terms(side: Side) -> Row:
    pool = f"{side.pool}dF" + (f", {arithmetic.kept(side)}" if side.keep < side.pool else "")
    if gear := arithmetic.gear(side):
        pool += f" with {gear}"
    terms = dotted(pool, *(f"{arithmetic.label(term, side)} {term.value:+}" for term in side.terms))
    return aside(f"{side.name}: {terms}" if side.name else terms)


def _working(roll: Roll, *caveats: str) -> Section:
    notes = [*(f"Block at {ladder.rung(each.strength)}" for each in roll.blocks), *caveats]
    return Section("", [*map(_terms, roll.sides), *map(aside, notes), aside("Exact, before any invokes.")])


def _harm(odds_of: Forecast, attack: AttackData) -> list[Row]:
    target = odds_of.target

    def share(that: Callable[[hit_arithmetic.Hit], bool]) -> str:
        return percent(odds_of.chance_of_a_hit(attack, that))

    if target.is_a_group:
        return [
            row("To fell at least one", share(lambda hit: hit.losses is not None and hit.losses.spill.felled > 0)),
            row("To fell them all", share(lambda hit: hit.losses is not None and hit.losses.left == 0)),
        ]
    companion = people.attached(odds_of.table, target, "companion")  # who can take any one hit whole
    unless = f", unless {companion.name} takes the hit" if companion else ""
    return [
        row("A consequence or worse", share(lambda hit: not hit.fits) + unless),
        row("Taken out, whatever they do", share(lambda hit: not hit.ways and not companion)),
    ]
