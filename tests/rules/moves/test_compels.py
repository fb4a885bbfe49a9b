import pytest

from sidespeak_rules import limits
from sidespeak_rules.engine.cards.offers import Lapsed
from sidespeak_rules.engine.cards.rolls import WaitsOnYou
from sidespeak_rules.engine.fate_points import CannotPay
from sidespeak_rules.engine.people import NotYours
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.limits import NoRoom
from sidespeak_rules.moves.campaign.campaigns import StartSession
from sidespeak_rules.moves.compels import (
    AlreadyCompelled,
    Compel,
    CompelAccepted,
    CompelDeclined,
    Compelled,
    CompelPressed,
    CompelRefused,
    NotAPlayer,
    RefusalStands,
)
from sidespeak_rules.moves.invoking import InvokedAspect, InvokeForEffect
from sidespeak_rules.moves.npcs import RemoveNpc
from sidespeak_rules.moves.rolls import answering
from sidespeak_rules.moves.rolls.answering import Accept, Refuse
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.state.journal import Tally
from sidespeak_rules.state.offer import CompelTerms
from sidespeak_rules.text import NotThere
from tests.support.rules import (
    BRAN,
    BRANS_PLAYER,
    CHORISTER,
    GHOSTS,
    GM,
    MIRA,
    OGRE,
    RAIL,
    SLOW,
    STRANGER,
    STUBBORN,
    THREAD,
    sheet,
)


def compel(table, stake=1):
    card = table.play(GM, Compel(BRAN, RAIL, "He leaps first")).card
    for _ in range(stake - 1):
        table.play(BRAN, Refuse(card))
        table.play(GM, Accept(card))
    return card


def test_a_compel_waits_on_its_target(table):
    card = compel(table)
    terms = CompelTerms(aspect=RAIL, name="First Over the Rail", complication="He leaps first")
    assert (table.fact(Compelled), table.event(Compelled).card) == (Compelled(table[BRAN], terms), card)
    assert (table[card].called, table.called()) == (BRANS_PLAYER, [])
    assert table.options(BRAN, Accept, Refuse) == [Accept(card), Refuse(card)]
    table.refused(NotYours, MIRA, Accept(card))


@pytest.mark.parametrize(("stake", "points"), [(1, 11), (2, 12), (3, 13)])
def test_accepting_pays_the_last_stake_in_place_of_the_others(table, stake, points):
    card = compel(table, stake)
    gone = table.play(BRAN, Accept(card)).table.docs.gone
    event = table.event(CompelAccepted)
    assert (table.points(BRAN), gone[card].outcome) == (points, "compel-accepted")
    assert (event.fact.character.id, event.fact.terms.stake) == (BRAN, stake)
    assert (event.big, event.befell, event.card) == (stake > 1, (BRAN,), card)


@pytest.mark.parametrize(("stake", "points", "can_be_raised"), [(1, 9, True), (2, 8, True), (3, 7, False)])
def test_refusing_costs_the_last_stake_in_place_of_the_others(table, stake, points, can_be_raised):
    card = compel(table, stake)
    table.play(BRAN, Refuse(card))
    fact = table.fact(CompelRefused)
    assert (table.points(BRAN), table[card] is not None, table.called()) == (points, can_be_raised, [])
    assert (fact.character.id, fact.terms.stake, table.event(CompelRefused).card) == (BRAN, stake, card)


def test_raising_calls_on_the_player_again_and_an_earlier_stake_counts_as_never_spent(table):
    card = compel(table, 2)
    assert (table.called(), table.fact(CompelPressed)) == (
        [(BRANS_PLAYER, WaitsOnYou)],
        CompelPressed(table[BRAN], table[card].terms),
    )
    tallies = table.play(BRAN, Accept(card)).table.record.tallies
    assert tallies == [Tally("fate points", BRAN, 1, reverses=True), Tally("fate points", BRAN, 2)]


@pytest.mark.parametrize(("points", "stake", "able"), [(0, 1, False), (1, 1, True), (1, 2, False), (2, 2, True)])
def test_someone_who_cannot_pay_can_only_accept(table, points, stake, able):
    table.arrange(BRAN, fate_points=points)
    card = compel(table, stake)
    assert answering.choices(table.seen(), table[card]) == ([Accept(card), Refuse(card)] if able else [Accept(card)])
    assert table.game.allows(BRANS_PLAYER, Refuse(card)) is able


def test_an_npcs_aspect_and_empty_purse_stay_secret_in_a_compel(table):
    table.arrange(OGRE, fate_points=0)
    card = table.play(GM, Compel(OGRE, SLOW)).card
    assert (table[card].terms.name, answering.choices(table.seen(), table[card])) == ("", [Accept(card), Refuse(card)])
    assert type(table.refused(CannotPay, GM, Refuse(card)).bought) is CompelRefused


def test_minions_can_only_accept_and_gain_nothing(table):
    thugs = table.minions(2, 1)
    card = table.play(GM, Compel(thugs, table.place(BRAN, "Smoke"))).card
    assert answering.choices(table.seen(), table[card]) == [Accept(card)]
    table.play(GM, Accept(card))
    assert table.points(thugs) == 0


