from dataclasses import replace

import pytest

from sidespeak_rules.characters import approval, companions, giving_gear
from sidespeak_rules.characters.approval import Approve
from sidespeak_rules.characters.giving_gear import HandItem
from sidespeak_rules.characters.managing import AddCompanion, BuildCompanion
from sidespeak_rules.engine import people
from sidespeak_rules.engine.effects import limited_uses
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.moves import followers
from sidespeak_rules.moves.campaign.campaigns import StartSession
from sidespeak_rules.moves.harm import Shield
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.scenes import entering
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.character import Character, Wounds
from sidespeak_rules.state.effects import Used
from sidespeak_rules.text import key
from tests.support.rules import BRAN, GM, MIRA, OGRE, item, sheet, stunt
from tests.support.rulesets import only_in

pytestmark = only_in("islands")


def pip(quality=1, *advances, stunts=(), **skills):
    return Character(
        0, sheet("Pip", stunts=stunts, **skills), "companion", quality=quality, companion_advances=list(advances)
    )


def asked(table, companion):
    """Ask for a companion of Mira's. Return the card, and the rules that it breaks."""
    card = table.play(MIRA, BuildCompanion(MIRA, companion)).card
    return card, [each.rule for each in table.fact(approval.Submitted).proposal.problems]


def built(table, companion):
    card, broken = asked(table, companion)
    assert broken == []
    table.play(GM, Approve(card))
    return people.named(table.seen(), "Pip").id


def test_an_item_is_handed_over_with_the_uses_it_has_left_once_the_gm_agrees(table):
    salve = item("Salve", "+2 Might; 3 uses")
    table.arrange(BRAN, gear=[salve], stunts_used=[Used("Salve")])
    table.refused(people.NotYours, MIRA, HandItem(BRAN, MIRA, key("Salve")))
    first = table.play(BRAN, HandItem(BRAN, MIRA, key("Salve"))).card
    second = table.play(BRAN, HandItem(BRAN, OGRE, key("Salve"))).card
    table.refused(OnlyTheGM, MIRA, Accept(first))
    table.play(GM, Accept(first))
    assert (table[BRAN].sheet.gear, table[BRAN].stunts_used, limited_uses.charges_left(table[MIRA], salve)) == (
        [],
        [],
        2,
    )
    table.refused(giving_gear.NoLongerHeld, GM, Accept(second))


def test_a_good_companion_with_skilled_has_five_skills_for_three_advances(table):
    table.arrange(MIRA, stunts=[stunt("Friend", "companion with 3 advances")])
    friend = built(table, pip(3, "Skilled", Fists=3, Might=2, Guns=2, Art=1, Stealth=1))
    assert (companions.cost(table[friend]), table[friend].granted, table[friend].attached) == (3, 0, True)


@pytest.mark.parametrize(
    ("wanted", "rule"),
    [
        (pip(1, Fists=5, Might=5, Guns=5, Art=5), "companion skills"),
        (pip(2, Fists=2, Might=2), "companion skills"),
        (pip(4), "companion quality"),
        (pip(stunts=[stunt(name) for name in "ABC"]), "companion stunts"),
        (pip(stunts=[stunt("A", "minions with 2 advances")]), "companion leads"),
    ],
)
def test_a_companion_past_the_rules_needs_the_gms_exception_whoever_makes_it(table, wanted, rule):
    assert asked(table, wanted)[1] == [rule]
    adding = AddCompanion(wanted.sheet, MIRA, wanted.quality)
    assert [each.rule for each in table.refused(approval.BreaksTheRules, GM, adding).problems] == [rule]
    table.play(GM, replace(adding, exception=True))


@pytest.mark.parametrize("stored", [True, False])
def test_one_that_the_gm_gave_is_budgeted_at_what_it_uses_and_grows_by_a_stunt(table, stored):
    friend = table.companion(pip(2, Fists=2).sheet, MIRA, quality=2)
    table.arrange(friend, wounds=Wounds({"Health": [1]}), **({"granted": None} if stored else {}))
    card, broken = asked(table, pip(2, "Independent", Fists=2))
    assert broken == ["budget"]
    table.arrange(MIRA, stunts=[stunt("Growing", "+1 advance")])
    table.play(GM, Approve(card))
    assert (table[friend].companion_advances, table.marks(friend), table[friend].granted) == (["Independent"], [1], 1)
    assert asked(table, pip(3, "Independent", Fists=2))[1] == ["budget"]


def test_advances_are_chosen_afresh_only_with_variable_summons_once_a_session(table):
    built(table, pip(1, "Independent", "Variable Summons"))
    built(table, pip(1, "Keeping Up", "Variable Summons"))
    card, broken = asked(table, pip(1, "Skilled", "Variable Summons"))
    assert broken == ["advances kept"]
    table.play(GM, StartSession())
    table.play(GM, Approve(card))


def test_strength_in_numbers_makes_three_who_roll_and_fall_like_minions(table):
    friend = built(table, pip(2, "Strength in Numbers", Fists=2))
    table.play(MIRA, Shield(table.attack(OGRE, MIRA, by=2)))
    assert (table[friend].standing, table.marks(MIRA)) == (2, [])
    assert table.terms(table.attack(friend, OGRE, skill="Fists")) == {"skill": 2, "group": 1}
    table.play(MIRA, Accept(table.attack(OGRE, friend, by=4)))
    assert table[friend].out


def test_a_stored_strength_in_numbers_does_nothing_until_it_is_set_again(table):
    friend = table.companion(pip().sheet, MIRA)
    table.arrange(friend, companion_advances=["Strength in Numbers"])
    assert not table[friend].is_a_group


def test_a_summonable_companion_comes_for_a_point_and_any_other_needs_the_gm(table):
    friend, other = built(table, pip(1, "Summonable")), table.companion(sheet("Cat"), MIRA)
    table.play(GM, StartScene("Docks"))
    table.refused(followers.NoNeedToSummon, MIRA, followers.Summon(friend))
    table.play(GM, entering.Leave((friend, other)))
    table.refused(followers.NotSummonable, MIRA, followers.Summon(other))
    table.refused(OnlyTheGM, MIRA, followers.Attach(other))
    table.play(MIRA, followers.Summon(friend))
    assert (table[friend].is_in(MAIN_SCENE), table[friend].attached, table.points(MIRA)) == (True, True, 4)


def test_a_companions_stunt_applies_to_its_own_rolls_and_its_leader_pays(table):
    friend = built(table, pip(1, "Independent", stunts=[stunt("Nip", "+2 Fists for 1 fate point")], Fists=1))
    card = table.attack(friend, OGRE, skill="Fists")
    table.press(card, "Nip")
    assert (table[card].actor.total, table.points(MIRA)) == (3, 4)
