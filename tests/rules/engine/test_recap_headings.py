"""Under which heading of a recap each happening of a scene goes, if any."""

import pytest

from sidespeak_rules.facts import Recalled
from sidespeak_rules.moves.harm import Absorb, Fall
from sidespeak_rules.moves.npcs import AddNpc, RemoveNpc, Reveal
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.scenes.ending import EndScene, SceneEnded
from sidespeak_rules.moves.scenes.entering import Leave
from sidespeak_rules.moves.scenes.scene_setup import RevealAspect
from sidespeak_rules.moves.scenes.starting import StartScene
from tests.support.rules import BRAN, GM, OGRE, SLOW, THREAD, sheet
from tests.support.rulesets import only_in

pytestmark = only_in("islands")


def stories(played):
    return [event.story for event in played]


@pytest.mark.parametrize(
    ("action", "headings"),
    [
        (StartScene("Docks"), ["began", "met"]),
        (EndScene(), ["ended"]),
        (AddNpc(sheet("Witch")), ["met"]),
        (AddNpc(sheet("Spy"), offstage=True), [None]),
        (Reveal(OGRE, SLOW), ["learned"]),
        (RevealAspect(SLOW), ["learned"]),
        (Leave((OGRE,)), [None]),
        (RemoveNpc(OGRE), [None]),
    ],
)
def test_what_the_gm_does_has_its_heading_and_with_it_a_gist(table, action, headings):
    played = table.play(GM, action)
    assert [(event.story, event.gist) for event in played] == [(each, "recalled" if each else "") for each in headings]


def test_someone_hidden_is_met_when_revealed_and_a_players_companion_is_not_met(table):
    assert stories(table.play(GM, Reveal(table.npc(sheet("Shade"), hidden=True)))) == ["met"]
    table.companion(sheet("Pip"), BRAN)
    assert "met" not in stories(table.last)


def test_a_hit_is_recalled_if_it_leaves_a_consequence_or_takes_someone_out(table):
    assert stories(table.play(BRAN, Accept(table.attack(OGRE, BRAN, by=1)))) == [None]
    assert stories(table.play(BRAN, Absorb(table.attack(OGRE, BRAN, by=4), ("moderate",), ("Ribs",)))) == ["hurt"]
    assert stories(table.play(BRAN, Fall(table.attack(OGRE, BRAN, by=9)))) == ["fell"]


@pytest.mark.parametrize(("by", "heading"), [(1, None), (2, "fell"), (6, "fell")])
def test_minions_are_recalled_when_any_of_them_falls(table, by, heading):
    assert stories(table.play(GM, Accept(table.attack(BRAN, table.minions(3, 2), by=by)))) == [heading]


def test_a_gist_is_worded_for_the_same_room_as_its_event(table):
    seen = table.seen(thread=THREAD)
    seen.narrator = lambda at, fact, viewer: (at is seen, fact, viewer)
    seen.news.tell(SceneEnded("Cell"))
    assert [event.gist for event in seen.news.events] == [(True, Recalled(SceneEnded("Cell")), seen.secrecy.room)]
