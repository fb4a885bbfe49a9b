"""Stunts that clear wounds, move a turn or only charge."""

import pytest

from sidespeak_rules.engine import turns
from sidespeak_rules.engine.effects import benefit_costs
from sidespeak_rules.fate3 import first_aid
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.stunts import healing_effects, using_stunts
from sidespeak_rules.moves.stunts.using_stunts import UseStunts
from sidespeak_rules.state.character import Consequence, Wounds
from sidespeak_rules.state.effects import Used
from sidespeak_rules.text import key
from tests.support.rules import BRAN, GM, MIRA, OGRE, THREAD, give
from tests.support.rulesets import only_in


def use(who, name, card=None, **more):
    return UseStunts(who, (key(name),), card, **more)


def test_clearing_takes_the_highest_that_qualifies_or_the_pick(table):
    give(table, BRAN, "clears a Health box up to 2", "clears a mild consequence")
    table.arrange(BRAN, wounds=Wounds({"Health": [1, 2, 3]}, [Consequence("mild", "Cut")]))
    table.play(BRAN, use(BRAN, "A", clearing=key("1")))
    assert table.marks(BRAN) == [2, 3]
    table.play(BRAN, UseStunts(BRAN, (key("A"), key("B"))))
    assert table[BRAN].wounds == Wounds({"Health": [3]})
    table.refused(healing_effects.NothingToClear, BRAN, use(BRAN, "A"))


def test_in_first_aid_it_is_the_patients_and_its_box_replaces_the_usual_one(table):
    give(table, MIRA, "clears a Health box up to the shifts and clears a mild consequence when giving first aid")
    table.arrange(BRAN, wounds=Wounds({"Health": [1, 2, 3]}, [Consequence("mild", "Cut")]))
    table.play(MIRA, Accept(table.roll(first_aid.FirstAid(MIRA, BRAN, "Might"), by=3)))
    assert table[BRAN].wounds == Wounds({"Health": [1, 2]})


def test_initiative_that_the_table_judges_is_pressed_once_in_a_conflict(table):
    give(table, MIRA, "+5 initiative when aboard")
    table.fight()
    assert table.up() == [BRAN]
    table.play(MIRA, use(MIRA, "A"))
    assert turns.in_order(table.scene.conflict) == [MIRA, BRAN, OGRE]
    table.refused(using_stunts.AlreadyApplies, MIRA, use(MIRA, "A"))


def test_of_several_ways_to_clear_the_first_that_would_do_something_is_used(table):
    give(table, BRAN, "clears a Health box up to 1 once per scene; clears a Health box for 1 fate point")
    table.arrange(BRAN, wounds=Wounds({"Health": [1, 3]}))
    for marks, points in [([3], 10), ([], 9)]:
        table.play(BRAN, use(BRAN, "A"))
        assert (table.marks(BRAN), table.points(BRAN)) == (marks, points)


@only_in("islands")
@pytest.mark.parametrize(("who", "audience"), [(BRAN, None), (OGRE, ())])
def test_a_use_is_told_with_its_price_and_what_it_cleared_only_if_the_wounds_are_known(table, who, audience):
    give(table, who, "clears a Health box and clears a Health box and clears a mild consequence for 1 fp; 1 fp")
    cut, sore = Consequence("mild", "Cut"), Consequence("mild", "Sore")
    table.arrange(who, wounds=Wounds({"Health": [1, 2, 3]}, [cut, sore]))
    used, cleared = table.play(who, use(who, "A"))
    assert (used.fact, used.audience) == (
        benefit_costs.UsedStunt(table[who], table[who].sheet.stunts[0], False, 2),
        None,
    )
    assert cleared.fact == healing_effects.Cleared(table[who], (("Health", 3), ("Health", 2)), (cut,))
    assert (cleared.audience, table.last.table.record.nature) == (audience, "plain")


@only_in("islands")
def test_a_consequence_is_picked_by_name_and_must_be_of_the_stunts_severity(table):
    give(table, BRAN, "clears a mild consequence", "clears a mild consequence with Resolve")
    held = [*(Consequence("mild", name) for name in ("Cut", "Sore", "Dazed")), Consequence("moderate", "Ribs")]
    table.arrange(BRAN, wounds=Wounds(consequences=held))
    for name, pick, source in zip("AB", ("Dazed", "Sore"), table[BRAN].sheet.stunts, strict=True):
        refusal = table.refused(healing_effects.NothingToClear, BRAN, use(BRAN, name, clearing=key("Ribs")))
        assert (refusal.character.id, refusal.source) == (BRAN, source)
        table.play(BRAN, use(BRAN, name, clearing=key(pick)))
    assert table[BRAN].wounds.consequences == [held[0], held[3]]


