"""What the rules offer a character besides fighting."""

from sidespeak_rules.characters.buying import Buy
from sidespeak_rules.characters.giving_gear import HandItem
from sidespeak_rules.characters.inventing import Invent
from sidespeak_rules.characters.managing import Lend
from sidespeak_rules.engine.turn_actions import Turn
from sidespeak_rules.extras.alarms import SetAlarm
from sidespeak_rules.fate3.assessing import Assess, Guess
from sidespeak_rules.fate3.first_aid import FirstAid
from sidespeak_rules.fate3.maneuvers import Declare
from sidespeak_rules.moves.conflicts import StartConflict
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from tests.support.rules import BRAN, BRANS_PLAYER, GM, MIRA, MIRAS_PLAYER, OGRE
from tests.support.systems import all_offered


def offered(table, who, user=None):
    seen = table.game.table(user) if user else table.seen(who)
    return all_offered(Turn(seen, seen.character(who)))


def test_slow_things_are_not_offered_in_a_conflict(table):
    assert {MakeRoll, Assess, Declare, Guess, Buy, Invent} <= offered(table, BRAN)
    table.play(GM, StartConflict())
    assert offered(table, BRAN) & {Assess, Declare, Buy, Invent, SetAlarm} == {Assess, Declare}


def test_only_what_the_game_has_is_offered(table):
    assert (SetAlarm in offered(table, BRAN)) == table.seen(BRAN).rules.has("toys")


def test_first_aid_is_offered_only_for_a_wound_on_ones_own_side(table):
    table.play(OGRE, Accept(table.attack(BRAN, OGRE, by=1)))
    assert FirstAid not in offered(table, MIRA)
    table.play(BRAN, Accept(table.attack(OGRE, BRAN, by=1)))
    assert FirstAid in offered(table, MIRA)


def test_a_stand_in_is_offered_nothing_that_changes_the_sheet(table):
    table.play(BRAN, Lend(BRAN, MIRAS_PLAYER))
    assert offered(table, BRAN, BRANS_PLAYER) - offered(table, BRAN, MIRAS_PLAYER) == {Buy, Invent, HandItem}
