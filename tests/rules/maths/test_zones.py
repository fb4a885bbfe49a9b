from sidespeak_rules.maths import zones
from sidespeak_rules.maths.zones import Leg, Zone

# The Hold is next to the Deck behind a hatch of 3, or two easy steps away by the Waist.
SHIP = [
    Zone("Deck", {"Waist": 0, "Hold": 3}),
    Zone("Waist", {"Deck": 0, "Hold": 1}),
    Zone("Hold", {"Deck": 3, "Waist": 1}),
    Zone("Island"),
]


def test_the_route_is_the_cheapest_at_a_shift_and_the_border_for_each_zone():
    assert zones.route(SHIP, "Deck", "Hold") == [Leg(1, "Waist"), Leg(3, "Hold")]


def test_distance_counts_zones_and_ignores_borders():
    assert [zones.distance(SHIP, "Deck", goal) for goal in ("Deck", "Waist", "Hold")] == [0, 1, 1]


def test_zones_that_nothing_joins_have_no_route():
    assert zones.route(SHIP, "Deck", "Island") is None
    assert zones.route(SHIP, "Nowhere", "Deck") is None
    assert zones.distance(SHIP, "Island", "Deck") is None


def test_a_sprint_goes_as_far_as_its_shifts_pay_for_and_always_crosses_an_open_border():
    legs = [Leg(1, "Waist"), Leg(2, "Bow"), Leg(4, "Hold")]
    assert [zones.sprint(legs, shifts) for shifts in (-2, 1, 2, 3, 4)] == ["Waist", "Waist", "Bow", "Bow", "Hold"]
    assert zones.sprint([Leg(2, "Hold")], 1) is None
