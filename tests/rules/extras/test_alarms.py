import pytest

from sidespeak_rules.engine.cards.sides import Extras
from sidespeak_rules.engine.people import NotYours
from sidespeak_rules.extras import alarms
from sidespeak_rules.extras.alarms import RemoveAlarm, SetAlarm, Sneak
from sidespeak_rules.fate3.blocking import Block
from sidespeak_rules.limits import NoRoom
from sidespeak_rules.moves.npcs import RemoveNpc
from sidespeak_rules.moves.rolls.answering import Accept, TakeBack
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.state.roll import StandingBlock
from sidespeak_rules.state.roll_data import Alarm
from sidespeak_rules.text import Blank, NotThere, key
from tests.support.rules import BRAN, BRANS_PLAYER, GM, MIRA, OGRE, THREAD
from tests.support.rulesets import games_with

pytestmark = games_with("toys")

DOOR = key("Door")


def set_alarm(table, who=BRAN, name="Door", *, strength=2, silent=False, thread=None):
    card = table.play(who, SetAlarm(who, name, silent, Extras(modifier=strength)), thread=thread).card
    table.play(who, Accept(card), thread=thread)
    return card


def sneak(table, effort, who=MIRA):
    return table.play(who, Sneak(who, DOOR, Extras(modifier=effort))).card


def test_an_alarm_stores_a_tinkerer_roll_once_it_is_accepted(table):
    table.arrange(BRAN, skills={"Tinkerer": 2}, gear=["Burglar Alarm"])
    table.dice("+000")
    card = table.play(BRAN, SetAlarm(BRAN, "Door")).card
    assert (table.scene.alarms, table.notes(card)) == ([], [])
    table.play(BRAN, Accept(card))
    assert table.scene.alarms == [Alarm(name="Door", tinkerer=BRAN, known_to=None, strength=3)]
    table.play(BRAN, TakeBack(card))
    assert table.scene.alarms == []


def test_an_alarm_needs_a_name_and_is_noted_if_none_is_carried(table):
    assert table.refused(Blank, BRAN, SetAlarm(BRAN)).what == "alarm's name"
    table.play(BRAN, SetAlarm(BRAN, "Door"))
    assert table.fact(alarms.NoAlarmCarried).character.id == BRAN


def test_setting_an_alarm_again_replaces_only_ones_own_of_that_name(table):
    set_alarm(table, BRAN, "Door")
    set_alarm(table, BRAN, "Hatch")
    set_alarm(table, MIRA, "Door")
    set_alarm(table, BRAN, "DOOR", strength=4)
    held = [(alarm.name, alarm.tinkerer, alarm.strength) for alarm in table.scene.alarms]
    assert held == [("Hatch", BRAN, 2), ("Door", MIRA, 2), ("DOOR", BRAN, 4)]


def test_a_scene_holds_twenty_alarms(table):
    for number in range(20):
        set_alarm(table, name=f"Door {number}")
    card = table.play(BRAN, SetAlarm(BRAN, "Hatch")).card
    assert table.refused(NoRoom, BRAN, Accept(card)).things == "alarms"


@pytest.mark.parametrize(("effort", "heard", "result"), [(3, False, "success"), (2, True, "failure")])
def test_stealth_must_beat_an_alarm(table, effort, heard, result):
    set_alarm(table)
    card = sneak(table, effort)
    assert (table[card].actor.skill, table.stakes(card).result) == ("Stealth", result)
    assert table[card].blocks == [StandingBlock(card=0, blocker=BRAN, name="", strength=2, known_to=None)]
    table.play(MIRA, Accept(card))
    assert (table.fact(alarms.SneakedPast), table[card].verdict.result) == (
        alarms.SneakedPast(table[MIRA], heard),
        result,
    )
    table.play(MIRA, TakeBack(card))


def test_sneaking_can_be_blocked_as_well(table):
    set_alarm(table)
    block = table.play(OGRE, Block(OGRE, "Fists", action="the way in")).card
    assert table[table.play(MIRA, Sneak(MIRA, DOOR, Extras(past=block))).card].shifts == -3


