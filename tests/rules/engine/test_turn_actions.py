"""What the rules offer on a character's menus."""

import pytest

from sidespeak_rules import action_odds
from sidespeak_rules.engine.turn_actions import Turn
from sidespeak_rules.extras.magic import Cast
from sidespeak_rules.fate3 import movement
from sidespeak_rules.fate3.blocking import Block
from sidespeak_rules.fate3.conceding import Concede
from sidespeak_rules.fate3.maneuvers import Maneuver
from sidespeak_rules.fate3.movement import Move
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.conflicts import Hold, PassTurn, StartConflict
from sidespeak_rules.moves.full_defence import FullDefence
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.moves.stunts.using_stunts import UseStunts
from sidespeak_rules.text import key
from tests.support.rules import BRAN, BRANS_PLAYER, GM, MIRA, OGRE, THREAD, give, sheet
from tests.support.rulesets import only_in
from tests.support.systems import all_offered

pytestmark = only_in("islands")
# The others are tested in test_offers_between_fights.py.
_OF_A_FIGHT = {Attack, Maneuver, Move, Block, Cast, UseStunts, FullDefence, Hold, PassTurn, Concede}


@pytest.fixture
def fight(table):
    """Bran is up, then the Ogre, then Mira. All are on the Deck."""
    table.play(GM, StartScene("Docks", zones=(("Deck", 0), ("Mast", 1), ("Nest", 0))))
    table.play(GM, StartConflict())
    return table


def offered(table, who, *, public=False):
    seen = table.seen(who)
    return all_offered(Turn(seen, seen.character(who), public)) & _OF_A_FIGHT


def test_outside_a_conflict_only_what_needs_no_turn_is_offered(table):
    assert offered(table, BRAN) == {Attack, Maneuver, Block}
    assert offered(table, MIRA) == {Attack, Maneuver, Block, Cast}


def test_a_turn_offers_less_once_it_is_rolled_for_and_once_it_has_passed(fight):
    assert offered(fight, BRAN) == {Attack, Maneuver, Move, Block, FullDefence, Hold, PassTurn, Concede}
    fight.attack(BRAN, OGRE, by=1)
    assert offered(fight, BRAN) == offered(fight, BRAN, public=True) == {Move, PassTurn, Concede}
    fight.play(BRAN, PassTurn(BRAN))
    assert offered(fight, BRAN) == offered(fight, BRAN, public=True) == {Move, Concede}


def test_the_last_to_act_may_wait_only_while_a_roll_against_them_is_open(fight):
    for one in (BRAN, OGRE):
        fight.play(one, PassTurn(one))
    assert not offered(fight, MIRA) & {Block, FullDefence, Hold}
    fight.attack(OGRE, MIRA, by=1)
    assert offered(fight, MIRA) & {Block, FullDefence, Hold} == {FullDefence, Hold}


def test_a_private_roll_does_not_change_what_is_offered_in_public(fight):
    before = offered(fight, BRAN, public=True)
    fight.attack(BRAN, OGRE, by=1, thread=THREAD)
    assert Attack not in offered(fight, BRAN)
    assert offered(fight, BRAN, public=True) == before


def test_what_is_offered_in_public_says_nothing_of_a_secret_sheet(table):
    witch = table.npc(sheet("Witch", talents=["somatic magus"], Art=2))
    give(table, witch, "acts next")
    assert offered(table, witch) - offered(table, witch, public=True) == {Cast, UseStunts}


def test_steps_and_sprints_are_listed_until_they_are_used(fight):
    def ways():
        seen = fight.seen(BRAN)
        bran = seen.character(BRAN)
        return movement.steps(seen, bran), movement.sprints(seen, bran, bran)

    assert ways() == ({"Mast": 2}, ["Mast", "Nest"])
    fight.play(BRAN, Move(BRAN, key("Mast")))
    assert ways() == ({}, ["Nest", "Deck"])
    fight.attack(BRAN, OGRE, by=1)
    assert ways() == ({}, [])


def test_a_forecaster_gives_the_odds_of_each_action_as_if_it_were_the_first(fight):
    seen = fight.seen(BRAN)
    forecaster = action_odds.Forecaster(seen, seen.character(BRAN), seen.viewer)
    for action in (Attack(BRAN, OGRE), Attack(BRAN, MIRA), Attack(BRAN, OGRE, "Fists"), Attack(BRAN, OGRE)):
        assert forecaster.of_action(action).roll == action_odds.of_action(seen, action).roll


def test_a_concession_is_an_option_once_while_a_hit_waits(table):
    card = table.attack(OGRE, BRAN, by=1)
    options = list(table.game.options(BRANS_PLAYER))
    assert Accept(card) in options
    assert options.count(Concede(BRAN)) == 1
