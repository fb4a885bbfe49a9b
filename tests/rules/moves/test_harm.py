import pytest

from sidespeak_rules.characters.managing import SetOrders
from sidespeak_rules.engine.cards.rolls import WaitsOnYou
from sidespeak_rules.engine.cards.settling import NotYoursToSettle, Settled
from sidespeak_rules.engine.people import NotYours
from sidespeak_rules.fate3.maneuvers import Maneuver
from sidespeak_rules.maths.ways_to_take_a_hit import Track
from sidespeak_rules.moves.harm import Absorb, Fall, ForcedFirst, HitLanded, NotAHit, OlderHitFirst, SlotIsFull
from sidespeak_rules.moves.hits.consequence_slots import NoEmptySlot, NoSuchSeverity
from sidespeak_rules.moves.hits.consequences_without_a_hit import (
    ForcedSlot,
    HitIsSettled,
    NoSlotLeft,
    Suffer,
    TookConsequences,
)
from sidespeak_rules.moves.hits.stress_strategies import GainsNothing, NotEnough, OneAtMost
from sidespeak_rules.moves.rolls import answering
from sidespeak_rules.moves.rolls.answering import Accept, TakeBack
from sidespeak_rules.state.character import Consequence, Wounds
from sidespeak_rules.text import Blank, TooLong
from tests.support.rules import BRAN, BRANS_PLAYER, GM, MIRA, OGRE, STUBBORN, THREAD, stunt, using
from tests.support.rulesets import games_with, only_in

BRUISED, RIBS, GUTTED = Consequence("mild", "Bruised"), Consequence("moderate", "Ribs"), Consequence("severe", "Gutted")


def absorb(card, *taken):
    return Absorb(card, tuple(each.severity for each in taken), tuple(each.name for each in taken))


def suffer(character, *taken, forced=False):
    return Suffer(character, tuple(each.severity for each in taken), tuple(each.name for each in taken), forced)


def choices(table, card):
    return answering.choices(table.seen(), table[card])


def test_a_hit_marks_the_box_of_its_own_number_once_it_is_accepted(table):
    hit = table.attack(OGRE, BRAN, by=2)
    assert table.marks(BRAN) == []
    table.play(BRAN, Accept(hit))
    assert table[BRAN].wounds == Wounds({"Health": [2]})
    assert table.fact(HitLanded) == HitLanded(table[OGRE], table[BRAN], 2, track="Health", box=2)
    assert (table[hit].verdict.result, table.event(Settled).big, table.event(Settled).befell) == ("hit", False, (BRAN,))


def test_a_hit_on_a_marked_box_takes_the_next_empty_one_up(table):
    table.arrange(BRAN, wounds=Wounds({"Health": [1, 2]}))
    table.play(BRAN, Accept(table.attack(OGRE, BRAN, by=1)))
    assert table.marks(BRAN) == [1, 2, 3]


def test_a_hit_on_composure_leaves_health_alone(table):
    table.play(BRAN, Accept(table.attack(OGRE, BRAN, by=3, skill="Intimidation")))
    assert table[BRAN].wounds.marks == {"Composure": [3]}


@pytest.mark.parametrize(("rank", "boxes"), [(0, 3), (1, 4), (2, 4), (3, 5), (4, 5), (5, 6)])
@games_with("three boxes")
def test_a_track_has_more_boxes_from_average_good_and_superb(table, rank, boxes):
    table.arrange(BRAN, skills={"Endurance": rank})
    table.play(BRAN, Accept(table.attack(OGRE, BRAN, by=boxes)))
    refusal = table.refused(NotEnough, BRAN, Accept(table.attack(OGRE, BRAN, by=boxes)))
    assert (refusal.taking, refusal.left, refusal.track) == ((), boxes, Track(boxes, (boxes,)))


