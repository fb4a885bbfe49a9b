"""Who may start a chase, run and help in it, and who hears of each. What a run comes to is in `test_chases`."""

import pytest

from sidespeak_rules.engine import people, waiting
from sidespeak_rules.engine.cards import settling
from sidespeak_rules.extras import chase_hits, chases
from sidespeak_rules.extras.chase_hits import CutOff
from sidespeak_rules.extras.chases import ChaseEnded, EndChase, Run, StartChase, YourRun
from sidespeak_rules.extras.vehicles import Board
from sidespeak_rules.limits import OutOfRange
from sidespeak_rules.moves.campaign.campaigns import SetPace
from sidespeak_rules.moves.campaign.deadlines import StrikeDeadlines
from sidespeak_rules.moves.harm import Absorb, Fall
from sidespeak_rules.moves.npcs import RemoveNpc
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.scenes.entering import Leave
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.character import Wounds
from sidespeak_rules.state.scene import Chase
from sidespeak_rules.text import Blank, NotThere
from tests.support.rules import BRAN, BRANS_PLAYER, GM, MIRA, MIRAS_PLAYER, OGRE, THREAD, sheet, stunt, using
from tests.support.rulesets import only_in

pytestmark = only_in("islands")
OUT = Wounds(taken_out=True)


def chase(table, fleeing=BRAN, pursuing=OGRE):
    return table.play(GM, StartChase(fleeing, pursuing))


def run(table, difficulty, *dice, who=BRAN, **how):
    """Nobody here has any Athletics, so each total is its dice."""
    table.dice(*dice)
    return table.play(who, Run(table.scene.chase.fleeing, difficulty, **how)).card


def calls(table):
    return [(call.users, call.fact) for call in table.last.calls]


def test_its_start_and_its_end_are_the_whole_scenes_business(table):
    (began,) = table.play(GM, StartChase(BRAN, OGRE), thread=THREAD)
    assert (began.fact, began.audience) == (chases.ChaseBegan(table[BRAN], table[OGRE]), None)
    assert table.scene.chase == Chase(fleeing=BRAN, pursuing=OGRE, since=5, called=BRANS_PLAYER)
    (ended,) = table.play(GM, EndChase(), thread=THREAD)
    assert (ended.fact, ended.audience, table.scene.chase) == (ChaseEnded(), None, None)
    table.refused(chases.NoChase, GM, EndChase())
    table.refused(NotThere, BRAN, Run(BRAN, 0, since=5))


def test_it_brings_its_ends_on_stage_and_attached_minions_stand_for_their_leader(table):
    spy, thugs = table.npc(sheet("Spy"), offstage=True), table.minions(3, 1, leader=OGRE)
    chase(table, spy, thugs)
    assert (table[spy].is_in(MAIN_SCENE), table.scene.chase.pursuing) == (True, OGRE)


@pytest.mark.parametrize("fallen", [BRAN, OGRE])
def test_nobody_who_is_taken_out_starts_one(table, fallen):
    table.arrange(fallen, wounds=OUT)
    assert table.refused(people.IsOut, GM, StartChase(BRAN, OGRE)).character.id == fallen


def test_nobody_runs_from_a_vehicle_that_they_have_come_to_steer(table):
    ship = table.vehicle()
    chase(table, BRAN, ship)
    table.play(BRAN, Board(ship, (BRAN,), helm=True))
    assert table.refused(chases.ChasingThemself, BRAN, Run(BRAN, 0)).character.id == BRAN


def test_only_the_one_who_flees_runs_and_against_a_difficulty_on_the_ladder(table):
    chase(table)
    assert table.refused(chases.NotFleeing, GM, Run(OGRE, 0)).fleeing.id == BRAN
    assert vars(table.refused(OutOfRange, BRAN, Run(BRAN, -4))) == {
        "what": "difficulty",
        "number": -4,
        "low": -3,
        "high": 20,
    }


def test_each_run_is_counted_and_takes_the_last_ones_card_away(table):
    ship = table.vehicle(helm=BRAN)
    chase(table, ship)
    first = run(table, 0)
    second = run(table, 0)
    assert (table[first], table[second].stake.exchange, table.scene.chase.runs) == (None, 2, 2)
    assert (table.scene.chase.since, calls(table)) == (
        table.game.store.number - 1,
        [([BRANS_PLAYER], YourRun(table[ship]))],
    )
    assert [(side.character, side.vehicle) for side in table[second].sides] == [(BRAN, ship), (OGRE, None)]


