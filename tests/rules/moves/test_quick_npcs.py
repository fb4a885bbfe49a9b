"""An NPC's quality, which is its rank in every skill that is not listed."""

from dataclasses import replace

from sidespeak_rules.changing_rules import ChangeRuleset
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.conflicts import StartConflict
from sidespeak_rules.moves.npcs import CopyNpc, Introduced
from sidespeak_rules.rulesets import BUILT_IN
from tests.support.rules import BRAN, GM, MIRA, OGRE, sheet


def clerk(table, **skills):
    return table.npc(replace(sheet("Clerk", **skills), quality=5, description="Ink on his cuffs"))


def test_a_quality_gives_the_stress_boxes_that_listed_skills_would(table):
    quick, listed = table[clerk(table)].sheet, replace(sheet("Twin"), skills=dict.fromkeys(table.rules.skills, 5))
    assert all(table.rules.boxes(quick, track) == table.rules.boxes(listed, track) for track in table.rules.tracks)


def test_a_quality_counts_for_initiative(table):
    one = clerk(table)
    assert table.game.play(GM, StartConflict()).events[-1].fact.order[0].id == one


def test_a_quality_counts_in_attack_and_in_defence(table):
    one = clerk(table)
    for attacker, target in ((one, OGRE), (OGRE, one)):
        card = table.game.play(GM, Attack(attacker, target)).card
        roll = table.game.table(GM).docs.peek(card)
        side = roll.actor if attacker == one else roll.defence
        assert side.skill_terms[0].value == 5


def test_a_copy_has_the_quality_and_description_and_no_fate_points(table):
    copy = table.game.play(GM, CopyNpc(clerk(table))).facts(Introduced)[0].character
    assert (copy.sheet.quality, copy.sheet.description, copy.fate_points) == (5, "Ink on his cuffs", 0)


def test_a_quality_covers_the_skills_of_a_new_ruleset(table):
    one, rules = clerk(table), next(each for each in BUILT_IN.values() if each != table.rules)
    table.game.play(GM, ChangeRuleset(rules, despite=(BRAN, MIRA, OGRE)))
    assert set(map(table[one].rank, rules.skills)) == {5}
