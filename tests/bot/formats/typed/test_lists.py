from functools import partial

import pytest

from sidespeak.formats.characters import sheet_warnings
from sidespeak.formats.typed import gear_and_stunts, lists
from sidespeak_rules import Refused
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.sheet import Gear, Sheet
from tests.support.rules import stunt


def test_none_empties_a_list_only_when_it_is_alone():
    assert lists.lines("- none\n") == []
    assert lists.lines("Nothing\n-\nTall") == ["Nothing", "Tall"]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("A; B", ["A", "B"]),
        ("Late, but Thorough;", ["Late, but Thorough"]),
        ("Late, but Thorough; B", ["Late, but Thorough", "B"]),
        ("1,000 Cuts", ["1,000 Cuts"]),
        ("Motto: Rum, then Guns", ["Motto: Rum, then Guns"]),
        ("Old, Known", ["Old, Known"]),
        ("B; Act first; think later", ["B", "Act first; think later"]),
        ("Act first; think later", ["Act first; think later"]),
    ],
)
def test_an_options_aspects(typed, read):
    assert lists.aspects_or_stunts(typed, "aspect", known=["Old, Known", "Act first; think later"]) == read


@pytest.mark.parametrize(("typed", "on"), [("A, B", ";"), ("A | B", ";"), ("A; B", "|"), ("A: one, B: two", "|")])
def test_a_doubtful_option_is_refused_with_a_way_to_say_either(typed, on):
    with pytest.raises(Refused) as refused:
        lists.aspects_or_stunts(typed, "thing", on)
    assert f"“{typed}”" in str(refused.value)
    assert str(refused.value).count(f"“{on}”") == 2
    assert lists.aspects_or_stunts(typed + on, "thing", on) == [typed]


@pytest.mark.parametrize(
    ("reading", "typed"),
    [
        (partial(gear_and_stunts.read_stunt, ISLANDS), "A [+1 stress]; B [+1 Health box]"),
        (partial(gear_and_stunts.read_stunt, ISLANDS), "A [+1 Wepons], B [+1 Health box]"),
        (partial(gear_and_stunts.read_stunt, ISLANDS), "A [+1 stress]: hits hard"),
        (partial(gear_and_stunts.read_stunt, ISLANDS), "A [+1 stress"),
        (partial(gear_and_stunts.read_gear, ISLANDS), "Harpoon (2 dice, Weapons), Net (1 die, Fists)"),
        (partial(gear_and_stunts.read_gear, ISLANDS), "Harpoon (2 dice), Net"),
    ],
)
def test_numbers_in_the_middle_of_a_line_are_not_lost(reading, typed):
    with pytest.raises(Refused, match=r"several (items|stunts)"):
        reading(typed)


def test_other_brackets_in_a_stunt_are_text():
    assert gear_and_stunts.read_stunt(ISLANDS, "A: [good for nothing] else [+1 stress]") == stunt(
        "A", "+1 stress", "[good for nothing] else"
    )


@pytest.mark.parametrize(("name", "remark"), [("50 feet", "Rope (50 feet)"), ("Net [2 dice]", "(2 dice, ")])
def test_an_item_that_looks_cut_or_unread_is_remarked_on(name, remark):
    assert remark in sheet_warnings.find(ISLANDS, Sheet("Pell", gear=[Gear(name)]))[0]
