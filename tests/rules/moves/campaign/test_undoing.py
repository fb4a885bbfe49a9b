from dataclasses import replace

from sidespeak_rules import limits
from sidespeak_rules.characters.drafting import BeginDraft
from sidespeak_rules.characters.managing import Correct
from sidespeak_rules.engine import turns
from sidespeak_rules.moves.campaign import undoing
from sidespeak_rules.moves.campaign.undoing import Undo, Undone
from sidespeak_rules.moves.conflicts import PassTurn, StartConflict
from sidespeak_rules.moves.invoking import ChangeFatePoints
from sidespeak_rules.moves.npcs import RemoveNpc
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.moves.scenes.scene_setup import SetAspect
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.character import Wounds
from tests.support.rules import BRAN, BRANS_PLAYER, GM, MIRA, MIRAS_PLAYER, OGRE, THREAD, sheet


def spend(table, who, **where):
    """Return the number of the entry."""
    return table.play(who, ChangeFatePoints(who, -1), **where).table.number


def test_undo_puts_back_exactly_what_was_there_one_entry_at_a_time(table):
    states = [table.documents()]
    hit = table.attack(OGRE, BRAN, by=2)
    states.append(table.documents())
    told = table.play(BRAN, Accept(hit)).events
    table.play(GM, Undo())
    assert (table.documents(), table.fact(Undone).events) == (states[1], tuple(told))
    table.play(GM, Undo())
    assert table.documents() == states[0]
    assert table.attack(OGRE, BRAN) > hit


def test_an_entry_is_undone_once_and_an_undo_is_not_undone(table):
    entry = spend(table, BRAN)
    undo = table.play(GM, Undo(entry)).table.number
    for number in (entry, undo, 99):
        assert table.refused(undoing.NothingToUndo, GM, Undo(number)).entry == number
    assert table.refused(undoing.NothingToUndo, BRAN, Undo()).entry is None


def test_a_player_undoes_their_own_last_action_whatever_others_have_done_since(table):
    first, _, miras = spend(table, BRAN), spend(table, BRAN), spend(table, MIRA)
    table.refused(undoing.NotYourLast, BRAN, Undo(first))
    table.refused(undoing.NotYourLast, BRAN, Undo(miras))
    assert table.options(BRAN, Undo) == [Undo()]
    table.play(BRAN, Undo())
    assert (table.points(BRAN), table.points(MIRA)) == (9, 4)


def test_only_the_gm_undoes_a_roll(table):
    card = table.play(BRAN, MakeRoll(BRAN)).card
    table.refused(undoing.OnlyTheGMCanUndo, BRAN, Undo())
    table.play(GM, Undo())
    assert table[card] is None


def test_writing_a_draft_is_passed_over_and_bars_nothing(table):
    spend(table, BRAN)
    draft = table.play(BRAN, BeginDraft(BRANS_PLAYER, {})).changed[0]
    table.play(BRAN, Undo())
    assert (table.points(BRAN), table[draft].author) == (10, BRANS_PLAYER)


def test_nothing_is_undone_that_a_later_entry_changed_or_relied_on(table):
    first, second = spend(table, BRAN), spend(table, BRAN)
    refusal = table.refused(undoing.DependedOn, GM, Undo(first))
    assert (refusal.entry.number, refusal.later.number) == (first, second)
    scene = table.play(GM, SetAspect("Smoke")).table.number
    roll = table.play(MIRA, MakeRoll(MIRA, "Art")).table.number
    assert table.refused(undoing.DependedOn, GM, Undo(scene)).later.number == roll
    table.play(GM, Undo(second))


def test_nothing_from_before_a_removal_is_undone_until_the_removal_is(table):
    entry = spend(table, BRAN)
    table.play(GM, RemoveNpc(OGRE))
    table.refused(undoing.DependedOn, GM, Undo(entry))
    table.play(GM, Undo())
    table.play(GM, Undo(entry))
    assert (table[OGRE].name, table.points(BRAN)) == ("Ogre", 10)


def test_an_undo_that_would_leave_two_of_one_name_is_refused(table):
    renaming = table.play(GM, Correct(OGRE, replace(table[OGRE], sheet=sheet("Troll")))).table.number
    table.npc(sheet("Ogre"))
    refusal = table.refused(undoing.WouldNotFit, GM, Undo(renaming))
    assert (refusal.entry.number, refusal.fault.kind) == (renaming, "same name")


def test_undo_reaches_only_so_far_back(table, monkeypatch):
    entry = spend(table, BRAN)
    spend(table, MIRA)
    monkeypatch.setattr(limits, "UNDO_REACH", 1)
    table.refused(undoing.NothingToUndo, GM, Undo(entry))
    monkeypatch.setattr(table.game.store, "before", lambda _entry: None)
    assert table.refused(undoing.TooOld, GM, Undo()).entry.number == entry + 1


def test_each_audience_hears_of_the_undoing_of_just_what_it_was_told(table):
    table.play(GM, StartScene("Docks"))
    table.arrange(OGRE, wounds=Wounds(taken_out=True))
    told = table.play(GM, EndScene()).events
    public, whispered = (tuple(event for event in told if event.audience == each) for each in (None, ()))
    played = table.play(GM, Undo(), thread=THREAD)
    assert [(event.fact.events, event.audience) for event in played] == [(public, None), (whispered, ())]
    assert next(table.game.store.entries()).audience is None


def test_undoing_private_play_is_private_wherever_it_is_asked_for(table):
    spend(table, BRAN, thread=THREAD)
    told = tuple(table.last)
    (event,) = table.play(GM, Undo())
    assert (event.fact.events, event.audience) == (told, (BRANS_PLAYER, THREAD))
    assert next(table.game.store.entries()).venue == THREAD


def test_undoing_a_secret_roll_is_told_to_its_roller_alone(table):
    table.play(BRAN, MakeRoll(BRAN, secret=True))
    assert [event.audience for event in table.play(GM, Undo())] == [(BRANS_PLAYER,)]


def test_whoever_gets_their_turn_back_is_called_unless_they_asked(table):
    table.play(GM, StartConflict())
    table.play(BRAN, PassTurn(BRAN))
    table.play(BRAN, Undo())
    assert table.called() == []
    table.play(BRAN, PassTurn(BRAN))
    table.play(GM, Undo())
    assert (table.called(), table.fact(turns.YourTurn).character.id) == ([(BRANS_PLAYER, turns.YourTurn)], BRAN)
    spend(table, MIRA)
    assert table.play(GM, Undo()).calls == []


def test_an_undo_that_leaves_nobody_to_act_ends_the_exchange(table):
    table.play(GM, StartConflict())
    table.arrange(MIRA, wounds=Wounds(taken_out=True))
    revival = table.play(GM, Correct(MIRA, replace(table[MIRA], wounds=Wounds()))).table.number
    for one in (BRAN, OGRE):
        table.play(one, PassTurn(one))
    assert table.called() == [(MIRAS_PLAYER, turns.YourTurn)]
    table.play(GM, Undo(revival))
    assert (table.scene.conflict.exchange, table.called()) == (2, [(BRANS_PLAYER, turns.YourTurn)])


def test_an_undo_that_reopens_a_card_calls_whoever_it_waits_on_unless_they_undid_it(table):
    hit = table.attack(OGRE, BRAN, by=2)
    for user, called in [(GM, [([BRANS_PLAYER], hit)]), (BRAN, [])]:
        table.play(BRAN, Accept(hit))
        assert [(call.users, call.card) for call in table.play(user, Undo()).calls] == called
