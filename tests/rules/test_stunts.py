import pytest

from sidespeak_rules.engine.contests import Changed
from sidespeak_rules.engine.fate import CannotPay
from sidespeak_rules.engine.rolls import Extras, StuntDoesNotFit, StuntUsedUp, UsedStunt
from sidespeak_rules.moves.answering import Accept
from sidespeak_rules.moves.campaigns import StartSession
from sidespeak_rules.moves.defending import HasAStunt
from sidespeak_rules.moves.harm import Absorb
from sidespeak_rules.moves.rolling import Roll
from sidespeak_rules.moves.scenes import EndScene
from sidespeak_rules.moves.stunts import UseStunt
from sidespeak_rules.state.contest import Term
from sidespeak_rules.state.sheet import Stunt
from sidespeak_rules.text import NotThere, key
from tests.support.rules import BRAN, GM, MIRA, OGRE
from tests.support.rulesets import only_in

BRAWLER = Stunt("Brawler", bonus=2, bonus_skill="Fists")
GLARE = Stunt("Glare", use="Weapons", instead_of="Intimidation")
BRUTAL = Stunt("Brutal", stress=2)
LUCKY = Stunt("Lucky", cost=2)


def using(stunt, **more):
    return Extras(stunt=key(stunt.name), **more)


@pytest.fixture(autouse=True)
def _stunts(table):
    table.arrange(BRAN, stunts=[BRAWLER, GLARE, BRUTAL, LUCKY])


def test_a_stunt_applies_only_when_it_is_named_and_then_implies_its_skill(table):
    assert table.terms(table.roll(Roll(BRAN, "Fists"))) == {"skill": 2}
    terms = [Term("skill", 2, skill="Fists"), Term("stunt", 2, "Brawler")]
    assert table[table.roll(Roll(BRAN, extras=using(BRAWLER)))].actor.terms == terms
    assert table[table.attack(BRAN, OGRE, extras=using(BRAWLER))].actor.terms == terms


def test_a_stunt_that_names_a_skill_is_for_that_skill(table):
    assert table.refused(StuntDoesNotFit, BRAN, Roll(BRAN, "Might", extras=using(BRAWLER))).stunt == BRAWLER
    table.refused(StuntDoesNotFit, BRAN, Roll(BRAN, numbers=(("", 1),), extras=using(BRAWLER)))
    table.refused(NotThere, MIRA, Roll(MIRA, extras=using(BRAWLER)))


@pytest.mark.parametrize("skill", [None, "Intimidation", "Weapons"])
def test_a_stunt_can_put_one_skill_in_place_of_another(table, skill):
    card = table[table.attack(BRAN, OGRE, skill=skill, extras=using(GLARE))]
    assert (card.actor.skill, card.actor.terms) == ("Intimidation", [Term("skill", 3, skill="Weapons")])
    assert (card.stake.track, card.stake.weapon, card.defence.skill) == ("Composure", None, "Resolve")
    card = table[table.roll(Roll(BRAN, skill, extras=using(GLARE, secondary="Fists")))]
    assert (card.actor.skill, card.actor.total) == ("Intimidation", 2)


def test_a_stunts_stress_is_added_to_a_hit_and_never_makes_one(table):
    assert not table.stakes(table.attack(BRAN, OGRE, by=0, extras=using(BRUTAL))).waits
    table.play(GM, Accept(table.attack(BRAN, OGRE, by=1, extras=using(BRUTAL))))
    assert table.marks(OGRE) == [3]
    table.refused(StuntDoesNotFit, BRAN, Roll(BRAN, "Fists", extras=using(BRUTAL)))


def test_a_stunt_can_be_named_after_the_dice_one_to_a_roll(table):
    card = table.attack(BRAN, OGRE, skill="Fists")
    table.play(BRAN, UseStunt(BRAN, key("Brawler"), card))
    assert (table[card].shifts, table.fact(Changed).by) == (1, (UsedStunt(table[BRAN], BRAWLER),))
    assert table.refused(HasAStunt, BRAN, UseStunt(BRAN, key("Brutal"), card)).name == "Brawler"


def test_a_stunt_named_after_the_dice_adds_its_stress_and_keeps_a_forced_consequence(table):
    card = table.attack(BRAN, OGRE, by=1, force=True)
    table.play(BRAN, UseStunt(BRAN, key("Brutal"), card))
    assert (table[card].stake.extra_stress, table[card].stake.forces) == (2, "mild")


def test_a_defenders_stunt_helps_the_defence_and_adds_nothing_to_the_hit(table):
    card = table.attack(OGRE, BRAN, defence="Fists")
    table.refused(StuntDoesNotFit, BRAN, UseStunt(BRAN, key("Brutal"), card))
    table.play(BRAN, UseStunt(BRAN, key("Brawler"), card))
    assert table[card].shifts == -1


def test_a_stunt_with_no_roll_is_paid_for_and_cannot_be_undone(table):
    played = table.play(BRAN, UseStunt(BRAN, key("Lucky")))
    assert (table.points(BRAN), played.table.nature) == (8, "final")
    assert played.facts(UsedStunt) == [UsedStunt(table[BRAN], LUCKY)]
    assert table.refused(StuntDoesNotFit, BRAN, UseStunt(BRAN, key("Brawler"))).stunt == BRAWLER
    table.arrange(BRAN, fate_points=1)
    assert table.refused(CannotPay, BRAN, UseStunt(BRAN, key("Lucky"))).bought == UsedStunt(table[BRAN], LUCKY)


def test_a_stunt_works_once_a_scene_or_once_a_session(table):
    table.arrange(BRAN, stunts=[Stunt("Often", once_per="scene"), Stunt("Seldom", once_per="session")])
    often, seldom = UseStunt(BRAN, key("Often")), UseStunt(BRAN, key("Seldom"))
    table.play(BRAN, often)
    table.play(BRAN, seldom)
    refusal = table.refused(StuntUsedUp, BRAN, often)
    assert (refusal.character.id, refusal.stunt.name) == (BRAN, "Often")
    table.play(GM, EndScene())
    assert table.options(BRAN, UseStunt) == [often]
    table.play(GM, StartSession())
    assert table.options(BRAN, UseStunt) == [often, seldom]


def test_an_npcs_stunt_counts_without_its_name(table):
    table.arrange(OGRE, stunts=[BRAWLER])
    assert table[table.roll(Roll(OGRE, extras=using(BRAWLER)))].actor.terms[1] == Term("stunt", 2)


@only_in("islands", "marches")
def test_a_stunt_can_add_boxes_and_a_slot(table):
    table.arrange(BRAN, stunts=[Stunt("Tough", boxes={"Health": 1}, slot="mild")])
    table.play(BRAN, Absorb(table.attack(OGRE, BRAN, by=8), ("mild", "mild"), ("Cut", "Bruised")))
    assert table.marks(BRAN) == [4]


def test_the_stunts_on_offer_are_those_that_fit(table):
    lucky = UseStunt(BRAN, key("Lucky"))
    card = table.attack(BRAN, OGRE, skill="Fists")
    on_the_roll = [UseStunt(BRAN, key(name), card) for name in ("Brawler", "Brutal")]
    assert (table.options(BRAN, UseStunt), table.options(MIRA, UseStunt)) == ([lucky, *on_the_roll], [])
    table.play(BRAN, on_the_roll[0])
    assert table.options(BRAN, UseStunt) == [lucky]
