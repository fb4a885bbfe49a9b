"""A game that lacks one of Fate 3's rules refuses it inside the common moves too, and never proposes it."""

from dataclasses import replace

import pytest

from sidespeak_rules import systems
from sidespeak_rules.engine.cards.sides import Extras
from sidespeak_rules.engine.table import NotInTheseRules
from sidespeak_rules.extras.chase_hits import CutOff
from sidespeak_rules.extras.chases import Run, StartChase
from sidespeak_rules.fate3 import system as fate3
from sidespeak_rules.fate3.blocking import Blocking
from sidespeak_rules.fate3.free_tags import AnyFreeTags
from sidespeak_rules.fate3.maneuvers import Maneuver, Maneuvers
from sidespeak_rules.fate3.movement import Movement
from sidespeak_rules.fate3.resting import Rest, Resting
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.conflicts import Hold, HoldingTurns, StartConflict, Surprise, Surprises
from sidespeak_rules.moves.hits.consequences_without_a_hit import Suffer
from sidespeak_rules.moves.invoking import Invoke, NeedsAnAspect, Pick
from sidespeak_rules.moves.npcs import RemoveNpc
from sidespeak_rules.moves.rolls.adjusting import Adjust
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.rolls.rolling import MakeRoll, SecondarySkills, SupplementalActions
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.moves.scenes.entering import Enter, Leave
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.text import key
from tests.support.rules import BRAN, BRANS_PLAYER, GM, OGRE
from tests.support.rulesets import only_in

pytestmark = only_in("islands")


@pytest.fixture
def leave_out(monkeypatch):
    def change(topic=None, **strategies):
        def build(chosen):
            usual = fate3.build(chosen)
            return replace(usual, topics=tuple(one for one in usual.topics if type(one) is not topic), **strategies)

        monkeypatch.setitem(systems.BUILDERS, "fate3", build)

    return change


@pytest.mark.parametrize(
    ("topic", "action"), [(Surprises, Surprise((BRAN,))), (HoldingTurns, Hold(BRAN)), (Resting, Rest())]
)
def test_an_action_is_neither_proposed_nor_allowed_without_its_topic(table, leave_out, topic, action):
    table.fight()
    assert action in table.game.proposals(GM) + table.game.proposals(BRANS_PLAYER)
    leave_out(topic)
    assert action not in table.game.proposals(GM) + table.game.proposals(BRANS_PLAYER)
    table.refused(NotInTheseRules, GM, action)


def test_without_surprise_a_conflict_starts_only_with_nobody_surprised(table, leave_out):
    leave_out(Surprises)
    table.refused(NotInTheseRules, GM, StartConflict(surprised=(BRAN,)))
    table.play(GM, StartConflict())


@pytest.mark.parametrize(
    ("topic", "action"),
    [
        (SecondarySkills, Attack(BRAN, OGRE, extras=Extras(secondaries=("Might",)))),
        (SupplementalActions, Attack(BRAN, OGRE, extras=Extras(supplemental=True))),
        (SupplementalActions, MakeRoll(extras=Extras(supplemental=True))),
        (Blocking, Attack(BRAN, OGRE, extras=Extras(past=1))),
    ],
)
def test_an_option_on_a_roll_is_refused_without_its_topic(table, leave_out, topic, action):
    leave_out(topic)
    table.refused(NotInTheseRules, BRAN, action)
    table.play(BRAN, replace(action, extras=Extras()))


@pytest.mark.parametrize(("topic", "change"), [(Maneuvers, {"sticky": True}), (Blocking, {"block": 1})])
def test_an_adjustment_is_refused_without_its_topic(table, leave_out, topic, change):
    leave_out(topic)
    table.refused(NotInTheseRules, GM, Adjust(table.attack(BRAN, OGRE), modifier=1, **change))


def test_without_resting_a_scenes_end_clears_stress_but_no_consequence(table, leave_out):
    leave_out(Resting)
    table.play(BRAN, Suffer(BRAN, ("mild",), ("Winded",)))
    table.play(BRAN, Accept(table.attack(OGRE, BRAN, by=1)))
    table.play(GM, EndScene())
    assert table.marks(BRAN) == []
    assert [each.name for each in table[BRAN].wounds.consequences] == ["Winded"]


def test_without_maneuvers_a_pursuer_cannot_cut_anyone_off(table, leave_out):
    table.play(GM, StartChase(BRAN, OGRE))
    table.dice("++++", "++++")
    card = table.play(BRAN, Run(BRAN, 1)).card
    assert CutOff(card) in table.game.proposals(GM)
    leave_out(Maneuvers)
    assert CutOff(card) not in table.game.proposals(GM)
    table.refused(NotInTheseRules, GM, CutOff(card, "Cornered"))


def test_without_movement_someone_who_leaves_a_scene_still_leaves_their_zone(table, leave_out):
    leave_out(Movement)
    table.play(GM, StartScene("Docks", zones=(("Deck", 0), ("Mast", 0))))
    table.play(GM, Leave((OGRE,)))
    table.play(GM, Enter((OGRE,), key("Mast")))
    assert OGRE in table.scene.positions
    table.play(GM, Leave((OGRE,)))
    assert OGRE not in table.scene.positions


def test_without_maneuvers_a_removed_npcs_free_tags_still_lapse(table, leave_out):
    table.play(BRAN, Accept(table.roll(Maneuver(OGRE, "Fists", "Off Balance", BRAN), by=1)))
    table.play(GM, MakeRoll(OGRE))  # which closes the maneuver's card
    assert table[BRAN].aspects.tags
    leave_out(Maneuvers)
    table.play(GM, RemoveNpc(OGRE))
    assert not table[BRAN].aspects.tags


class NoBareBonus(AnyFreeTags):
    bare_bonus = 0


def test_a_fate_point_needs_an_aspect_where_it_adds_nothing_alone(table, leave_out):
    bare = Invoke(table.attack(BRAN, OGRE), BRAN, (Pick(None),))
    assert bare in table.game.proposals(BRANS_PLAYER)
    leave_out(invokes=NoBareBonus())
    assert bare not in table.game.proposals(BRANS_PLAYER)
    table.refused(NeedsAnAspect, BRAN, bare)
