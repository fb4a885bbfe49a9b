"""Several secondary skills, disarming, command, grit, and how much one person can read in another."""

from dataclasses import replace

import pytest

from sidespeak_rules.characters.giving_gear import GiveItem, TakeItem
from sidespeak_rules.engine.aspects import aspect_id
from sidespeak_rules.engine.cards.rolls import Rolled
from sidespeak_rules.extras.magic import Cast, SpellNeedsASkill
from sidespeak_rules.fate3 import assessing, disarming
from sidespeak_rules.fate3.assessing import Assess, Uncover
from sidespeak_rules.fate3.maneuvers import Maneuver
from sidespeak_rules.moves import attacking
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.harm import Absorb, Fall
from sidespeak_rules.moves.hits import consequence_slots
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.state.sheet import Gear
from sidespeak_rules.text import NotThere, key
from tests.support.rules import BRAN, GM, MIRA, OGRE, STUBBORN, using
from tests.support.rulesets import games_with, only_in

pytestmark = games_with("no house rules")


@pytest.mark.parametrize(
    ("seconds", "bonus"), [(("Weapons", "Guns"), 0), (("Might", "Guns", "Art"), -1), (("Weapons", "Alertness"), 1)]
)
def test_several_secondary_skills_give_one_up_at_most_and_one_down(table, seconds, bonus):
    assert table[table.roll(MakeRoll(BRAN, "Fists", extras=using(secondaries=seconds)))].actor.total == 2 + bonus


def disarm(table, by=3):
    table.play(BRAN, Accept(table.roll(Maneuver(OGRE, "Fists", "Disarmed", BRAN, disarm=True), by=by)))


def test_someone_disarmed_neither_draws_that_weapon_nor_parries(table):
    disarm(table, by=1)
    assert not table[BRAN].aspects.placed[0].fragile
    assert table[table.attack(OGRE, BRAN)].defence.skill == "Fists"
    card = table[table.attack(BRAN, OGRE)]
    assert (card.actor.skill, card.stake.weapon) == ("Fists", None)
    table.refused(disarming.NothingInHand, GM, Maneuver(OGRE, "Fists", "Again", BRAN, disarm=True))


def test_picking_a_weapon_up_while_attacking_costs_one_and_the_shifts(table):
    disarm(table)
    card = table.attack(BRAN, OGRE, weapon=key("Sword"))
    assert (table.terms(card)["picking up"], table[BRAN].aspects.placed) == (-4, [])


def test_picking_it_up_by_itself_is_an_action_with_no_roll(table):
    disarm(table)
    table.fight()
    drawn = table.drawn
    table.play(BRAN, Maneuver(BRAN, "Athletics", removing=aspect_id(BRAN, "Disarmed")))
    assert (table.drawn, table.up(), table[table.attack(OGRE, BRAN)].defence.skill) == (drawn, [OGRE], "Weapons")


def test_three_good_minions_commanded_with_great_leadership_are_superb(table):
    table.arrange(BRAN, skills={"Leadership": 4})
    table.refused(attacking.NobodyToCommand, BRAN, Attack(BRAN, OGRE, command=True))
    table.minions(3, 3, leader=BRAN)
    table.fight()
    card = table.attack(BRAN, OGRE, command=True)
    assert (table[card].actor.total, table[card].actor.pool) == (5, 4)
    table.invoke(card, BRAN, STUBBORN)
    table.play(GM, Fall(card))
    assert (table[card].actor.total, BRAN in table.scene.conflict.acted) == (7, True)


def test_the_gm_alone_hears_when_an_npc_has_taken_its_grit_in_consequences(table):
    table.arrange(OGRE, sheet=replace(table[OGRE].sheet, grit=2))
    for severity, heard in [("mild", []), ("moderate", [()])]:
        played = table.play(GM, Absorb(table.attack(BRAN, OGRE, by=4), (severity,), (severity,)))
        assert [event.audience for event in played if isinstance(event.fact, consequence_slots.GritIsSpent)] == heard


def test_the_card_says_when_empathy_has_found_its_rank_in_one_persons_aspects(table):
    table.arrange(OGRE, sheet=replace(table[OGRE].sheet, aspects={"other": list("ABC")}))
    for name in "AB":
        card = table.roll(Assess(MIRA, OGRE), by=1)
        assert table.notes(card) == []
        table.play(GM, Uncover(card, aspect_id(OGRE, name)))
    assert table.notes(table.roll(Assess(MIRA, OGRE))) == [assessing.ReadEnough.code]
    assert table.notes(table.roll(Assess(BRAN, OGRE))) == []


def enchant(table, owner, name, skill=None, **how):
    table.arrange(MIRA, pieces=["Reel"])
    table.play(MIRA, Cast(MIRA, owner, skill, item=key(name), **how))
    card = table.fact(Rolled).roll.id
    table.play(GM, Accept(card))
    return table[owner].spells[-1]


def spell_on(side):
    return side.sum_of("spell")


@only_in("islands")
def test_a_spell_on_a_weapon_is_resisted_by_its_owner_and_counts_only_on_attacks_with_it(table):
    spell = enchant(table, BRAN, "Sword")
    assert (spell.item, spell.skill, spell.size > 0) == ("Sword", None, True)
    assert spell_on(table[table.roll(MakeRoll(BRAN, "Weapons"))].actor) == 0
    assert spell_on(table[table.roll(Attack(BRAN, OGRE, "Fists"))].actor) == 0
    assert spell_on(table[table.roll(Attack(BRAN, MIRA, "Weapons"))].actor) == spell.size
    assert table[BRAN].spells[-1].rolls_left == 0


@only_in("islands")
def test_a_spell_on_a_plain_item_needs_a_skill_and_counts_only_while_it_is_carried(table):
    table.play(GM, GiveItem(BRAN, Gear("Lantern")))
    table.refused(SpellNeedsASkill, MIRA, Cast(MIRA, BRAN, item=key("Lantern")))
    spell = enchant(table, BRAN, "Lantern", "Alertness", rolls=2)
    assert spell_on(table[table.roll(MakeRoll(BRAN, "Alertness"))].actor) == spell.size > 0
    table.play(GM, TakeItem(BRAN, key("Lantern")))
    assert spell_on(table[table.roll(MakeRoll(BRAN, "Alertness"))].actor) == 0


@only_in("islands")
def test_a_player_cannot_cast_on_an_item_that_an_npc_has_never_shown(table):
    table.play(GM, GiveItem(OGRE, Gear("Stolen Crown")))
    table.refused(NotThere, MIRA, Cast(MIRA, OGRE, "Rapport", item=key("Stolen Crown")))
