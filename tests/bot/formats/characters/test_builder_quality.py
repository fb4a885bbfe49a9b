"""The builder's rank fields, for an NPC who has a quality."""

from sidespeak.formats.characters import builder_fields
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.approval_request import Draft
from sidespeak_rules.state.sheet import Sheet


def test_retyping_a_rank_keeps_a_mediocre_skill():
    base = Sheet("Clerk", skills={"Might": 0}, quality=2)
    sheet, _ = builder_fields.sheet_of(ISLANDS, Draft(id=1, author=1, player=1, base=base, typed={"great": "Art"}))
    assert [sheet.rank(skill) for skill in ("Art", "Might", "Guns")] == [4, 0, 2]
