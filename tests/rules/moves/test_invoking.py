import random

import pytest

from sidespeak_rules import limits
from sidespeak_rules.engine.aspects import aspect_id
from sidespeak_rules.engine.cards.rolls import Changed
from sidespeak_rules.engine.fate_points import CannotPay, PaidForBeingTagged, PointAlreadySpent
from sidespeak_rules.engine.people import NotYours
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.extras.magic import Cast
from sidespeak_rules.limits import NoRoom, OutOfRange
from sidespeak_rules.maths.dice import Throw
from sidespeak_rules.moves import invoke_costs
from sidespeak_rules.moves.conflicts import EndConflict, EndExchange
from sidespeak_rules.moves.invoke_costs import Barred, NotFree
from sidespeak_rules.moves.invoking import (
    AlreadyOnTheRoll,
    BoughtOne,
    CannotReroll,
    ChangeFatePoints,
    FatePointsChanged,
    Invoke,
    InvokedAspect,
    InvokeForEffect,
    MinionsHaveNone,
    NoChange,
    Pick,
    PriceHasChanged,
)
from sidespeak_rules.moves.rolls.answering import Accept, TakeBack
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.scenes.scene_setup import SetAspect
from sidespeak_rules.state.aspects import Aspects, FreeTag
from sidespeak_rules.state.journal import Tally
from sidespeak_rules.state.roll import Invoked
from sidespeak_rules.text import NotThere
from tests.support.rules import (
    BRAN,
    BRANS_PLAYER,
    CHORISTER,
    GHOSTS,
    GM,
    MIRA,
    MIRAS_PLAYER,
    OGRE,
    RAIL,
    SLOW,
    STUBBORN,
    THREAD,
    sheet,
)
from tests.support.rulesets import games_with


def invoke(card, roller, *aspects, terms="usual", reroll=False):
    return Invoke(card, roller, tuple(Pick(each, terms) for each in aspects), reroll)


def test_a_point_buys_two_with_an_aspect_and_each_aspect_counts_once(table):
    card = table.roll(MakeRoll(BRAN))
    assert table.refused(AlreadyOnTheRoll, BRAN, invoke(card, BRAN, RAIL, RAIL)).aspect.id == RAIL
    table.invoke(card, BRAN, RAIL)
    assert (table[card].actor.invokes, table.points(BRAN)) == ([Invoked(RAIL, "First Over the Rail", 2)], 9)
    (fact,) = table.fact(Changed).by
    assert (fact.character.id, fact.aspect.id, fact.tag, fact.effect) == (BRAN, RAIL, None, "bonus")
    assert table.last.table.record.tallies == [Tally("fate points", BRAN, -1)]
    table.refused(AlreadyOnTheRoll, BRAN, invoke(card, BRAN, RAIL, reroll=True))


def test_a_point_alone_buys_one_as_often_as_it_is_paid(table):
    card = table.roll(MakeRoll(BRAN))
    table.invoke(card, BRAN, None, None)
    assert (table[card].actor.invokes, table.points(BRAN)) == ([Invoked(None, "", 1)] * 2, 8)
    assert table.fact(Changed).by == (BoughtOne(table[BRAN]),) * 2


@games_with("gear-dice")
def test_a_reroll_of_the_whole_pool_stands_and_earlier_bonuses_stay(table):
    table.dice("+++++")
    card = table.attack(BRAN, OGRE)
    table.invoke(card, BRAN, RAIL)
    table.dice("----0")
    table.invoke(card, BRAN, STUBBORN, reroll=True)
    assert (table[card].actor.total, table.points(BRAN), table.fact(Changed).by[0].effect) == (2, 8, "reroll")


def test_a_reroll_takes_an_aspect_and_fudge_dice_alone(table):
    table.refused(CannotReroll, BRAN, invoke(table.roll(MakeRoll(BRAN)), BRAN, None, reroll=True))
    card = table.roll(MakeRoll(BRAN, throws=(Throw(), Throw(1, 6, 1))))
    table.refused(CannotReroll, BRAN, invoke(card, BRAN, RAIL, reroll=True))


