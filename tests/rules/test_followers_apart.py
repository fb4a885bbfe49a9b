"""Followers who are not at their leader's side."""

import pytest

from sidespeak_rules.engine import people
from sidespeak_rules.moves.followers import Attach
from sidespeak_rules.moves.preparing import PrepareScene
from sidespeak_rules.moves.scenes import EndScene, StartScene
from sidespeak_rules.state.preparation import Part, PreparedScene
from tests.support.rules import BRAN, GM, sheet
from tests.support.rulesets import only_in

pytestmark = only_in("islands")


def start(table, name, *cast):
    zones = [("Quay", 0), ("Roof", 0)]
    table.play(GM, PrepareScene(PreparedScene(name=name, zones=zones, cast=list(cast))))
    table.play(GM, StartScene(name))


@pytest.fixture
def vane(table):
    return table.npc(sheet("Vane", Athletics=5), offstage=True)


@pytest.fixture
def raiders(table, vane):
    """Vane's three Average minions, who are on the Roof in a scene that he is not in."""
    raiders = table.minions(3, 1, "Raiders", leader=vane, offstage=True)
    start(table, "Ambush", Part(raiders, "Roof"))
    return raiders


def test_minions_cast_without_their_leader_stand_where_they_were_put(table, raiders):
    assert table.zone(raiders) == "Roof"


def test_minions_cast_without_their_leader_have_a_turn(table, raiders):
    table.fight()
    assert raiders in [one.id for one in table.last.events[0].fact.order]


def test_minions_cast_without_their_leader_defend_themselves(table, raiders):
    card = table.attack(BRAN, raiders)
    assert table[card].defence.character == raiders
    assert table.terms(card, "defence") == {"skill": 1, "group": 1}


def test_minions_cast_without_their_leader_attack(table, raiders):
    assert table.terms(table.attack(raiders, BRAN)) == {"skill": 1, "group": 1}


def test_a_leader_gets_nothing_from_minions_who_are_elsewhere(table, vane, raiders):
    seen = table.seen()
    assert people.attached(seen, seen.character(vane), "minions") is None


def test_minions_are_with_their_leader_again_in_a_scene_that_has_both(table, vane, raiders):
    table.play(GM, EndScene())
    start(table, "Lair", Part(vane, "Roof"), Part(raiders, None))
    assert table[table.attack(BRAN, raiders)].defence.character == vane


def test_attaching_minions_who_are_elsewhere_takes_them_to_their_leader(table, raiders):
    table.play(GM, Attach(raiders))
    assert table[raiders].stage == "offstage"
