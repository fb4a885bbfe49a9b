"""Aspects that outlast a scene."""

import pytest

from sidespeak_rules import limits
from sidespeak_rules.engine.aspects import aspect_id
from sidespeak_rules.moves.campaign.campaigns import EndSession, StartSession
from sidespeak_rules.moves.scenes import scene_setup
from sidespeak_rules.moves.scenes.scene_setup import LayZone, RemoveAspect, SetAspect
from sidespeak_rules.state.aspects import Placed
from sidespeak_rules.state.campaign import BACKDROP
from sidespeak_rules.text import key
from tests.support.rules import BRAN, GM, sheet
from tests.support.rulesets import only_in

pytestmark = only_in("islands")


def held(table):
    return table.scene.aspects.placed, table.seen().backdrop.aspects.placed


def test_one_that_is_kept_leaves_its_zone_and_goes_on_lasting_until_it_is_put_back(table):
    table.play(GM, LayZone("Deck", aspect="Wanted"))
    table.play(GM, SetAspect("Wanted", lasts="campaign"))
    table.play(GM, SetAspect("wanted", fragile=True))
    assert held(table) == ([], [Placed(name="Wanted", known_to=None, fragile=True, lasts="campaign")])
    assert table.fact(scene_setup.AspectSet).new is False
    table.play(GM, SetAspect("Wanted", zone=key("Deck"), lasts="scene"))
    assert held(table) == ([Placed(name="Wanted", known_to=None, fragile=True, zone="Deck")], [])


def test_one_on_a_character_is_apart_from_one_of_the_same_name_on_nobody(table):
    table.play(GM, SetAspect("Wanted", lasts="campaign"))
    table.play(GM, SetAspect("Wanted", BRAN))
    table.play(GM, RemoveAspect(aspect_id(BACKDROP, "Wanted")))
    assert (held(table), table[BRAN].aspects.placed) == (([], []), [Placed(name="Wanted", known_to=None)])


def test_none_is_on_a_zone_and_only_so_many_are_kept(table, monkeypatch):
    table.play(GM, LayZone("Deck"))
    table.refused(scene_setup.ZonesDoNotLast, GM, SetAspect("Slick", zone=key("Deck"), lasts="session"))
    monkeypatch.setattr(limits, "PLACED_ASPECTS", 1)
    table.play(GM, SetAspect("Storm", lasts="session"))
    refusal = table.refused(limits.NoRoom, GM, SetAspect("Wanted", lasts="campaign"))
    assert vars(refusal) == {"things": "temporary aspects in one place", "limit": 1}


@pytest.mark.parametrize(("lasts", "story"), [(None, None), ("session", None), ("campaign", "changed")])
def test_a_new_one_is_in_the_recap_and_a_change_only_if_it_lasts_the_campaign(table, lasts, story):
    assert [event.story for event in table.play(GM, SetAspect("Wanted", fragile=True))] == ["changed"]
    assert [event.story for event in table.play(GM, SetAspect("Wanted", fragile=False, lasts=lasts))] == [story]


def test_the_end_of_a_game_session_says_which_went_and_keeps_its_secrets(table):
    shade = table.npc(sheet("Shade"), hidden=True)
    table.play(GM, StartSession())
    for name, on, hidden in (
        ("Storm", None, False),
        ("Omen", None, True),
        ("Hungover", BRAN, False),
        ("Lost", shade, False),
    ):
        table.play(GM, SetAspect(name, on, hidden=hidden, lasts="session"))
    _, *gone = table.play(GM, EndSession())
    assert [(event.fact.bearer, event.fact.names, event.audience) for event in gone] == [
        (None, ("Storm",), None),
        (table[BRAN], ("Hungover",), None),
        (table[shade], ("Lost",), ()),
    ]
    assert held(table) == ([], [])
