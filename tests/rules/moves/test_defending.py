import pytest

from sidespeak_rules.engine.cards.rolls import Changed
from sidespeak_rules.engine.cards.sides import NoSuchSkill
from sidespeak_rules.engine.people import NotYours
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.extras.magic import Cast
from sidespeak_rules.fate3.assessing import Assess
from sidespeak_rules.fate3.maneuvers import Maneuver
from sidespeak_rules.moves.attacking import UnusualDefence
from sidespeak_rules.moves.conflicts import EndExchange, PassTurn
from sidespeak_rules.moves.defending import Defend, DefendsWith, NobodyDefends
from sidespeak_rules.moves.full_defence import (
    ActionIsUsed,
    AlreadyOnFullDefence,
    FullDefence,
    FullDefenceCounts,
    WentOnFullDefence,
)
from sidespeak_rules.moves.npcs import RemoveNpc
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.stunts.using_stunts import AlreadyApplies
from sidespeak_rules.text import key
from tests.support.rules import BRAN, GM, MIRA, OGRE, stunt
from tests.support.rulesets import games_with

PARRY = stunt("Parry", "+1 Fists")


def test_full_defence_trades_the_action_for_two_until_the_exchange_ends(table):
    table.fight()
    table.play(BRAN, FullDefence(BRAN))
    assert (table.up(), table.fact(WentOnFullDefence)) == ([OGRE], WentOnFullDefence(table[BRAN], True))
    table.roll(MakeRoll(BRAN))
    assert table.terms(table.attack(OGRE, BRAN), "defence") == {"skill": 3, "full defence": 2}
    table.play(GM, EndExchange(1))
    assert table.terms(table.attack(OGRE, BRAN), "defence") == {"skill": 3}


def test_acting_anyway_ends_full_defence(table):
    table.fight()
    table.play(BRAN, FullDefence(BRAN))
    table.attack(BRAN, OGRE)
    assert table.scene.full_defence == []


def test_outside_a_conflict_full_defence_lasts_until_they_act(table):
    table.play(MIRA, FullDefence(MIRA))
    table.play(BRAN, FullDefence(BRAN))
    assert (table.fact(WentOnFullDefence).in_a_conflict, table[BRAN].stage) == (False, "engaged")
    table.roll(MakeRoll(BRAN))
    assert table.scene.full_defence == [MIRA]


@pytest.mark.parametrize(
    ("action", "bonus"),
    [
        (Maneuver(MIRA, "Art", "Dazed", BRAN), 2),
        (Cast(MIRA, target=BRAN, skill="Weapons", hinder=True), 2),
        (Cast(MIRA, target=BRAN, skill="Weapons"), None),
        (Assess(MIRA, BRAN), None),
        (MakeRoll(MIRA, "Art", against=BRAN), None),
    ],
)
@games_with("magic")
def test_full_defence_counts_only_against_what_is_hostile(table, action, bonus):
    before = table.roll(action)
    table.play(BRAN, FullDefence(BRAN))
    assert table.terms(before, "defence").get("full defence") == bonus
    assert table.terms(table.roll(action), "defence").get("full defence") == bonus


def test_full_defence_counts_on_the_hits_that_are_still_open(table):
    table.attack(BRAN, OGRE, by=1)
    miss, hit = table.attack(MIRA, BRAN, by=0), table.attack(OGRE, BRAN, by=3)
    table.play(BRAN, FullDefence(BRAN))
    assert [table[card].shifts for card in table[BRAN].cards] == [1, 0, 1]
    assert table.fact(Changed) == Changed(table[hit], (FullDefenceCounts(table[hit]),))
    table.roll(MakeRoll(BRAN))
    later = table.attack(OGRE, BRAN, by=3)
    table.play(BRAN, FullDefence(BRAN))
    assert [table[card].shifts for card in (miss, hit, later)] == [0, 1, 1]