def test_fate_points_stop_at_their_limit(table):
    table.arrange(BRAN, fate_points=999)
    assert table.play(BRAN, Accept(compel(table))).table.record.tallies == []


def test_the_gm_may_let_a_refusal_stand(table):
    table.arrange(BRAN, fate_points=1)
    card = compel(table)
    table.play(BRAN, Refuse(card))
    assert (table.options(GM, Accept, Refuse), table.options(BRAN, Accept)) == ([Accept(card), Refuse(card)], [])
    table.play(GM, Refuse(card))
    assert (table[card], table.points(BRAN), table.fact(RefusalStands).terms.paid) == (None, 0, 1)


@pytest.mark.parametrize("since", [MakeRoll(BRAN), EndScene(), StartSession(refresh=False)])
def test_a_refusal_can_be_raised_until_they_act_or_the_scene_or_session_changes(table, since):
    card = compel(table)
    table.roll(MakeRoll(BRAN))
    table.play(BRAN, Refuse(card))
    table.roll(MakeRoll(MIRA))
    gone = table.play(GM, since).table.docs.gone
    assert (gone[card].outcome, table.fact(Lapsed).offer.id, table.points(BRAN)) == ("lapsed", card, 9)


def test_compelling_again_raises_a_refusal_but_does_not_repeat_an_offer(table):
    card = compel(table)
    assert table.refused(AlreadyCompelled, GM, Compel(BRAN, RAIL)).offer.id == card
    table.play(BRAN, Refuse(card))
    table.refused(AlreadyCompelled, MIRA, Compel(BRAN, RAIL))
    table.play(GM, Compel(BRAN, RAIL))
    assert (table[card].terms.stake, table[card].terms.complication) == (2, "He leaps first")


def test_another_aspect_or_another_thread_makes_another_compel(table):
    compel(table)
    assert table.play(GM, Compel(BRAN, STUBBORN)).card
    assert table[table.play(GM, Compel(BRAN, RAIL), thread=THREAD).card].audience == [BRANS_PLAYER, THREAD]


def test_a_players_compel_is_a_proposal_for_the_gm_to_take_up(table):
    card = table.play(MIRA, Compel(BRAN, RAIL, "He leaps")).card
    assert (table[card].terms.stage, table[card].called) == ("proposed", GM)
    table.refused(OnlyTheGM, BRAN, Accept(card))
    table.play(GM, Compel(BRAN, RAIL, "He falls"))
    terms = table[card].terms
    assert (terms.stage, terms.stake, terms.complication) == ("offered", 1, "He falls")


def test_a_compel_is_from_someone_at_the_table_with_an_aspect_of_its_target_or_the_scene(table):
    table.refused(NotAPlayer, STRANGER, Compel(BRAN, RAIL))
    table.refused(NotThere, GM, Compel(BRAN, CHORISTER))
    table.refused(NotThere, BRAN, Compel(OGRE, SLOW))
    smoke = table.place(BRAN, "Smoke")
    aspects = {BRAN: (STUBBORN, RAIL, smoke), MIRA: (CHORISTER, GHOSTS, smoke), OGRE: (smoke,)}
    assert table.options(BRAN, Compel) == [Compel(who, aspect) for who in aspects for aspect in aspects[who]]


def test_only_so_many_offers_can_wait(table, monkeypatch):
    monkeypatch.setattr(limits, "WAITING_OFFERS", 1)
    compel(table)
    table.refused(NoRoom, GM, Compel(BRAN, STUBBORN))


def test_a_tag_for_effect_on_someone_else_asks_the_gm_for_a_compel(table):
    card = table.play(MIRA, InvokeForEffect(MIRA, RAIL)).card
    offer = table[card]
    assert (offer.parties, offer.terms.stage, offer.terms.name) == ([BRAN, MIRA], "proposed", "First Over the Rail")
    assert table.event(InvokedAspect).card == card
    table.play(GM, Accept(card))
    table.play(BRAN, Accept(card))
    assert (table.points(MIRA), table.points(BRAN)) == (4, 11)


@pytest.mark.parametrize(("by", "pay"), [(1, False), (3, False), (3, True)])
def test_a_tag_for_effect_is_given_back_if_the_gm_declines(table, by, pay):
    prone = table.place(BRAN, "Prone", OGRE, by=by)
    before = table[OGRE].aspects
    table.play(GM, Refuse(table.play(BRAN, InvokeForEffect(BRAN, prone, pay)).card))
    assert (table[OGRE].aspects, table.points(BRAN), table.fact(CompelDeclined).character.id) == (before, 10, OGRE)


def test_a_tag_is_not_given_back_once_its_maker_has_gone(table):
    friend = table.npc(sheet("Friend"), side="party")
    card = table.play(BRAN, InvokeForEffect(BRAN, table.place(friend, "Prone", OGRE))).card
    table.play(GM, RemoveNpc(friend))
    table.play(GM, Refuse(card))
    assert (table[OGRE].aspects.tags, table.points(BRAN)) == ([], 10)


def test_declining_a_plain_proposal_costs_nobody_anything(table):
    assert table.play(GM, Refuse(table.play(MIRA, Compel(BRAN, RAIL)).card)).table.record.tallies == []
