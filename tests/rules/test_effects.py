import pytest

from sidespeak_rules import forecast
from sidespeak_rules.characters.keeping import SetOrders
from sidespeak_rules.engine import contests, fate, paying, people, turns, uses
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.moves import clearing, defending, further_hits, harm, recovery, stunts
from sidespeak_rules.moves.adjusting import Adjust
from sidespeak_rules.moves.answering import Accept, TakeBack
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.blocking import Block
from sidespeak_rules.moves.campaigns import StartSession
from sidespeak_rules.moves.conflicts import EndExchange, Hold
from sidespeak_rules.moves.consequences import Suffer
from sidespeak_rules.moves.defending import FullDefence
from sidespeak_rules.moves.harm import Absorb
from sidespeak_rules.moves.invoking import AlreadyOnTheRoll, Invoke, Pick
from sidespeak_rules.moves.movement import Move
from sidespeak_rules.moves.recovery import Recover
from sidespeak_rules.moves.rolling import Roll
from sidespeak_rules.moves.scenes import EndScene
from sidespeak_rules.moves.stunts import Renew, UseStunts
from sidespeak_rules.moves.undoing import Undo
from sidespeak_rules.state.character import Consequence, Wounds
from sidespeak_rules.state.contest import Penalty, Term
from sidespeak_rules.state.effects import Used
from sidespeak_rules.state.sheet import Gear, Sheet
from sidespeak_rules.text import NotThere, key
from tests.support.rules import BRAN, GM, MIRA, OGRE, STUBBORN, item, stunt, using
from tests.support.rulesets import only_in

BRAWLER, GLARE = stunt("Brawler", "+2 Fists"), stunt("Glare", "Weapons instead of Intimidation")
BRUTAL, LUCKY = stunt("Brutal", "+2 stress"), stunt("Lucky", "2 fate points")


def give(table, who, *lines):
    table.arrange(who, stunts=[stunt(name, line) for name, line in zip("ABCDE", lines, strict=False)])


def use(who, name, card=None, **more):
    return UseStunts(who, (key(name),), card, **more)


def offered(table, card, side="actor"):
    return [name for name, _ in table.buttons(card, side)]


def test_naming_a_stunt_presses_it_and_implies_its_skill(table):
    table.arrange(BRAN, stunts=[BRAWLER, BRUTAL])
    assert table.terms(table.roll(Roll(BRAN, "Fists"))) == {"skill": 2}
    card = table[table.attack(BRAN, OGRE, extras=using(BRAWLER, BRUTAL))]
    assert (card.actor.terms, card.stake.extra_stress) == (
        [Term("skill", 2, skill="Fists"), Term("stunt", 2, "Brawler")],
        2,
    )
    assert card.actor.unsummed == ["Brutal"]
    assert table.refused(paying.StuntDoesNotFit, BRAN, Roll(BRAN, "Might", extras=using(BRAWLER))).source == BRAWLER
    table.refused(paying.StuntDoesNotFit, BRAN, Roll(BRAN, "Fists", extras=using(BRUTAL)))
    table.refused(NotThere, MIRA, Roll(MIRA, extras=using(BRAWLER)))


@pytest.mark.parametrize("skill", [None, "Intimidation", "Weapons"])
def test_a_swap_keeps_the_track_and_defences_of_the_skill_that_it_replaces(table, skill):
    table.arrange(BRAN, stunts=[GLARE])
    card = table[table.attack(BRAN, OGRE, skill=skill, extras=using(GLARE))]
    assert (card.actor.skill, card.actor.terms) == ("Intimidation", [Term("skill", 3, skill="Weapons")])
    assert (card.stake.track, card.stake.weapon, card.defence.skill) == ("Composure", None, "Resolve")