def test_a_modifier_and_a_stunt_go_on_the_roll_of_the_one_who_flees(table):
    table.arrange(BRAN, stunts=[stunt("Fleet", "+2 Athletics; 1 fate point")])
    chase(table)
    card = run(table, 0, extras=using("Fleet", modifier=1))
    assert [side.total for side in table[card].sides] == [3, 0]


def test_minions_roll_the_steering_of_a_vehicle_that_they_chase_and_a_person_their_athletics(table):
    ship, boats = table.vehicle(helm=BRAN), table.minions(2, 1)
    skills = []
    for ends in ((ship, boats), (boats, ship), (ship, OGRE), (BRAN, boats)):
        chase(table, *ends)
        skills.append([side.skill for side in table[run(table, -3, who=GM)].sides])
        table.play(GM, EndChase())
    assert skills == [["Sailing"] * 2, ["Sailing"] * 2, ["Sailing", "Athletics"], ["Athletics"] * 2]


def test_on_foot_any_friend_in_the_scene_helps_with_the_same_skill_but_not_twice_running(table):
    wolf, friend = table.npc(sheet("Wolf")), table.npc(sheet("Friend"), side="party")
    chase(table)
    helper = table[run(table, 0, helper=MIRA)].helper
    assert (helper.character, helper.skill) == (MIRA, "Athletics")
    for one, why in ((BRAN, "rolls already"), (OGRE, "rolls already"), (wolf, "not along"), (MIRA, "helped last")):
        assert vars(table.refused(chases.CannotHelp, BRAN, Run(BRAN, 0, helper=one))) == {
            "character": table[one],
            "why": why,
        }
    assert table.refused(people.NotYours, BRAN, Run(BRAN, 0, helper=friend)).character.id == friend
    assert table[run(table, 0, who=GM, helper=friend)].helper.character == friend


def test_those_who_could_help_are_people_who_are_up_and_seen(table):
    table.vehicle()
    shade = table.npc(sheet("Shade"), side="party", hidden=True)
    table.arrange(table.pc(sheet("Pell")), wounds=OUT)
    chase(table)
    found = [[one.id for one in chases.helpers(table.seen(who), table.scene.chase)] for who in (BRAN, GM)]
    assert found == [[MIRA], [MIRA, shade]]


def test_the_gm_is_offered_a_chase_between_the_sides_and_then_its_end_and_whoever_flees_a_run(table):
    kinds = StartChase, EndChase, Run
    assert table.options(GM, *kinds) == [
        StartChase(*ends) for ends in ((BRAN, OGRE), (MIRA, OGRE), (OGRE, BRAN), (OGRE, MIRA))
    ]
    chase(table)
    runs = [Run(BRAN, 1), Run(BRAN, 3), Run(BRAN, 2, helper=MIRA)]
    assert [table.options(who, *kinds) for who in (GM, BRAN, MIRA)] == [[EndChase(), *runs], runs, []]


def test_a_pursuer_with_shifts_is_offered_a_maneuver_of_just_that_many_with_no_dice(table):
    chase(table)
    card = run(table, 0, "0000", "++00")
    assert (table.options(GM, CutOff), table.options(BRAN, CutOff)) == ([CutOff(card)], [])
    assert table.refused(Blank, GM, CutOff(card)).what == "aspect"
    maneuver = table[table.play(GM, CutOff(card, " Boxed  In")).card]
    assert table.fact(settling.Settled).landed == chase_hits.TradedForAManeuver(table[OGRE], 2)
    assert [(side.name, side.pool, side.keep, side.total) for side in maneuver.sides] == [
        ("Ogre", 0, 0, 2),
        ("Bran", 0, 0, 0),
    ]
    assert (maneuver.stake.aspect, maneuver.stake.bearer, table.terms(maneuver.id)) == ("Boxed In", BRAN, {"chase": 2})
    assert table.options(GM, CutOff) == []
    table.refused(chase_hits.NothingToTrade, GM, CutOff(table.roll(MakeRoll(OGRE))))


