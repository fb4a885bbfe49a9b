"""A name with or without its "The" means the thing that is there, and makes no twin of it."""

import pytest

from sidespeak_rules.moves.campaign.notes import AddNote, TitleTaken
from sidespeak_rules.moves.scenes.prepared_scenes import PrepareScene
from sidespeak_rules.moves.scenes.scene_setup import LayZone, SetAspect
from sidespeak_rules.state.preparation import PreparedScene
from sidespeak_rules.text import meant
from tests.support.rules import BRAN, GM
from tests.support.rulesets import only_in

pytestmark = only_in("islands")
NAMES = pytest.mark.parametrize(("name", "typed"), [("The Belfry", "belfry"), ("Belfry", "The Belfry")])


@NAMES
def test_a_prepared_scene_is_changed_and_keeps_its_name(table, name, typed):
    table.play(GM, PrepareScene(PreparedScene(name=name)))
    table.play(GM, PrepareScene(PreparedScene(name=typed, text="Wet.")))
    assert [(plan.name, plan.text) for plan in table.seen().docs.every(PreparedScene)] == [(name, "Wet.")]


@NAMES
def test_a_second_note_is_refused(table, name, typed):
    table.play(GM, AddNote(name, "One."))
    assert table.refused(TitleTaken, GM, AddNote(typed, "Two.")).note.title == name


def test_a_secret_note_takes_no_title_from_a_player(table):
    table.play(GM, AddNote("The Belfry", "One."))
    assert [event.code for event in table.play(BRAN, AddNote("Belfry", "Two."))] == ["note-written"]


@NAMES
def test_a_zone_takes_the_aspect(table, name, typed):
    table.play(GM, LayZone(name))
    table.play(GM, LayZone(typed, aspect="Dark"))
    assert [zone.name for zone in table.scene.zones] == [name]
    assert table.scene.aspects.find("Dark").zone == name


@NAMES
def test_an_aspect_is_made_to_last_and_is_found_again_there(table, name, typed):
    table.play(GM, SetAspect(name))
    table.play(GM, SetAspect(typed, lasts="campaign"))
    table.play(GM, SetAspect(typed, lasts="session"))
    assert table.scene.aspects.placed == []
    assert [(each.name, each.lasts) for each in table.seen().backdrop.aspects.placed] == [(name, "session")]


def test_an_exact_name_wins_and_a_doubtful_one_means_nothing():
    names = ["A Storm", "The Storm"]
    assert meant("the storm", names, str) == "The Storm"
    assert meant("Storm", names, str) is None


def test_a_scene_with_another_article_is_another_scene(table):
    for name in ("A Storm", "The Storm"):
        table.play(GM, PrepareScene(PreparedScene(name=name)))
    assert [plan.name for plan in table.seen().docs.every(PreparedScene)] == ["A Storm", "The Storm"]