@pytest.mark.parametrize(
    ("line", "by_itself", "button"),
    [
        ("+1 Fists when attacking", 1, False),
        ("+1 when defending", 0, False),
        ("+1 when attacking or blocking", 1, False),
        ("+1 against Fists", 1, False),
        ("+1 against Athletics", 0, False),
        ("+1 against minions", 0, False),
        ("-1 with Fists when attacking", -1, False),
        ("+1 when attacking and in a physical conflict", 0, False),
        ("+1 when in a chase", 0, False),
        ("+1 Fists", 0, True),
        ("+1 Fists when attacking and cornered", 0, True),
        ("+1 Fists when defending and cornered", 0, False),
        ("+1 Fists against ogres", 0, True),
        ("+1 when attacking for 1 fate point", 0, True),
        ("+1 when attacking; once per scene", 0, True),
        ("+1 when attacking for spin", 0, False),
        ("Weapons complements Fists", 1, False),
        ("Might complements Fists", 0, False),
        ("Weapons complements Fists; Weapons+1 complements any skill", 1, False),
        ("Weapons instead of Fists when attacking", 1, False),
        ("Might instead of Fists when attacking", 0, False),
        ("Weapons instead of Fists when attacking; Weapons+2 instead of Fists when attacking", 3, False),
        ("Weapons instead of Fists when attacking; +1 Weapons or Fists when attacking", 2, False),
        ("1 fate point when it is dramatic", 0, True),
        ("+1 Health box; +1 initiative", 0, False),
    ],
)
def test_what_can_be_seen_applies_by_itself_and_the_rest_is_a_button_where_it_could(table, line, by_itself, button):
    give(table, BRAN, line)
    card = table.attack(BRAN, OGRE, skill="Fists")
    assert (table[card].actor.total - 2, bool(table.buttons(card))) == (by_itself, button)


def test_what_applies_by_itself_can_be_switched_off_by_its_owner_and_on_again(table):
    give(table, BRAN, "+1 when attacking")
    card = table.attack(BRAN, OGRE, skill="Fists")
    (off,) = table.options(BRAN, stunts.Press)
    table.refused(people.NotYours, MIRA, off)
    table.play(BRAN, off)
    table.refused(NotThere, BRAN, off)
    assert table[card].actor.total == 2
    table.press(card, "A")
    assert table[card].actor.total == 3
    table.refused(stunts.AlreadyApplies, BRAN, use(BRAN, "A", card))


def test_copies_add_what_stays_on_the_sheet_and_only_one_applies_to_a_roll(table, rules):
    table.arrange(MIRA, stunts=[stunt("A", "+1 when attacking; +1 Health box; +2 initiative")] * 2)
    table.fight()
    assert (table.up(), rules.boxes(table[MIRA].sheet, "Health") - rules.boxes(Sheet(""), "Health")) == ([MIRA], 2)
    assert table[table.attack(MIRA, OGRE, skill="Fists")].actor.total == 1


def test_a_stunts_own_price_and_limit_are_charged_once_and_come_back_with_its_last_button(table):
    give(table, BRAN, "+1 when high; +1 when dry for 2 fate points; 1 fate point; once per scene")
    card = table.roll(Roll(BRAN, "Might"))
    high, dry = table.press(card, "A"), table.press(card, "A")
    assert (table.points(BRAN), table[BRAN].stunts_used) == (7, [Used("A")])
    table.play(BRAN, high)
    assert table.points(BRAN) == 7
    table.play(BRAN, dry)
    assert (table.points(BRAN), table[BRAN].stunts_used, table[card].actor.total) == (10, [], 1)


def test_the_best_defence_and_the_odds_count_what_is_automatic_and_orders_press_nothing(table):
    give(table, BRAN, "+4 Athletics when defending against Fists", "+5 when defending for 1 fate point")
    table.play(BRAN, SetOrders(BRAN, None, "stress"))
    foreseen = forecast.of(table.seen(), Attack(OGRE, BRAN, "Fists")).contest.defence
    assert (foreseen.skill, foreseen.bonus) == ("Athletics", 4)
    card = table.attack(OGRE, BRAN, skill="Fists", by=1)
    assert (table.marks(BRAN), table.points(BRAN)) == ([1], 10)
    table.play(BRAN, TakeBack(card))
    table.press(card, "B", "defence")
    assert table[card].shifts == -4


