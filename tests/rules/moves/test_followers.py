"""Followers across scenes, and minions under command."""

import pytest

from sidespeak_rules.engine import fate_points, people
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.moves import followers
from sidespeak_rules.moves.conflicts import StartConflict
from sidespeak_rules.moves.followers import AddMinions, Attach, Split, Summon
from sidespeak_rules.moves.rolls.adjusting import Adjust
from sidespeak_rules.moves.scenes.entering import Leave
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.roll import Term
from sidespeak_rules.state.sheet import Sheet
from tests.support.rules import BRAN, GM, MIRA, OGRE, OPEN_THREAD, sheet, stunt
from tests.support.rulesets import only_in

pytestmark = only_in("islands")


@pytest.fixture
def imp(table):
    """Mira's companion, which has gone off stage while she is in the scene of a thread."""
    imp = table.companion(sheet("Imp"), MIRA, advances=("Summonable", "Independent"))
    table.play(GM, StartScene("Gaol", with_=(MIRA, OGRE)), thread=OPEN_THREAD)
    table.play(GM, Leave((imp,)), thread=OPEN_THREAD)
    return imp


def test_a_summons_is_told_in_the_leaders_scene_and_costs_a_point(table, imp):
    table.arrange(MIRA, fate_points=0)
    refusal = table.refused(fate_points.CannotPay, MIRA, Summon(imp))
    assert (refusal.price, refusal.bought) == (1, followers.Summoned(table[imp], table[MIRA]))
    table.arrange(MIRA, fate_points=1)
    table.refused(people.NotYours, BRAN, Summon(imp))
    assert table.refused(people.WrongKind, MIRA, Summon(MIRA)).wanted == ("companion",)
    table.play(MIRA, Summon(imp))
    event = table.event(followers.Summoned)
    assert (event.fact, event.scene) == (followers.Summoned(table[imp], table[MIRA]), OPEN_THREAD)
    assert (table[imp].is_in(OPEN_THREAD), table[imp].attached) == (True, True)
    assert list(vars(table.refused(followers.NoNeedToSummon, MIRA, Summon(imp))).values()) == [table[imp], table[MIRA]]


def test_one_summoned_beside_another_stays_apart_and_joins_the_conflict(table, imp):
    cat = table.companion(sheet("Cat"), MIRA)
    table.play(GM, StartConflict(), thread=OPEN_THREAD)
    table.play(MIRA, Summon(imp))
    assert (table[imp].attached, table[cat].attached, imp in table[OPEN_THREAD].conflict.order) == (False, True, True)


def test_a_summons_is_offered_only_for_a_summonable_companion_that_is_away(table, imp):
    table.companion(sheet("Cat"), MIRA)
    assert table.options(MIRA, Summon) == [Summon(imp)]
    table.arrange(MIRA, stage="offstage")
    table.refused(followers.NoNeedToSummon, MIRA, Summon(imp))


def test_only_the_gm_brings_a_follower_into_its_leaders_scene_by_attaching_it(table, imp):
    assert table.refused(OnlyTheGM, MIRA, Attach(imp)).to == "bring someone into a scene"
    table.play(GM, Attach(imp))
    assert (table[imp].is_in(OPEN_THREAD), table[imp].attached) == (True, True)


def test_minions_wait_off_stage_only_with_a_leader_who_does_or_with_none(table):
    refusal = table.refused(followers.LeaderIsOnStage, GM, AddMinions(Sheet("Thugs"), 2, 1, OGRE, offstage=True))
    spy = table.npc(sheet("Spy"), offstage=True)
    groups = table.minions(4, 1, leader=spy, offstage=True), table.minions(2, 1, "Rats", offstage=True)
    table.play(GM, Split(groups[0], 1, "Scout"))
    waiting = [*map(table.__getitem__, groups), people.named(table.seen(), "Scout")]
    assert (refusal.leader.id, [(one.stage, one.hidden, one.unmet) for one in waiting]) == (
        OGRE,
        [("offstage", True, True)] * 3,
    )


def test_minions_attached_to_someone_off_stage_go_off_with_them(table):
    thugs = table.minions(2, 1)
    table.play(GM, Attach(thugs, table.npc(sheet("Spy"), offstage=True)))
    assert (table[thugs].stage, table[thugs].attached) == ("offstage", True)


@pytest.mark.parametrize(
    ("dice", "gear", "pool", "terms"), [("keep-best", "Sword", 5, []), ("flat", None, 4, [Term("gear", 1, "Sword")])]
)
def test_commanded_minions_roll_with_their_own_weapon_and_none_of_their_leaders_stunts(table, dice, gear, pool, terms):
    table.settings(bonus_dice=dice)
    table.arrange(table.minions(2, 2, leader=BRAN), gear=["Sword"])
    table.arrange(BRAN, gear=["Great Sword"], stunts=[stunt("A", "+1 when attacking; +1 when wet")])
    card = table.attack(BRAN, OGRE, skill="Fists", command=True, force=True)
    table.play(GM, Adjust(card, skill="Weapons"))
    side, own = table[card].actor, [Term("lent", 2, "Thugs", "Weapons"), Term("group", 1, "2")]
    assert side.terms == [*own, Term("secondary", -1, "modifies", "Leadership"), *terms]
    assert (side.gear, side.pool, table[card].stake.forces, table.buttons(card)) == (gear, pool, "mild", [])


def test_a_follower_off_stage_is_in_no_scenes_cast(table):
    spy = table.npc(sheet("Spy"), offstage=True)
    table.companion(sheet("Cat"), spy)
    assert [one.id for one in people.cast(table.seen())] == [BRAN, MIRA, OGRE]