def test_several_invokes_are_paid_for_all_together_or_not_at_all(table):
    table.arrange(BRAN, fate_points=1)
    card = table.roll(MakeRoll(BRAN))
    refusal = table.refused(CannotPay, BRAN, invoke(card, BRAN, RAIL, None))
    assert (refusal.payer.id, refusal.price, type(refusal.bought)) == (BRAN, 1, BoughtOne)
    assert table.refused(CannotPay, BRAN, invoke(card, BRAN, None, RAIL)).bought.aspect.id == RAIL


def test_one_invokes_on_ones_own_side_with_aspects_that_one_knows_of(table):
    card = table.attack(BRAN, OGRE)
    table.refused(NotThere, MIRA, invoke(card, MIRA, CHORISTER))
    table.refused(NotYours, BRAN, invoke(card, OGRE, None))
    table.refused(PriceHasChanged, BRAN, invoke(card, BRAN))
    refusal = table.refused(PriceHasChanged, BRAN, invoke(card, BRAN, SLOW))
    assert (refusal.roll.id, refusal.roller.id) == (card, BRAN)


def test_an_npcs_hidden_aspect_goes_on_a_card_without_its_name(table):
    card = table.attack(BRAN, OGRE)
    table.invoke(card, OGRE, SLOW)
    assert table[card].defence.invokes == [Invoked(SLOW, "", 2)]


@games_with("magic")
def test_a_magus_who_rolls_both_sides_says_which(table):
    card = table.roll(Cast(MIRA, target=MIRA, skill="Empathy"))
    table.play(MIRA, Invoke(card, MIRA, (Pick(None),), defending=True))
    table.play(MIRA, Invoke(card, MIRA, (Pick(GHOSTS),)))
    assert (table[card].actor.total, table[card].defence.total) == (6, 1)


def test_a_roll_takes_only_so_many_invokes(table, monkeypatch):
    monkeypatch.setattr(limits, "INVOKES", 2)
    table.refused(NoRoom, BRAN, invoke(table.roll(MakeRoll(BRAN)), BRAN, None, None, None))


# Paying an opponent


def test_outside_a_conflict_a_paid_tag_reaches_the_opponent_when_the_card_ends(table):
    hit = table.attack(OGRE, BRAN, by=-1)
    table.invoke(hit, OGRE, RAIL, STUBBORN)
    assert (table.points(OGRE), table.points(BRAN)) == (1, 10)
    table.play(BRAN, Accept(hit))
    assert (table.points(BRAN), table.fact(PaidForBeingTagged)) == (12, PaidForBeingTagged(table[BRAN], 2))
    table.roll(MakeRoll(BRAN))
    assert table.points(BRAN) == 12


def test_a_miss_pays_its_tags_when_play_moves_past_it(table):
    table.invoke(table.attack(OGRE, BRAN, by=-2), OGRE, RAIL)
    table.roll(MakeRoll(OGRE))
    assert table.points(BRAN) == 11


@pytest.mark.parametrize("ending", [EndExchange(1), EndConflict()])
def test_in_a_conflict_a_paid_tag_reaches_the_opponent_when_the_exchange_ends(table, ending):
    table.fight()
    hit = table.attack(OGRE, BRAN, by=1)
    table.invoke(hit, OGRE, RAIL)
    table.play(BRAN, Accept(hit))
    assert table.points(BRAN) == 10
    table.play(GM, ending)
    assert (table.points(BRAN), table.fact(PaidForBeingTagged).points) == (11, 1)


def test_a_tag_paid_in_a_private_thread_is_handed_over_there(table):
    table.fight()
    hit = table.attack(OGRE, BRAN, by=1, thread=THREAD)
    table.invoke(hit, OGRE, RAIL)
    table.play(BRAN, Accept(hit))
    assert (table.points(BRAN), table.event(PaidForBeingTagged).audience) == (11, (BRANS_PLAYER, THREAD))


@pytest.mark.parametrize(("target", "points"), [(OGRE, 5), (MIRA, 6)])
def test_an_ally_is_paid_only_if_they_oppose_the_roll(table, target, points):
    card = table.attack(BRAN, target, by=-5)
    table.invoke(card, BRAN, CHORISTER, RAIL)
    table.play(BRAN, Accept(card))
    assert (table.points(MIRA), table.points(BRAN)) == (points, 8)


