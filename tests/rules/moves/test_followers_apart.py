"""Followers who are not at their leader's side."""

import pytest

from sidespeak_rules.engine import attaching_followers, people
from sidespeak_rules.fate3.movement import Move
from sidespeak_rules.moves.followers import Attach, Attached, Detach
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.moves.scenes.entering import Enter, Leave
from sidespeak_rules.moves.scenes.prepared_scenes import PrepareScene
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.character import Wounds
from sidespeak_rules.state.preparation import Part, PreparedScene
from sidespeak_rules.text import key
from tests.support.rules import BRAN, GM, MIRA, OGRE, OPEN_THREAD, sheet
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


def test_minions_keep_their_zone_when_their_leader_walks_in(table, vane, raiders):
    table.play(GM, Enter((vane,)))
    assert table.zone(raiders) == "Roof"
    assert table.event(attaching_followers.Detached).audience == ()


def test_a_leader_who_enters_another_scene_leaves_the_minions_in_theirs(table, vane, raiders):
    table.play(GM, StartScene("Gaol", with_=(MIRA, vane)), thread=OPEN_THREAD)
    assert table.zone(raiders) == "Roof"


def test_the_table_is_told_when_minions_are_sent_off_without_their_leader(table):
    table.ship()
    thugs = table.minions(2, 1, leader=OGRE)
    table.play(GM, Leave((thugs,)))
    assert table.fact(attaching_followers.Detached).follower.id == thugs


def test_a_players_minions_stay_with_them_when_the_scene_ends(table):
    table.ship()
    crew = table.minions(2, 1, leader=BRAN)
    table.play(GM, EndScene())
    assert table.terms(table.attack(BRAN, MIRA))["minions"] == 1
    assert table[crew].is_in(table[BRAN].scene)


@pytest.mark.parametrize(("fallen", "bonus"), [(False, 2), (True, 1)])
def test_a_leader_counts_as_one_of_the_group_only_while_standing(table, fallen, bonus):
    thugs = table.minions(3, 1, leader=OGRE)
    table.arrange(OGRE, wounds=Wounds(taken_out=fallen))
    assert people.bonus_for_numbers(table.seen(), table[thugs]) == bonus


@pytest.fixture
def cat(table):
    table.ship()
    return table.companion(sheet("Cat"), MIRA)


def test_the_card_says_that_a_companion_who_rolls_has_left_its_leaders_side(table, cat):
    assert "away-for-the-scene" in table.notes(table.roll(MakeRoll(cat)))
    assert not table[cat].attached


@pytest.mark.parametrize("acting", [MakeRoll, lambda cat: Move(cat, key("Waist"))], ids=["roll", "move"])
def test_a_companion_who_acted_alone_is_attached_again_when_the_scene_ends(table, cat, acting):
    table.play(MIRA, acting(cat))
    table.play(GM, EndScene())
    assert table[cat].attached
    assert table.fact(Attached).follower.id == cat


def test_a_companion_who_is_detached_on_purpose_stays_so(table, cat):
    table.roll(MakeRoll(cat))
    table.play(MIRA, Detach(cat))
    table.play(GM, EndScene())
    assert not table[cat].attached


def test_a_companion_does_not_take_back_a_place_that_another_has_been_given(table, cat):
    dog = table.companion(sheet("Dog"), MIRA)
    table.roll(MakeRoll(cat))
    table.play(MIRA, Attach(dog))
    table.play(GM, EndScene())
    assert table[dog].attached
    assert not table[cat].attached