@games_with("absorbing consequences", "three boxes")
def test_a_moderate_consequence_turns_a_hit_of_eight_into_box_four(table):
    table.arrange(BRAN, skills={"Endurance": 3})
    hit = table.attack(OGRE, BRAN, by=8)
    refusal = table.refused(NotEnough, BRAN, absorb(hit, BRUISED))
    assert (refusal.roll.id, refusal.taking, refusal.left) == (hit, ("mild",), 6)
    table.play(BRAN, absorb(hit, RIBS))
    assert table[BRAN].wounds == Wounds({"Health": [4]}, [RIBS])
    assert table.fact(HitLanded) == HitLanded(table[OGRE], table[BRAN], 8, None, "Health", 4, (RIBS,))


@pytest.mark.parametrize(("taken", "by"), [(BRUISED, 2), (RIBS, 4), (GUTTED, 6)])
@games_with("absorbing consequences")
def test_consequences_take_off_two_four_and_six(table, taken, by):
    table.play(BRAN, absorb(table.attack(OGRE, BRAN, by=by), taken))
    assert (table.marks(BRAN), table.event(Settled).big) == ([], True)
    table.play(MIRA, absorb(table.attack(OGRE, MIRA, by=by + 1), taken))
    assert table.marks(MIRA) == [1]


@games_with("absorbing consequences")
def test_several_consequences_may_absorb_one_hit_and_are_kept_least_first(table):
    table.play(BRAN, absorb(table.attack(OGRE, BRAN, by=15), GUTTED, BRUISED, RIBS))
    assert table[BRAN].wounds == Wounds({"Health": [3]}, [BRUISED, RIBS, GUTTED])


@only_in("islands")
def test_without_stacking_one_consequence_at_most_absorbs_a_hit(table):
    table.settings(stack_consequences=False)
    hit = table.attack(OGRE, BRAN, by=7)
    assert choices(table, hit) == [Absorb(hit, ("moderate",)), Absorb(hit, ("severe",)), Fall(hit)]
    assert table.refused(OneAtMost, BRAN, absorb(hit, BRUISED, RIBS)).roll.id == hit
    table.play(BRAN, absorb(hit, RIBS))


@games_with("absorbing consequences")
def test_there_is_one_slot_of_each_severity(table):
    table.arrange(BRAN, wounds=Wounds(consequences=[RIBS]))
    hit = table.attack(OGRE, BRAN, by=7)
    refusal = table.refused(SlotIsFull, BRAN, absorb(hit, RIBS))
    assert (refusal.roll.id, refusal.severity) == (hit, "moderate")
    assert table.refused(SlotIsFull, BRAN, absorb(hit, BRUISED, BRUISED)).severity == "mild"


@games_with("absorbing consequences")
def test_a_consequence_absorbs_a_hit_only_if_it_changes_where_it_lands(table):
    table.arrange(BRAN, wounds=Wounds({"Health": [1, 2]}))
    hit = table.attack(OGRE, BRAN, by=3)
    refusal = table.refused(GainsNothing, BRAN, absorb(hit, BRUISED))
    assert (refusal.roll.id, refusal.severity, refusal.box) == (hit, "mild", 3)


def test_a_consequence_needs_a_real_severity_and_words(table):
    hit = table.attack(OGRE, BRAN, by=4)
    assert table.refused(NoSuchSeverity, BRAN, Absorb(hit, ("fatal",), ("Dead",))).severity == "fatal"
    table.refused(Blank, BRAN, Absorb(hit, ("mild",)))
    table.refused(Blank, BRAN, Absorb(hit, ("mild", "moderate"), ("Bruised",)))
    table.refused(TooLong, BRAN, Absorb(hit, ("mild",), ("x" * 101,)))


@games_with("three boxes")
def test_someone_may_be_taken_out_rather_than_take_consequences(table):
    hit = table.attack(OGRE, BRAN, by=4)
    table.play(BRAN, Fall(hit))
    assert table[BRAN].wounds == Wounds(taken_out=True)
    assert table.fact(HitLanded) == HitLanded(table[OGRE], table[BRAN], 4, taken_out=True)
    assert (table[hit].verdict.result, table.event(Settled).big) == ("out", True)


def test_nobody_falls_to_a_hit_that_fits_on_their_track(table):
    table.play(BRAN, Fall(table.attack(OGRE, BRAN, by=3)))
    assert table[BRAN].wounds == Wounds({"Health": [3]})