def test_a_players_odds_know_nothing_of_an_npcs_stunts_and_the_card_does_not_name_them(table):
    give(table, OGRE, "+3 when defending")
    card = table.attack(BRAN, OGRE)
    assert table[card].defence.terms[1] == Term("stunt", 3)
    assert forecast.of(table.seen(BRAN), Attack(BRAN, OGRE)).contest.defence.bonus == 3


@only_in("islands")
def test_stress_is_doubled_once_before_the_extras_and_the_worst_consequence_is_forced(table):
    give(
        table,
        BRAN,
        "double stress; +1 stress when attacking",
        "double stress; forces a moderate consequence against Fists",
        "+1 stress when attacking; forces a consequence when attacking",
    )
    hit = table.stakes(table.attack(BRAN, OGRE, by=3)).hit
    assert (hit.stress, hit.forced.severity) == (8, "moderate")
    assert not table.stakes(table.attack(BRAN, OGRE, by=0)).waits


def test_stress_with_no_skill_is_confined_to_the_skills_of_its_stunts_bonuses(table):
    give(table, BRAN, "+1 Fists when cornered; +2 stress")
    assert offered(table, table.attack(BRAN, OGRE, skill="Fists")) == ["A", "A"]
    assert offered(table, table.attack(BRAN, OGRE, skill="Weapons")) == []


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["ignores fog"], 0),
        (["ignores 2 of fog"], 3),
        (["ignores 9 of fog or rain"], 0),
        (["ignores half of fog"], 2),
        (["ignores half of fog"] * 2, 0),
        (["ignores half of fog", "ignores 1 of fog"], 1),
    ],
)
def test_ignoring_adds_up_and_never_passes_nothing(table, lines, left):
    give(table, BRAN, *lines)
    card = table.roll(Roll(BRAN, "Might", extras=using(penalties=(Penalty(5, "Thick Fog"),))))
    assert table[card].actor.total == 1 - left


def test_the_gm_names_a_penalty_after_the_dice_on_either_side(table):
    give(table, BRAN, "ignores 1 of smoke")
    card = table.attack(OGRE, BRAN, by=0)
    table.play(GM, Adjust(card, penalties=(Penalty(1, "smoke"),), defence_penalties=(Penalty(3, "smoke"),)))
    assert table[card].shifts == 1
    table.play(GM, Adjust(card, penalties=(Penalty(0, "Smoke"),)))
    assert table[card].shifts == 2


def test_the_penalties_of_the_rules_are_ignored(table):
    give(table, BRAN, "ignores supplemental or restriction or group bonus or spin")
    thugs = table.minions(7, 1)
    extras = using(supplemental=True, secondaries=("Might",), secondary_use="restricts")
    card = table[table.attack(BRAN, thugs, skill="Fists", extras=extras)]
    assert (card.actor.total, card.defence.total) == (2, 1)
    table.attack(BRAN, OGRE, by=-4)
    assert table.scene.spins == []


@pytest.mark.parametrize(("line", "shifts"), [("", -1), ("ignores 2 of blocks", 1), ("ignores blocks", 2)])
def test_a_block_is_lessened_or_ignored(table, line, shifts):
    give(table, BRAN, line)
    table.roll(Block(OGRE, "Fists", MIRA))
    assert table[table.attack(BRAN, MIRA, skill="Fists")].shifts == shifts


@only_in("islands")
def test_armor_is_ignored_and_the_largest_number_of_dice_counts(table):
    table.arrange(OGRE, gear=["Heavy Armor"])
    give(table, BRAN, "ignores 1 of armor", "3 dice with Weapons when outdoors")
    card = table.attack(BRAN, OGRE)
    assert (table[card].actor.pool, table[card].defence.pool) == (5, 5)
    table.press(card, "B")
    assert (len(table[card].actor.faces), table[card].actor.gear) == (7, "B")


