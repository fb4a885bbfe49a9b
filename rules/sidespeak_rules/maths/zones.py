"""Zones, their borders, and routes between them."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from sidespeak_rules import limits

Border = Annotated[int, limits.Between(0, limits.RANK)]


@dataclass
class Zone:
    name: limits.Name
    # Each neighbour, and the border on the way.
    borders: Annotated[dict[str, Border], limits.Items(limits.ZONES)] = field(default_factory=dict)


@dataclass(frozen=True, order=True)
class Leg:
    """One zone on a route, with the cost of reaching it."""

    cost: int  # shifts from the start
    zone: str


def route(zones: Sequence[Zone], start: str, goal: str, *, borders: bool = True) -> list[Leg] | None:
    """Return the cheapest route, at one shift for each zone plus its border, or None if there is none."""
    neighbours = {zone.name: zone.borders for zone in zones}
    frontier: list[tuple[int, str, list[Leg]]] = [(0, start, [])]
    seen = set()
    while frontier:
        cost, here, legs = heapq.heappop(frontier)
        if here == goal:
            return legs
        if here not in seen:
            seen.add(here)
            for there, border in neighbours.get(here, {}).items():
                further = cost + 1 + (border if borders else 0)
                heapq.heappush(frontier, (further, there, [*legs, Leg(further, there)]))
    return None


def distance(zones: Sequence[Zone], start: str, goal: str) -> int | None:
    """Count the zones from one to another, ignoring borders, or return None if there is no route."""
    legs = route(zones, start, goal, borders=False)
    return None if legs is None else len(legs)


def sprint(legs: Sequence[Leg], shifts: int) -> str | None:
    """Return the furthest zone on a route that the shifts pay for.

    The first zone is always reached if it has no border.

    >>> sprint([Leg(1, "Deck"), Leg(4, "Rigging")], shifts=-2)
    'Deck'
    """
    reached = [leg.zone for leg in legs if leg.cost <= max(shifts, 1)]
    return reached[-1] if reached else None
