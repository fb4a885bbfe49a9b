from dataclasses import replace

import pytest

from sidespeak_rules.changing_rules import ChangeRuleset
from sidespeak_rules.characters.managing import SetOrders
from sidespeak_rules.engine.cards.rolls import AlreadySettled
from sidespeak_rules.engine.cards.sides import Extras
from sidespeak_rules.engine.fate_points import CannotPay
from sidespeak_rules.engine.people import NotYours
from sidespeak_rules.fate3.blocking import (
    Block,
    CanCounterattack,
    Counterattack,
    Counterattacked,
    GetPast,
    MayBeBlocked,
    MustGetPast,
    OwnWard,
    RolledBeforeTheBlock,
)
from sidespeak_rules.fate3.maneuvers import Maneuver
from sidespeak_rules.moves.conflicts import EndConflict, EndExchange
from sidespeak_rules.moves.full_defence import FullDefence
from sidespeak_rules.moves.npcs import RemoveNpc
from sidespeak_rules.moves.rolls import answering
from sidespeak_rules.moves.rolls.adjusting import Adjust
from sidespeak_rules.moves.rolls.answering import Accept, TakeBack
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.state.character import Wounds
from sidespeak_rules.state.roll import StandingBlock
from sidespeak_rules.state.scene import Opening
from sidespeak_rules.text import Blank, NotThere, TooLong, key
from tests.support.rules import BRAN, BRANS_PLAYER, GM, MIRA, OGRE, RAIL, SLOW, STUBBORN, THREAD, sheet
from tests.support.rulesets import games_with


def guard(table, strength=3, skill="Weapons"):
    """Bran protects Mira."""
    return table.roll(Block(BRAN, skill, MIRA), by=strength)


def bar_the_door(table, strength=3, blocker=OGRE):
    return table.roll(Block(blocker, "Might", action="Leave by the door"), by=strength)


def fall_short(table, short, skill="Weapons"):
    guard(table, skill=skill)
    return table.attack(OGRE, MIRA, by=-short)


def test_a_block_stands_as_soon_as_it_is_rolled(table):
    card = table.roll(Block(BRAN, "Weapons", MIRA, " with  his sword"))
    block = StandingBlock(
        card=card, blocker=BRAN, name="Bran", strength=3, known_to=None, ward=MIRA, action="with his sword"
    )
    block.skill = "Weapons"
    assert (table.scene.blocks, table[card].parties) == ([block], [BRAN, MIRA])
    assert (table[card].stake.ward, table[card].stake.action) == (MIRA, "with his sword")


def test_a_block_protects_someone_else_or_prevents_something(table):
    assert table[guard(table)].stake.action == ""
    assert table.refused(OwnWard, BRAN, Block(BRAN, "Weapons", BRAN)).character.id == BRAN
    table.refused(Blank, BRAN, Block(BRAN, "Weapons"))
    table.refused(TooLong, BRAN, Block(BRAN, "Weapons", action="x" * 101))


@pytest.mark.parametrize(("defence", "shifts"), [(0, 2), (4, 1)])
def test_a_block_stands_in_for_its_wards_defence_only_if_it_is_higher(table, defence, shifts):
    table.arrange(MIRA, skills={"Athletics": defence})
    guard(table)
    assert table[table.attack(OGRE, MIRA, extras=Extras(modifier=2))].shifts == shifts


def test_only_the_strongest_block_counts(table):
    guard(table, 1)
    strong = table.roll(Block(table.pc(sheet("Cole")), "Fists", MIRA), by=2)
    card = table[table.attack(OGRE, MIRA)]
    assert ([block.card for block in card.blocks], card.shifts) == ([strong], 1)


def test_a_block_guards_its_ward_against_maneuvers_but_not_plain_contests(table):
    guard(table)
    assert not table.succeeds(table.roll(Maneuver(OGRE, "Fists", "Prone", MIRA)))
    assert table[table.roll(MakeRoll(OGRE, "Fists", against=MIRA))].blocks == []
    assert table[table.attack(OGRE, BRAN)].blocks == []


def test_a_block_does_not_guard_against_its_own_blocker(table):
    table.fight()
    guard(table)
    assert table[table.attack(BRAN, MIRA)].blocks == []


