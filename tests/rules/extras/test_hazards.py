"""Hazards and falls."""

import pytest

from sidespeak_rules.changing_rules import ChangeRuleset
from sidespeak_rules.characters.managing import SetOrders
from sidespeak_rules.engine import people
from sidespeak_rules.engine.cards import rolls, settling
from sidespeak_rules.engine.secrets.secrecy import Overheard
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.extras import hazards
from sidespeak_rules.extras.chases import Run, StartChase
from sidespeak_rules.extras.falls import Drop
from sidespeak_rules.extras.hazards import EndHazard, Strike
from sidespeak_rules.fate3.blocking import Block
from sidespeak_rules.fate3.maneuvers import Maneuver
from sidespeak_rules.fate3.movement import Move
from sidespeak_rules.moves import harm
from sidespeak_rules.moves.campaign.undoing import OnlyTheGMCanUndo, Undo
from sidespeak_rules.moves.conflicts import EndConflict, EndExchange, PassTurn
from sidespeak_rules.moves.full_defence import FullDefence
from sidespeak_rules.moves.harm import Absorb, Fall
from sidespeak_rules.moves.hits.consequences_without_a_hit import Suffer
from sidespeak_rules.moves.npcs import RemoveNpc
from sidespeak_rules.moves.rolls import adjusting
from sidespeak_rules.moves.rolls.adjusting import Adjust
from sidespeak_rules.moves.rolls.answering import Accept, TakeBack
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.text import key
from tests.support.rules import BRAN, GM, MIRA, OGRE, STUBBORN, THREAD, item, sheet, stunt
from tests.support.rulesets import VOID, games_with


def strike(table, *victims, name="Fire", **how):
    return table.play(GM, Strike(name, victims, **how)).table.record.posted


def next_exchange(table):
    """Return whom the new exchange's hazards strike, each with the card."""
    posted = table.play(GM, EndExchange(table.scene.conflict.exchange)).table.record.posted
    return {table[card].defence.struck: card for card in posted}


def test_a_fire_of_two_for_two_exchanges_marks_box_two_and_then_box_three(table):
    table.fight()
    (card,) = strike(table, BRAN, stress=2, repeat=True)
    assert (table.marks(BRAN), table.drawn) == ([], 0)
    table.play(BRAN, Accept(card))
    assert table.marks(BRAN) == [2]
    table.play(BRAN, Accept(next_exchange(table)[BRAN]))
    assert table.marks(BRAN) == [2, 3]


def test_only_its_victim_or_the_gm_settles_it_and_consequences_absorb_it(table):
    (card,) = strike(table, BRAN, stress=2)
    table.refused(settling.NotYoursToSettle, MIRA, Accept(card))
    table.play(BRAN, Absorb(card, ("mild",), ("Singed",)))
    assert (table.marks(BRAN), len(table[BRAN].wounds.consequences)) == ([], 1)
    table.play(BRAN, TakeBack(card))
    assert not table[BRAN].wounds.consequences
    table.refused(OnlyTheGM, BRAN, Strike("Fire", (OGRE,), stress=1))


def test_the_gms_characters_mark_what_fits_by_themselves_and_the_rest_waits(table):
    thugs = table.minions(3, 1)
    strike(table, everyone=True, stress=2)
    assert (table.marks(OGRE), table[thugs].standing, table.marks(BRAN)) == ([2], 1, [])
    (card,) = strike(table, OGRE, stress=6)
    assert table.stakes(card).waits_on == GM
    assert not table[card].verdict


def test_a_zone_burns_whoever_is_in_it_at_each_exchange_but_nobody_unseen(table):
    table.ship()
    table.npc(sheet("Shade"), hidden=True)
    table.vehicle()
    table.play(GM, Move(MIRA, key("Waist"), free=True))
    table.fight()
    assert [table[card].defence.character for card in strike(table, zones=(key("Deck"),), stress=1, repeat=True)] == [
        BRAN,
        OGRE,
    ]
    table.play(GM, Move(BRAN, key("Top"), free=True))
    table.play(GM, Move(MIRA, key("Deck"), free=True))
    assert list(next_exchange(table)) == [MIRA, OGRE]
    table.play(GM, EndHazard(key("Fire")))
    assert next_exchange(table) == {}


def test_an_attack_rolls_once_for_all_and_each_defends_with_no_armor(table):
    table.arrange(BRAN, skills={"Athletics": 1}, gear=[item("Plate", dice=2, armor=True)])
    table.dice("++00", "0000", "+++0")
    hit, miss = strike(table, BRAN, MIRA, name="Rockslide", rating=1)
    assert (table.drawn, table[hit].shifts, table[miss].shifts) == (12, 2, 0)
    table.play(GM, Adjust(hit, modifier=1))
    assert (table[hit].shifts, table[miss].shifts) == (3, 1)
    table.invoke(hit, BRAN, STUBBORN)
    assert table[hit].shifts == 1
    table.refused(adjusting.NotForAHazard, GM, Adjust(hit, skill="Fists"))


