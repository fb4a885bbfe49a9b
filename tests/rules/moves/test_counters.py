"""Counters and clocks: who may change them, when they tick and end, and who hears of it."""

import pytest

from sidespeak_rules import limits
from sidespeak_rules.engine.documents import integrity
from sidespeak_rules.moves import counters
from sidespeak_rules.moves.campaign.campaigns import EndSession, StartSession
from sidespeak_rules.moves.campaign.undoing import Undo, Undone, WouldNotFit
from sidespeak_rules.moves.conflicts import EndConflict, EndExchange, PassTurn, StartConflict
from sidespeak_rules.moves.counters import AddCounter, CounterTicked, RemoveCounter, RevealCounter, SetCounter
from sidespeak_rules.moves.npcs import RemoveNpc
from sidespeak_rules.moves.rolls.answering import Accept, TakeBack
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.audience import EVERYONE
from sidespeak_rules.state.counter import THE_PARTY, Counter
from sidespeak_rules.text import Blank, NotThere
from tests.support.rules import BRAN, GM, MIRA, MIRAS_PLAYER, OGRE, OPEN_THREAD, SCENE, STRANGER, THREAD


def add(table, name="Tide", *, by=GM, thread=None, **how):
    table.play(by, AddCounter(name, **how), thread=thread)
    return table.fact(counters.CounterAdded).counter.id


def values(table, *keys):
    return [table[key] and table[key].value for key in keys]


def known(table, who):
    return [each.name for each in counters.known(table.seen(who))]


def end_an_exchange_as_mira(table):
    for one in (BRAN, OGRE, MIRA):
        table.play(one, PassTurn(one))


def test_a_clock_stops_at_empty_and_at_full_and_a_number_does_not(table):
    tide, money = add(table, boxes=4, value=1), add(table, "Money", value=10)
    table.play(GM, SetCounter(tide, 9))
    moved = table.fact(counters.CounterMoved)
    assert (moved.counter.reading, moved.stopped, moved.recap_heading()) == ("4/4", True, "changed")
    table.refused(counters.CounterIsUnchanged, GM, SetCounter(tide, 1))
    table.refused(limits.OutOfRange, GM, SetCounter(tide, value=5))
    table.play(GM, SetCounter(tide, -9))
    table.play(GM, SetCounter(money, -25))
    assert values(table, tide, money) == [0, -15]
    assert table.fact(counters.CounterMoved).recap_heading() is None


@pytest.mark.parametrize(
    ("refusal", "action"),
    [
        (Blank, AddCounter(" ")),
        (limits.OutOfRange, AddCounter("Doom", boxes=0)),
        (limits.OutOfRange, AddCounter("Doom", boxes=limits.CLOCK_BOXES + 1)),
        (limits.OutOfRange, AddCounter("Doom", boxes=4, value=5)),
        (limits.OutOfRange, AddCounter("Doom", value=limits.COUNTER_VALUE + 1)),
        (counters.CounterNameTaken, AddCounter("the tide")),
        (NotThere, AddCounter("Doom", owner=9999)),
    ],
)
def test_an_impossible_counter_is_refused(table, refusal, action):
    add(table)
    table.refused(refusal, GM, action)


def test_players_add_and_change_only_their_own_and_the_partys(table):
    tide, arrows = add(table), add(table, "Arrows", by=BRAN, owner=BRAN)
    money = add(table, "Money", by=MIRA, owner=THE_PARTY)
    for who, key in ((BRAN, arrows), (BRAN, money), (GM, arrows)):
        table.play(who, SetCounter(key, 1))
    for who, key in ((BRAN, tide), (MIRA, arrows), (STRANGER, money)):
        table.refused(counters.NotYourCounter, who, SetCounter(key, 1))
        table.refused(counters.NotYourCounter, who, RemoveCounter(key))
    for who, owner in ((BRAN, None), (BRAN, MIRA), (BRAN, OGRE), (STRANGER, THE_PARTY)):
        table.refused(counters.CounterNeedsYourName, who, AddCounter("Loot", owner=owner))
    table.refused(counters.OnlyTheGMHidesCounters, BRAN, AddCounter("Loot", owner=BRAN, secret=True))
    assert values(table, tide, arrows, money) == [0, 2, 1]