@only_in("islands")
def test_accepting_a_hit_that_nothing_can_absorb_is_being_taken_out(table):
    hit = table.attack(OGRE, BRAN, by=16)
    assert choices(table, hit) == [Fall(hit)]
    table.play(BRAN, Accept(hit))
    assert table[BRAN].out


@only_in("islands")
def test_the_ways_to_take_a_hit_are_offered_cheapest_first_to_whoever_is_hit(table):
    hit = table.attack(OGRE, BRAN, by=3)
    ways = [Accept(hit), Absorb(hit, ("mild",)), Absorb(hit, ("moderate",)), Absorb(hit, ("severe",))]
    assert table.options(BRAN, Accept, Absorb, Fall) == ways
    assert table.options(MIRA, Accept, Absorb, Fall) == []


@only_in("islands")
def test_a_way_with_two_consequences_is_legal_once_each_has_its_own_words(table):
    hit = table.attack(OGRE, BRAN, by=13)
    assert table.options(BRAN, Absorb) == [
        Absorb(hit, ("moderate", "severe")),
        Absorb(hit, ("mild", "moderate", "severe")),
    ]
    assert Absorb(hit, ("mild", "severe")).worded("Ow").words == ("Ow 0", "Ow 1")
    assert absorb(hit, RIBS).worded("Ow").words == ("Ribs",)


def test_only_whoever_is_hit_or_the_gm_settles_a_hit(table):
    hit = table.attack(BRAN, MIRA, by=4)
    for action in (Accept(hit), Fall(hit), absorb(hit, BRUISED)):
        assert table.refused(NotYoursToSettle, BRAN, action).roll.id == hit
    table.play(GM, Fall(hit))


def test_only_a_hit_can_be_absorbed(table):
    miss = table.attack(OGRE, BRAN, by=0)
    assert table.refused(NotAHit, BRAN, absorb(miss, BRUISED)).roll.id == miss
    table.refused(NotAHit, BRAN, Fall(table.roll(Maneuver(OGRE, "Might", "Prone", BRAN), by=1)))


def test_the_older_of_two_hits_settles_first(table):
    older, newer = table.attack(OGRE, BRAN, by=2), table.attack(MIRA, BRAN, by=2)
    refusal = table.refused(OlderHitFirst, BRAN, Accept(newer))
    assert (refusal.older.id, refusal.target.id, choices(table, newer)) == (older, BRAN, [])
    table.play(BRAN, Accept(older))
    table.play(BRAN, Accept(newer))
    assert table.marks(BRAN) == [2, 3]


def test_a_hit_waits_behind_no_miss_no_maneuver_and_no_hit_of_ones_own(table):
    table.attack(BRAN, MIRA, by=1)
    table.roll(Maneuver(OGRE, "Might", "Prone", BRAN), by=1)
    table.attack(MIRA, BRAN, by=-1)
    table.play(BRAN, Accept(table.attack(OGRE, BRAN, by=2)))


@games_with("three boxes")
def test_a_hit_on_someone_already_out_rests_in_case_that_is_taken_back(table):
    older, newer = table.attack(OGRE, BRAN, by=4), table.attack(MIRA, BRAN, by=2)
    table.play(BRAN, Fall(older))
    assert (table.stakes(newer).waits, table.stakes(newer).result) == (False, "miss")
    table.play(GM, TakeBack(older))
    assert table.stakes(newer).waits
    assert table.called() == [(BRANS_PLAYER, WaitsOnYou)] * 2


@games_with("three boxes")
def test_standing_orders_take_a_hit_that_fits_and_never_a_consequence(table):
    table.play(BRAN, SetOrders(BRAN, None, "stress"))
    hit = table.attack(OGRE, BRAN, by=3)
    assert (table.marks(BRAN), table[hit].verdict.automatic, table.fact(Settled).automatic) == ([3], True, True)
    assert table[table.attack(OGRE, BRAN, by=3)].verdict is None


