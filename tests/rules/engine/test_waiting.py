import pytest

from sidespeak_rules.characters.approval import SubmitCharacter
from sidespeak_rules.characters.managing import Lend
from sidespeak_rules.engine import waiting
from sidespeak_rules.extras.alarms import SetAlarm
from sidespeak_rules.fate3.assessing import Guess
from sidespeak_rules.fate3.conceding import Concede
from sidespeak_rules.moves.campaign import deadlines
from sidespeak_rules.moves.campaign.campaigns import SetPace
from sidespeak_rules.moves.campaign.deadlines import StrikeDeadlines
from sidespeak_rules.moves.campaign.undoing import Undo
from sidespeak_rules.moves.conflicts import EndExchange, PassTurn, StartConflict
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.rolls.calls import CallForRolls
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.campaign import CLOCK
from sidespeak_rules.state.character import Character
from tests.support.rules import BRAN, BRANS_PLAYER, GM, MIRA, MIRAS_PLAYER, OGRE, OPEN_THREAD, STRANGER, sheet
from tests.support.rulesets import games_with, only_in

HOUR = 3600


@pytest.fixture
def by_post(table):
    table.play(GM, SetPace(24))
    return table


def strike(table, at):
    table.now = at
    table.play(GM, StrikeDeadlines())
    return table.called()


def test_the_table_waits_on_whatever_needs_an_answer_oldest_first(table):
    request = table.play(STRANGER, SubmitCharacter(Character(0, sheet("Newcomer")))).card
    offer = table.play(OGRE, Concede(OGRE, "I yield", MIRA)).card
    hit = table.attack(OGRE, BRAN, by=1)
    table.play(OGRE, Accept(table.attack(MIRA, OGRE, by=1)))
    table.attack(BRAN, MIRA, by=-1)
    found = [(wait.card.id, wait.user, wait.character and wait.character.id) for wait in waiting.waits(table.seen())]
    assert found == [(request, GM, None), (offer, MIRAS_PLAYER, MIRA), (hit, BRANS_PLAYER, BRAN)]


def test_a_card_waits_on_a_stand_in_and_on_whoever_lent_the_character(table):
    hit = table.attack(OGRE, BRAN, by=1)
    guess = table.play(BRAN, Guess(BRAN, "Dark")).card
    table.play(BRAN, Lend(BRAN, STRANGER))
    users = STRANGER, BRANS_PLAYER, MIRAS_PLAYER, GM
    assert [[wait.card.id for wait in waiting.on_me(table.seen(user))] for user in users] == [[hit], [hit], [], [guess]]


def test_a_live_game_has_no_deadlines(by_post):
    by_post.attack(OGRE, BRAN, by=1)
    by_post.play(GM, SetPace(None))
    assert (by_post[CLOCK].deadlines, strike(by_post, 999 * HOUR)) == ({}, [])


def test_a_deadline_brings_one_reminder_then_after_half_as_long_the_gm_and_never_decides(by_post):
    by_post.now = HOUR
    hit = by_post.attack(OGRE, BRAN, by=1)
    assert (by_post[CLOCK].due, strike(by_post, 25 * HOUR - 1)) == (25 * HOUR, [])
    assert strike(by_post, 25 * HOUR) == [(BRANS_PLAYER, deadlines.Reminder)]
    assert (by_post.last.calls[0].card, by_post[CLOCK].due) == (hit, 37 * HOUR)
    assert (strike(by_post, 37 * HOUR), by_post.last.calls[0].card) == ([(GM, deadlines.Overdue)], hit)
    assert (strike(by_post, 999 * HOUR), by_post[CLOCK].due, by_post[hit].verdict) == ([], None, None)


def test_each_card_keeps_its_own_deadline_until_it_is_answered(by_post):
    first = by_post.attack(OGRE, BRAN, by=1)
    by_post.now = 2 * HOUR
    by_post.attack(OGRE, MIRA, by=1)
    assert by_post[CLOCK].due == 24 * HOUR
    by_post.play(BRAN, Accept(first))
    assert by_post[CLOCK].due == 26 * HOUR


def test_a_deadline_starts_again_for_a_new_pace_and_for_someone_new(by_post):
    by_post.attack(OGRE, BRAN, by=1)
    by_post.now = HOUR
    by_post.play(GM, SetPace(48))
    assert by_post[CLOCK].due == 49 * HOUR
    by_post.now = 2 * HOUR
    by_post.play(BRAN, Lend(BRAN, STRANGER))
    assert by_post[CLOCK].due == 50 * HOUR


@games_with("toys")
def test_the_gm_is_reminded_only_once_and_never_of_a_secret_card(by_post):
    by_post.play(OGRE, SetAlarm(OGRE, "Door"))
    by_post.attack(BRAN, OGRE, by=1)
    assert (strike(by_post, 24 * HOUR), strike(by_post, 36 * HOUR)) == ([(GM, deadlines.Reminder)], [])


def test_a_reminder_is_no_entry_of_the_journal_and_bars_no_undo(by_post):
    hit = by_post.attack(OGRE, BRAN, by=1)
    strike(by_post, 24 * HOUR)
    assert (by_post.last.changed, next(by_post.game.store.entries()).events[0].card) == ([], hit)
    by_post.play(GM, Undo())
    assert (by_post[hit], by_post[CLOCK].deadlines) == (None, {})


def test_an_exchange_has_a_deadline_for_all_who_have_yet_to_act(by_post):
    by_post.play(GM, StartConflict())
    by_post.play(BRAN, PassTurn(BRAN))
    late = by_post[OGRE], by_post[MIRA]
    assert strike(by_post, 24 * HOUR) == [(GM, deadlines.ExchangeReminder), (MIRAS_PLAYER, deadlines.ExchangeReminder)]
    assert by_post.fact(deadlines.ExchangeReminder).late == late
    assert strike(by_post, 36 * HOUR) == [(GM, deadlines.ExchangeOverdue)]
    assert by_post.fact(deadlines.ExchangeOverdue) == deadlines.ExchangeOverdue(late, 1)
    by_post.play(GM, EndExchange(1))
    assert waiting.exchange_deadline(by_post.seen()).due == 60 * HOUR


def test_an_exchange_in_which_everyone_has_rolled_has_no_deadline_of_its_own(by_post):
    by_post.play(GM, StartConflict())
    for one in (BRAN, MIRA):
        by_post.play(one, PassTurn(one))
    by_post.attack(OGRE, BRAN, by=1)
    assert waiting.exchange_deadline(by_post.seen()) is None


@only_in("islands")
def test_each_scenes_exchange_has_a_deadline_of_its_own(by_post):
    by_post.fight()
    by_post.play(GM, StartScene("Ball", with_=(MIRA,)), thread=OPEN_THREAD)
    by_post.now = HOUR
    by_post.play(GM, StartConflict(), thread=OPEN_THREAD)
    assert [user for user, _ in strike(by_post, 24 * HOUR)] == [BRANS_PLAYER, GM]
    assert strike(by_post, 25 * HOUR) == [(MIRAS_PLAYER, deadlines.ExchangeReminder)]
    assert by_post.last.calls[0].scene == OPEN_THREAD


@only_in("islands")
def test_a_call_for_rolls_waits_on_each_who_has_yet_to_roll(by_post):
    by_post.play(GM, CallForRolls("Might"))
    assert [wait.character.id for wait in waiting.waits(by_post.seen())] == [BRAN, MIRA]
    assert strike(by_post, 24 * HOUR) == [(BRANS_PLAYER, deadlines.Reminder), (MIRAS_PLAYER, deadlines.Reminder)]
