"""Settling a card, and taking a settlement back."""

import pytest

from sidespeak_rules.engine.cards import resolvers
from sidespeak_rules.engine.cards.resolvers import Standing
from sidespeak_rules.engine.cards.rolls import AlreadySettled, Dropped, Tried, WaitsOnYou
from sidespeak_rules.engine.cards.settling import NotYoursToSettle, Settled
from sidespeak_rules.engine.cards.take_back import BuiltOn, TakenBack
from sidespeak_rules.engine.turns import ExchangeReopened, TurnRegained, TurnStays
from sidespeak_rules.extras.magic import Cast
from sidespeak_rules.fate3.assessing import Assess
from sidespeak_rules.fate3.blocking import Block
from sidespeak_rules.fate3.maneuvers import Maneuver
from sidespeak_rules.fate3.movement import Move
from sidespeak_rules.moves.campaign.undoing import Undo
from sidespeak_rules.moves.conflicts import EndConflict, EndExchange, Hold, LeaveConflict, PassTurn
from sidespeak_rules.moves.full_defence import FullDefence
from sidespeak_rules.moves.harm import Absorb, Fall
from sidespeak_rules.moves.hits.consequences_without_a_hit import Suffer
from sidespeak_rules.moves.invoking import ChangeFatePoints, InvokeForEffect
from sidespeak_rules.moves.rolls import answering
from sidespeak_rules.moves.rolls.answering import Accept, Refuse, StillOpen, TakeBack
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.moves.scenes.scene_setup import SetAspect
from sidespeak_rules.state.aspects import Aspects
from sidespeak_rules.state.character import Wounds
from sidespeak_rules.text import NotThere, key
from tests.support.rules import BRAN, BRANS_PLAYER, CHORISTER, GM, MIRA, MIRAS_PLAYER, OGRE, STUBBORN, THREAD
from tests.support.rulesets import games_with


def settled_hit(table, actor=OGRE, target=BRAN):
    hit = table.attack(actor, target, by=2)
    table.play(target, Accept(hit))
    return hit


def test_a_verdict_keeps_how_when_and_by_whom_a_card_was_settled(table):
    table.fight()
    hit = settled_hit(table)
    verdict = table[hit].verdict
    assert (verdict.title, verdict.outcome, verdict.by, verdict.automatic) == ("tried", "hit-landed", 12, False)
    assert (verdict.entry, verdict.exchange, verdict.used_turn) == (table.last.table.number, 1, True)
    assert (table.fact(Tried).roll.id, table.fact(Settled).roll.id, table.event(Settled).card) == (hit,) * 3
    assert table.refused(AlreadySettled, BRAN, Accept(hit)).roll.id == hit


def test_a_miss_waits_for_nobody_and_either_side_may_let_it_stand(table):
    miss = table.attack(BRAN, OGRE, by=-6)
    assert (answering.choices(table.seen(), table[miss]), table[miss].called) == ([], None)
    assert table.refused(NotYoursToSettle, MIRA, Accept(miss)).roll.id == miss
    table.play(BRAN, Accept(miss))
    assert (table.fact(Settled).landed, table[miss].verdict.result) == (Standing(table[miss]), "miss")


@pytest.mark.parametrize(("by", "big"), [(5, False), (6, True)])
def test_a_success_by_six_is_memorable(table, by, big):
    table.place(BRAN, "Smoke", by=by)
    assert table.event(Settled).big is big


def test_a_roll_is_not_an_offer_to_refuse(table):
    table.refused(resolvers.NothingToRefuse, BRAN, Refuse(table.attack(OGRE, BRAN, by=1)))


def test_a_card_in_a_private_thread_is_not_there_for_anyone_else(table):
    hit = table.attack(OGRE, BRAN, by=1, thread=THREAD)
    table.refused(NotThere, MIRA, Accept(hit))
    assert table.options(BRAN, Accept) == [Accept(hit)]


def test_a_card_calls_on_someone_only_when_it_comes_to_wait_on_them(table):
    card = table.attack(BRAN, MIRA, by=1)
    assert (table.called(), table[card].called) == ([], MIRAS_PLAYER)
    table.invoke(card, BRAN, None)
    assert table.called() == []
    table.invoke(card, MIRA, CHORISTER)
    table.invoke(card, BRAN, None)
    assert (table.called(), table.last.calls[0].card) == ([(MIRAS_PLAYER, WaitsOnYou)], card)
    assert table.fact(WaitsOnYou).card.id == card