@games_with("absorbing consequences", "three boxes")
def test_standing_orders_take_the_hits_that_were_waiting_behind_one(table):
    table.play(BRAN, SetOrders(BRAN, None, "stress"))
    older = table.attack(OGRE, BRAN, by=4)
    table.attack(MIRA, BRAN, by=1)
    table.attack(OGRE, BRAN, by=1)
    assert table.marks(BRAN) == []
    table.play(BRAN, absorb(older, RIBS))
    assert table.marks(BRAN) == [1, 2]


def test_standing_orders_leave_a_hit_that_was_taken_back(table):
    table.play(BRAN, SetOrders(BRAN, None, "stress"))
    hit = table.attack(OGRE, BRAN, by=3)
    table.play(BRAN, TakeBack(hit))
    assert (table.marks(BRAN), table[hit].verdict) == ([], None)


@pytest.mark.parametrize(("setting", "tags"), [(False, []), (True, [("Bruised", OGRE)])])
def test_the_attacker_gets_a_free_tag_on_a_fresh_consequence_only_by_the_setting(table, setting, tags):
    table.settings(consequence_tag=setting)
    table.play(BRAN, absorb(table.attack(OGRE, BRAN, by=4), BRUISED))
    assert [(tag.aspect, tag.maker) for tag in table[BRAN].aspects.tags] == tags


def test_an_npcs_track_is_shown_by_a_hit_in_public(table):
    table.attack(BRAN, OGRE, by=0)
    table.attack(BRAN, OGRE, by=1, thread=THREAD)
    assert not table[OGRE].shown.tracks
    table.attack(BRAN, OGRE, by=1)
    assert table[OGRE].shown.tracks


def test_a_consequence_taken_in_a_private_thread_is_known_there(table):
    table.play(GM, absorb(table.attack(BRAN, OGRE, by=4, thread=THREAD), BRUISED))
    assert set(table[OGRE].aspects.learned_by("Bruised")) == {BRANS_PLAYER, THREAD}


# Forced consequences


@only_in("islands")
def test_a_forced_consequence_takes_nothing_off(table):
    hit = table.attack(OGRE, BRAN, by=2, force=True)
    assert table.notes(hit) == ["forced-by-hand"]
    ways = [("mild",), ("mild", "moderate"), ("mild", "severe")]
    assert choices(table, hit) == [*(Absorb(hit, way) for way in ways), Fall(hit)]
    refusal = table.refused(ForcedFirst, BRAN, absorb(hit, RIBS))
    assert (refusal.roll.id, refusal.severity) == (hit, "mild")
    table.play(BRAN, absorb(hit, BRUISED))
    assert (table[BRAN].wounds, table.fact(HitLanded).consequences) == (Wounds({"Health": [2]}, [BRUISED]), (BRUISED,))


@games_with("absorbing consequences")
def test_a_forced_consequence_fills_the_lowest_empty_slot_from_the_one_its_stunt_names(table):
    table.arrange(OGRE, stunts=[stunt("Crush", "forces a moderate consequence")])
    table.arrange(BRAN, wounds=Wounds(consequences=[RIBS]))
    hit = table.attack(OGRE, BRAN, by=5, extras=using("Crush"))
    table.play(BRAN, absorb(hit, BRUISED, GUTTED))
    assert (table.marks(BRAN), table.fact(HitLanded).consequences) == ([3], (GUTTED, BRUISED))


@games_with("no house rules")
def test_with_no_slot_for_a_forced_consequence_they_are_out(table):
    table.arrange(BRAN, wounds=Wounds(consequences=[BRUISED, RIBS, GUTTED]))
    table.play(BRAN, Accept(table.attack(OGRE, BRAN, by=1, force=True)))
    assert (table[BRAN].out, table.fact(HitLanded).stress) == (True, 1)


def test_a_forced_consequence_can_be_worded_first_and_the_hit_stays_open(table):
    hit = table.attack(OGRE, BRAN, by=2, force=True)
    assert table.refused(ForcedSlot, BRAN, suffer(BRAN, RIBS, forced=True)).severity == "mild"
    table.play(BRAN, suffer(BRAN, BRUISED, forced=True))
    assert table.fact(TookConsequences) == TookConsequences(table[BRAN], (BRUISED,), hit_is_open=True)
    table.play(BRAN, Accept(hit))
    assert table[BRAN].wounds == Wounds({"Health": [2]}, [BRUISED])


