"""Chases, by ship and on foot."""

from dataclasses import replace
from fractions import Fraction

import pytest

from sidespeak_rules import action_odds
from sidespeak_rules.engine import waiting
from sidespeak_rules.engine.cards import rolls, settling
from sidespeak_rules.engine.cards.take_back import BuiltOn
from sidespeak_rules.engine.people import NotYours
from sidespeak_rules.extras import chase_hits, chases
from sidespeak_rules.extras.chase_hits import CutOff
from sidespeak_rules.extras.chases import EndChase, Run, StartChase, YourRun
from sidespeak_rules.extras.vehicles import Board
from sidespeak_rules.fate3 import resting
from sidespeak_rules.fate3.conceding import Concede
from sidespeak_rules.fate3.maneuvers import Avoid
from sidespeak_rules.moves import harm
from sidespeak_rules.moves.campaign import campaigns, deadlines
from sidespeak_rules.moves.campaign.undoing import Undo
from sidespeak_rules.moves.harm import Absorb, Fall
from sidespeak_rules.moves.invoking import Invoke, Pick
from sidespeak_rules.moves.npcs import RemoveNpc
from sidespeak_rules.moves.rolls.adjusting import Adjust
from sidespeak_rules.moves.rolls.answering import Accept, TakeBack
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.state.character import HULL, Wounds
from sidespeak_rules.state.sheet import Frame
from sidespeak_rules.text import NotThere
from tests.support.rules import BRAN, CHORISTER, GM, MIRA, OGRE, STUBBORN, item, sheet, stunt

KESTREL, WOLF = 7001, 9001


@pytest.fixture(autouse=True)
def _under_way(table):
    """Bran steers the Kestrel at Good, with Mira aboard, and the Ogre follows in the Sea Wolf at Great."""
    table.arrange(BRAN, skills={table.steering: 3})
    table.arrange(OGRE, skills={table.steering: 4})
    ships = table.vehicle(helm=BRAN, crew=[MIRA]), table.vehicle("Sea Wolf", side="opposition", helm=OGRE)
    assert ships == (KESTREL, WOLF)
    table.play(GM, StartChase(KESTREL, WOLF))


def run(table, difficulty, *dice, **how):
    table.dice(*dice)
    return table.play(BRAN, Run(KESTREL, difficulty, **how)).card


def hulls(table):
    return table.marks(KESTREL, HULL), table.marks(WOLF, HULL)


def start_again(table, fleeing, pursuing):
    table.play(GM, EndChase())
    table.play(GM, StartChase(fleeing, pursuing))


def test_calling_great_and_getting_three_against_six_the_first_hull_takes_one_and_then_two(table):
    card = run(table, 4, "0000", "++00")
    assert (table[card].actor.total, table[card].defence.total, table.last.table.record.posted) == (3, 6, [card])
    table.play(BRAN, Accept(card))
    landed = table.fact(settling.Settled).landed
    assert (landed.after.stress, landed.stress, hulls(table)) == (1, 2, ([1, 2], []))


@pytest.mark.parametrize(
    ("dice", "marks"),
    [
        (("++00", "0000"), ([], [])),
        (("+000", "--00"), ([], [2])),
        (("-000", "0000"), ([2], [])),
        (("+++0", "+000"), ([1], [])),
    ],
)
def test_a_miss_hurts_whoever_makes_it_and_only_the_pursuers_shifts_hurt_the_other(table, dice, marks):
    card = run(table, 4, *dice)
    table.play(GM, Accept(card))
    assert hulls(table) == marks


def test_the_hits_are_separate_and_each_can_be_absorbed(table):
    card = run(table, 4, "0000", "++00")
    table.play(BRAN, Absorb(card, ()))
    assert (hulls(table)[0], table[card].verdict) == ([1], None)
    table.refused(chases.RunIsOpen, BRAN, Run(KESTREL, 1))
    table.play(BRAN, Absorb(card, ("mild",), ("Shot-Torn Sails",)))
    assert (hulls(table)[0], len(table[KESTREL].wounds.consequences)) == ([1], 1)
    table.play(BRAN, TakeBack(card))
    assert (table[KESTREL].wounds, len(table.stakes(card).pending_hits)) == (Wounds(), 2)


