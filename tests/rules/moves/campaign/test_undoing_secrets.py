"""Which undos make something secret again, and who may then read the entry that told it."""

import pytest

from sidespeak_rules.engine import aspects
from sidespeak_rules.fate3.maneuvers import Maneuver
from sidespeak_rules.moves.campaign.notes import AddNote, RevealNote
from sidespeak_rules.moves.campaign.undoing import Undo, Undone, Withdrawn
from sidespeak_rules.moves.invoking import ChangeFatePoints
from sidespeak_rules.moves.npcs import AddNpc, Reveal
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.moves.scenes.scene_setup import RevealAspect, SetAspect
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state import audience
from sidespeak_rules.state.campaign import MAIN_SCENE
from tests.support.rules import BRAN, BRANS_PLAYER, GM, OGRE, THREAD, sheet


def secrets_of_an_undo(table):
    return {name for fact in table.play(GM, Undo()).facts(Undone) for name in fact.secrets}


@pytest.mark.parametrize("where", [{}, {"thread": THREAD}], ids=["in the open", "in a thread"])
def test_a_revealed_npc_is_secret_again(table, where):
    table.arrange(OGRE, hidden=True)
    table.play(GM, Reveal(OGRE), **where)
    assert secrets_of_an_undo(table) == {"Ogre"}


def test_a_revealed_aspect_is_secret_again(table):
    table.play(GM, SetAspect("Trapdoor", hidden=True))
    table.play(GM, RevealAspect(aspects.aspect_id(MAIN_SCENE, "Trapdoor")))
    assert secrets_of_an_undo(table) == {"Trapdoor"}


@pytest.mark.parametrize("action", [SetAspect("Zyxa"), AddNpc(sheet("Zyxa")), AddNote("Zyxa", "Hers.", secret=False)])
def test_what_was_made_in_the_open_by_mistake_is_secret_again(table, action):
    table.play(GM, action)
    assert secrets_of_an_undo(table) == {"Zyxa"}


def test_only_the_gm_reads_an_entry_whose_secret_is_back(table):
    note = table.play(GM, AddNote("Plot", "The butler.")).changed[0]
    number = table.play(GM, RevealNote(note, (BRAN,))).table.number
    played = table.play(GM, Undo())
    assert [(type(event.fact), BRANS_PLAYER in event.audience) for event in played] == [
        (Withdrawn, True),
        (Undone, False),
    ]
    (entry,) = table.game.store.entries(number, number)
    assert entry.told(audience.Viewer(frozenset([BRANS_PLAYER]))) == []
    assert entry.told(audience.GM) == entry.events


def test_ordinary_play_is_undone_by_name(table):
    table.play(GM, StartScene("Docks", hidden=("Trapdoor",)))
    table.play(BRAN, ChangeFatePoints(BRAN, -1))
    table.play(BRAN, Accept(table.attack(OGRE, BRAN, by=2)))
    table.play(GM, SetAspect("Pit", hidden=True))
    table.play(GM, EndScene())
    for _ in range(5):
        assert secrets_of_an_undo(table) == set()


def test_an_aspect_that_a_roll_placed_is_no_secret(table):
    table.dice("++++")
    card = table.play(BRAN, Maneuver(BRAN, "Fists", aspect="Dazed", target=OGRE)).card
    table.play(GM, Accept(card))
    assert table[OGRE].aspects.find("Dazed")
    assert secrets_of_an_undo(table) == set()
