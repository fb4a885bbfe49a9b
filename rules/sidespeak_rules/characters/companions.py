"""What a companion may be made of, under the reloaded rules: its budget of advances, its skills and its stunts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import zip_longest

from sidespeak_rules.characters.creation import Problem, prerequisites
from sidespeak_rules.maths import ladder
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.effects import Used
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import Sheet, Stunt
from sidespeak_rules.text import among, fold

ADVANCES = (
    *("Skilled", "Independent", "Strength in Numbers", "Summonable", "Variable Summons"),
    *("Communication", "Keeping Up"),
)
IMPLIED = ("Quality", "Stunt")  # these are counted from the quality and the stunts themselves
MOST_STUNTS = 2
AFRESH = Used("Variable Summons")


def cost(companion: Character) -> int:
    named = sum(1 for each in companion.companion_advances if not among(each, IMPLIED))
    stunts = max(companion.times("Stunt"), len(companion.sheet.stunts))
    return companion.quality - ladder.AVERAGE + named + stunts


def ranks(quality: int, skilled: int) -> list[int]:
    """List the ranks of a companion's skills, the best first. Each further column starts one lower.

    >>> ranks(3, skilled=1)
    [3, 2, 2, 1, 1]
    """
    return sorted(
        (rank for top in range(quality, quality - skilled - 1, -1) for rank in range(top, 0, -1)), reverse=True
    )


def numbers(rules: Ruleset, companion: Character) -> int:
    """Return how many Strength in Numbers makes of it, or 0."""
    return 3 * companion.times("Strength in Numbers") if rules.companions == "reloaded" else 0


def link_strength(companion: Character) -> int | None:
    """Return the difficulty of cutting a companion off from its leader, if the two have a link."""
    links = companion.times("Communication")
    return companion.quality + 2 * (links - 1) if links else None


def budgets(leader: Sheet) -> tuple[list[int], int]:
    """Return what each of a leader's stunts gives to a companion of its own, and what they give to any."""
    own = [effect.number for effect in leader.kept("budget") if effect.word == "companion"]
    return sorted(own, reverse=True), sum(each.number for each in leader.kept("more budget") if each.word == "advance")


def _need(companion: Character) -> int:
    return 0 if companion.granted is None else max(0, cost(companion) - companion.granted)


def shortfall(leader: Sheet, companions: Sequence[Character]) -> int:
    """Count the advances that neither a stunt nor the GM has given."""
    own, spare = budgets(leader)
    needs = sorted(map(_need, companions), reverse=True)
    return max(0, sum(max(0, need - given) for need, given in zip_longest(needs, own, fillvalue=0)) - spare)


def grant(leader: Sheet, companion: Character, others: Sequence[Character]) -> None:
    """Budget a companion that the GM gives or approves at what it uses."""
    companion.granted = companion.granted or 0
    companion.granted += shortfall(leader, [companion, *others]) - shortfall(leader, others)
    companion.granted = min(companion.granted, cost(companion))


def rebuilt(was: Character | None, wanted: Character) -> Character:
    """Return a companion as it would be, with what it had from the GM. That is all that it used, if never counted."""
    after = deepcopy(wanted)
    after.granted = 0 if was is None else cost(was) if was.granted is None else was.granted
    return after


def problems(
    rules: Ruleset,
    leader: Sheet,
    was: Character | None,
    wanted: Character,
    others: Sequence[Character],
    *,
    priced: bool,
) -> list[Problem]:
    """List what a companion breaks, or breaks further. Only a player's own asking is held to a budget."""
    if rules.companions != "reloaded":
        return []
    allowed = {each.key: max(0, each.excess) for each in _of_its_build(rules, leader, was)} if was else {}
    found = [each for each in _of_its_build(rules, leader, wanted) if each.excess > allowed.get(each.key, 0)]
    if not priced:
        return found
    after, before = rebuilt(was, wanted), [was] if was else []
    over = shortfall(leader, [after, *others]) - shortfall(leader, [*before, *others])
    # One that no stunt gives is the GM's gift or nothing, and so has no budget to break.
    if over > 0 and (was or is_from_a_stunt(leader, others)):
        found.append(Problem("budget", cost(after), cost(after) - over, wanted.name))
    if was and takes_back(was, wanted) and (not was.times("Variable Summons") or AFRESH in was.stunts_used):
        found.append(Problem("advances kept", where=wanted.name))
    return found


def _needing_a_stunt(companions: Sequence[Character]) -> list[Character]:
    return [one for one in companions if _need(one) or not cost(one)]


def is_from_a_stunt(leader: Sheet, others: Sequence[Character]) -> bool:
    return len(budgets(leader)[0]) > len(_needing_a_stunt(others))


def left_unpaid(before: Sheet, after: Sheet, companions: Sequence[Character]) -> list[str]:
    """Name the companions that one sheet's stunts pay for, if the next one's no longer pay for them all."""
    paid = sorted(_needing_a_stunt(companions), key=_need, reverse=True)
    had, has = len(budgets(before)[0]), len(budgets(after)[0])
    if without_a_stunt := paid[has:had]:
        return [one.name for one in without_a_stunt]
    short = shortfall(after, companions) > shortfall(before, companions)
    return [one.name for one in paid if short and _need(one)]


def takes_back(was: Character, wanted: Character) -> bool:
    def advances(one: Character) -> Counter[str]:
        return Counter(fold(each) for each in one.companion_advances if not among(each, IMPLIED))

    fewer_stunts = len(wanted.sheet.stunts) < len(was.sheet.stunts)
    return wanted.quality < was.quality or fewer_stunts or bool(advances(was) - advances(wanted))


def _gives_followers(stunt: Stunt) -> bool:
    return any(
        each.word in ("companion", "minions", "advance") for each in stunt.effects.every("budget", "more budget")
    )


def _of_its_build(rules: Ruleset, leader: Sheet, companion: Character) -> Iterator[Problem]:
    name, sheet = companion.name, companion.sheet
    best = max(leader.skills.values(), default=0)
    yield Problem("companion quality", companion.quality, max(ladder.AVERAGE, best - 1), name)
    room = ranks(companion.quality, companion.times("Skilled"))
    held = sorted((rank for rank in sheet.skills.values() if rank > 0), reverse=True)
    over = sum(max(0, rank - most) for rank, most in zip_longest(held, room, fillvalue=0))
    yield Problem("companion skills", over, 0, name, tuple(f"{rank:+}" for rank in room))
    yield Problem("companion stunts", len(sheet.stunts), MOST_STUNTS, name)
    leading = tuple(stunt.name for stunt in sheet.stunts if _gives_followers(stunt))
    yield Problem("companion leads", len(leading), 0, name, leading)
    yield from prerequisites(rules, sheet)
