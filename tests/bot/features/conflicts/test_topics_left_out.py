"""Buttons and commands follow the topics of the game's system."""

from dataclasses import replace

import pytest

from sidespeak.features.conflicts import button_registry, tapped_actions
from sidespeak_rules import systems
from sidespeak_rules.engine import people
from sidespeak_rules.engine.action import Action, CharacterId
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.fate3 import system as fate3
from sidespeak_rules.fate3.blocking import Blocking
from sidespeak_rules.fate3.conceding import Conceding
from sidespeak_rules.fate3.maneuvers import Maneuvers
from sidespeak_rules.fate3.movement import Movement
from sidespeak_rules.fate3.spin import UsingSpin
from sidespeak_rules.moves.conflicts import HoldingTurns, PassTurn, TurnPassed
from sidespeak_rules.moves.full_defence import FullDefences
from sidespeak_rules.moves.invoking import Invoking
from tests.support.worded import worded

# Each topic, the labels that offer its actions, and a command of its own.
TOPICS = {
    Blocking: ({"Block"}, "block", {"skill": "Weapons", "action": "getting past"}),
    FullDefences: ({"Full defence"}, "defend", {"full": True}),
    UsingSpin: ({"Spin: +1 to the next roll", "Spin: -1 to the next roll"}, "spin", {}),
    Maneuvers: ({"Maneuver"}, "maneuver", {"skill": "Weapons", "aspect": "Dazzled"}),
    Movement: ({"Move"}, "move", {"zone": "Mast"}),
    Conceding: ({"Concede", "Offer a concession"}, "concede", {"terms": "Overboard"}),
    HoldingTurns: ({"Hold"}, "conflict hold", {}),
    Invoking: ({"Invoke"}, "invoke", {"aspect": "Hates Bells"}),
}


def play_with(monkeypatch, change):
    def build(chosen):
        usual = fate3.build(chosen)
        return replace(usual, topics=tuple(change(usual.topics)))

    monkeypatch.setitem(systems.BUILDERS, "fate3", build)


def leave_out(monkeypatch, topic):
    play_with(monkeypatch, lambda topics: (each for each in topics if type(each) is not topic))


async def start_a_fight(table):
    await table.gm.does("scene start", name="Docks", zones="Deck; Mast")
    await table.gm.does("conflict start")


async def everything_offered(table):
    """Collect the labels on the board, the panels and the cards of a fight in which Bran is missed and then hit."""
    labels = set()

    def look_at(*messages):
        for message in messages:
            labels.update(message.buttons, message.menus, *map(message.options, message.menus))

    await start_a_fight(table)
    look_at(table.board(), await table.bran.press(table.board(), "Act"))
    look_at(await table.bran.tap(await table.bran("act"), "More"))
    look_at(await table.bran.press(table.board(), "Text board"), await table.bran("status"))
    for modifier in (-9, 4):
        (card,) = (await table.gm.does("attack", target="Bran", as_="Ogre", modifier=modifier)).cards
        look_at(card, await table.bran.press(card, "More"), await table.bran("status"), table.board())
    return labels


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.__name__)
async def test_a_topic_that_is_left_out_takes_its_buttons_and_its_command_with_it(table, monkeypatch, topic):
    leave_out(monkeypatch, topic)
    labels, command, options = TOPICS[topic]
    of_others = {label for other, (theirs, _, _) in TOPICS.items() if other is not topic for label in theirs}
    offered = await everything_offered(table)
    assert not offered & labels
    assert offered >= of_others
    assert "which has no" in await table.bran.is_refused(command, **options)


@pytest.mark.parametrize(("topic", "label"), [(Blocking, "Block"), (FullDefences, "Full defence")])
async def test_a_button_from_before_its_topic_was_left_out_is_refused(table, monkeypatch, topic, label):
    await start_a_fight(table)
    messages = (
        table.board() if label == "Block" else await table.bran("board", private=True),
        await table.bran.press(table.board(), "Act"),
    )
    leave_out(monkeypatch, topic)
    for message in messages:
        assert "which has no" in (await table.bran.press(message, label)).text


class Dither(Action):
    actor: CharacterId

    def apply(self, table):
        PassTurn(people.actor(table, self.actor).id).apply(table)


class Dithering(Topic):
    actions = (Dither,)

    def turn_actions(self, turn):
        return [Dither] if turn.has_action else []


async def test_a_new_action_needs_only_a_topic_and_a_button(table, monkeypatch):
    monkeypatch.setattr(button_registry, "BUTTONS", list(button_registry.BUTTONS))
    monkeypatch.setattr(tapped_actions, "TAPPABLE", dict(tapped_actions.TAPPABLE))
    button_registry.one_tap(Dither, "dither", "Dither", place=75)
    play_with(monkeypatch, lambda topics: (*topics, Dithering()))
    await start_a_fight(table)
    panel = await table.bran.press(table.board(), "Act")
    assert panel.buttons[panel.buttons.index("Hold") + 1] == "Dither"
    passed = await worded(TurnPassed, table.bran.press(panel, "Dither"))
    passed += await worded(TurnPassed, table.mira.press(await table.mira("board", private=True), "Dither"))
    assert [one.name for each in passed for one in each.characters] == ["Bran", "Mira"]
