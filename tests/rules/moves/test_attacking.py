from dataclasses import replace

import pytest

from sidespeak_rules import limits
from sidespeak_rules.characters.giving_gear import GiveItem
from sidespeak_rules.characters.managing import SetOrders
from sidespeak_rules.engine.cards.rolls import TooManyCards
from sidespeak_rules.engine.people import IsOut, NotYours
from sidespeak_rules.fate3.movement import Move
from sidespeak_rules.maths.zones import Zone
from sidespeak_rules.moves.attacking import (
    AlreadyOut,
    Attack,
    OutOfReach,
    UnusualAttack,
    UnusualDefence,
    UnusualWeapon,
    WeaponHasNoSkill,
)
from sidespeak_rules.moves.conflicts import EndConflict
from sidespeak_rules.moves.rolls.rolling import AgainstThemself
from sidespeak_rules.state.character import Wounds
from sidespeak_rules.state.roll import Term
from sidespeak_rules.state.sheet import Gear
from sidespeak_rules.text import NotThere, key
from tests.support.rules import BRAN, GM, MIRA, OGRE, SCENE, THREAD, sheet, stunt
from tests.support.rulesets import games_with, only_in


def arms(table, card):
    return table[card].actor.skill, table[card].stake.weapon


@pytest.mark.parametrize(("faces", "result"), [("-----", "miss"), ("00000", "miss"), ("+0000", "hit")])
def test_an_attack_must_win_to_do_anything(table, faces, result):
    table.dice(faces, "0000")
    card = table.attack(BRAN, OGRE)
    assert (table.stakes(card).result, table.notes(card), table[card].parties) == (result, [], [BRAN, OGRE])


@pytest.mark.parametrize(
    ("skill", "track", "defences"),
    [
        ("Fists", "Health", {"Athletics", "Fists", "Weapons"}),
        ("Weapons", "Health", {"Athletics", "Fists", "Weapons"}),
        ("Guns", "Health", {"Athletics"}),
        ("Archery", "Health", {"Athletics"}),
        ("Might", "Health", {"Might"}),
        ("Intimidation", "Composure", {"Resolve"}),
        ("Deceit", "Composure", {"Resolve", "Empathy"}),
        ("Rapport", "Composure", {"Resolve", "Deceit"}),
        ("Sailing", "Health", {"Athletics"}),
    ],
)
@only_in("islands")
def test_each_attack_has_its_track_and_meets_the_best_of_its_defences(table, skill, track, defences):
    every = ("Athletics", "Fists", "Weapons", "Might", "Resolve", "Empathy", "Deceit")
    for best in every:
        table.arrange(MIRA, skills=dict.fromkeys(every, 0) | {best: 5})
        card = table[table.attack(OGRE, MIRA, skill=skill)]
        assert card.stake.track == track
        assert card.defence.skill == best if best in defences else card.defence.skill in defences


def test_empathy_defends_against_deceit(table):
    side = table[table.attack(OGRE, MIRA, skill="Deceit")].defence
    assert (side.skill, side.total, side.name, side.skill_by_hand) == ("Empathy", 2, "Mira", False)


def test_a_thrown_weapon_can_only_be_dodged(table):
    table.arrange(BRAN, gear=["Grenade"])
    assert table[table.attack(BRAN, OGRE, weapon=key("Grenade"))].defence.skill == "Athletics"


def test_an_unusual_attack_is_on_the_conflicts_track_or_the_one_chosen(table):
    table.fight("social")
    card = table[table.attack(MIRA, OGRE, skill="Art")]
    assert (card.stake.track, card.defence.skill, table.fact(UnusualAttack).skill) == ("Composure", "Resolve", "Art")
    card = table[table.attack(MIRA, OGRE, skill="Art", track="Health")]
    assert (card.stake.track, card.defence.skill) == ("Health", "Athletics")
    card = table[table.attack(BRAN, OGRE, skill="Fists", track="Composure")]
    assert (card.stake.track, card.defence.skill) == ("Composure", "Resolve")


def test_an_odd_weapon_with_its_own_skill_wounds_even_in_an_argument(table):
    table.arrange(MIRA, gear=[Gear("War Drum", 1, "Art")])
    table.fight("social")
    card = table.attack(MIRA, OGRE, skill="Art")
    assert (table[card].stake.track, table.notes(card)) == ("Health", [])


