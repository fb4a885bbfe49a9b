"""Who plays whom."""

from sidespeak_rules.characters.managing import Lend, Retire, Switch
from sidespeak_rules.engine import people
from sidespeak_rules.engine.people import HasRetired
from sidespeak_rules.moves.attacking import Attack
from tests.support.rules import BRAN, BRANS_PLAYER, GM, MIRA, MIRAS_PLAYER, OGRE, sheet


def own(table, user):
    return [one.id for one in people.own(table.seen(user))]


def test_a_players_characters_go_the_chosen_one_first_then_their_own_before_any_that_are_lent(table):
    second = table.pc(sheet("Second"), MIRAS_PLAYER)
    table.play(BRAN, Lend(BRAN, MIRAS_PLAYER))
    assert (own(table, MIRAS_PLAYER), own(table, GM)) == ([MIRA, second, BRAN], [])
    table.play(MIRAS_PLAYER, Switch(BRAN))
    assert own(table, MIRAS_PLAYER) == [BRAN, MIRA, second]


def test_a_card_waits_on_the_stand_in_and_the_player_may_still_answer(table):
    table.play(BRAN, Lend(BRAN, MIRAS_PLAYER))
    hit = table.attack(OGRE, BRAN, by=1)
    assert table[hit].called == MIRAS_PLAYER
    assert people.controls(table.seen(BRANS_PLAYER), table[BRAN])


def test_someone_who_has_retired_is_out_of_play_unless_the_retired_are_asked_for(table):
    table.play(MIRA, Retire(MIRA))
    assert table.refused(HasRetired, BRAN, Attack(BRAN, MIRA)).character.id == MIRA
    assert [one.id for one in people.present(table.seen())] == [BRAN, OGRE]
    assert people.known(table.seen(), MIRA, "retired").id == MIRA
