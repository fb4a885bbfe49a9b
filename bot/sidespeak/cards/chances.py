"""The odds of a contest, from its pools and terms."""

from collections.abc import Callable
from fractions import Fraction

from sidespeak_rules import ladder, odds
from sidespeak_rules.contest import Attack, Casting, Contest, Side
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import people, stakes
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


def _working(contest: Contest, *caveats: str) -> Section:
    blocks = [aside(f"Block at {ladder.rung(each.strength)}") for each in contest.blocks]
    return Section(
        "", [*map(_terms, contest.sides), *blocks, *map(aside, caveats), aside("Exact, before any invokes.")]
    )


def _results(contest: Contest, defence_bonus: int = 0) -> Ways:
    """Count the ways to each number of shifts. Every failure is -1, since a tie can fall either way."""

    def shifts(effort: int, defence: int) -> int:
        met = defence + defence_bonus if contest.defence else None
        return effort - (contest.opposition(met) or 0) if effort >= (contest.needed(met) or 0) else -1

    return odds.combine(_totals(contest.actor), _totals(contest.defence) if contest.defence else {0: 1}, shifts)


def _goal(contest: Contest) -> tuple[int, str]:
    """Return the shifts that it takes, and the words for getting them."""
    if isinstance(contest.stake, Casting):
        return 1, "for the spell to work"
    if isinstance(contest.stake, Attack):
        return 1, "to hit"
    return (1, "to win") if contest.defence else (0, "to succeed")


def against_the_unknown(game: Game, contest: Contest) -> Panel:
    """Give no one figure for a defence that the asker has never seen, but the chance against each rank."""
    assert contest.defence
    least, goal = _goal(contest)
    contest.defence.skill_terms[:1] = []
    rows = []
    for rank in range(ladder.MEDIOCRE, ladder.SUPERB + 1):
        share = odds.chance(_results(contest, rank), least.__le__)
        rows.append(line(Bar(share), f" {odds.percent(share)} · {ladder.rung(rank)}"))
    working = _working(contest, "Armor that has not been seen is left out. For the whole picture, put a guess in vs.")
    title = f"The chance {goal} depends on a defence that {contest.defence.name} has not shown"
    return Panel(title, [Section("", rows), working], Tone.ROLL, stakes.of(game, contest).title())


def panel(game: Game, contest: Contest, *, assumed: bool, tracks_known: bool) -> Panel:
    """`assumed` says that the defence is the best that an NPC has shown, which may not be its best."""
    subtitle = stakes.of(game, contest).title()
    if contest.opposition(contest.defence_total) is None:
        chart = _chart(_totals(contest.actor), ladder.rung)
        return Panel(
            "The chance of each effort or better", [Section("", chart), _working(contest)], Tone.ROLL, subtitle
        )

    results, (least, goal) = _results(contest), _goal(contest)
    rows = []
    if isinstance(attack := contest.stake, Attack):
        rows = _harm(game, contest, attack, results) if tracks_known else []
    elif contest.defence and not isinstance(contest.stake, Casting):
        margins = odds.combine(_totals(contest.actor), _totals(contest.defence), int.__sub__)
        rows = [row("A draw", odds.percent(odds.chance(margins, (0).__eq__)))]
    unit = "in size" if isinstance(contest.stake, Casting) else "shifts"
    chart = _chart(results, lambda result: f"{result}+ {unit}", least)
    title, caveats = f"{odds.percent(odds.chance(results, least.__le__))} {goal}", []
    if assumed and contest.defence:
        title += f", if {contest.defence.name} meets it with {contest.defence.skill}"
        caveats.append("Skills and armor that have not been seen are left out. Put your own guess in vs.")
    return Panel(title, [Section("", rows), Section("", chart), _working(contest, *caveats)], Tone.ROLL, subtitle)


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
    # An attached companion can take any one hit whole.
    companion = people.attached(game, target, "companion")
    unless = f", unless {companion.name} takes the hit" if companion else ""
    return [
        row("A consequence or worse", share(lambda each: not each.fits) + unless),
        row("Taken out, whatever they do", share(lambda each: not each.ways and not companion)),
    ]