def test_a_trade_leaves_the_miss_of_the_one_who_flees_to_be_taken(table):
    chase(table)
    card = run(table, 0, "-000", "++00")
    table.play(GM, CutOff(card, "Boxed In"))
    table.play(BRAN, Accept(card))
    assert table.marks(BRAN) == [1]


def test_two_hits_that_fit_may_be_taken_together_or_the_first_alone(table):
    chase(table)
    card = run(table, 0, "-000", "++00")
    assert table.stakes(card).choices()[:2] == [Accept(card), Absorb(card, ())]
    table.play(BRAN, Absorb(card, ()))
    assert table.stakes(card).choices()[:2] == [Accept(card), Absorb(card, ("mild",))]


def test_a_run_holds_up_later_hits_only_on_whoever_it_hits(table):
    chase(table)
    run(table, 0, "-000")
    assert [table.stakes(table.attack(MIRA, one, by=1)).older_hit is None for one in (BRAN, OGRE)] == [False, True]


@pytest.mark.parametrize(
    ("pursuing", "hours", "who", "dice", "told"),
    [
        (MIRA, None, BRAN, "+000", [MIRAS_PLAYER]),
        (MIRA, None, BRAN, "0000", []),
        (OGRE, None, BRAN, "+000", []),
        (OGRE, 24, BRAN, "+000", [GM]),
        (OGRE, 24, GM, "+000", []),
    ],
)
def test_a_pursuer_with_shifts_is_called_unless_they_are_watching(table, pursuing, hours, who, dice, told):
    table.play(GM, SetPace(hours))
    chase(table, BRAN, pursuing)
    card = run(table, 0, "0000", dice, who=who)
    called = [(call.users, call.card) for call in table.last.calls if call.fact == chases.MayCutOff()]
    assert called == [([user], card) for user in told]


def test_its_loser_is_announced_once_and_getting_up_again_does_not_resume_it(table):
    chase(table)
    table.play(BRAN, Fall(run(table, 0, "----")))
    ended = table.event(ChaseEnded)
    assert (ended.fact, ended.big, table.called()) == (ChaseEnded(table[BRAN], fled=True), True, [])
    assert table.play(MIRA, MakeRoll(MIRA)).facts(ChaseEnded) == []
    table.arrange(BRAN, wounds=Wounds())
    table.play(MIRA, MakeRoll(MIRA))
    assert table.scene.chase is None


def test_it_ends_when_an_end_leaves_but_not_a_bystander(table):
    chase(table)
    table.play(GM, Leave((MIRA,)))
    assert (bool(table.scene.running), table.called()) == (True, [])
    table.play(GM, RemoveNpc(OGRE))
    assert (table.fact(ChaseEnded), table.scene.chase) == (ChaseEnded(), None)


def test_of_an_empty_helm_only_the_players_aboard_who_could_take_it_hear(table):
    ship = table.vehicle(crew=[BRAN, MIRA, table.npc(sheet("Cook"), side="party")])
    table.arrange(BRAN, wounds=OUT)
    chase(table, ship)
    assert calls(table) == [([GM], YourRun(table[ship])), ([MIRAS_PLAYER], chases.HelmIsEmpty(table[ship]))]


@pytest.mark.parametrize(
    ("ends", "told"),
    [((BRAN, OGRE), [(BRANS_PLAYER, "reminder"), (GM, "overdue")]), ((OGRE, BRAN), [(GM, "reminder")])],
)
def test_by_post_a_late_run_says_how_late_and_the_gm_is_not_told_of_their_own_twice(table, ends, told):
    table.play(GM, SetPace(24))
    chase(table, *ends)
    heard = []
    for hours in (23, 24, 36, 99):
        table.now = hours * waiting.HOUR
        table.play(GM, StrikeDeadlines())
        heard += calls(table)
    assert heard == [([user], YourRun(table[ends[0]], late)) for user, late in told]


def test_a_run_has_no_deadline_while_the_last_waits_to_be_settled(table):
    chase(table)
    assert waiting.run_key(table.seen()) == "run 5"
    run(table, 1)
    assert waiting.run_key(table.seen()) is None


def test_a_new_helms_run_takes_the_old_helms_card_away(table):
    ship = table.vehicle(helm=BRAN, crew=[MIRA])
    chase(table, ship)
    first = run(table, 0)
    table.play(MIRA, Board(ship, (MIRA,), helm=True))
    run(table, 0, who=MIRA)
    assert table[first] is None
