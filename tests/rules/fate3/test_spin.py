import pytest

from sidespeak_rules.characters.managing import SetOrders
from sidespeak_rules.engine.people import NotYours
from sidespeak_rules.fate3.blocking import Block
from sidespeak_rules.fate3.spin import NoRollOfTheirs, OneEitherWay, SpinHasPassed, SpinPlayed, SpinPromised, UseSpin
from sidespeak_rules.moves.full_defence import FullDefence
from sidespeak_rules.moves.npcs import RemoveNpc
from sidespeak_rules.moves.rolls import answering
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.state.roll import Term
from sidespeak_rules.state.scene import Spin
from sidespeak_rules.text import NotThere
from tests.support.rules import BRAN, GM, MIRA, OGRE, RAIL, SLOW, STUBBORN, THREAD


@pytest.fixture
def miss(table):
    """Bran has earned spin."""
    return table.attack(OGRE, BRAN, by=-3)


def test_a_defence_that_wins_by_three_earns_spin(table):
    table.attack(OGRE, BRAN, by=-2)
    assert table.scene.spins == []
    miss = table.attack(OGRE, BRAN, by=-3)
    assert table.scene.spins == [Spin(BRAN, miss)]
    assert (table.options(BRAN, UseSpin), table.options(MIRA, UseSpin)) == ([UseSpin(miss, 1), UseSpin(miss, -1)], [])


def test_neither_a_plain_contest_nor_a_block_earns_spin(table):
    table.roll(MakeRoll(MIRA, "Might", against=OGRE), by=-5)
    table.roll(Block(BRAN, "Weapons", MIRA), by=8)
    table.attack(OGRE, MIRA)
    assert table.scene.spins == []


def test_spin_comes_and_goes_with_the_totals(table, miss):
    table.invoke(miss, OGRE, None)
    assert table.scene.spins == []
    table.invoke(miss, BRAN, STUBBORN)
    table.invoke(miss, BRAN, RAIL)
    assert table.scene.spins == [Spin(BRAN, miss)]


def test_a_miss_that_becomes_a_hit_loses_its_spin_even_if_it_settles_itself(table, miss):
    table.play(BRAN, SetOrders(BRAN, None, "stress"))
    table.invoke(miss, OGRE, SLOW, STUBBORN)
    assert (table.marks(BRAN), table.scene.spins) == ([1], [])


@pytest.mark.parametrize("amount", [1, -1])
def test_promised_spin_ends_the_miss_and_goes_on_the_next_action_alone(table, miss, amount):
    table.play(BRAN, UseSpin(miss, amount))
    assert (table[miss], table.fact(SpinPromised)) == (None, SpinPromised(table[BRAN], amount, None))
    table.refused(NotThere, BRAN, UseSpin(miss, amount))
    card = table[table.attack(MIRA, OGRE, by=0)]
    assert (card.actor.fixed_terms, card.defence.fixed_terms) == ([Term("spin", amount, "Bran")], [])
    assert table.terms(table.roll(MakeRoll(MIRA))) == {}


def test_spin_can_be_promised_to_one_characters_roll(table, miss):
    table.play(BRAN, UseSpin(miss, -1, whose=OGRE))
    assert table.fact(SpinPromised).whose.id == OGRE
    assert table.terms(table.attack(MIRA, OGRE), "defence") == {"skill": 3, "spin": -1}


def test_promised_spin_is_lost_if_that_character_is_not_in_the_next_action(table, miss):
    table.play(BRAN, UseSpin(miss, -1, whose=OGRE))
    assert (table.terms(table.roll(MakeRoll(MIRA))), table.scene.spins) == ({}, [])


@pytest.mark.parametrize(("whose", "on", "shifts"), [(None, MIRA, 2), (OGRE, OGRE, 0)])
def test_spin_can_be_played_once_the_next_action_is_rolled(table, miss, whose, on, shifts):
    card = table.attack(MIRA, OGRE, by=1)
    assert answering.openings(table.seen(), table[card]) == [UseSpin(miss, 1, card), UseSpin(miss, -1, card)]
    assert answering.openings(table.seen(), table[miss]) == []
    table.play(BRAN, UseSpin(miss, 1, card, whose))
    assert (table[card].shifts, table.scene.spins, table[miss]) == (shifts, [], None)
    assert table.fact(SpinPlayed) == SpinPlayed(table[BRAN], 1, table[on])


def test_spin_is_for_the_very_next_action_only(table, miss):
    first = table.roll(MakeRoll(MIRA))
    table.refused(NotThere, BRAN, UseSpin(miss, 1))
    table.roll(MakeRoll(BRAN))
    table.refused(NotThere, BRAN, UseSpin(miss, 1, first))
    table.invoke(miss, BRAN, None)
    assert table.scene.spins == []


def test_full_defence_is_an_action_that_spin_cannot_nudge(table, miss):
    table.play(MIRA, FullDefence(MIRA))
    assert table.scene.spins == []


def test_an_action_can_earn_spin_while_another_waits_on_it(table, miss):
    card = table.attack(MIRA, OGRE, by=-3)
    assert table.scene.spins == [Spin(BRAN, miss, card), Spin(OGRE, card)]
    table.invoke(card, MIRA, None)
    assert table.scene.spins == [Spin(BRAN, miss, card)]


def test_spin_has_passed_once_the_next_action_is_settled(table, miss):
    card = table.attack(MIRA, OGRE, by=1)
    table.play(GM, Accept(card))
    table.refused(SpinHasPassed, BRAN, UseSpin(miss, 1, card))
    assert answering.openings(table.seen(), table[card]) == []


def test_spin_cannot_reach_an_action_that_its_holder_cannot_see(table, miss):
    table.refused(SpinHasPassed, BRAN, UseSpin(miss, 1, table.roll(MakeRoll(MIRA), thread=THREAD)))


def test_spin_from_a_private_miss_is_promised_as_privately(table):
    table.play(BRAN, UseSpin(table.attack(OGRE, BRAN, by=-3, thread=THREAD), 1))
    assert THREAD in table.event(SpinPromised).audience


def test_spin_is_its_holders_one_either_way_on_a_roll_that_is_there(table, miss):
    table.refused(NotYours, MIRA, UseSpin(miss, 1))
    assert table.refused(OneEitherWay, BRAN, UseSpin(miss, 2)).amount == 2
    card = table.roll(MakeRoll(MIRA))
    refusal = table.refused(NoRollOfTheirs, BRAN, UseSpin(miss, 1, card, OGRE))
    assert (refusal.character.id, refusal.roll.id) == (OGRE, card)


def test_spin_goes_with_a_holder_who_is_removed(table, miss):
    card = table.attack(MIRA, OGRE, by=-3)
    table.play(GM, RemoveNpc(OGRE, sure=True))
    assert table.scene.spins == [Spin(BRAN, miss, card)]