def test_someone_taken_out_blocks_nothing(table):
    guard(table)
    table.arrange(BRAN, wounds=Wounds(taken_out=True))
    assert table[table.attack(OGRE, MIRA)].blocks == []


def test_a_block_in_a_private_thread_counts_only_there(table):
    table.roll(Block(BRAN, "Weapons", MIRA), thread=THREAD)
    assert table[table.attack(OGRE, MIRA)].blocks == []
    assert len(table[table.attack(OGRE, MIRA, thread=THREAD)].blocks) == 1


def test_in_a_conflict_a_block_lasts_the_exchange_and_a_blocker_has_one(table):
    table.fight()
    guard(table)
    theirs, second = bar_the_door(table), guard(table)
    table.attack(BRAN, OGRE)
    assert [block.card for block in table.scene.blocks] == [theirs, second]
    table.play(GM, EndExchange(1))
    assert table.scene.blocks == []


def test_outside_a_conflict_a_block_lasts_until_the_blocker_acts(table):
    mine, theirs = guard(table), bar_the_door(table)
    table.roll(MakeRoll(BRAN))
    assert ([block.card for block in table.scene.blocks], table[mine]) == ([theirs], None)


def test_an_invoke_on_a_block_reaches_the_open_rolls_that_met_it(table):
    block, other = guard(table), bar_the_door(table, blocker=table.npc(sheet("Wolf")))
    settled = table.attack(OGRE, MIRA, by=1)
    table.play(MIRA, Accept(settled))
    hit = table.attack(table.npc(sheet("Bear")), MIRA, by=1, extras=Extras(past=other))
    table.invoke(block, BRAN, STUBBORN)
    assert [each.strength for each in table.scene.blocks] == [5, 3]
    assert ([each.strength for each in table[hit].blocks], table[hit].called) == ([5, 3], None)
    assert table[settled].blocks[0].strength == 3


# Getting past


@pytest.mark.parametrize(("strength", "result"), [(2, "success"), (3, "failure")])
def test_a_block_must_be_beaten_by_the_action_that_it_prevents(table, strength, result):
    card = table.roll(MakeRoll(BRAN, "Weapons", extras=Extras(past=bar_the_door(table, strength))))
    assert (table.stakes(card).result, table.notes(card)) == (result, [])


def test_a_roll_is_reminded_of_the_two_strongest_blocks_of_the_other_side(table):
    bar_the_door(table, 1)
    strong = [bar_the_door(table, rank, table.npc(sheet(f"Guard {rank}"))) for rank in (3, 2)]
    bar_the_door(table, 5, MIRA)
    assert table.facts(MayBeBlocked) == []
    card = table.roll(MakeRoll(BRAN))
    assert ([fact.block.card for fact in table.facts(MayBeBlocked)], table[card].blocks) == (strong, [])


def test_the_table_can_say_afterwards_that_a_block_was_in_the_way(table):
    block = bar_the_door(table)
    card = table.roll(MakeRoll(BRAN, "Fists"))
    assert (table.options(BRAN, GetPast), table.options(MIRA, GetPast)) == ([GetPast(card, block)], [])
    table.play(BRAN, GetPast(card, block))
    assert table.fact(MustGetPast) == MustGetPast(table[BRAN], table.scene.blocks[0])
    assert (table[card].shifts, table.notes(card), table.options(BRAN, GetPast)) == (-1, [], [])
    table.play(BRAN, GetPast(card, block))
    assert len(table[card].blocks) == 1


def test_a_roll_need_not_get_past_a_later_block_or_one_that_protects_someone(table):
    ward = guard(table)
    card, block = table.roll(MakeRoll(MIRA)), bar_the_door(table)
    assert table.refused(RolledBeforeTheBlock, MIRA, GetPast(card, block)).roll.id == card
    table.refused(RolledBeforeTheBlock, GM, GetPast(block, block))
    table.refused(NotThere, MIRA, GetPast(card, ward))
    assert table.options(GM, GetPast) == []


# Counterattacks


@pytest.mark.parametrize(("short", "prices"), [(2, []), (3, [1]), (4, [1]), (5, [0])])
@games_with("counterattack")
def test_three_short_earns_a_counterattack_for_a_point_and_five_short_for_nothing(table, short, prices):
    miss = fall_short(table, short)
    assert table.called() == [(BRANS_PLAYER, CanCounterattack) for _ in prices]
    assert table.scene.counterattacks == [Opening(BRAN, OGRE, miss, price, "Weapons") for price in prices]
    assert table.options(BRAN, Counterattack) == [Counterattack(miss, price) for price in prices]
    assert table.options(MIRA, Counterattack) == []


