"""The odds of a contest, from its pools and terms."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from sidespeak_rules import ladder, odds
from sidespeak_rules.contest import Attack, Casting, Contest, Side
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import stakes
from sidespeak_rules.mechanics.stakes import hit
from sidespeak_rules.odds import Ways
from sidespeak_rules.panel import Bar, Panel, Row, Section, Tone, aside, line, row

_BARS = 9


def _totals(side: Side) -> Ways:
    return {dice + side.bonus: ways for dice, ways in odds.pool(side.pool, side.keep, lowest=side.lowest).items()}


def _terms(side: Side) -> Row:
    pool = f"{side.pool}dF" + (f", {'worst' if side.lowest else 'best'} {side.keep}" if side.keep < side.pool else "")
    terms = [pool + f" with {side.gear}" * bool(side.gear), *(f"{term.label} {term.value:+}" for term in side.terms)]
    return aside(f"{side.name}: " * bool(side.name), " · ".join(terms))


def _chart(ways: Ways, label: Callable[[int], str], start: int | None = None) -> list[Row]:
    """Chart the chance of each result or better."""
    results = [result for result in ways if start is None or result >= start]
    middle = 0 if start is not None else max(0, (len(results) - _BARS) // 2)
    shares = {result: odds.chance(ways, result.__le__) for result in results[middle : middle + _BARS]}
    shown = [result for at, result in enumerate(shares) if not at or shares[result] >= Fraction(1, 100)]
    return [line(Bar(shares[result]), f" {odds.percent(shares[result])} · {label(result)}") for result in shown]


def panel(game: Game, contest: Contest, caveats: Sequence[str], *, tracks_known: bool) -> Panel:
    efforts = _totals(contest.actor)
    working = [
        *map(_terms, contest.sides),
        *(aside(f"Block at {ladder.rung(each.strength)}") for each in contest.blocks),
    ]
    footer = Section("", [*working, *map(aside, caveats), aside("Exact, before any invokes.")])
    subtitle = stakes.of(game, contest).title()
    if contest.opposition(contest.defence_total) is None:
        chart = _chart(efforts, ladder.rung)
        return Panel("The chance of each effort or better", [Section("", chart), footer], Tone.ROLL, subtitle)

    def shifts(effort: int, defence: int) -> int:
        """Count every failure as -1, since a tie can fall either way."""
        met = defence if contest.defence else None
        return effort - (contest.opposition(met) or 0) if effort >= (contest.needed(met) or 0) else -1

    defences = _totals(contest.defence) if contest.defence else {0: 1}
    results = odds.combine(efforts, defences, shifts)
    least, goal, unit = 0, "to succeed", "shifts"
    rows = []
    if isinstance(contest.stake, Casting):
        least, goal, unit = 1, "for the spell to work", "in size"
    elif isinstance(attack := contest.stake, Attack):
        least, goal = 1, "to hit"
        rows = _harm(game, contest, attack, results) if tracks_known else []
    elif contest.defence:
        least, goal = 1, "to win"
        rows = [row("A draw", odds.percent(odds.chance(odds.combine(efforts, defences, int.__sub__), (0).__eq__)))]
    chart = _chart(results, lambda result: f"{result}+ {unit}", least)
    title = f"{odds.percent(odds.chance(results, least.__le__))} {goal}"
    return Panel(title, [Section("", rows), Section("", chart), footer], Tone.ROLL, subtitle)


def _harm(game: Game, contest: Contest, attack: Attack, results: Ways) -> list[Row]:
    target = stakes.of(game, contest).defender
    hits = {shifts: hit.of(game, attack, target, shifts) for shifts in results if shifts > 0}

    def share(happens: Callable[[hit.Hit], object]) -> str:
        chance: Fraction = odds.chance(results, lambda shifts: shifts in hits and bool(happens(hits[shifts])))
        return odds.percent(chance)

    if target.role == "minions":
        return [
            row("To fell at least one", share(lambda each: each.spill and each.spill.felled)),
            row("To fell them all", share(lambda each: each.spill and each.spill.felled == target.standing)),
        ]
    return [
        row("A consequence or worse", share(lambda each: not each.fits)),
        row("Taken out, whatever they do", share(lambda each: not each.ways)),
    ]
