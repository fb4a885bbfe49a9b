import pytest

from sidespeak_rules.engine.cards.rolls import AlreadySettled, Changed
from sidespeak_rules.engine.cards.sides import NoSuchSkill
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.extras.magic import Cast
from sidespeak_rules.fate3.blocking import Block, MustGetPast
from sidespeak_rules.fate3.maneuvers import Declare, Maneuver
from sidespeak_rules.limits import OutOfRange
from sidespeak_rules.moves.defending import NobodyDefends
from sidespeak_rules.moves.rolls import adjusting
from sidespeak_rules.moves.rolls.adjusting import Adjust, Adjustment
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.text import NotThere
from tests.support.rules import BRAN, GM, MIRA, OGRE, stunt, using
from tests.support.rulesets import games_with


def adjust(table, card, **changes):
    """Return the adjustments that were told."""
    (changed,) = table.play(GM, Adjust(card, **changes)).facts(Changed)
    return list(changed.by[-1].adjustments)


@pytest.fixture
def roll(table):
    table.dice("++0-")
    return table.play(BRAN, MakeRoll(BRAN, "Fists", difficulty=2)).card


def test_the_sums_are_redone_with_the_same_dice(table, roll):
    made = adjust(table, roll, skill="Weapons", modifier=-2, difficulty=1)
    side = table[roll].actor
    assert (side.rolled, side.total, side.skill_by_hand, table[roll].shifts) == ([1, 1, 0, -1], 2, True, 1)
    assert made == [Adjustment("skill", "Weapons", side), Adjustment("modifier", -2, side), Adjustment("difficulty", 1)]


def test_a_changed_difficulty_is_marked_as_set_by_hand_but_a_first_one_is_not(table, roll):
    adjust(table, roll, difficulty=0)
    declared = table.play(MIRA, Declare(MIRA, "Old Tunnels")).card
    adjust(table, declared, difficulty=2)
    assert [table[card].difficulty_by_hand for card in (roll, declared)] == [True, False]


def test_an_adjustment_must_change_something(table, roll):
    refusal = table.refused(adjusting.CardIsUnchanged, GM, Adjust(roll, 2, skill="Fists", modifier=0))
    assert refusal.roll.id == roll


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [
        ({"defence": "Might"}, NobodyDefends),
        ({"defence_modifier": 1}, NobodyDefends),
        ({"track": "Health"}, adjusting.NotAnAttack),
        ({"force": False}, adjusting.NotAnAttack),
        ({"sticky": False}, adjusting.NotAManeuver),
    ],
)
def test_a_plain_roll_has_no_defence_track_or_aspect_to_adjust(table, roll, changes, refusal):
    assert table.refused(refusal, GM, Adjust(roll, **changes)).roll.id == roll


def test_only_the_gm_adjusts_an_open_card_and_within_the_rules(table):
    hit = table.attack(OGRE, BRAN, by=1)
    table.refused(OnlyTheGM, BRAN, Adjust(hit, modifier=-5))
    assert table.refused(adjusting.AgainstARoll, GM, Adjust(hit, difficulty=0)).roll.id == hit
    table.refused(NotThere, GM, Adjust(hit, track="Luck"))
    table.refused(NoSuchSkill, GM, Adjust(hit, skill="Juggling"))
    table.refused(OutOfRange, GM, Adjust(hit, modifier=1001))
    table.play(BRAN, Accept(hit))
    table.refused(AlreadySettled, GM, Adjust(hit, modifier=5))


@games_with("gear-dice")
def test_another_attack_skill_brings_its_weapon_its_track_and_the_defence_that_fits(table):
    hit = table.attack(BRAN, OGRE, skill="Intimidation")
    table.dice("+")
    adjust(table, hit, skill="Weapons")
    card = table[hit]
    assert (card.stake.weapon, card.actor.rolled, card.actor.total) == ("Sword", [0, 0, 0, 0, 1], 4)
    assert (card.stake.track, card.defence.skill, card.defence.total) == ("Health", "Fists", 3)
    adjust(table, hit, skill="Rapport")
    card = table[hit]
    assert (card.stake.weapon, card.actor.total, card.stake.track, card.defence.total) == (None, 0, "Composure", 0)
    adjust(table, hit, skill="Art")
    assert table[hit].stake.track == "Composure"


def test_another_track_brings_its_defence_unless_one_was_chosen(table):
    hit = table.attack(OGRE, BRAN)
    assert adjust(table, hit, track="Composure") == [Adjustment("track", "Composure")]
    assert table[hit].defence.skill == "Resolve"
    adjust(table, hit, defence="Might", defence_modifier=2)
    adjust(table, hit, track="Health")
    card = table[hit]
    assert (card.actor.skill, card.stake.track, card.defence.skill, card.defence.total) == (
        "Fists",
        "Health",
        "Might",
        3,
    )


def test_a_stunt_stops_adding_to_a_hit_when_the_skill_is_no_longer_its_own(table):
    table.arrange(BRAN, stunts=[stunt("Cleave", "+1 Weapons; +2 stress")])
    hit = table.attack(BRAN, OGRE, extras=using("Cleave"))
    assert table[hit].stake.extra_stress == 2
    adjust(table, hit, skill="Fists")
    assert table[hit].stake.extra_stress == 0


def test_the_gm_forces_a_consequence_or_stops_forcing_one(table):
    hit = table.attack(OGRE, BRAN, by=1, force=True)
    assert adjust(table, hit, force=False) == [Adjustment("force", False)]
    assert (table[hit].stake.forces, table[hit].stake.forced_by_hand, table.notes(hit)) == (None, False, [])
    adjust(table, hit, force=True)
    assert (table[hit].stake.forces, table[hit].stake.forced_by_hand) == ("mild", True)


def test_forcing_by_hand_keeps_a_stunts_worse_severity(table):
    table.arrange(OGRE, stunts=[stunt("Crush", "forces a moderate consequence")])
    hit = table.attack(OGRE, BRAN, by=1, extras=using("Crush"))
    adjust(table, hit, force=True)
    assert table[hit].stake.forces == "moderate"


def test_the_gm_rules_an_aspect_sticky_whatever_the_shifts(table):
    card = table.play(BRAN, Maneuver(BRAN, "Might", "Rubble")).card
    assert adjust(table, card, sticky=True) == [Adjustment("sticky", True)]
    table.play(BRAN, Accept(card))
    assert not table.scene.aspects.placed[0].fragile


@games_with("magic")
def test_a_spell_stays_with_a_casting_skill_but_may_be_resisted_with_any(table):
    card = table.play(MIRA, Cast(MIRA, BRAN, "Guns")).card
    assert table.refused(NoSuchSkill, GM, Adjust(card, skill="Empathy")).skill == "Empathy"
    adjust(table, card, skill="Mystic Lore", defence="Might")
    assert table[card].shifts == 2


def test_the_gm_says_that_a_block_was_in_the_way(table):
    block = table.play(OGRE, Block(OGRE, "Fists", action="the door")).card
    card = table.play(BRAN, MakeRoll(BRAN, "Might")).card
    (changed,) = table.play(GM, Adjust(card, block=block)).facts(Changed)
    assert ([type(fact) for fact in changed.by], table[card].shifts) == ([MustGetPast], -2)


def test_the_gm_is_offered_a_step_either_way(table, roll):
    adjust(table, roll, modifier=2)
    assert table.options(GM, Adjust) == [Adjust(roll, modifier=3), Adjust(roll, modifier=1)]
    assert table.options(BRAN, Adjust) == []