def test_a_card_that_still_waits_when_the_scene_ends_lands_nothing(table):
    hit = table.attack(OGRE, BRAN, by=2)
    miss = table.attack(MIRA, OGRE, by=-1)
    block = table.roll(Block(BRAN, "Weapons", MIRA))
    gone = table.play(GM, EndScene(keep_stress=True, despite=table.game.store.number)).table.docs.gone
    verdicts = [(gone[card].verdict.title, gone[card].verdict.outcome, gone[card].verdict.result) for card in gone]
    assert list(gone) == [hit, miss, block]
    assert verdicts == [("tried", "dropped", "dropped"), ("tried", "standing", "miss"), ("tried", "standing", "miss")]
    assert (table.marks(BRAN), table.fact(Dropped).roll.id) == ([], hit)


@pytest.mark.parametrize("who", [BRAN, MIRA, GM])
def test_either_side_can_take_a_settlement_back(table, who):
    hit = table.attack(MIRA, BRAN, by=5)
    table.play(BRAN, Absorb(hit, ("mild",), ("Bruised",)))
    verdict = table[hit].verdict
    table.play(who, TakeBack(hit))
    assert (table[BRAN].wounds, table[hit].verdict) == (Wounds(), None)
    event = table.event(TakenBack)
    assert (event.fact, event.card, event.befell) == (TakenBack(table[hit], verdict), hit, (MIRA, BRAN))
    assert table.called() == ([] if who == BRAN else [(BRANS_PLAYER, WaitsOnYou)])


def test_only_a_settled_card_can_be_taken_back_and_not_by_a_bystander(table):
    hit = table.attack(OGRE, BRAN, by=2)
    assert table.refused(StillOpen, BRAN, TakeBack(hit)).roll.id == hit
    table.play(BRAN, Accept(hit))
    table.refused(NotYoursToSettle, MIRA, TakeBack(hit))
    assert (table.options(BRAN, Accept, TakeBack), table.options(MIRA, TakeBack)) == ([TakeBack(hit)], [])


@pytest.mark.parametrize("actor", [BRAN, OGRE])
def test_a_settlement_stands_once_either_side_acts(table, actor):
    hit = settled_hit(table)
    table.roll(MakeRoll(MIRA))
    assert table[hit]
    table.roll(MakeRoll(actor))
    table.refused(NotThere, BRAN, TakeBack(hit))


def test_a_settlement_stands_once_its_target_takes_another_hit(table):
    first = settled_hit(table)
    table.play(BRAN, Accept(table.attack(MIRA, BRAN, by=-1)))
    table.place(MIRA, "Prone", BRAN)
    assert table[first]
    second = settled_hit(table, MIRA)
    assert table[BRAN].cards == [second]


def test_a_hit_cannot_be_taken_back_once_the_wounds_have_changed(table):
    hit = settled_hit(table)
    table.play(BRAN, Suffer(BRAN, ("mild",), ("Winded",), forced=True))
    table.refused(BuiltOn, BRAN, TakeBack(hit))


def test_taking_back_a_maneuver_leaves_what_others_have_placed_since(table):
    table.place(BRAN, "Smoke")
    (card,) = table[BRAN].cards
    table.place(MIRA, "Noise")
    table.play(BRAN, TakeBack(card))
    held = table.scene.aspects
    assert ([each.name for each in held.placed], [tag.aspect for tag in held.tags]) == (["Noise"], ["Noise"])


def test_a_maneuver_cannot_be_taken_back_once_its_tag_is_used(table):
    smoke = table.place(BRAN, "Smoke")
    table.play(MIRA, InvokeForEffect(MIRA, smoke))
    table.refused(BuiltOn, BRAN, TakeBack(table[BRAN].cards[0]))


def test_taking_back_a_removal_puts_the_aspect_and_its_tag_back(table):
    smoke = table.place(MIRA, "Smoke")
    before = table.scene.aspects
    card = table.roll(Maneuver(BRAN, "Might", removing=smoke))
    table.play(BRAN, Accept(card))
    table.play(BRAN, TakeBack(card))
    assert table.scene.aspects == before


@pytest.mark.parametrize("thread", [None, THREAD])
def test_taking_back_an_assessment_hides_the_aspect_again(table, thread):
    card = table.roll(Assess(MIRA, OGRE), thread=thread)
    table.play(GM, Accept(card))
    table.play(GM, TakeBack(card))
    assert table[OGRE].aspects == Aspects()


@games_with("magic")
def test_taking_back_a_spell_lifts_it(table):
    card = table.roll(Cast(MIRA, target=BRAN, skill="Weapons"))
    table.play(GM, Accept(card))
    assert len(table[BRAN].spells) == 1
    table.play(GM, TakeBack(card))
    assert table[BRAN].spells == []


def test_a_hit_that_is_taken_back_leaves_later_aspects_alone(table):
    hit = settled_hit(table)
    table.place(MIRA, "Prone", BRAN)
    table.play(BRAN, TakeBack(hit))
    assert (table.marks(BRAN), len(table[BRAN].aspects.placed)) == ([], 1)