@only_in("islands")
def test_a_tool_helps_its_skill_and_a_weapons_effects_go_with_the_weapon(table):
    picks, old = item("Picks", "1 die with Burglary"), Gear("Old Picks", 2, "Burglary")
    axe = item("Axe", "+1 stress; +1 Intimidation when bared", skill="Weapons")
    table.arrange(BRAN, gear=[picks, old, "Sword", axe])
    card = table.roll(Roll(BRAN, "Burglary"))
    assert (table[card].actor.pool, offered(table, card)) == (5, ["Old Picks"])
    assert table[table.attack(BRAN, OGRE, weapon=key("Axe"))].stake.extra_stress == 1
    card = table.attack(BRAN, OGRE, weapon=key("Sword"))
    assert (table[card].stake.extra_stress, table.buttons(card)) == (0, [])
    assert offered(table, table.roll(Roll(BRAN, "Intimidation"))) == ["Axe"]


def test_charges_run_out_and_only_the_gm_renews_them(table):
    dart = item("Dart", "+1 stress; 1 use", skill="Weapons")
    table.arrange(BRAN, gear=[dart, dart])
    throw = Attack(BRAN, OGRE, weapon=key("Dart"))
    assert table[table.attack(BRAN, OGRE)].stake.weapon is None
    card = table.roll(throw)
    table.play(GM, Adjust(card, skill="Fists"))
    assert uses.charges_left(table[BRAN], dart) == 2
    table.roll(throw)
    table.roll(throw)
    table.play(GM, StartSession())
    table.refused(paying.StuntUsedUp, BRAN, throw)
    table.refused(OnlyTheGM, BRAN, Renew(BRAN, key("Dart")))
    table.play(GM, Renew(BRAN, key("Dart")))
    assert table[table.roll(throw)].stake.extra_stress == 1


def test_limits_renew_with_the_exchange_the_scene_and_the_session(table):
    give(table, BRAN, "once per exchange", "twice per scene", "once per session")
    table.fight()
    for name in "ABBC":
        table.play(BRAN, use(BRAN, name))
    for renewing, names in [(Hold(BRAN), ""), (EndExchange(1), "A"), (EndScene(), "AB"), (StartSession(), "ABC")]:
        table.play(GM, renewing)
        assert table.options(BRAN, UseStunts) == [use(BRAN, name) for name in names]


def test_a_stunt_that_is_all_in_its_text_is_paid_for_and_cannot_be_undone(table):
    table.arrange(BRAN, stunts=[LUCKY, BRAWLER])
    played = table.play(BRAN, use(BRAN, "Lucky"))
    assert (table.points(BRAN), played.table.nature) == (8, "final")
    table.refused(paying.StuntDoesNotFit, BRAN, use(BRAN, "Brawler"))
    table.arrange(BRAN, fate_points=1)
    table.refused(fate.CannotPay, BRAN, use(BRAN, "Lucky"))


@pytest.mark.parametrize("before_the_dice", [True, False])
def test_a_free_action_uses_no_turn(table, before_the_dice):
    give(table, BRAN, "free action with Fists; once per scene")
    table.fight()
    card = table.attack(BRAN, OGRE, skill="Fists", extras=using("A") if before_the_dice else using())
    undo = None if before_the_dice else table.press(card, "A")
    assert (table[card].succeeds, table.up()) == (False, [BRAN])
    if undo:
        table.play(BRAN, undo)
        assert table.up() == [OGRE]


def test_an_action_paid_on_a_defence_takes_the_turn_and_gives_it_back(table):
    give(table, MIRA, "+3 when defending for an action")
    table.fight()
    card = table.attack(BRAN, MIRA, by=1)
    undo = table.press(card, "A", "defence")
    assert MIRA in table.scene.conflict.acted
    table.play(MIRA, undo)
    assert MIRA not in table.scene.conflict.acted