def test_nobody_is_paid_for_a_free_tag_and_minions_for_none(table):
    thugs = table.minions(3, 1)
    prone, dazed = table.place(MIRA, "Prone", OGRE), table.place(MIRA, "Dazed", thugs)
    card = table.roll(MakeRoll(BRAN))
    table.play(BRAN, Invoke(card, BRAN, (Pick(prone), Pick(dazed, "paid"))))
    assert [each.owed_to for each in table[card].actor.invokes] == [None, None]


def test_taking_a_card_back_takes_back_the_point_unless_it_is_spent(table):
    table.arrange(BRAN, fate_points=0)
    hit = table.attack(OGRE, BRAN, by=1)
    table.invoke(hit, OGRE, RAIL)
    table.play(BRAN, Accept(hit))
    table.play(BRAN, TakeBack(hit))
    assert (table.points(BRAN), table.last.table.record.tallies) == (0, [Tally("fate points", BRAN, -1, reverses=True)])
    table.play(BRAN, Accept(hit))
    table.play(BRAN, ChangeFatePoints(BRAN, -1))
    assert table.refused(PointAlreadySpent, BRAN, TakeBack(hit)).character.id == BRAN


# Free tags


def test_an_ally_may_use_a_free_tag_once(table):
    smoke = table.place(MIRA, "Smoke")
    card = table.roll(MakeRoll(BRAN))
    table.invoke(card, BRAN, smoke)
    assert table[card].actor.invokes == [Invoked(smoke, "Smoke", 2, f"player {MIRAS_PLAYER}", "Mira")]
    assert (table.points(BRAN), table.fact(Changed).by[0].tag.maker) == (10, MIRA)
    table.invoke(table.roll(MakeRoll(BRAN)), BRAN, smoke)
    assert table.points(BRAN) == 9


def test_the_maker_of_a_private_tag_is_not_named_in_public(table):
    smoke = table.place(BRAN, "Smoke", thread=THREAD)
    card = table.roll(MakeRoll(BRAN))
    table.invoke(card, BRAN, smoke)
    assert table[card].actor.invokes == [Invoked(smoke, "", 2, f"player {BRANS_PLAYER}", "")]


def test_a_tag_earned_in_private_is_not_there_for_anyone_else(table):
    table.play(GM, SetAspect("Smoke"))
    smoke = table.place(MIRA, "Smoke", thread=THREAD)
    table.invoke(table.roll(MakeRoll(BRAN)), BRAN, smoke)
    assert (table.points(BRAN), len(table.scene.aspects.tags)) == (9, 1)


def test_ones_own_tag_is_used_before_a_friends(table):
    table.place(MIRA, "Smoke")
    smoke = table.place(BRAN, "Smoke")
    table.invoke(table.roll(MakeRoll(BRAN)), BRAN, smoke)
    assert [tag.maker for tag in table.scene.aspects.tags] == [MIRA]


@pytest.mark.parametrize(
    ("maker", "keep", "against", "why"),
    [(OGRE, False, None, "other side"), (MIRA, False, MIRA, "other side"), (MIRA, True, None, "kept")],
)
def test_a_tag_that_is_not_free_is_never_charged_unasked_and_paying_leaves_it(table, maker, keep, against, why):
    smoke = table.place(maker, "Smoke", keep=keep)
    card = table.roll(MakeRoll(BRAN, against=against))
    refusal = table.refused(NotFree, BRAN, invoke(card, BRAN, smoke))
    assert (refusal.aspect.id, [(bar.why, bar.maker.id) for bar in refusal.bars]) == (smoke, [(why, maker)])
    for terms in ("free", "either"):
        assert table.refused(PriceHasChanged, BRAN, invoke(card, BRAN, smoke, terms=terms)).roller.id == BRAN
    table.invoke(card, BRAN, smoke, terms="paid")
    assert (table.points(BRAN), len(table.scene.aspects.tags)) == (9, 1)