def test_when_both_miss_each_settles_their_own_and_a_roll_is_fixed_once_its_hit_is_taken(table):
    card = run(table, 5)
    table.play(BRAN, Accept(card))
    assert (hulls(table), table.called()) == (([2], []), [(GM, rolls.WaitsOnYou)])
    table.refused(settling.NotYoursToSettle, BRAN, Accept(card))
    table.refused(chase_hits.PartHasLanded, BRAN, Invoke(card, BRAN, (Pick(STUBBORN),)))
    table.invoke(card, OGRE, None)
    assert (table.stakes(card).waits, table.called()) == (False, [(table.user(BRAN), YourRun)])
    table.play(BRAN, TakeBack(card))
    table.invoke(card, BRAN, STUBBORN)
    assert (hulls(table), table.stakes(card).waits) == (([], []), False)


def test_it_waits_behind_an_older_hit_on_the_same_hull(table):
    older = table.attack(OGRE, KESTREL, by=1)
    card = run(table, 4)
    table.refused(harm.OlderHitFirst, BRAN, Accept(card))
    for each in (older, card):
        table.play(BRAN, Accept(each))
    assert hulls(table)[0] == [1, 2]


def test_the_one_who_flees_is_told_of_each_run_and_only_they_or_the_gm_make_it(table):
    assert table.called() == [(table.user(BRAN), YourRun)]
    since = table.scene.chase.since
    table.refused(chases.NotFleeing, MIRA, Run(KESTREL, 2))
    card = run(table, 4, since=since)
    assert table.called() == []
    table.play(BRAN, Accept(card))
    assert table.called() == [(table.user(BRAN), YourRun)]
    table.refused(NotThere, BRAN, Run(KESTREL, 2, since))
    table.play(MIRA, Board(KESTREL, (MIRA,), helm=True))
    assert table.called()[-1] == (table.user(MIRA), YourRun)


def test_a_passenger_rolls_between_the_two_and_the_higher_total_counts(table):
    card = run(table, 4, "-000", "0000", "0000", helper=MIRA, helper_skill="Art")
    assert ([side.total for side in table[card].sides], table.stakes(card).waits) == ([2, 4, 4], False)
    table.refused(chases.CannotHelp, BRAN, Run(KESTREL, 1, helper=MIRA))
    run(table, 4, "+000")
    run(table, 4, helper=MIRA)
    ashore = table.pc(sheet("Pell"))
    table.play(GM, Accept(table.scene.chase.card))
    for nobody in (ashore, BRAN, OGRE):
        table.refused(chases.CannotHelp, BRAN, Run(KESTREL, 1, helper=nobody))


def test_a_helper_invokes_on_whichever_roll_is_higher_and_has_their_own_stunts(table):
    table.arrange(MIRA, stunts=[stunt("Shanty", "+2 Art")])
    card = run(table, 8, "0000", "--00", helper=MIRA, helper_skill="Art")
    table.invoke(card, MIRA, None)
    assert [side.total for side in table[card].sides[:2]] == [4, 2]
    table.press(card, "Shanty", "helper")
    table.invoke(card, MIRA, CHORISTER)
    assert [side.total for side in table[card].sides[:2]] == [6, 4]


def test_the_odds_count_the_helper(table):
    alone, helped = (
        action_odds.of_action(table.seen(BRAN), Run(KESTREL, 4, helper=one, helper_skill="Art")) for one in (None, MIRA)
    )
    assert alone.chance_to_meet(4) == Fraction(31, 81)
    assert helped.chance_to_meet(4) == 1 - Fraction(50, 81) * Fraction(31, 81)
    assert alone.unknown


def test_the_pursuer_may_spend_the_shifts_on_a_maneuver_instead(table):
    card = run(table, 1)
    table.refused(NotYours, BRAN, CutOff(card, "Boxed In"))
    maneuver = table.play(GM, CutOff(card, "Boxed In")).card
    assert table.options(BRAN, Accept, Avoid) == [Accept(maneuver), Avoid(maneuver)]
    table.play(BRAN, Accept(maneuver))
    held = table[KESTREL].aspects
    assert (hulls(table), held.find("Boxed In").fragile, [tag.maker for tag in held.tags]) == (([], []), False, [OGRE])
    table.refused(BuiltOn, GM, TakeBack(card))
    table.play(GM, TakeBack(maneuver))
    table.play(GM, TakeBack(card))
    assert (table[maneuver], table.stakes(card).gain) == (None, 3)
    table.play(GM, Adjust(card, difficulty=4))
    table.refused(chase_hits.NothingToTrade, GM, CutOff(card, "Boxed In"))