@only_in("islands")
@pytest.mark.parametrize(
    ("dice", "result", "marks"), [("---0", "failure", [1, 2]), ("--00", "failure", [1, 2]), ("-000", "success", [2])]
)
def test_a_roll_to_clear_is_the_best_skill_against_mediocre_and_takes_no_turn(table, dice, result, marks):
    give(table, BRAN, "clears a Health box up to the shifts with Might or Fists")
    table.arrange(BRAN, wounds=Wounds({"Health": [1, 2]}))
    table.fight()
    table.dice(dice)
    card = table[table.play(BRAN, use(BRAN, "A")).card]
    assert (card.stake.name, card.actor.skill, card.difficulty, table.up()) == ("A", "Fists", 0, [BRAN])
    assert (card.verdict.result if card.verdict else table.stakes(card.id).result, table.marks(BRAN)) == (result, marks)


@only_in("islands")
@pytest.mark.parametrize(("thread", "shown"), [(None, True), (THREAD, False)])
def test_an_npcs_public_roll_to_clear_shows_its_boxes_but_not_its_stunt(table, thread, shown):
    give(table, OGRE, "clears a Health box with Might")
    table.arrange(OGRE, wounds=Wounds({"Health": [3]}))
    card = table.play(GM, use(OGRE, "A"), thread=thread).card
    assert (table[card].stake.name, table[OGRE].shown.tracks, table.marks(OGRE)) == ("", shown, [])


@only_in("islands")
def test_moving_in_the_order_and_cutting_in_are_each_told_and_done_once(table):
    give(table, MIRA, "+1 Art; +2 initiative when aboard", "acts next")
    table.arrange(BRAN, skills={"Alertness": 3})
    table.fight()
    table.play(MIRA, use(MIRA, "B"))
    assert table.fact(using_stunts.ActsNext) == using_stunts.ActsNext(table[MIRA])
    assert table.refused(using_stunts.NoTurnToMove, MIRA, use(MIRA, "B")).character.id == MIRA
    assert table.options(MIRA, UseStunts) == [use(MIRA, "A")]
    table.play(MIRA, use(MIRA, "A"))
    assert table.fact(using_stunts.MovedInTheOrder) == using_stunts.MovedInTheOrder(table[MIRA], 2)
    assert table.refused(using_stunts.AlreadyApplies, MIRA, use(MIRA, "A")).source.name == "A"
    assert using_stunts.usable_alone(table.seen(), table[MIRA]) == []


@only_in("islands")
@pytest.mark.parametrize(
    ("line", "usable", "needs_a_roll"),
    [
        *(("", False, False), ("1 fate point", True, False), ("2 uses", True, False), ("spin", False, False)),
        *(
            ("+1 Art; 1 fate point", False, True),
            ("1 fate point when wet", True, False),
            ("spin when wet", False, False),
        ),
        *(("1 fate point when defending", False, True), ("1 fate point when with Art", False, True)),
        *(("clears a Health box", True, False), ("clears a Composure box", False, False)),
        *(("acts next", False, False), ("+1 initiative when wet", False, False)),
    ],
)
def test_out_of_a_conflict_only_what_needs_no_roll_would_do_something_and_can_be_paid_is_usable(
    table, line, usable, needs_a_roll
):
    give(table, BRAN, line)
    table.arrange(BRAN, wounds=Wounds({"Health": [1]}))
    seen, bran = table.seen(), table[BRAN]
    assert using_stunts.usable_alone(seen, bran) == (bran.sheet.stunts if usable else [])
    assert using_stunts.needs_a_roll(seen, bran, bran.sheet.stunts[0]) is needs_a_roll


@only_in("islands")
def test_a_clause_that_only_charges_is_counted_under_its_own_number(table):
    give(table, BRAN, "+1 Art; 2 fate points when wet once per scene")
    table.play(BRAN, use(BRAN, "A"))
    assert (table.points(BRAN), table[BRAN].stunts_used) == (8, [Used("A", 1)])


@only_in("islands")
def test_a_clause_that_clears_is_counted_under_its_own_number(table):
    give(table, BRAN, "+1 Art; clears a Health box once per scene")
    table.arrange(BRAN, wounds=Wounds({"Health": [1]}))
    table.play(BRAN, use(BRAN, "A"))
    assert table[BRAN].stunts_used == [Used("A", 1)]


@only_in("islands")
def test_each_effect_that_clears_a_consequence_takes_another(table):
    give(table, BRAN, "clears a mild consequence and clears a mild consequence")
    held = [Consequence("mild", name) for name in ("Cut", "Sore", "Dazed")]
    table.arrange(BRAN, wounds=Wounds(consequences=held))
    table.play(BRAN, use(BRAN, "A"))
    assert table[BRAN].wounds.consequences == held[2:]