# Turns


def test_taking_back_gives_the_turn_back(table):
    table.fight()
    hit = settled_hit(table, BRAN, OGRE)
    table.play(BRAN, TakeBack(hit))
    assert (table.up(), table.fact(TurnRegained)) == ([BRAN], TurnRegained(table[BRAN]))
    table.play(GM, Accept(hit))
    assert table.up() == [OGRE]


def last_hit_of_an_exchange(table):
    table.play(BRAN, FullDefence(BRAN))
    table.play(GM, PassTurn(OGRE))
    return settled_hit(table, MIRA, OGRE)


def test_taking_back_the_last_action_reopens_the_exchange_as_it_was(table):
    table.ship()
    table.fight(surprised=(OGRE,))
    table.play(MIRA, Hold(MIRA))
    table.play(BRAN, Move(BRAN, key("Waist")))
    table.roll(Block(OGRE, "Might", action="Leave"))
    table.play(BRAN, FullDefence(BRAN))
    table.play(GM, PassTurn(OGRE))
    hit = table.attack(MIRA, OGRE, by=1)
    table.play(GM, Accept(hit))
    assert table.scene.conflict.exchange == 2
    table.play(MIRA, TakeBack(hit))
    fight = table.scene.conflict
    assert (fight.exchange, fight.acted, fight.surprised, fight.moved) == (1, [BRAN, OGRE], [OGRE], {BRAN: 1})
    assert (len(table.scene.blocks), table.scene.full_defence, fight.up, fight.last) == (1, [BRAN], MIRA, None)
    assert (table.fact(ExchangeReopened), table.facts(TurnRegained)) == (ExchangeReopened(1), [])


def test_reopening_an_exchange_takes_back_the_points_that_its_end_paid(table):
    table.fight()
    table.play(BRAN, PassTurn(BRAN))
    table.play(MIRA, PassTurn(MIRA))
    hit = table.attack(OGRE, BRAN, by=1)
    table.invoke(hit, OGRE, STUBBORN)
    table.play(BRAN, Accept(hit))
    assert table.points(BRAN) == 11
    table.play(BRAN, TakeBack(hit))
    assert (table.points(BRAN), table.scene.conflict.owed, table.scene.conflict.exchange) == (10, [BRAN], 1)


@pytest.mark.parametrize(
    "since",
    [
        PassTurn(BRAN),
        Hold(BRAN),
        Move(BRAN, key("Waist")),
        Maneuver(BRAN, "Might", "Smoke"),
        EndExchange(2),
        LeaveConflict(BRAN),
    ],
)
def test_the_turn_stays_gone_once_the_next_exchange_has_begun(table, since):
    table.ship()
    table.fight()
    hit = last_hit_of_an_exchange(table)
    table.play(GM, since)
    before = table.scene.conflict
    table.play(MIRA, TakeBack(hit))
    assert (table.facts(TurnStays), table.scene.conflict, table.marks(OGRE)) == ([TurnStays()], before, [])


def test_an_exchange_is_not_reopened_for_a_card_that_used_no_turn(table):
    table.fight()
    card = table.roll(MakeRoll(BRAN))
    table.play(BRAN, Accept(card))
    table.play(GM, EndExchange(1))
    table.play(BRAN, TakeBack(card))
    assert (table.scene.conflict.exchange, table.facts(TurnStays)) == (2, [])


@games_with("three boxes")
def test_an_exchange_is_reopened_for_someone_who_is_no_longer_out(table):
    table.fight()
    table.play(BRAN, PassTurn(BRAN))
    table.play(MIRA, PassTurn(MIRA))
    hit = table.attack(BRAN, OGRE, by=0)
    table.invoke(hit, BRAN, None, None, None, None)
    table.play(GM, Fall(hit))
    assert table.scene.conflict.exchange == 2
    table.play(GM, TakeBack(hit))
    assert (table.scene.conflict.exchange, table.up()) == (1, [OGRE])


def test_a_settlement_from_an_earlier_conflict_gives_no_turn_in_this_one(table):
    table.fight()
    hit = settled_hit(table, BRAN, OGRE)
    table.play(GM, EndConflict())
    table.fight()
    table.play(BRAN, PassTurn(BRAN))
    table.play(BRAN, TakeBack(hit))
    assert (table.up(), table.facts(TurnStays)) == ([OGRE], [])


def test_reviewing_an_open_card_is_not_relying_on_the_scene(table):
    table.attack(OGRE, BRAN, by=1)
    entry = table.play(GM, SetAspect("Smoke")).table.number
    table.play(BRAN, ChangeFatePoints(BRAN, -1))
    table.play(GM, Undo(entry))
    assert table.scene.aspects.placed == []