def test_full_defence_needs_an_action_to_give_up(table):
    table.fight()
    table.play(MIRA, FullDefence(MIRA))
    assert table.refused(AlreadyOnFullDefence, MIRA, FullDefence(MIRA)).character.id == MIRA
    table.attack(BRAN, OGRE, by=1)
    assert table.refused(ActionIsUsed, BRAN, FullDefence(BRAN)).character.id == BRAN
    assert table.options(GM, FullDefence) == [FullDefence(OGRE)]
    table.play(GM, PassTurn(OGRE))
    table.refused(ActionIsUsed, GM, FullDefence(OGRE))


def test_full_defence_goes_with_a_character_who_is_removed(table):
    table.play(GM, FullDefence(OGRE))
    table.play(GM, RemoveNpc(OGRE))
    assert table.scene.full_defence == []


def test_a_defender_may_switch_skill_and_the_dice_stay(table):
    table.dice("0000", "++0-")
    hit = table.attack(OGRE, BRAN)
    table.play(BRAN, Defend(hit, "Might", modifier=2))
    side = table[hit].defence
    assert (side.faces, side.total, side.skill_by_hand, table.drawn) == ([1, 1, 0, -1], 4, True, 8)
    assert table.fact(Changed) == Changed(table[hit], (DefendsWith(table[BRAN], "Might"),))
    assert (table.notes(hit), table.fact(UnusualDefence).skill) == (["unusual-defence"], "Might")
    table.play(BRAN, Defend(hit, "Fists"))
    assert (table[hit].defence.total, table.notes(hit)) == (5, [])


def test_parrying_a_grenade_is_unusual(table):
    table.arrange(OGRE, gear=["Grenade"])
    hit = table.attack(OGRE, BRAN, weapon=key("Grenade"), force=True)
    table.play(BRAN, Defend(hit, "Weapons"))
    assert table.notes(hit) == ["forced-by-hand", "unusual-defence"]


def test_a_defender_may_switch_and_go_on_full_defence_at_once(table):
    hit = table.attack(OGRE, BRAN, by=2)
    table.play(BRAN, Defend(hit, "Fists", full=True))
    assert table.terms(hit, "defence") == {"skill": 2, "full defence": 2}


def test_a_stunt_brings_its_skill_to_a_defence(table):
    table.arrange(BRAN, stunts=[PARRY])
    hit = table.attack(OGRE, BRAN)
    table.play(BRAN, Defend(hit, stunts=(key("Parry"),)))
    assert table.terms(hit, "defence") == {"skill": 2, "stunt": 1}
    assert table.refused(AlreadyApplies, BRAN, Defend(hit, stunts=(key("Parry"),))).source == PARRY
    table.play(BRAN, Defend(hit, "Weapons"))
    assert table.terms(hit, "defence") == {"skill": 3}


def test_only_the_defender_switches_and_only_to_a_real_skill(table):
    hit = table.attack(MIRA, BRAN, by=1)
    table.refused(NotYours, MIRA, Defend(hit, "Art"))
    table.refused(NoSuchSkill, BRAN, Defend(hit, "Dodge"))
    alone = table.roll(MakeRoll(BRAN))
    assert table.refused(NobodyDefends, BRAN, Defend(alone, "Art")).roll.id == alone


@games_with("magic")
def test_only_the_gm_changes_the_skill_that_meets_a_spell(table):
    spell = table.roll(Cast(MIRA, target=BRAN, skill="Weapons", hinder=True))
    assert table.options(GM, Defend) == []
    table.refused(OnlyTheGM, BRAN, Defend(spell, "Weapons"))
    table.play(GM, Defend(spell, "Weapons"))


@games_with("no house rules")
def test_a_defender_is_offered_every_skill_the_fitting_ones_first_until_the_card_settles(table):
    hit = table.attack(OGRE, BRAN, by=1)
    offered = table.options(BRAN, Defend)
    first = [Defend(hit, skill) for skill in ("Weapons", "Fists", "Athletics", "Alertness")]
    assert (len(offered), offered[:4]) == (28, first)
    assert table.options(MIRA, Defend) == []
    table.play(BRAN, Accept(hit))
    assert table.options(BRAN, Defend) == []