def test_it_ends_when_one_end_is_taken_out_and_goes_on_if_that_is_taken_back(table):
    card = run(table, 7, "++++", "----")
    table.play(GM, Fall(card))
    assert (table.fact(chases.ChaseEnded).fled, table.scene.running) == (False, None)
    table.refused(chases.NoChase, BRAN, Run(KESTREL, 1))
    table.play(GM, TakeBack(card))
    assert table.scene.running


def test_a_helm_who_concedes_gives_up_the_vehicle_to_the_other_end(table):
    offer = table.play(GM, Concede(OGRE, "They fall astern")).card
    table.play(BRAN, Accept(offer))
    assert (table[WOLF].out, table[OGRE].out, table.scene.running) == (True, False, None)
    table.play(GM, Undo())
    table.play(GM, RemoveNpc(WOLF))
    assert table.scene.chase is None


def test_several_pursuers_are_minions_alone_or_attached_to_the_helm(table):
    boats = table.minions(4, 2, "Longboats")
    start_again(table, KESTREL, boats)
    card = run(table, 6, "+++0")
    assert table.terms(card, "defence") == {"skill": 2, "group": 2}
    table.play(BRAN, Accept(card))
    assert table[boats].standing == 3
    escort = table.minions(2, 1, "Cutters", leader=OGRE)
    start_again(table, KESTREL, WOLF)
    table.play(GM, Accept(run(table, 7, "++++", "-000")))
    assert (table[escort].standing, hulls(table)) == (0, ([], [1]))


def test_on_foot_it_is_athletics_and_the_stress_goes_to_health(table):
    table.arrange(MIRA, skills={"Athletics": 2})
    start_again(table, MIRA, OGRE)
    card = table.play(MIRA, Run(MIRA, 3)).card
    assert [side.skill for side in table[card].sides] == ["Athletics", "Athletics"]
    for who in (MIRA, GM):
        table.play(who, Accept(card))
    assert (table.marks(MIRA), table.marks(OGRE)) == ([1], [3])


@pytest.mark.parametrize(("dice", "marks"), [("-000", [1]), ("--00", [1, 2])])
def test_the_kestrels_improvements_and_a_chasers_stunt_apply_with_no_buttons_and_speed_does_not(table, dice, marks):
    steering = table.steering
    table.arrange(BRAN, skills={steering: 2}, stunts=[stunt("Reef Runner", f"+1 {steering} when in a chase")])
    refitted = replace(
        sheet("Kestrel", gear=[item("Kestrel", f"+1 {steering}; +2 boxes; ignores grazes")]), frame=Frame(speed=5)
    )
    table.arrange(KESTREL, sheet=refitted, wounds=Wounds({HULL: [1]}))
    card = run(table, 4, dice)
    assert (table[card].actor.bonus, table.buttons(card)) == (4, [])
    table.play(BRAN, Accept(card))
    assert hulls(table)[0] == marks
    table.play(GM, EndChase())
    assert table[table.roll(MakeRoll(BRAN, steering))].actor.bonus == 3


def test_by_post_a_run_has_a_reminder_and_then_goes_to_the_gm(table):
    table.play(GM, campaigns.SetPace(24))
    for hours, told in ((24, table.user(BRAN)), (12, GM)):
        table.now += hours * waiting.HOUR
        table.play(GM, deadlines.StrikeDeadlines())
        assert table.called() == [(told, YourRun)]


def test_the_crew_hear_of_an_empty_helm_and_a_pursuing_player_of_their_choice(table):
    table.play(BRAN, Board(KESTREL, (BRAN,)))
    assert (table.user(MIRA), chases.HelmIsEmpty) in table.called()
    table.refused(resting.NoRestInAConflict, GM, resting.Rest())
    start_again(table, WOLF, MIRA)
    table.play(GM, Run(WOLF, -1))
    assert table.called() == [(table.user(MIRA), chases.MayCutOff)]


def test_one_chase_at_a_time_and_nobody_chases_themself(table):
    table.refused(chases.ChaseUnderWay, GM, StartChase(MIRA, OGRE))
    table.play(GM, EndChase())
    table.refused(chases.ChasingThemself, GM, StartChase(KESTREL, BRAN))
