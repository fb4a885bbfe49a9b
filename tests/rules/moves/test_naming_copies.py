import pytest

from sidespeak_rules import limits
from sidespeak_rules.moves.npcs import CopyNpc, Introduced
from tests.support.rules import GM, sheet

LONG = "x" * limits.NAME


@pytest.mark.parametrize(
    ("cast", "copies"),
    [
        (["Guard"], ["Guard 2", "Guard 3"]),
        (["Guard", "Guard 2"], ["Guard 3", "Guard 4"]),
        (["Gunner 4", "Gunner 5"], ["Gunner 6", "Gunner 7"]),
        (["Unit 731"], ["Unit 731 (2)", "Unit 731 (3)"]),
        (["Unit 731", "Unit 731 (2)"], ["Unit 731 (3)", "Unit 731 (4)"]),
        ([LONG], [f"{LONG[:-4]} 2", f"{LONG[:-4]} 3"]),
    ],
)
def test_copies_are_numbered_without_losing_a_number_that_is_part_of_the_name(table, cast, copies):
    *_, original = (table.npc(sheet(name)) for name in cast)
    table.play(GM, CopyNpc(original, 2))
    assert [fact.character.name for fact in table.facts(Introduced)] == copies