@pytest.mark.parametrize(
    ("weapon", "skill", "dice"),
    [
        ("Dagger", "Weapons", 1),
        ("Rapier", "Weapons", 1),
        ("Sword", "Weapons", 1),
        ("Big Honking Axe", "Weapons", 2),
        ("Great Sword", "Weapons", 2),
        ("Flintlock Pistol", "Guns", 1),
        ("Tinker's Pistol", "Guns", 2),
        ("Flintlock Rifle", "Guns", 2),
        ("Tinker's Rifle", "Guns", 3),
        ("Grenade", "Weapons", 2),
    ],
)
@games_with("gear-dice")
def test_a_weapon_implies_its_skill_and_rolls_its_bonus_dice(table, weapon, skill, dice):
    table.arrange(BRAN, gear=[weapon])
    table.dice("----+++")
    side = table[table.attack(BRAN, OGRE, weapon=key(weapon))].actor
    assert (side.skill, side.gear, len(side.faces), side.dice_total) == (skill, weapon, 4 + dice, 2 * dice - 4)


@pytest.mark.parametrize(("armor", "dice"), [("Light Armor", 5), ("Heavy Armor", 6), ("Tinker's Armor", 6)])
@games_with("gear-dice")
def test_the_best_armor_adds_dice_to_a_defence_of_health_only(table, armor, dice):
    table.arrange(BRAN, gear=["Light Armor", armor, "Sword"])
    side = table[table.attack(OGRE, BRAN)].defence
    assert (side.gear, len(side.faces)) == (armor, dice)
    side = table[table.attack(OGRE, BRAN, skill="Intimidation")].defence
    assert (side.gear, len(side.faces)) == (None, 4)


@games_with("gear-dice")
def test_flat_gear_is_one_for_each_die(table):
    table.settings(bonus_dice="flat")
    table.arrange(BRAN, gear=["Great Sword"])
    table.arrange(OGRE, gear=[Gear("Rags", armor=True)])
    card = table[table.attack(BRAN, OGRE)]
    assert (len(card.actor.faces), card.actor.terms[1:]) == (4, [Term("gear", 2, "Great Sword")])
    assert card.defence.terms[1:] == []


@games_with("gear-dice")
def test_an_npcs_gear_is_shown_by_using_it_in_public(table):
    table.arrange(OGRE, gear=["Sword", "Dagger", "Light Armor"])
    table.attack(OGRE, BRAN, weapon=key("Dagger"), thread=THREAD)
    table.attack(BRAN, OGRE)
    table.attack(BRAN, OGRE)
    assert (table[OGRE].shown.gear, table[BRAN].shown.gear) == (["Light Armor"], [])


@games_with("the Islands' skills and gear")
def test_a_skill_implies_its_best_weapon_but_never_a_grenade(table):
    table.arrange(BRAN, gear=["Grenade", "Dagger", "Flintlock Rifle", "Flintlock Pistol"])
    assert arms(table, table.attack(BRAN, OGRE, skill="Weapons")) == ("Weapons", "Dagger")
    assert arms(table, table.attack(BRAN, OGRE, skill="Guns")) == ("Guns", "Flintlock Rifle")


@pytest.mark.parametrize(
    ("fighter", "chosen"),
    [
        (sheet("A", Fists=3, Weapons=2, gear=["Sword"]), ("Fists", None)),
        (sheet("A", Fists=3, Weapons=2, gear=["Great Sword"]), ("Weapons", "Great Sword")),
        (sheet("A", Fists=4, Guns=1, gear=["Tinker's Rifle"]), ("Fists", None)),
        (sheet("A", Fists=1, Guns=4, gear=["Dagger"]), ("Fists", None)),
        (sheet("A", Fists=1, Guns=4, gear=["Grenade", "Light Armor"]), ("Guns", None)),
        (sheet("A", Fists=1, Archery=2, Might=3), ("Archery", None)),
        (sheet("A", Fists=1, Intimidation=5), ("Fists", None)),
        (sheet("A", Intimidation=1), ("Intimidation", None)),
    ],
)
@only_in("islands")
def test_with_nothing_said_an_attack_is_the_best_that_the_attacker_is_equipped_for(table, fighter, chosen):
    assert arms(table, table.attack(table.npc(fighter), BRAN)) == chosen