def test_an_enemys_tag_on_oneself_is_no_reason_to_ask_before_charging(table):
    prone = table.place(OGRE, "Prone", BRAN)
    table.invoke(table.roll(MakeRoll(BRAN)), BRAN, prone)
    assert table.points(BRAN) == 9


@pytest.mark.parametrize("terms", ["free", "paid"])
def test_a_fragile_aspect_goes_with_its_first_tag_paid_or_free(table, terms):
    smoke = table.place(BRAN, "Smoke", by=2)
    table.invoke(table.roll(MakeRoll(BRAN)), BRAN, smoke, terms=terms)
    assert (table.scene.aspects, table.points(BRAN)) == (Aspects(), 10 if terms == "free" else 9)


@games_with("a free tag for each player")
def test_of_two_tags_from_one_player_the_second_is_paid_only_on_terms_that_allow_it(table):
    smoke, noise = table.place(MIRA, "Smoke"), table.place(MIRA, "Noise")
    card = table.roll(MakeRoll(BRAN))
    refusal = table.refused(NotFree, BRAN, invoke(card, BRAN, smoke, noise))
    assert (refusal.aspect.id, refusal.bars) == (noise, (Barred("already gave", table[MIRA]),))
    table.play(BRAN, Invoke(card, BRAN, (Pick(smoke, "either"), Pick(noise, "free"))))
    assert (table.points(BRAN), [tag.aspect for tag in table.scene.aspects.tags]) == (9, ["Smoke"])


@pytest.mark.parametrize("seed", range(8))
@games_with("a free tag for each player")
def test_any_number_of_free_tags_but_one_from_each_player(table, seed):
    # Each character's player, as the house rule counts them, and whether they are of the party.
    cast = {
        BRAN: (BRANS_PLAYER, True),
        table.pc(sheet("Bran's Other"), BRANS_PLAYER): (BRANS_PLAYER, True),
        MIRA: (MIRAS_PLAYER, True),
        table.pc(sheet("Gm's Own"), GM): (GM, True),
        table.npc(sheet("Friend"), side="party"): ("Friend", True),
        OGRE: ("Ogre", False),
        table.npc(sheet("Wolf")): ("Wolf", False),
    }
    chance = random.Random(seed)
    roller, makers = list(cast)[seed % len(cast)], [(one, chance.random() < 0.3) for one in (*cast, BRAN, OGRE)]
    tags = [(table.place(maker, f"Aspect {at}", keep=keep), maker, keep) for at, (maker, keep) in enumerate(makers)]
    card, points, given_by = table.roll(MakeRoll(roller)), table.points(roller), []
    for aspect, maker, keep in chance.sample(tags, len(tags)):
        usable = maker == roller or (cast[maker][1] == cast[roller][1] and not keep)
        if usable and cast[maker][0] not in given_by:
            table.invoke(card, roller, aspect)
            given_by.append(cast[maker][0])
        else:
            table.refused(NotFree, roller, invoke(card, roller, aspect))
    assert (table[card].actor.total, table.points(roller)) == (2 * len(given_by), points)


def test_free_tags_are_shared_out_so_that_the_most_aspects_get_one():
    def tag(aspect, player):
        return FreeTag(aspect=aspect, maker=1, contributor=player, known_to=None)

    usable = {
        "smoke": [tag("smoke", "a"), tag("smoke", "b")],
        "prone": [tag("prone", "a")],
        "blind": [tag("blind", "a")],
    }
    assert invoke_costs.match_tags(usable, lambda _, each: each.contributor) == {
        "smoke": tag("smoke", "b"),
        "prone": tag("prone", "a"),
    }


def test_the_aspects_on_offer_are_priced_the_free_ones_first(table):
    smoke, noise = table.place(MIRA, "Smoke"), table.place(MIRA, "Noise")
    card = table.roll(MakeRoll(BRAN, against=OGRE))
    table.invoke(card, BRAN, RAIL)

    def priced():
        seen = table.seen(BRAN)
        found = invoke_costs.priced_for(seen, table[card], table[card].actor)
        return [(one.aspect.id, one.terms, one.tag and one.tag.aspect, one.rival and one.rival.id) for one in found]

    free = [(smoke, "free", "Smoke", None), (noise, "either", "Noise", smoke)]
    assert priced() == [*free, *((paid, "paid", None, None) for paid in (STUBBORN, CHORISTER, GHOSTS))]
    table.arrange(BRAN, fate_points=0)
    assert priced() == free


