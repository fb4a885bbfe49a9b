"""Which character is meant when a command or a tap names none."""

import pytest

from sidespeak.lookup import which_character
from sidespeak.lookup.by_name import Lookup
from sidespeak_rules.characters.managing import Lend, Switch
from sidespeak_rules.fate3.maneuvers import Declare
from sidespeak_rules.moves.campaign.campaigns import SetPace
from sidespeak_rules.moves.conflicts import PassTurn
from sidespeak_rules.moves.npcs import AddNpc
from sidespeak_rules.moves.scenes.starting import StartScene
from tests.support.rules import BRAN, BRANS_PLAYER, GM, MIRA, OGRE, OPEN_THREAD, Table, sheet


@pytest.fixture
def game():
    return Table()


def meant(game, user, purpose, *, target=None, thread=None):
    lookup = Lookup(game.seen(user, thread=thread))
    other_than = lookup.table.character(target) if target else None
    if purpose == "action":
        return which_character.takes_action(lookup, None, other_than=other_than).id
    return which_character.acts(lookup, None, purpose, other_than=other_than).id


def fight_by_post(game):
    game.play(GM, SetPace(24))
    game.fight()


@pytest.mark.parametrize("purpose", ["command", "action", "panel"])
def test_commands_and_the_panel_agree_on_the_active_character(game, purpose):
    cato = game.pc(sheet("Cato", Fists=2), BRANS_PLAYER)
    game.play(BRANS_PLAYER, Switch(cato))
    assert meant(game, BRANS_PLAYER, purpose) == cato


@pytest.mark.parametrize("purpose", ["command", "action", "panel"])
def test_the_gms_own_character_comes_before_an_npc_who_has_no_turn(game, purpose):
    gwen = game.pc(sheet("Gwen", Fists=2), GM)
    assert meant(game, GM, purpose) == gwen


@pytest.mark.parametrize("purpose", ["command", "action", "panel"])
def test_having_the_turn_comes_before_being_active(game, purpose):
    game.play(BRANS_PLAYER, Switch(game.pc(sheet("Cato", Fists=2), BRANS_PLAYER)))
    game.fight()
    assert meant(game, BRANS_PLAYER, purpose) == BRAN


def test_the_gm_is_asked_when_npcs_tie_but_not_for_a_panel(game):
    game.npc(sheet("Troll", Fists=1))
    fight_by_post(game)
    with pytest.raises(which_character.Unclear) as unclear:
        meant(game, GM, "action")
    assert unclear.value.names == ["Ogre", "Troll"]
    assert meant(game, GM, "panel") == OGRE


@pytest.mark.parametrize("purpose", ["command", "action"])
def test_the_target_does_not_tie_with_anyone(game, purpose):
    troll = game.npc(sheet("Troll", Fists=1))
    fight_by_post(game)
    assert meant(game, GM, purpose, target=OGRE) == troll


def test_the_gms_own_character_is_not_offered_as_their_own_attacker(game):
    gwen = game.pc(sheet("Gwen", Fists=2), GM)
    game.npc(sheet("Troll", Fists=1))
    fight_by_post(game)
    with pytest.raises(which_character.Unclear) as unclear:
        meant(game, GM, "action", target=gwen)
    assert unclear.value.names == ["Ogre", "Troll"]


def test_being_waited_on_breaks_a_tie_but_gives_nobody_a_second_turn(game):
    troll = game.npc(sheet("Troll", Fists=1))
    game.npc(sheet("Wolf", Fists=1))
    fight_by_post(game)
    game.dice("++++", "----")
    game.attack(BRAN, troll)
    assert meant(game, GM, "action") == troll
    game.play(GM, PassTurn(troll))
    assert meant(game, GM, "command") == troll
    with pytest.raises(which_character.Unclear):
        meant(game, GM, "action")


def test_a_stand_in_is_not_asked_whether_the_target_acts(game):
    game.play(GM, Lend(MIRA, BRANS_PLAYER))
    game.play(BRANS_PLAYER, Switch(BRAN))
    fight_by_post(game)
    assert meant(game, BRANS_PLAYER, "action", target=BRAN) == MIRA


def test_the_gm_concedes_for_a_vehicle_only_in_the_scene_where_it_is_hit(game):
    ship = game.vehicle("Sea Wolf", side="opposition", helm=OGRE)
    game.dice("++++", "----")
    game.attack(BRAN, ship)
    game.play(GM, StartScene("Belfry", with_=(MIRA,)), thread=OPEN_THREAD)
    game.play(GM, AddNpc(sheet("Sexton", Fists=1)), thread=OPEN_THREAD)
    assert meant(game, GM, "concession") == ship
    assert game[meant(game, GM, "concession", thread=OPEN_THREAD)].name == "Sexton"


def test_the_gm_does_not_concede_for_a_players_companion_whose_card_waits_on_the_gm(game):
    pip = game.companion(sheet("Pip", Art=2), BRAN, quality=2)
    game.arrange(pip, companion_advances=["Independent"], attached=False)
    game.play(BRANS_PLAYER, Declare(pip, "Loose Planks", "Art"))
    assert meant(game, GM, "concession") == OGRE