@games_with("gear-dice")
def test_a_flat_die_is_worth_a_whole_step_in_choosing_a_weapon(table):
    table.settings(bonus_dice="flat")
    table.arrange(OGRE, skills={"Weapons": 2}, gear=["Sword"])
    assert arms(table, table.attack(OGRE, BRAN)) == ("Weapons", "Sword")


@games_with("the Islands' skills and gear")
def test_an_attack_is_as_last_time_unless_that_was_a_grenade(table):
    table.arrange(BRAN, gear=["Great Sword", "Dagger", "Grenade"])
    table.attack(BRAN, OGRE, weapon=key("Dagger"))
    table.attack(BRAN, OGRE, weapon=key("Grenade"))
    assert arms(table, table.attack(BRAN, OGRE)) == ("Weapons", "Dagger")
    table.arrange(BRAN, gear=["Sword"])
    assert arms(table, table.attack(BRAN, OGRE)) == ("Weapons", "Sword")


def test_taunting_in_a_brawl_can_be_a_habit_unless_health_is_asked_for(table):
    table.attack(BRAN, OGRE, skill="Intimidation")
    assert arms(table, table.attack(BRAN, OGRE)) == ("Intimidation", None)
    assert arms(table, table.attack(BRAN, OGRE, track="Health")) == ("Weapons", "Sword")


@pytest.mark.parametrize("how", [{"skill": "Fists"}, {"skill": "Art", "weapon": key("Sword")}])
def test_nobody_is_assumed_to_come_to_blows_in_an_argument(table, how):
    table.arrange(BRAN, skills={"Rapport": 1})
    table.attack(BRAN, OGRE, **how)
    table.fight("social")
    assert arms(table, table.attack(BRAN, OGRE)) == ("Rapport", None)


@pytest.mark.parametrize("skill", ["Deceit", "Art"])
def test_a_way_of_arguing_lasts_for_the_argument_and_no_longer(table, skill):
    table.fight("social")
    table.attack(BRAN, OGRE, skill=skill)
    assert arms(table, table.attack(BRAN, OGRE)) == (skill, None)
    table.play(GM, EndConflict())
    assert arms(table, table.attack(BRAN, OGRE)) == ("Weapons", "Sword")


@games_with("gear-dice")
def test_a_weapon_from_a_private_thread_is_drawn_in_public_only_by_name(table):
    table.play(GM, GiveItem(BRAN, Gear("Cursed Blade", 3, "Weapons")), thread=THREAD)
    assert arms(table, table.attack(BRAN, OGRE, thread=THREAD)) == ("Weapons", "Cursed Blade")
    assert arms(table, table.attack(BRAN, OGRE)) == ("Weapons", "Sword")
    table.attack(BRAN, OGRE, weapon=key("Cursed Blade"))
    assert table[BRAN].private == {}


@games_with("gear-dice")
def test_armor_from_a_private_thread_counts_in_public_without_its_name(table):
    table.play(GM, GiveItem(BRAN, Gear("Mail Shirt", 1, armor=True)), thread=THREAD)
    side = table[table.attack(OGRE, BRAN)].defence
    assert (side.gear, side.gear_dice, list(table[BRAN].private)) == ("", 1, ["Mail Shirt"])


def test_what_is_unusual_is_noted_and_play_goes_on(table):
    card = table.attack(BRAN, OGRE, skill="Art", weapon=key("Sword"), defence="Might")
    assert table.notes(card) == ["unusual-attack", "unusual-weapon", "unusual-defence"]
    assert (table.fact(UnusualWeapon).item.name, table.fact(UnusualDefence).skill) == ("Sword", "Might")
    assert (table[card].defence.total, table[card].defence.skill_by_hand) == (2, True)


@pytest.mark.parametrize(
    ("how", "reach"),
    [
        ({"skill": "Fists"}, 0),
        ({"skill": "Might"}, 0),
        ({"skill": "Archery"}, 2),
        ({"weapon": key("Sword")}, 0),
        ({"weapon": key("Grenade")}, 1),
        ({"weapon": key("Flintlock Pistol")}, 2),
        ({"weapon": key("Flintlock Rifle")}, 3),
        ({"weapon": key("Stone"), "skill": "Guns"}, 2),
        ({"skill": "Intimidation"}, 3),
        ({"skill": "Art"}, 3),
    ],
)
@only_in("islands")
def test_an_attack_past_its_range_is_noted(table, how, reach):
    table.arrange(BRAN, gear=["Sword", "Grenade", "Flintlock Pistol", "Flintlock Rifle", Gear("Stone")])
    table.ship()
    for apart, zone in enumerate(("Waist", "Rigging", "Top"), 1):
        table.play(GM, Move(OGRE, key(zone)))
        table.attack(BRAN, OGRE, **how)
        noted = [(fact.apart, fact.reach) for fact in table.facts(OutOfReach)]
        assert noted == ([(apart, reach)] if apart > reach else [])