def test_the_surprised_cannot_go_on_full_defence_unless_a_stunt_ignores_surprise(table):
    give(table, BRAN, "ignores surprise")
    table.fight(surprised=(BRAN, OGRE))
    table.refused(defending.TooSurprised, GM, FullDefence(OGRE))
    assert table[table.attack(MIRA, BRAN, skill="Fists")].defence.total == 3
    table.play(BRAN, FullDefence(BRAN))


def test_range_reaches_further_and_a_sprint_ignores_borders(table):
    give(table, BRAN, "+1 range with Fists when lunging", "ignores borders")
    table.ship()
    table.play(GM, Move(OGRE, key("Waist"), free=True))
    card = table.attack(BRAN, OGRE, skill="Fists")
    assert table.notes(card) == ["out-of-reach"]
    table.press(card, "A")
    assert table.notes(card) == []
    assert table.stakes(table.roll(Move(BRAN, key("Top"), sprint=True), by=3)).reached == "Top"


@only_in("islands")
def test_a_slot_tied_to_a_track_is_for_its_hits_and_they_fill_it_first(table, rules):
    give(table, BRAN, "extra mild Composure consequence")
    table.refused(harm.SlotIsFull, BRAN, Absorb(card := table.attack(OGRE, BRAN, by=7), ("mild", "mild"), ("A", "B")))
    table.play(GM, Undo())
    table.play(BRAN, Absorb(table.attack(OGRE, BRAN, skill="Intimidation", by=5), ("mild",), ("Rattled",)))
    assert (table[card], rules.empty_slots(table[BRAN], "Health")) == (None, rules.slots(Sheet("")))
    table.play(GM, Recover(BRAN, key("Rattled")))
    table.play(BRAN, Suffer(BRAN, ("mild",), ("Sore",), forced=True))
    assert [tie for slot, tie in rules.vacancies(table[BRAN]) if slot.severity == "mild"] == ["Composure"]


def test_a_graze_on_a_marked_first_box_does_nothing(table):
    give(table, BRAN, "ignores grazes")
    for _ in range(2):
        table.play(BRAN, Accept(table.attack(OGRE, BRAN, by=1)))
    assert table.marks(BRAN) == [1]


def test_clearing_takes_the_highest_that_qualifies_or_the_pick(table):
    give(table, BRAN, "clears a Health box up to 2", "clears a mild consequence")
    table.arrange(BRAN, wounds=Wounds({"Health": [1, 2, 3]}, [Consequence("mild", "Cut")]))
    table.play(BRAN, use(BRAN, "A", clearing=key("1")))
    assert table.marks(BRAN) == [2, 3]
    table.play(BRAN, UseStunts(BRAN, (key("A"), key("B"))))
    assert table[BRAN].wounds == Wounds({"Health": [3]})
    table.refused(clearing.NothingToClear, BRAN, use(BRAN, "A"))


def test_in_first_aid_it_is_the_patients_and_its_box_replaces_the_usual_one(table):
    give(table, MIRA, "clears a Health box up to the shifts and clears a mild consequence when giving first aid")
    table.arrange(BRAN, wounds=Wounds({"Health": [1, 2, 3]}, [Consequence("mild", "Cut")]))
    table.play(MIRA, Accept(table.roll(recovery.FirstAid(MIRA, BRAN, "Might"), by=3)))
    assert table[BRAN].wounds == Wounds({"Health": [1, 2]})


def test_initiative_that_the_table_judges_is_pressed_once_in_a_conflict(table):
    give(table, MIRA, "+5 initiative when aboard")
    table.fight()
    assert table.up() == [BRAN]
    table.play(MIRA, use(MIRA, "A"))
    assert turns.in_order(table.scene.conflict) == [MIRA, BRAN, OGRE]
    table.refused(stunts.AlreadyApplies, MIRA, use(MIRA, "A"))