def test_poison_goes_on_for_each_victim_until_their_defence_has_spin(table):
    table.fight()
    table.dice("0000", "+000", "0000")
    first, _ = strike(table, BRAN, MIRA, name="Poison", rating=0, defence="Endurance", repeat=True)
    assert table[first].defence.skill == "Endurance"
    cards = next_exchange(table)
    assert list(cards) == [BRAN, MIRA]
    table.play(GM, Adjust(cards[BRAN], defence_modifier=3))
    table.play(GM, Adjust(cards[MIRA], defence_modifier=3))
    table.play(GM, Adjust(cards[MIRA], defence_modifier=2))
    assert list(next_exchange(table)) == [MIRA]
    table.play(GM, EndScene(despite=table.seen().number))
    assert table.scene.hazards == []


def test_one_of_the_same_name_takes_the_new_numbers_and_keeps_its_victims(table):
    table.fight()
    strike(table, BRAN, stress=1, repeat=True)
    strike(table, MIRA, name="fire", stress=3, repeat=True)
    assert {who: table[card].shifts for who, card in next_exchange(table).items()} == {BRAN: 3, MIRA: 3}


def test_it_strikes_as_a_conflict_begins_and_in_each_run_of_a_chase(table):
    strike(table, MIRA, stress=1, repeat=True)
    table.fight()
    assert len(table.last.table.record.posted) == 1
    table.play(GM, EndConflict())
    assert not table.play(GM, StartChase(BRAN, OGRE)).table.record.posted
    _, burn = table.play(BRAN, Run(BRAN, 0)).table.record.posted
    assert table[burn].defence.character == MIRA


def test_an_exchange_that_is_reopened_and_ended_again_is_struck_in_once(table):
    table.fight()
    strike(table, MIRA, stress=1, repeat=True)
    table.play(OGRE, PassTurn(OGRE))
    table.play(MIRA, PassTurn(MIRA))
    card = table.attack(BRAN, OGRE, by=1)
    assert len(table.play(GM, Accept(card)).table.record.posted) == 1
    table.play(GM, TakeBack(card))
    assert table.scene.conflict.exchange == 1
    assert table.play(GM, Accept(card)).table.record.posted == []


def test_a_player_cannot_undo_the_pass_that_made_a_hazard_roll(table):
    table.fight()
    strike(table, MIRA, rating=0, repeat=True)
    for one in (BRAN, OGRE, MIRA):
        table.play(one, PassTurn(one))
    table.refused(OnlyTheGMCanUndo, MIRA, Undo())
    table.play(GM, Undo())
    assert (table.scene.conflict.exchange, table.scene.hazards[0].exchange) == (1, 1)


def test_an_exchange_that_ends_in_a_private_thread_brings_the_hazard_on_in_the_open(table):
    table.fight()
    strike(table, BRAN, stress=1, repeat=True)
    table.play(BRAN, PassTurn(BRAN))
    table.play(OGRE, PassTurn(OGRE))
    aside = table.roll(Maneuver(MIRA, "Art", "Singing"), thread=THREAD)
    (burn,) = table.play(MIRA, Accept(aside), thread=THREAD).table.record.posted
    assert (table[aside].venue, table[burn].audience) == (THREAD, None)
    table.refused(Overheard, GM, Strike("Trap", (MIRA,), stress=1, repeat=True), thread=THREAD)


def test_unanswered_hits_never_stop_the_exchange_from_ending(table):
    table.fight()
    strike(table, BRAN, stress=1, repeat=True)
    for _ in range(30):
        next_exchange(table)
    assert table.scene.conflict.exchange == 31


def test_standing_orders_and_full_defence_count_and_a_block_earns_no_counterattack(table):
    table.play(BRAN, SetOrders(BRAN, None, "stress"))
    strike(table, BRAN, stress=1)
    assert table.marks(BRAN) == [1]
    table.play(MIRA, FullDefence(MIRA))
    table.roll(Block(BRAN, "Weapons", MIRA), by=8)
    (card,) = strike(table, MIRA, rating=1)
    assert (table.terms(card, "defence")["full defence"], table.stakes(card).waits) == (2, False)
    assert table.scene.counterattacks == []


@pytest.mark.parametrize(("line", "left"), [("ignores fire", 0), ("ignores 1 of fire", 2), ("ignores half of fire", 1)])
def test_a_stunt_ignores_a_hazard_by_its_name(table, line, left):
    table.arrange(BRAN, stunts=[stunt("Salamander", line)])
    (card,) = strike(table, BRAN, name="Galley Fire", stress=3)
    assert (table[card].shifts, table.stakes(card).waits) == (left, bool(left))
    (other,) = strike(table, BRAN, name="Blaze", stress=3)
    assert table[other].shifts == 3
    table.press(other, "Salamander", "defence")
    assert table[other].shifts == left


def test_attached_minions_neither_help_nor_shield_and_are_struck_for_themselves(table):
    thugs = table.minions(5, 1, leader=OGRE)
    (card,) = strike(table, OGRE, rating=2)
    assert (table.terms(card, "defence"), table.marks(OGRE), table[thugs].standing) == ({"skill": 0}, [2], 5)
    strike(table, thugs, stress=2)
    assert (table.marks(OGRE), table[thugs].standing) == ([2], 3)