@pytest.mark.parametrize(("effort", "calls"), [(3, []), (2, [(BRANS_PLAYER, alarms.AlarmWentOff)])])
def test_a_silent_alarm_tells_only_its_tinkerer_and_the_card_gives_nothing_away(table, effort, calls):
    set_alarm(table, silent=True)
    card = sneak(table, effort)
    assert (table.stakes(card).waits, table.stakes(card).result) == (True, "roll")
    played = table.play(MIRA, Accept(card))
    assert (table.called(), table[card].verdict.result, table.facts(alarms.SneakedPast)) == (calls, "roll", [])
    whispers = [(event.fact, event.audience) for event in played if event.audience is not None]
    assert whispers == [(alarms.AlarmWentOff(table[BRAN], "Door"), (BRANS_PLAYER,))] * len(calls)
    assert all(call.private for call in played.calls)
    table.refused(alarms.AlarmHasHeard, MIRA, TakeBack(card))


def test_an_npcs_alarm_is_a_secret_that_only_the_gm_can_roll_against(table):
    set_alarm(table, OGRE)
    assert [event.audience for event in table.last] == [()]
    assert table.scene.alarms[0].known_to == []
    assert table.options(MIRA, Sneak, RemoveAlarm) == []
    table.refused(NotThere, MIRA, Sneak(MIRA, DOOR))
    card = table.play(GM, Sneak(MIRA, DOOR)).card
    assert (table.stakes(card).result, table[card].blocks[0].known_to) == ("roll", [])
    table.play(MIRA, Accept(card))
    assert (table.fact(alarms.SneakedPast).heard, table[card].verdict.result) == (True, "failure")
    table.refused(alarms.AlarmHasHeard, MIRA, TakeBack(card))
    assert [event.audience for event in table.play(GM, RemoveAlarm(DOOR))] == [()]


def test_an_npcs_silent_alarm_tells_whoever_is_gm(table):
    set_alarm(table, OGRE, silent=True)
    played = table.play(MIRA, Accept(table.play(GM, Sneak(MIRA, DOOR)).card))
    assert ([event.audience for event in played], table.called()) == ([(), None], [(GM, alarms.AlarmWentOff)])


def test_an_alarm_from_a_private_thread_is_known_only_there(table):
    set_alarm(table, thread=THREAD)
    assert [len(alarms.known(table.seen(who))) for who in (BRAN, MIRA)] == [1, 0]


def test_an_alarm_stays_until_its_tinkerer_or_the_gm_takes_it_down(table):
    set_alarm(table)
    table.play(GM, EndScene())
    table.refused(NotYours, MIRA, RemoveAlarm(DOOR))
    kinds = SetAlarm, Sneak, RemoveAlarm
    assert table.options(BRAN, *kinds) == [RemoveAlarm(DOOR), SetAlarm(BRAN), Sneak(BRAN, DOOR)]
    table.play(BRAN, RemoveAlarm(DOOR))
    assert (table.scene.alarms, table.fact(alarms.AlarmTakenDown).name) == ([], "Door")


def test_an_alarm_leaves_the_campaign_with_its_tinkerer(table):
    set_alarm(table, OGRE, silent=True)
    set_alarm(table, BRAN, "Hatch")
    card = table.play(GM, Sneak(MIRA, DOOR)).card
    table.play(GM, RemoveNpc(OGRE))
    assert [alarm.name for alarm in table.scene.alarms] == ["Hatch"]
    assert table.play(MIRA, Accept(card)).calls == []


def test_an_alarm_that_does_not_get_past_a_block_is_not_set(table):
    block = table.roll(Block(OGRE, "Might", action="Touch the door"), by=3)
    card = table.play(BRAN, SetAlarm(BRAN, "Door", extras=Extras(past=block))).card
    table.play(BRAN, Accept(card))
    assert table.scene.alarms == []
