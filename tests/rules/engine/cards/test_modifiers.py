"""The named terms of one side of a roll, and the rating by which a skill is chosen."""

import pytest

from sidespeak_rules.engine.cards import sides
from sidespeak_rules.engine.effects import situations
from sidespeak_rules.limits import OutOfRange
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.state.aspects import Spell
from sidespeak_rules.state.roll import Term
from tests.support.rules import BRAN, GM, MIRA, OGRE, item, sheet, stunt, using
from tests.support.rulesets import only_in

pytestmark = only_in("islands")


def added(table, action):
    """Return the terms of a roll, after its skill."""
    return table[table.roll(action)].actor.terms[1:]


def spell(size, **parts):
    return Spell(**{"card": 1, "caster": MIRA, "size": size, "skill": "Fists", "known_to": None, "rolls": 2} | parts)


@pytest.mark.parametrize(
    ("use", "values"), [("modifies", [1, 0, -1]), ("complements", [1, 0, 0]), ("restricts", [0, 0, -1])]
)
def test_each_secondary_skill_has_a_term_even_where_it_adds_nothing(table, use, values):
    skills = "Weapons", "Alertness", "Might"
    terms = added(table, MakeRoll(BRAN, "Fists", extras=using(secondaries=skills, secondary_use=use)))
    assert terms == [Term("secondary", value, use, skill) for value, skill in zip(values, skills, strict=True)]


def test_a_secondary_skill_or_complement_is_held_against_the_rating_that_a_swap_lends(table):
    table.arrange(BRAN, stunts=[stunt("A", "Weapons-2 instead of Art"), stunt("B", "Fists complements Art")])
    swap = Term("stunt", -2, "A")
    assert added(table, MakeRoll(BRAN, "Art", extras=using("A"))) == [swap, Term("stunt", 1, "B")]
    for second, terms in [
        ("Fists", [Term("secondary", 1, "modifies", "Fists")]),
        ("Might", [Term("secondary", 0, "modifies", "Might"), Term("stunt", 1, "B")]),
    ]:
        assert added(table, MakeRoll(BRAN, "Art", extras=using("A", secondaries=(second,)))) == [swap, *terms]


@pytest.mark.parametrize(
    ("speed", "seconds", "value"),
    [(4, (), 1), (2, (), 0), (0, (), -1), (4, ("Weapons",), 0), (4, ("Might",), 1), (0, ("Might",), 0)],
)
def test_in_a_contest_a_vehicles_speed_is_one_more_secondary_skill(table, speed, seconds, value):
    table.arrange(BRAN, skills={"Sailing": 2}, stunts=[stunt("A", "Weapons complements Sailing")])
    table.vehicle(helm=BRAN, speed=speed)
    terms = added(table, MakeRoll(BRAN, "Sailing", against=OGRE, extras=using(secondaries=seconds)))
    assert Term("speed", value) in terms
    assert [term.value for term in terms if term.value > 0] == [1]
    assert added(table, MakeRoll(BRAN, "Sailing")) == [Term("stunt", 1, "A")]


def test_the_surprised_defend_at_mediocre_or_at_a_lower_rank(table):
    table.arrange(MIRA, skills={"Might": -1})
    table.fight(surprised=(BRAN, MIRA))
    found = [table[table.attack(OGRE, who, skill="Might")].defence.terms for who in (BRAN, MIRA)]
    assert found == [[Term("surprised", rank, skill="Might")] for rank in (0, -1)]
    seen = table.seen()
    ratings = [
        sides.rating(seen, situations.outside_a_roll(seen, table[BRAN], doing), "Fists")
        for doing in ("defending", "attacking")
    ]
    assert ratings == [0, 2]


def test_the_best_boost_and_the_worst_hindrance_name_a_caster_who_is_known_and_all_are_spent(table):
    table.arrange(BRAN, spells=[spell(1), spell(2), spell(-3, known_to=[GM]), spell(5, skill="Art")])
    card = table.roll(MakeRoll(BRAN, "Fists"))
    assert table[card].actor.terms[1:] == [Term("spell", 2, "Mira"), Term("spell", -3)]
    assert [each.spent_on for each in table[BRAN].spells] == [[card], [card], [card], []]


@pytest.mark.parametrize(("dice", "each"), [("keep-best", 0.7), ("flat", 1)])
def test_a_skills_worth_counts_its_spells_and_the_largest_number_of_dice(table, dice, each):
    table.settings(bonus_dice=dice)
    claw = item("Claw", dice=3, skill="Fists")
    table.arrange(
        BRAN, gear=[claw], stunts=[stunt("A", "2 dice")], spells=[spell(4, item="Claw", skill=None), spell(1)]
    )
    seen = table.seen()
    at = situations.outside_a_roll(seen, table[BRAN], "attacking")
    found = [sides.Rater(seen, at).worth("Fists", held) for held in (None, claw)]
    assert found == pytest.approx([2 + 1 + 2 * each, 2 + 4 + 3 * each])


def test_a_tools_dice_are_a_button_only_on_its_own_skill_and_never_in_an_attack(table):
    table.arrange(BRAN, gear=[item("Brush", dice=1, skill="Art"), item("Rag", skill="Art"), "Sword"])
    card = table.roll(MakeRoll(BRAN, "Art"))
    table.press(card, "Brush")
    assert (table[card].actor.gear, table[card].actor.pool, table.buttons(card)) == ("Brush", 5, [])
    assert table.buttons(table.roll(MakeRoll(BRAN, "Weapons"))) == []
    assert table.buttons(table.attack(BRAN, OGRE, skill="Art")) == []


def test_a_modifier_is_a_thousand_at_most_either_way(table):
    refusal = table.refused(OutOfRange, BRAN, MakeRoll(BRAN, "Art", extras=using(modifier=-1001)))
    assert list(vars(refusal).values()) == ["modifier", -1001, -1000, 1000]


@only_in("sotc")
@pytest.mark.parametrize(("scope", "in_an_attack", "in_an_argument"), [("physical", 1, 0), ("social", 0, 1)])
def test_a_classic_companion_is_one_in_its_kind_of_conflict_or_else_on_its_track(
    table, scope, in_an_attack, in_an_argument
):
    friend, helps = table.companion(sheet("Pip"), BRAN, scope=scope), [Term("helps", 1, "Pip")]
    assert (added(table, MakeRoll(BRAN, "Art")), table[friend].shown.scope) == ([], False)
    assert table[table.attack(BRAN, OGRE, skill="Fists")].actor.terms[1:] == helps * in_an_attack
    table.fight("social")
    assert (added(table, MakeRoll(BRAN, "Art")), table[friend].shown.scope) == (helps * in_an_argument, True)
