"""Who is shown a private thread's play, and for how long."""

import pytest

from sidespeak_rules.characters import shutting_out
from sidespeak_rules.characters.managing import Correct, Lend, Retire, SetOrders
from sidespeak_rules.characters.shutting_out import LetIn, ShutOut
from sidespeak_rules.engine.secrets import thread_members
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.moves.campaign import notes
from sidespeak_rules.moves.campaign.notes import AddNote
from sidespeak_rules.moves.campaign.undoing import Undo
from sidespeak_rules.moves.npcs import AddNpc
from sidespeak_rules.moves.rolls.adjusting import Adjust
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.moves.scenes.entering import Enter, Leave
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.character import Orders
from tests.support.rules import BRAN, BRANS_PLAYER, GM, MIRA, MIRAS_PLAYER, STRANGER, THREAD, sheet

pytestmark = pytest.mark.only_in("islands")
WITH_OR_WITHOUT_A_SCENE = pytest.mark.parametrize("scene", [True, False], ids=["scene", "no scene"])


def cell(table, *cast):
    table.play(GM, StartScene("Cell", with_=cast), thread=THREAD)


def write(table, title):
    return table.play(GM, AddNote(title, "Text", secret=False), thread=THREAD)


def titles(table, user):
    return [note.title for note in notes.known(table.seen(user))]


def hears(table, user, played):
    return any(table.seen(user).viewer.knows(event.audience) for event in played)


def bran_stands_in(table, *, scene):
    """Bran's player rolls for Mira in the thread, and is shown a note there. Return the roll's card."""
    if scene:
        cell(table, MIRA)
    table.play(MIRAS_PLAYER, Lend(MIRA, BRANS_PLAYER))
    card = table.play(BRANS_PLAYER, MakeRoll(MIRA, "Art"), thread=THREAD).card
    write(table, "Before")
    assert titles(table, BRANS_PLAYER) == ["Before"]
    return card


@WITH_OR_WITHOUT_A_SCENE
@pytest.mark.parametrize("ending", [Lend(MIRA), Lend(MIRA, STRANGER), Retire(MIRA)], ids=["ended", "moved", "retired"])
def test_a_former_stand_in_is_shown_no_more_and_the_gm_is_told_to_remove_them(table, scene, ending):
    bran_stands_in(table, scene=scene)
    table.play(MIRAS_PLAYER, ending)
    assert (GM, thread_members.StillInTheThread) in table.called()
    assert not hears(table, BRANS_PLAYER, write(table, "After"))
    assert titles(table, BRANS_PLAYER) == []


@WITH_OR_WITHOUT_A_SCENE
def test_a_former_stand_in_does_not_hear_what_becomes_of_a_card_that_they_rolled(table, scene):
    card = bran_stands_in(table, scene=scene)
    table.play(MIRAS_PLAYER, Lend(MIRA))
    assert not hears(table, BRANS_PLAYER, table.play(GM, Adjust(card, modifier=1), thread=THREAD))


@WITH_OR_WITHOUT_A_SCENE
def test_a_note_that_a_stand_in_writes_does_not_make_them_a_member_but_stays_theirs(table, scene):
    bran_stands_in(table, scene=scene)
    table.play(BRANS_PLAYER, AddNote("Mine", "Text"), thread=THREAD)
    table.play(MIRAS_PLAYER, Lend(MIRA))
    write(table, "After")
    assert titles(table, BRANS_PLAYER) == ["Mine"]


def test_a_stand_in_keeps_a_scene_that_has_ended_only_while_the_loan_lasts(table):
    bran_stands_in(table, scene=True)
    table.play(GM, EndScene(), thread=THREAD)
    assert titles(table, BRANS_PLAYER) == ["Before"]
    table.play(MIRAS_PLAYER, Lend(MIRA))
    assert titles(table, BRANS_PLAYER) == []
    assert titles(table, MIRAS_PLAYER) == ["Before"]


def test_undoing_the_end_of_a_loan_lets_the_stand_in_read_again(table):
    bran_stands_in(table, scene=True)
    table.play(GM, Lend(MIRA))
    table.play(GM, Undo())
    assert titles(table, BRANS_PLAYER) == ["Before"]


def test_undoing_a_loan_tells_the_gm_to_remove_the_stand_in(table):
    cell(table, MIRA)
    table.play(GM, Lend(MIRA, STRANGER))
    table.play(GM, Undo())
    assert table.fact(thread_members.StillInTheThread).stood_in


def test_a_player_who_leaves_keeps_what_they_saw_and_is_shown_nothing_later(table):
    cell(table, MIRA)
    write(table, "Before")
    table.play(GM, AddNpc(sheet("Warden")), thread=THREAD)
    warden = table.game.store.roster()[-1].id
    table.play(GM, Enter((BRAN,)), thread=THREAD)
    table.play(GM, Leave((BRAN,)), thread=THREAD)
    news = table.event(thread_members.StillInTheThread)
    assert (news.audience, news.fact.character.id, news.fact.scene) == ((), BRAN, "Cell")
    assert not hears(table, BRANS_PLAYER, write(table, "After"))
    assert titles(table, BRANS_PLAYER) == ["Before"]
    assert table[warden].seen_by(table.seen(BRANS_PLAYER).viewer)