def test_there_are_limits_for_an_owner_and_for_the_campaign(table):
    for number in range(limits.COUNTERS_EACH):
        add(table, f"Mine {number}", by=BRAN, owner=BRAN)
    table.refused(limits.NoRoom, BRAN, AddCounter("More", owner=BRAN))
    for number in range(limits.COUNTERS - limits.COUNTERS_EACH):
        add(table, f"Clock {number}")
    table.refused(limits.NoRoom, GM, AddCounter("More"))


def test_each_ticks_at_its_own_time_and_ends_at_its_own_time(table):
    table.play(GM, StartSession())
    table.ship()
    ticking = [add(table, tick, tick=tick) for tick in ("exchange", "scene", "session")]
    lasting = [add(table, f"For a {lasts}", lasts=lasts) for lasts in ("scene", "session")]
    table.fight()
    table.play(GM, EndExchange(1))
    assert values(table, *ticking, *lasting) == [1, 0, 0, 0, 0]
    table.play(GM, StartScene("Shore"))
    assert values(table, *ticking, *lasting) == [1, 1, 0, None, 0]
    table.play(GM, EndSession())
    assert values(table, *ticking, *lasting) == [1, 1, 1, None, None]
    table.play(GM, Undo())
    assert values(table, *ticking, *lasting) == [1, 1, 0, None, 0]


def test_the_end_of_a_conflict_ticks_only_if_someone_has_had_a_turn(table):
    tide = add(table, tick="exchange")
    table.fight()
    table.play(GM, EndConflict())
    assert values(table, tide) == [0]
    table.fight()
    table.play(BRAN, PassTurn(BRAN))
    table.play(GM, EndConflict())
    assert values(table, tide) == [1]


def test_a_full_clock_is_announced_once(table):
    add(table, boxes=1, tick="exchange")
    table.fight()
    end_an_exchange_as_mira(table)
    assert (table.event(CounterTicked).audience, table.fact(CounterTicked).counter.is_full) == (None, True)
    end_an_exchange_as_mira(table)
    assert not table.facts(CounterTicked)


def test_reopening_an_exchange_takes_back_its_ticks_and_nothing_else(table):
    tide, full = add(table, boxes=6, tick="exchange"), add(table, "Full", boxes=2, value=2, tick="exchange")
    gone = add(table, "Gone", tick="exchange")
    table.fight()
    table.play(BRAN, PassTurn(BRAN))
    table.play(MIRA, PassTurn(MIRA))
    hit = table.attack(OGRE, BRAN, by=1)
    table.play(BRAN, Accept(hit))
    table.play(GM, SetCounter(tide, 2))
    table.play(GM, RemoveCounter(gone))
    late = add(table, "Late", value=5, tick="exchange")
    table.play(BRAN, TakeBack(hit))
    assert values(table, tide, full, gone, late) == [2, 2, None, 5]
    table.play(BRAN, Accept(hit))
    assert values(table, tide, full, gone, late) == [3, 2, None, 6]


def test_a_secret_clock_is_the_gms_alone_and_so_is_the_news_that_it_has_filled(table):
    doom = add(table, "Doom", boxes=1, secret=True, tick="exchange", owner=BRAN)
    for action in (SetCounter(doom, 1), RevealCounter(doom), RemoveCounter(doom)):
        table.refused(NotThere, BRAN, action)
    table.fight()
    end_an_exchange_as_mira(table)
    assert table.event(CounterTicked).audience == ()
    assert [(call.users, call.private) for call in table.last.calls if isinstance(call.fact, CounterTicked)] == [
        ([GM], True)
    ]
    table.play(MIRA, Undo())
    assert values(table, doom) == [0]
    add(table, "Doom", by=BRAN, owner=BRAN)  # a refusal would give it away
    assert (known(table, BRAN), known(table, GM)) == (["Doom"], ["Doom", "Doom"])


def test_undoing_a_reveal_makes_it_secret_again(table):
    doom = add(table, "Doom", secret=True)
    table.play(GM, RevealCounter(doom))
    assert known(table, BRAN) == ["Doom"]
    table.refused(counters.CounterIsKnown, GM, RevealCounter(doom))
    table.play(GM, Undo())
    assert (known(table, BRAN), table.fact(Undone).secrets) == ([], {"Doom"})


