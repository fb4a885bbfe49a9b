import pytest

from sidespeak_rules import limits
from sidespeak_rules.engine import waiting
from sidespeak_rules.engine.action import NOBODY
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.engine.waiting import HOUR
from sidespeak_rules.moves.campaign import safety
from sidespeak_rules.moves.campaign.campaigns import SetPace
from sidespeak_rules.moves.campaign.deadlines import StrikeDeadlines
from sidespeak_rules.moves.campaign.safety import AddBoundary, Pause, RemoveBoundary, Resume
from sidespeak_rules.moves.campaign.undoing import NothingToUndo, Undo
from sidespeak_rules.moves.conflicts import StartConflict
from sidespeak_rules.state.campaign import Boundary
from sidespeak_rules.text import Blank, NotThere, TooLong, key
from tests.support.rules import BRAN, GM, STRANGER, THREAD


def clock(table):
    return waiting.clock(table.game.table(GM))


def boundaries(table):
    return table.game.table(GM).memory.boundaries


@pytest.mark.parametrize("action", [Pause("Too much"), AddBoundary("Spiders")])
@pytest.mark.parametrize("who", [BRAN, STRANGER])
def test_an_anonymous_action_has_no_user_and_no_thread(table, who, action):
    table.play(who, action, thread=THREAD)
    entry = next(table.game.store.entries())
    assert entry.user == NOBODY
    assert entry.venue is None
    assert entry.audience is None
    assert not table.game.table(GM).memory.threads


def test_a_pause_holds_a_deadline_and_gives_back_the_time_that_was_left(table):
    table.play(GM, SetPace(24))
    table.play(GM, StartConflict())
    table.now += 20 * HOUR
    table.play(BRAN, Pause())
    assert [call.users for call in table.last.calls] == [[GM]]
    assert clock(table).due is None
    table.now += 50 * HOUR
    table.play(STRANGER, Pause())
    table.play(GM, StrikeDeadlines())
    assert not table.last.calls
    table.now += HOUR
    table.play(GM, Resume())
    assert clock(table).due == table.now + 4 * HOUR


def test_a_deadline_that_is_made_during_a_pause_starts_when_it_ends(table):
    table.play(BRAN, Pause())
    table.now += 5 * HOUR
    table.play(GM, SetPace(24))
    table.play(GM, StartConflict())
    table.now += 100 * HOUR
    table.play(GM, Resume())
    assert clock(table).due == table.now + 24 * HOUR
    table.now += 24 * HOUR
    table.play(GM, StrikeDeadlines())
    assert table.last.calls


def test_only_the_gm_resumes_and_only_a_paused_game(table):
    table.refused(safety.NotPaused, GM, Resume())
    table.play(BRAN, Pause())
    table.refused(OnlyTheGM, BRAN, Resume())


def test_an_undo_passes_over_a_pause_and_a_line(table):
    table.play(GM, SetPace(24))
    table.play(GM, Pause())
    table.play(GM, AddBoundary("Spiders"))
    table.refused(NothingToUndo, GM, Undo(table.last.table.number))
    table.play(GM, Undo())
    assert not table.game.table(GM).campaign.by_post
    assert clock(table).paused_at is not None
    assert boundaries(table) == [Boundary("Spiders", "line")]


def test_anyone_can_tighten_a_boundary_but_only_the_gm_can_loosen_one(table):
    table.play(BRAN, AddBoundary("Spiders", "veil"))
    table.refused(safety.AlreadyABoundary, BRAN, AddBoundary("spiders", "veil"))
    table.play(STRANGER, AddBoundary("Spiders"))
    table.refused(safety.AlreadyABoundary, BRAN, AddBoundary("Spiders", "veil"))
    assert boundaries(table) == [Boundary("Spiders", "line")]
    table.refused(OnlyTheGM, BRAN, RemoveBoundary(key("Spiders")))
    table.play(GM, RemoveBoundary(key("Spiders")))
    assert not boundaries(table)
    table.refused(NotThere, GM, RemoveBoundary(key("Spiders")))


def test_topics_and_notes_have_limits(table):
    table.refused(Blank, BRAN, AddBoundary(" "))
    table.refused(TooLong, BRAN, AddBoundary("x" * (limits.ASPECT + 1)))
    table.refused(TooLong, BRAN, Pause("x" * (limits.SENTENCE + 1)))
    for number in range(limits.BOUNDARIES):
        table.play(BRAN, AddBoundary(f"Topic {number}"))
    table.refused(limits.NoRoom, BRAN, AddBoundary("One more"))