def test_a_character_given_to_another_player_takes_the_scene_with_it(table):
    cell(table, MIRA)
    table.play(MIRA, MakeRoll(MIRA, "Art"), thread=THREAD)
    table.play(GM, Correct(MIRA, table[MIRA], player=STRANGER))
    played = write(table, "After")
    assert not hears(table, MIRAS_PLAYER, played)
    assert hears(table, STRANGER, played)


def test_earlier_play_in_a_thread_gives_no_view_of_a_later_scene_there(table):
    table.play(BRAN, MakeRoll(BRAN, "Might"), thread=THREAD)
    cell(table, MIRA)
    assert table.fact(thread_members.StillInTheThread).character.id == BRAN
    write(table, "During")
    table.play(GM, EndScene(), thread=THREAD)
    assert titles(table, BRANS_PLAYER) == []


@WITH_OR_WITHOUT_A_SCENE
@pytest.mark.parametrize("typed_in", [THREAD, None])
def test_someone_who_is_shut_out_is_shown_nothing_even_in_the_thread_and_cannot_play_there(table, scene, typed_in):
    if scene:
        cell(table, BRAN, MIRA)
    table.play(BRAN, MakeRoll(BRAN, "Might"), thread=THREAD)
    write(table, "Before")
    table.play(GM, ShutOut(BRANS_PLAYER), thread=typed_in)
    assert table.event(shutting_out.WasShutOut).fact.threads == (THREAD,)
    assert table[BRAN].is_in(MAIN_SCENE)
    assert not hears(table, BRANS_PLAYER, write(table, "After"))
    assert notes.known(table.seen(BRANS_PLAYER, thread=THREAD)) == []
    table.refused(thread_members.YouAreShutOut, BRAN, MakeRoll(BRAN, "Might"), thread=THREAD)


def test_shutting_out_a_stand_in_ends_the_loan_and_only_the_gm_can_bring_them_back(table):
    bran_stands_in(table, scene=True)
    table.play(GM, ShutOut(BRANS_PLAYER))
    assert (table[MIRA].stand_in, table[MIRA].scene) == (None, THREAD)
    table.refused(thread_members.WouldLetThemIn, MIRAS_PLAYER, Lend(MIRA, BRANS_PLAYER))
    table.play(GM, Enter((BRAN,)), thread=THREAD)
    assert hears(table, BRANS_PLAYER, write(table, "After"))


@pytest.mark.parametrize("back", [LetIn(BRANS_PLAYER), Undo()])
def test_shutting_out_can_be_taken_back(table, back):
    table.play(BRAN, MakeRoll(BRAN, "Might"), thread=THREAD)
    write(table, "Before")
    table.play(GM, ShutOut(BRANS_PLAYER), thread=THREAD)
    table.play(GM, back, thread=THREAD)
    assert titles(table, BRANS_PLAYER) == ["Before"]


def test_shutting_out_is_refused_when_it_would_change_nothing(table):
    table.refused(OnlyTheGM, BRAN, ShutOut(MIRAS_PLAYER), thread=THREAD)
    table.refused(shutting_out.CannotShutOutTheGM, GM, ShutOut(GM), thread=THREAD)
    table.refused(shutting_out.InNoThread, GM, ShutOut(STRANGER))
    table.refused(shutting_out.NotShutOut, GM, LetIn(STRANGER))
    table.play(GM, ShutOut(STRANGER), thread=THREAD)
    table.refused(shutting_out.AlreadyShutOut, GM, ShutOut(STRANGER), thread=THREAD)
    table.refused(shutting_out.NotShutOut, GM, LetIn(STRANGER), thread=THREAD + 1)


@pytest.mark.parametrize("ending", [Lend(MIRA), Lend(MIRA, STRANGER)])
def test_a_stand_ins_standing_orders_end_with_their_loan(table, ending):
    imp = table.companion(sheet("Imp"), MIRA)
    table.play(MIRAS_PLAYER, SetOrders(MIRA, "Art", "ask"))
    table.play(MIRAS_PLAYER, Lend(MIRA, BRANS_PLAYER))
    for who, defence in ((MIRA, None), (MIRA, "Empathy"), (imp, None)):
        table.play(BRANS_PLAYER, SetOrders(who, defence, "stress"))
    assert table[MIRA].orders == Orders("Empathy", "stress")
    table.play(MIRAS_PLAYER, ending)
    assert table[MIRA].orders == Orders("Art", "ask")
    assert table[imp].orders == Orders()


def test_orders_that_the_player_gives_during_a_loan_outlast_it(table):
    table.play(MIRAS_PLAYER, Lend(MIRA, BRANS_PLAYER))
    table.play(BRANS_PLAYER, SetOrders(MIRA, "Empathy", "ask"))
    table.play(MIRAS_PLAYER, SetOrders(MIRA, None, "stress"))
    table.play(MIRAS_PLAYER, Lend(MIRA))
    assert table[MIRA].orders == Orders(None, "stress")


def test_a_stand_in_whose_first_action_names_no_character_is_a_member_only_for_the_loan(table):
    table.play(MIRAS_PLAYER, Lend(MIRA, STRANGER))
    table.play(STRANGER, AddNote("Mine", "Text"), thread=THREAD)
    assert hears(table, STRANGER, write(table, "Before"))
    table.play(MIRAS_PLAYER, Lend(MIRA))
    assert not hears(table, STRANGER, write(table, "After"))