def test_changing_a_counter_prevents_no_other_undo(table):
    table.ship()
    tide, money = add(table, lasts="scene"), add(table, "Money", owner=BRAN)
    assert table.play(BRAN, SetCounter(money, 1)).changed == [money]
    table.play(GM, SetCounter(tide, 1))
    table.play(BRAN, Undo())
    assert values(table, tide, money) == [1, 0]


def test_changing_a_secret_counter_does_not_stop_a_player_undoing_their_turn(table):
    table.ship()
    table.fight()
    table.play(BRAN, PassTurn(BRAN))
    tide = add(table, secret=True, lasts="scene", owner=BRAN)
    table.play(GM, SetCounter(tide, 1))
    table.play(BRAN, Undo())
    assert (table.up(), values(table, tide)) == ([BRAN], [1])


def test_a_scenes_counter_ticks_and_ends_only_with_its_own_scene(table):
    table.ship()
    table.play(GM, StartScene("Belfry", with_=(MIRA,)), thread=OPEN_THREAD)
    here = add(table, tick="exchange", lasts="scene")
    there = add(table, tick="exchange", lasts="scene", thread=OPEN_THREAD)
    days = add(table, "Days", tick="scene")
    assert [each.id for each in counters.in_scene(table.seen(), OPEN_THREAD, EVERYONE)] == [there, days]
    table.fight()
    table.play(GM, EndExchange(1))
    assert values(table, here, there, days) == [1, 0, 0]
    table.play(GM, SetCounter(there, 1))
    assert table.event(counters.CounterMoved).scene == OPEN_THREAD
    table.play(GM, EndScene(), thread=OPEN_THREAD)
    assert values(table, here, there, days) == [1, None, 1]


def test_a_secret_scene_moves_nothing_that_outsiders_can_see(table):
    tide, doom = add(table, tick="exchange"), add(table, "Doom", tick="exchange", secret=True)
    table.play(GM, StartScene("Belfry", with_=(MIRA,)), thread=THREAD)
    bell = add(table, "Bell", tick="exchange", lasts="scene", thread=THREAD)
    assert (known(table, BRAN), known(table, MIRA)) == (["Tide"], ["Tide", "Bell"])
    table.play(GM, StartConflict(), thread=THREAD)
    played = table.play(MIRA, PassTurn(MIRA), thread=THREAD)
    assert values(table, tide, doom, bell) == [0, 1, 1]
    assert None not in [event.audience for event in played]
    assert table.event(counters.TickHeldBack).audience == ()
    assert None not in [event.audience for event in table.play(GM, SetCounter(bell, 1))]
    table.play(GM, SetCounter(tide, 1), thread=THREAD)
    assert (table.event(counters.CounterMoved).audience, table.event(counters.CounterMoved).scene) == (None, SCENE)


def test_one_made_in_a_private_thread_stays_there_until_it_is_revealed(table):
    loot = add(table, "Loot", by=MIRA, owner=THE_PARTY, boxes=1, tick="scene", thread=THREAD)
    table.ship()
    table.play(GM, EndScene())
    assert (MIRAS_PLAYER, CounterTicked) in table.called()
    assert (known(table, BRAN), known(table, MIRA)) == ([], ["Loot"])
    table.play(MIRA, RevealCounter(loot))
    assert known(table, BRAN) == ["Loot"]


def test_a_scene_that_has_a_counter_cannot_be_undone_from_under_it(table):
    started = table.play(GM, StartScene("Belfry", with_=(MIRA,)), thread=OPEN_THREAD).table.number
    add(table, lasts="scene", thread=OPEN_THREAD)
    table.refused(WouldNotFit, GM, Undo(started))


def test_a_counter_outlasts_its_owner(table):
    gold = add(table, "Gold", owner=OGRE, value=7)
    table.play(GM, RemoveNpc(OGRE))
    assert (table[gold].owner, table[gold].value) == (None, 7)
    table.play(GM, Undo())
    assert table[gold].owner == OGRE


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"boxes": 2, "value": 3}, "impossible counter"),
        ({"lasts": "scene"}, "impossible counter"),
        ({"lasts": "scene", "scene": THREAD}, "absent scene"),
        ({"owner": 9999}, "absent character"),
    ],
)
def test_an_impossible_counter_is_a_fault(table, fields, kind):
    seen = table.seen()
    seen.docs.add(Counter(id=seen.new_id(), name="Tide", **fields))
    assert [fault.kind for fault in integrity.faults(seen)] == [kind]