def test_a_roller_is_offered_a_point_alone_and_each_aspect_for_two_or_a_reroll(table):
    card = table.attack(OGRE, BRAN)
    picks = [(Pick(aspect, "paid"),) for aspect in (STUBBORN, RAIL, CHORISTER, GHOSTS)]
    with_aspects = [Invoke(card, BRAN, pick, reroll, True) for pick in picks for reroll in (False, True)]
    assert table.options(BRAN, Invoke) == [Invoke(card, BRAN, (Pick(None),), False, True), *with_aspects]
    assert table.options(MIRA, Invoke) == []


# For effect, and for anything else


def test_an_aspect_is_invoked_for_effect_for_a_point_which_cannot_be_undone(table):
    played = table.play(BRAN, InvokeForEffect(BRAN, RAIL))
    fact = table.fact(InvokedAspect)
    assert (fact.character.id, fact.aspect.id, fact.effect, played.table.record.posted) == (BRAN, RAIL, "story", [])
    assert (table.points(BRAN), played.table.record.nature) == (9, "final")


def test_a_free_tag_serves_for_effect_unless_one_chooses_to_pay(table):
    smoke = table.place(MIRA, "Smoke")
    table.refused(NotFree, GM, InvokeForEffect(OGRE, smoke))
    table.play(GM, InvokeForEffect(OGRE, smoke, pay=True))
    table.play(BRAN, InvokeForEffect(BRAN, smoke, pay=True))
    table.play(BRAN, InvokeForEffect(BRAN, smoke))
    assert (table.points(BRAN), table.scene.aspects.tags, table.fact(InvokedAspect).tag.maker) == (9, [], MIRA)


def test_aspects_of_those_who_are_offstage_are_out_of_reach_but_for_their_own(table):
    table.arrange(MIRA, stage="offstage")
    assert table.options(BRAN, InvokeForEffect) == [InvokeForEffect(BRAN, STUBBORN), InvokeForEffect(BRAN, RAIL)]
    table.play(MIRA, InvokeForEffect(MIRA, GHOSTS))
    table.invoke(table.roll(MakeRoll(BRAN, against=MIRA)), BRAN, GHOSTS)


def test_an_aspect_of_someone_hidden_is_out_of_a_players_reach(table):
    spy = table.npc(sheet("Spy"), hidden=True)
    table.place(spy, "Lurking", spy)
    table.refused(NotThere, BRAN, InvokeForEffect(BRAN, aspect_id(spy, "Lurking"), pay=True))


def test_anyone_spends_their_own_points_and_only_the_gm_gives_them(table):
    table.play(BRAN, ChangeFatePoints(BRAN, -10, " a  bribe"))
    assert (table.points(BRAN), table.fact(FatePointsChanged)) == (0, FatePointsChanged(table[BRAN], -10, "a bribe"))
    table.refused(CannotPay, BRAN, ChangeFatePoints(BRAN, -1))
    table.refused(OnlyTheGM, BRAN, ChangeFatePoints(BRAN, 1))
    table.play(GM, ChangeFatePoints(OGRE, 996))
    assert (table.points(OGRE), table.event(FatePointsChanged).audience) == (999, ())
    assert table.refused(OutOfRange, GM, ChangeFatePoints(OGRE, 1)).number == 1000
    assert table.options(MIRA, ChangeFatePoints) == [ChangeFatePoints(MIRA, -1)]
    assert ChangeFatePoints(MIRA, 1) in table.options(GM, ChangeFatePoints)


def test_a_change_of_points_is_a_real_one_to_someone_who_can_have_them(table):
    table.refused(NoChange, GM, ChangeFatePoints(BRAN, 0))
    table.refused(OutOfRange, GM, ChangeFatePoints(BRAN, -1000))
    thugs = table.minions(2, 1)
    assert table.refused(MinionsHaveNone, GM, ChangeFatePoints(thugs, 1)).minions.id == thugs