def test_an_attack_on_every_opponent_is_one_roll_to_which_everything_is_added_once(table):
    give(table, BRAN, "hits every opponent; 1 fate point")
    thugs = table.minions(1, 3)
    first = table.attack(BRAN, OGRE, skill="Fists")
    undo = table.press(first, "A")
    second = table.last.card
    table.invoke(second, BRAN, STUBBORN)
    assert [(table[card].defence.character, table[card].shifts) for card in (first, second)] == [(OGRE, 1), (thugs, 1)]
    assert table.points(BRAN) == 8
    table.play(BRAN, undo)
    assert (table[second], table.points(BRAN)) == (None, 9)
    table.press(first, "A")
    table.play(BRAN, Accept(table.last.card))
    table.refused(further_hits.AlreadyLanded, BRAN, undo)


def test_stress_that_is_dealt_takes_no_invoke_and_goes_if_its_button_is_let_go(table):
    give(table, BRAN, "deals 2 stress when defending")
    card = table.attack(OGRE, BRAN, by=1)
    undo = table.press(card, "A", "defence")
    dealt = table.last.card
    table.refused(contests.NothingIsRolled, GM, Invoke(dealt, OGRE, (Pick(None),)))
    assert table.stakes(dealt).hit.stress == 2
    table.play(BRAN, undo)
    assert table[dealt] is None


@only_in("islands")
def test_the_library_has_two_stunts_for_each_skill_and_each_does_something(rules):
    assert [stunt.skill for stunt in rules.stunts] == [skill for skill in rules.skills for _ in range(2)]
    assert all(stunt.text and stunt.effects.clauses for stunt in rules.stunts)


def test_a_target_who_takes_back_meets_the_roll_as_it_now_stands(table):
    give(table, BRAN, "hits the zone")
    table.play(MIRA, SetOrders(MIRA, None, "stress"))
    first, second = table.play(BRAN, Attack(BRAN, OGRE, "Fists", extras=using("A"))).table.posted
    table.invoke(first, BRAN, STUBBORN)
    table.play(MIRA, TakeBack(second))
    assert (table[first].actor.total, table[second].actor.total) == (4, 4)
    table.refused(AlreadyOnTheRoll, BRAN, Invoke(second, BRAN, (Pick(STUBBORN),)))


def test_the_attacker_can_still_answer_stress_that_a_defence_deals(table):
    give(table, BRAN, "deals the shifts as stress when defending for spin and 1 fate point")
    card = table.attack(OGRE, BRAN, by=-4)
    table.press(card, "A", "defence")
    dealt = table.last.card
    table.invoke(card, OGRE, None)
    assert table[dealt].shifts == 3
    table.invoke(card, OGRE, None)
    assert (table[dealt], table.points(BRAN), table.scene.spins) == (None, 10, [])


def test_a_clause_is_paid_for_once_however_many_penalties_it_is_turned_on(table):
    give(table, BRAN, "ignores weather for 1 fate point")
    card = table.roll(Roll(BRAN, "Might", extras=using(penalties=(Penalty(2, "rain"), Penalty(1, "wind")))))
    rain, wind = table.press(card, "A"), table.press(card, "A")
    assert (table[card].actor.total, table.points(BRAN)) == (1, 9)
    table.play(BRAN, rain)
    assert (table[card].actor.total, table.points(BRAN)) == (-1, 9)
    table.play(BRAN, wind)
    assert (table[card].actor.total, table.points(BRAN)) == (-2, 10)


def test_of_several_ways_to_clear_the_first_that_would_do_something_is_used(table):
    give(table, BRAN, "clears a Health box up to 1 once per scene; clears a Health box for 1 fate point")
    table.arrange(BRAN, wounds=Wounds({"Health": [1, 3]}))
    for marks, points in [([3], 10), ([], 9)]:
        table.play(BRAN, use(BRAN, "A"))
        assert (table.marks(BRAN), table.points(BRAN)) == (marks, points)