def test_the_shortfall_is_measured_from_the_block(table):
    table.arrange(MIRA, skills={"Athletics": 5})
    fall_short(table, 4)
    assert table.scene.counterattacks == []


def test_a_block_on_an_action_earns_no_counterattack(table):
    table.attack(BRAN, MIRA, by=-5, extras=Extras(past=bar_the_door(table)))
    assert table.scene.counterattacks == []


@pytest.mark.parametrize(("short", "price"), [(3, 1), (5, 0)])
@games_with("counterattack")
def test_a_counterattack_costs_its_price_and_ends_the_miss(table, short, price):
    miss = fall_short(table, short, "Fists")
    assert (table.fact(CanCounterattack).blocker.id, table.last.calls[0].card) == (BRAN, miss)
    card = table[table.play(BRAN, Counterattack(miss, price)).card]
    assert (card.actor.skill, card.defence.character, table.points(BRAN)) == ("Fists", OGRE, 10 - price)
    assert (table[miss], table.scene.counterattacks, table.fact(Counterattacked).price) == (None, [], price)
    assert (table[BRAN].last_skill, len(table.scene.blocks)) == (None, 1)


@games_with("counterattack")
def test_a_counterattack_after_a_block_that_is_no_attack_is_the_blockers_best(table):
    card = table[table.play(BRAN, Counterattack(fall_short(table, 5, "Alertness"), 0)).card]
    assert (card.actor.skill, card.stake.weapon) == ("Weapons", "Sword")


@games_with("counterattack")
def test_a_counterattack_follows_a_change_to_the_blocks_skill(table):
    block = guard(table, 8)
    miss = table.attack(OGRE, MIRA)
    table.play(GM, Adjust(block, skill="Fists"))
    assert table.scene.counterattacks == [Opening(BRAN, OGRE, miss, 1, "Fists")]


@games_with("counterattack")
def test_a_counterattack_can_be_made_in_any_way_that_an_attack_can(table):
    how = Counterattack(fall_short(table, 5), 0, "Might", key("Sword"), "Art", "Composure", True, Extras(modifier=1))
    card = table[table.play(BRAN, how).card]
    assert (card.actor.skill, card.actor.total, card.defence.skill) == ("Might", 2, "Art")
    assert (card.stake.weapon, card.stake.track, card.stake.forces) == ("Sword", "Composure", "mild")


@games_with("counterattack")
def test_a_counterattack_is_the_blockers_at_the_price_that_they_were_shown(table):
    miss = fall_short(table, 3)
    table.refused(NotThere, BRAN, Counterattack(miss, 0))
    table.refused(NotThere, BRAN, Counterattack(miss + 1, 1))
    table.refused(NotYours, MIRA, Counterattack(miss, 1))
    table.arrange(BRAN, fate_points=0)
    assert table.refused(CannotPay, BRAN, Counterattack(miss, 1)).bought == Counterattacked(1)


@games_with("counterattack")
def test_a_counterattack_follows_the_totals(table):
    block = guard(table)
    miss = table.attack(OGRE, MIRA, by=-3)
    table.invoke(block, BRAN, STUBBORN)
    assert (answering.openings(table.seen(), table[miss])[0], table.called()) == (Counterattack(miss, 0), [])
    table.invoke(miss, OGRE, SLOW, None)
    assert table.scene.counterattacks == []
    table.invoke(block, BRAN, RAIL)
    assert ([each.cost for each in table.scene.counterattacks], table.called()) == ([1], [])


def test_a_miss_that_becomes_a_hit_loses_its_counterattack_even_if_it_settles_itself(table):
    table.play(MIRA, SetOrders(MIRA, None, "stress"))
    table.invoke(fall_short(table, 3), OGRE, SLOW, STUBBORN)
    assert (table.marks(MIRA), table.scene.counterattacks) == ([1], [])