def test_what_strikes_someone_hidden_is_the_gms_secret_whoever_ends_the_exchange(table):
    shade = table.npc(sheet("Shade"), hidden=True)
    table.fight()
    strike(table, shade, stress=table.rules.boxes(sheet(""), "Health"), repeat=True)
    assert {event.audience for event in table.last} == {()}
    for one in (BRAN, OGRE, MIRA):
        table.play(one, PassTurn(one))
    (card,) = table.last.table.record.posted
    assert (table[card].audience, table.event(rolls.Rolled).audience) == ([], ())
    assert [(call.users, call.private) for call in table.last.calls if call.card] == [([GM], True)]


def test_it_needs_stress_or_a_rating_and_somebody_to_strike(table):
    for how in ({}, {"stress": 1, "rating": 1}, {"stress": 1, "defence": "Might"}):
        table.refused(hazards.StressOrAttack, GM, Strike("Fire", (BRAN,), **how))
    table.refused(hazards.NobodyToStrike, GM, Strike("Fire", stress=1))


def test_it_outlasts_a_victim_who_is_removed_and_a_change_of_rules(table):
    table.fight()
    strike(table, OGRE, stress=1, track="Composure", repeat=True)
    table.play(GM, Accept(strike(table, BRAN, stress=1, repeat=True, track="Composure")[0]))
    table.play(GM, RemoveNpc(OGRE))
    table.play(GM, ChangeRuleset(VOID, despite=(BRAN, MIRA)))
    assert [table[card].stake.track for card in next_exchange(table).values()] == ["Body"]


# Falls


def drop(table, height, total, who=BRAN):
    table.arrange(who, skills={"Athletics": total + 1})
    table.dice("-000")
    return table.play(GM, Drop(height, (who,))).card


def forced(table, card):
    now = table.stakes(card)
    return now.hit.forced.severity if now.hit.forced else "out" if now.waits else None


@pytest.mark.parametrize(
    ("height", "total", "harm_done"),
    [
        *((2, -1, "severe"), (2, 3, "moderate"), (2, 4, "mild"), (2, 0, "moderate")),
        *((1, -1, "moderate"), (1, 1, "mild"), (1, 2, None)),
        *((3, -1, "out"), (3, 5, "severe"), (3, 6, "moderate"), (4, 12, "out")),
    ],
)
def test_a_fall_forces_a_consequence_that_the_roll_makes_a_step_lighter_or_worse(table, height, total, harm_done):
    assert forced(table, drop(table, height, total)) == harm_done


def test_it_must_be_worded_marks_no_box_and_uses_no_turn(table):
    table.fight()
    card = drop(table, 2, 0)
    table.refused(harm.ForcedFirst, BRAN, Accept(card))
    table.refused(harm.ForcedFirst, BRAN, Absorb(card, ("mild",), ("Bruised",)))
    table.play(BRAN, Absorb(card, ("moderate",), ("Twisted Ankle",)))
    assert ([each.name for each in table[BRAN].wounds.consequences], table.marks(BRAN)) == (["Twisted Ankle"], [])
    assert (table.up(), table.scene.spins) == ([BRAN], [])


@games_with("no house rules")
def test_a_filled_slot_passes_it_up_and_with_none_left_they_are_out(table):
    table.play(BRAN, Suffer(BRAN, ("moderate",), ("Ribs",)))
    table.play(BRAN, Absorb(drop(table, 2, 0), ("severe",), ("Leg",)))
    card = drop(table, 2, 0)
    assert table.options(BRAN, Absorb, Fall) == [Fall(card)]
    table.play(BRAN, Accept(card))
    assert table[BRAN].out


def test_an_invoke_lightens_it_and_clears_a_consequence_that_was_worded_ahead(table):
    card = drop(table, 2, 2)
    table.play(BRAN, Suffer(BRAN, ("moderate",), ("Ankle",), forced=True))
    table.invoke(card, BRAN, STUBBORN)
    assert (forced(table, card), table[BRAN].wounds.consequences) == ("mild", [])


def test_a_stunt_that_ignores_falls_makes_it_shorter(table):
    table.arrange(BRAN, stunts=[stunt("Cat's Feet", "ignores 1 of falls")])
    assert forced(table, drop(table, 4, 0)) == "severe"
    table.play(GM, Undo())
    assert forced(table, drop(table, 1, -1)) is None


def test_minions_have_no_slots_so_a_fall_that_harms_them_takes_them_out(table):
    thugs = table.minions(4, 1)
    table.play(GM, Accept(table.play(GM, Drop(1, (thugs,))).card))
    assert table[thugs].out
    table.refused(people.IsAVehicle, GM, Drop(1, (table.vehicle(),)))
    assert len(table.seen().docs.every(Roll)) == 1


def test_a_repeating_hazard_is_found_again_without_its_article(table):
    for name, stress in (("The Fire", 1), ("Fire", 2)):
        table.play(GM, Strike(name, (OGRE,), stress=stress, repeat=True))
    assert [(each.name, each.size) for each in table.scene.hazards] == [("The Fire", 2)]