def test_nothing_reaches_a_zone_that_no_way_joins(table):
    apart = replace(table.scene, zones=[Zone("Ship"), Zone("Shore")], positions={OGRE: "Shore"})
    table.game.store.save({SCENE: apart}, None, None)
    table.attack(BRAN, OGRE, skill="Guns")
    assert [(fact.apart, fact.reach) for fact in table.facts(OutOfReach)] == [(None, 2)]


@pytest.mark.parametrize(
    ("ordered", "attack", "defence"),
    [
        ("Fists", "Weapons", "Fists"),
        ("Fists", "Guns", "Athletics"),
        ("Might", "Fists", "Weapons"),
        ("Stealth", "Guns", "Stealth"),
        ("Stealth", "Might", "Might"),
        ("Stealth", "Intimidation", "Resolve"),
    ],
)
@games_with("the Islands' skills and gear")
def test_a_standing_defence_applies_where_it_fits_and_an_odd_one_wherever_athletics_would(
    table, ordered, attack, defence
):
    table.play(BRAN, SetOrders(BRAN, ordered, "ask"))
    assert table[table.attack(OGRE, BRAN, skill=attack)].defence.skill == defence


def test_an_attack_needs_an_able_attacker_and_someone_else_who_is_still_in(table):
    assert table.refused(AgainstThemself, BRAN, Attack(BRAN, BRAN)).character.id == BRAN
    assert table.refused(NotYours, BRAN, Attack(MIRA, OGRE)).character.id == MIRA
    table.arrange(OGRE, wounds=Wounds(taken_out=True))
    assert table.refused(AlreadyOut, BRAN, Attack(BRAN, OGRE)).target.id == OGRE
    assert table.refused(IsOut, GM, Attack(OGRE, BRAN)).character.id == OGRE


def test_an_attack_needs_a_real_track_a_carried_weapon_and_a_target_in_sight(table):
    table.arrange(BRAN, gear=["Light Armor", Gear("Rope")])
    table.refused(NotThere, BRAN, Attack(BRAN, OGRE, track="Luck"))
    table.refused(NotThere, BRAN, Attack(BRAN, OGRE, weapon=key("Sword")))
    table.refused(NotThere, BRAN, Attack(BRAN, OGRE, "Fists", key("Light Armor")))
    table.refused(NotThere, BRAN, Attack(BRAN, table.npc(sheet("Spy"), hidden=True)))
    assert table.refused(WeaponHasNoSkill, BRAN, Attack(BRAN, OGRE, weapon=key("Rope"))).item.name == "Rope"


def test_only_so_many_hits_can_wait_on_one_character(table, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_CARDS", 1)
    table.attack(OGRE, MIRA, by=1)
    assert table.refused(TooManyCards, BRAN, Attack(BRAN, MIRA)).character.id == MIRA


def test_a_player_is_offered_an_attack_on_everyone_else_who_is_in_sight_and_still_in(table):
    table.npc(sheet("Spy"), hidden=True)
    assert table.options(BRAN, Attack) == [Attack(BRAN, MIRA), Attack(BRAN, OGRE)]
    table.arrange(OGRE, wounds=Wounds(taken_out=True))
    assert table.options(BRAN, Attack) == [Attack(BRAN, MIRA)]


@only_in("islands")
@pytest.mark.parametrize(
    ("line", "noted"), [("+1; 1 fate point", ["already-acted"]), ("free action; 1 fate point", [])]
)
def test_a_second_attack_is_noted_unless_a_stunt_then_makes_it_a_free_action(table, line, noted):
    table.arrange(BRAN, stunts=[stunt("Flurry", line)])
    table.fight()
    table.attack(BRAN, OGRE, by=-1)
    card = table.attack(BRAN, OGRE, by=1)
    table.press(card, "Flurry")
    assert table.notes(card) == noted