@games_with("counterattack")
def test_a_counterattack_is_outside_the_turn_order_and_earns_none_itself(table):
    wolf = table.npc(sheet("Wolf"))
    table.fight()
    table.roll(Block(wolf, "Fists", OGRE), by=9)
    miss = fall_short(table, 5)
    card = table.play(BRAN, Counterattack(miss, 0)).card
    assert (table[card].shifts, table.notes(card), table.scene.counterattacks) == (-6, ["counterattacked"], [])


@games_with("counterattack")
def test_using_one_counterattack_keeps_another(table):
    first = fall_short(table, 5)
    second = table.attack(table.npc(sheet("Wolf")), MIRA, by=-5)
    table.play(BRAN, Counterattack(second, 0))
    assert table.options(BRAN, Counterattack) == [Counterattack(first, 0)]


@games_with("counterattack")
def test_a_miss_stays_for_its_counterattack_alone_once_play_has_moved_on(table):
    miss = fall_short(table, 5)
    table.roll(MakeRoll(OGRE))
    assert table.refused(AlreadySettled, GM, TakeBack(miss)).roll.id == miss
    table.play(BRAN, Counterattack(miss, 0))
    assert table[miss] is None


@games_with("counterattack")
def test_a_miss_stays_for_its_counterattack_while_the_rules_have_none(table, rules):
    miss = fall_short(table, 5)
    without = replace(rules, features=tuple(each for each in rules.features if each != "counterattack"))
    table.play(GM, ChangeRuleset(without, (BRAN, MIRA)))
    table.roll(MakeRoll(OGRE))
    assert table.options(BRAN, Counterattack) == []
    table.play(GM, ChangeRuleset(rules, (BRAN, MIRA)))
    assert table.options(BRAN, Counterattack) == [Counterattack(miss, 0)]


@pytest.mark.parametrize("action", [Maneuver(BRAN, "Might", "Smoke"), FullDefence(BRAN)])
@games_with("counterattack")
def test_a_counterattack_lasts_until_the_blockers_next_action_and_does_not_come_back(table, action):
    miss = fall_short(table, 5)
    table.roll(MakeRoll(BRAN))
    table.roll(Maneuver(MIRA, "Art", "Noise"))
    assert len(table.scene.counterattacks) == 1
    table.play(BRAN, action)
    table.invoke(miss, OGRE, None)
    assert table.scene.counterattacks == []


@games_with("counterattack")
def test_a_counterattack_outlasts_the_exchange_but_not_the_conflict(table):
    table.fight()
    fall_short(table, 5)
    table.play(GM, EndExchange(1))
    assert len(table.scene.counterattacks) == 1
    table.play(GM, EndConflict())
    assert table.scene.counterattacks == []


@games_with("counterattack")
def test_a_counterattack_on_a_private_miss_is_as_private(table):
    guard(table)
    miss = table.attack(OGRE, MIRA, by=-5, thread=THREAD)
    assert table[table.play(BRAN, Counterattack(miss, 0)).card].venue == THREAD


@pytest.mark.parametrize(("leaving", "blocks", "counters"), [("Wolf", 1, 1), ("Cub", 1, 2), ("Ogre", 2, 1)])
@games_with("counterattack")
def test_blocks_and_counterattacks_go_with_a_character_who_is_removed(table, leaving, blocks, counters):
    cast = {"Wolf": table.npc(sheet("Wolf")), "Cub": table.npc(sheet("Cub")), "Ogre": OGRE}
    fall_short(table, 5)
    table.roll(Block(cast["Wolf"], "Fists", cast["Cub"]))
    table.attack(MIRA, cast["Cub"], by=-5)
    table.play(GM, RemoveNpc(cast[leaving], sure=True))
    assert (len(table.scene.blocks), len(table.scene.counterattacks)) == (blocks, counters)


def test_a_blocker_who_has_been_removed_earns_no_counterattack(table):
    wolf = table.npc(sheet("Wolf"))
    table.roll(Block(wolf, "Fists", OGRE), by=9)
    miss = table.attack(BRAN, OGRE, by=-2)
    table.play(GM, RemoveNpc(wolf, sure=True))
    table.play(GM, Adjust(miss, modifier=0))
    assert table.scene.counterattacks == []


def test_a_player_is_offered_a_block_on_an_action_or_for_each_ally(table):
    assert table.options(BRAN, Block) == [Block(BRAN, "Weapons"), Block(BRAN, "Weapons", MIRA)]
