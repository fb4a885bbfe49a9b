import pytest

from sidespeak_rules.engine.cards.rolls import WaitsOnYou
from sidespeak_rules.engine.people import IsOut, NotYours
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.fate3.conceding import (
    AlreadyConceding,
    Concede,
    Conceded,
    ConcedeToWhom,
    ConcessionOffered,
    ConcessionRefused,
    FightGoesOn,
    OfferWasReasonable,
)
from sidespeak_rules.moves.compels import Compel
from sidespeak_rules.moves.rolls.answering import Accept, Refuse
from sidespeak_rules.state.character import Wounds
from sidespeak_rules.text import Blank
from tests.support.rules import BRAN, GM, MIRA, MIRAS_PLAYER, OGRE, RAIL, THREAD, sheet


def concede(table, to=None, loser=BRAN):
    return table.play(loser, Concede(loser, "I yield", to)).card


def test_an_accepted_concession_takes_them_out_unharmed_and_pays_nothing(table):
    table.fight()
    hit = table.attack(MIRA, BRAN, by=9)
    card = concede(table)
    assert (table.fact(ConcessionOffered), table[card].called) == (ConcessionOffered(table[BRAN], "I yield"), 13)
    table.refused(NotYours, BRAN, Accept(card))
    table.play(MIRA, Accept(card))
    assert (table[BRAN].wounds, table.points(BRAN), table.points(MIRA)) == (Wounds(taken_out=True), 10, 5)
    assert (table.fact(Conceded), table.event(Conceded).big) == (Conceded(table[BRAN], "I yield"), True)
    assert (table.stakes(hit).waits, table.scene.conflict.acted) == (False, [MIRA])
    table.refused(IsOut, BRAN, Concede(BRAN, "Again"))


def test_a_reasonable_offer_that_is_refused_moves_a_point_to_the_offerer(table):
    card = concede(table, MIRA)
    table.play(MIRA, Refuse(card))
    assert (table.fact(ConcessionRefused), table.called()) == (ConcessionRefused(table[BRAN]), [(GM, WaitsOnYou)])
    table.refused(OnlyTheGM, MIRA, Refuse(card))
    table.play(GM, Accept(card))
    assert (table.points(BRAN), table.points(MIRA), table[BRAN].out) == (11, 4, False)
    assert table.fact(OfferWasReasonable) == OfferWasReasonable(table[BRAN], table[MIRA], table[BRAN])


def test_an_unreasonable_offer_moves_nothing(table):
    card = concede(table, OGRE)
    table.play(GM, Refuse(card))
    table.play(GM, Refuse(card))
    assert (table.points(BRAN), table.points(OGRE), table[card]) == (10, 3, None)
    assert table.fact(FightGoesOn) == FightGoesOn(table[BRAN])


@pytest.mark.parametrize("refuser", ["nobody", "minions", "penniless"])
def test_the_offerer_gains_a_point_even_if_the_refuser_has_none_to_lose(table, refuser):
    table.arrange(OGRE, fate_points=0)
    card = concede(table, {"nobody": None, "minions": table.minions(2, 1), "penniless": OGRE}[refuser])
    table.play(GM, Refuse(card))
    table.play(GM, Accept(card))
    assert (table.points(BRAN), table.points(OGRE)) == (11, 0)
    assert (table.fact(OfferWasReasonable).refuser is None) == (refuser != "penniless")


def test_minions_gain_nothing_from_a_reasonable_offer(table):
    card = table.play(GM, Concede(table.minions(2, 1), "We run", BRAN)).card
    table.play(BRAN, Refuse(card))
    table.play(GM, Accept(card))
    assert table.fact(OfferWasReasonable).gainer is None


def test_a_companions_reasonable_offer_pays_its_leader(table):
    card = table.play(GM, Concede(table.companion(sheet("Imp"), OGRE), "I run", BRAN)).card
    table.play(BRAN, Refuse(card))
    table.play(GM, Accept(card))
    assert table.fact(OfferWasReasonable).gainer.id == OGRE
    assert table.points(OGRE) == 4


def test_a_companions_refusal_costs_its_leader(table):
    card = concede(table, table.companion(sheet("Imp"), OGRE))
    table.play(GM, Refuse(card))
    table.play(GM, Accept(card))
    assert (table.points(OGRE), table.fact(OfferWasReasonable).refuser.id) == (2, OGRE)


def test_a_concession_goes_to_whoever_is_named_before_whoever_is_hitting(table):
    table.attack(OGRE, BRAN, by=1)
    assert table[concede(table, MIRA)].called == MIRAS_PLAYER


def test_a_concession_to_a_private_hit_is_as_private(table):
    table.attack(OGRE, BRAN, by=1, thread=THREAD)
    assert table[concede(table)].venue == THREAD


def test_a_concession_made_in_a_private_thread_stays_in_that_one(table):
    table.attack(OGRE, BRAN, by=1, thread=THREAD)
    assert table[table.play(BRAN, Concede(BRAN, "I yield"), thread=THREAD + 1).card].venue == THREAD + 1


def test_a_concession_needs_terms_and_an_npc_needs_someone_to_concede_to(table):
    table.refused(Blank, BRAN, Concede(BRAN))
    assert table.refused(ConcedeToWhom, GM, Concede(OGRE, "I yield")).loser.id == OGRE
    table.refused(ConcedeToWhom, BRAN, Concede(BRAN, "I yield", BRAN))
    assert table.options(GM, Concede) == [Concede(BRAN), Concede(MIRA)]


def test_each_character_has_one_offer_out_at_a_time(table):
    table.play(GM, Compel(BRAN, RAIL))
    concede(table, loser=MIRA)
    card = concede(table)
    refusal = table.refused(AlreadyConceding, BRAN, Concede(BRAN, "Please"))
    assert (refusal.loser.id, refusal.offer.id) == (BRAN, card)
