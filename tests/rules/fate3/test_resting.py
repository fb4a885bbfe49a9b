"""Whom a rest reaches, and what it takes a rest of each length to do. What heals is in `test_recovery`."""

import pytest

from sidespeak_rules.extras import magic
from sidespeak_rules.extras.magic import Cast
from sidespeak_rules.fate3 import resting
from sidespeak_rules.fate3.resting import Rest
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.scenes.entering import Leave
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.character import Wounds
from tests.support.rules import BRAN, GM, MIRA, OGRE, OPEN_THREAD, THREAD, sheet
from tests.support.rulesets import only_in

pytestmark = only_in("islands")
HURT = Wounds({"Health": [1]})


def enchant(table, place, thread=None):
    table.play(MIRA, Accept(table.play(MIRA, Cast(MIRA, place=place), thread=thread).card))


@pytest.mark.parametrize(
    ("time", "breather", "night"),
    [
        ("a minute", False, False),
        ("a few minutes", True, False),
        ("a few hours", True, False),
        ("an afternoon", True, True),
    ],
)
def test_stress_and_spells_on_places_go_from_a_few_minutes_and_preparations_renew_from_an_afternoon(
    table, time, breather, night
):
    enchant(table, "Quay")
    table.arrange(MIRA, wounds=HURT, prepared=2)
    table.play(GM, Rest(ladder.TIME.index(time)))
    assert table.fact(resting.Rested) == resting.Rested(ladder.TIME.index(time), None)
    assert (not table.marks(MIRA), not table.scene.spells, not table[MIRA].prepared) == (breather, breather, night)


def test_a_secret_spell_fades_unsaid(table):
    enchant(table, "Quay")
    enchant(table, "Crypt", THREAD)
    assert (table.play(GM, Rest("breather")).facts(magic.SpellFaded), table.scene.spells) == (
        [magic.SpellFaded("Quay")],
        [],
    )


def test_the_party_rests_scene_by_scene_and_whoever_is_off_stage_with_the_channels(table):
    pell = table.pc(sheet("Pell"))
    table.play(GM, StartScene("Ball", with_=(MIRA,)), thread=OPEN_THREAD)
    table.play(GM, Leave((pell,)))
    for one in (BRAN, MIRA, pell):
        table.arrange(one, wounds=HURT)
    table.play(GM, Rest())
    assert [table.marks(one) for one in (BRAN, MIRA, pell)] == [[], [1], []]


def test_minions_and_a_magus_off_stage_rest_only_with_the_whole_party(table):
    thugs, witch = (
        table.minions(3, 1, offstage=True),
        table.npc(sheet("Witch", talents=["somatic magus"], Mystic_Lore=2), offstage=True),
    )
    table.npc(sheet("Idle Witch", talents=["somatic magus"], Mystic_Lore=2), offstage=True)
    table.arrange(thugs, wounds=Wounds(group_stress=1))
    table.arrange(witch, prepared=1)
    table.play(GM, Rest("night", (OGRE,)))
    assert (table[thugs].standing, table[witch].prepared) == (2, 1)
    table.play(GM, Rest("night"))
    assert (table[thugs].standing, table[witch].prepared) == (3, 0)
    assert [fact.magus.id for fact in table.facts(magic.PreparationsRenewed)] == [MIRA, witch]


def test_a_magus_who_can_prepare_nothing_is_not_told_so(table):
    witch = table.npc(sheet("Witch", talents=["somatic magus"], Mystic_Lore=2))
    table.arrange(witch, prepared=1, pieces=["Hymn"])
    table.play(GM, Rest("night", (witch,)))
    assert not table.facts(magic.PreparationsRenewed)