def test_a_forced_consequence_goes_if_the_hit_becomes_a_miss(table):
    hit = table.attack(OGRE, BRAN, by=2, force=True)
    table.play(BRAN, suffer(BRAN, BRUISED, forced=True))
    table.invoke(hit, BRAN, STUBBORN)
    assert (table[BRAN].wounds, table[hit].stake.forced) == (Wounds(), None)


def test_taking_a_hit_back_keeps_a_forced_consequence_only_if_it_was_worded_beforehand(table):
    hit = table.attack(OGRE, BRAN, by=2, force=True)
    table.play(BRAN, absorb(hit, BRUISED))
    table.play(BRAN, TakeBack(hit))
    assert (table[BRAN].wounds, table[hit].stake.forced) == (Wounds(), None)
    table.play(BRAN, suffer(BRAN, BRUISED, forced=True))
    table.play(BRAN, Accept(hit))
    table.play(BRAN, TakeBack(hit))
    assert (table[BRAN].wounds.consequences, table[hit].stake.forced) == ([BRUISED], BRUISED)


def test_a_hit_forces_one_consequence_however_often_it_is_worded(table):
    table.arrange(BRAN, wounds=Wounds(consequences=[RIBS, GUTTED]))
    table.attack(OGRE, BRAN, by=2, force=True)
    table.play(BRAN, suffer(BRAN, BRUISED, forced=True))
    table.refused(NoEmptySlot, BRAN, suffer(BRAN, BRUISED, forced=True))


# Consequences with no hit


def test_a_consequence_can_be_taken_for_the_story(table):
    table.refused(NotYours, BRAN, suffer(OGRE, RIBS))
    table.play(GM, suffer(OGRE, RIBS))
    assert table.fact(TookConsequences) == TookConsequences(table[OGRE], (RIBS,), hit_is_open=False)
    assert (table[OGRE].wounds.consequences, table[OGRE].shown.tracks) == ([RIBS], True)
    refusal = table.refused(NoEmptySlot, GM, suffer(OGRE, RIBS))
    assert (refusal.character.id, refusal.severity) == (OGRE, "moderate")


def test_a_consequence_worded_for_a_private_hit_is_as_private(table):
    table.attack(BRAN, OGRE, by=1, force=True, thread=THREAD)
    table.play(GM, suffer(OGRE, BRUISED, forced=True))
    assert (table.event(TookConsequences).audience, table[OGRE].shown.tracks) == ((BRANS_PLAYER, THREAD), False)


@games_with("no house rules")
def test_being_forced_with_no_slot_left_is_being_taken_out(table):
    table.play(BRAN, suffer(BRAN, BRUISED, RIBS, GUTTED))
    table.refused(NoEmptySlot, BRAN, suffer(BRAN, BRUISED))
    table.play(BRAN, suffer(BRAN, BRUISED, forced=True))
    event = table.event(NoSlotLeft)
    assert (table[BRAN].out, event.fact, event.big, event.befell) == (True, NoSlotLeft(table[BRAN]), True, (BRAN,))


def test_minions_take_no_consequences(table):
    table.refused(NoEmptySlot, GM, suffer(table.minions(3, 1), BRUISED, forced=True))


def test_wording_a_consequence_just_after_marking_a_box_is_no_second_wound(table):
    hit = table.attack(OGRE, BRAN, by=2)
    table.play(BRAN, Accept(hit))
    assert table.refused(HitIsSettled, BRAN, suffer(BRAN, BRUISED)).roll.id == hit
    table.play(GM, suffer(OGRE, BRUISED))
    table.play(BRAN, suffer(BRAN, BRUISED, forced=True))


def test_a_settled_maneuver_does_not_stand_in_the_way_of_a_consequence(table):
    table.place(OGRE, "Prone", BRAN)
    table.play(BRAN, suffer(BRAN, BRUISED))
