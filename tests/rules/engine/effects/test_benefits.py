"""Which effects fit a roll, which apply by themselves, and how they add up."""

import pytest

from sidespeak_rules import action_odds
from sidespeak_rules.characters.managing import SetOrders
from sidespeak_rules.engine import people
from sidespeak_rules.engine.effects import benefit_costs
from sidespeak_rules.moves import harm
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.campaign.undoing import Undo
from sidespeak_rules.moves.harm import Absorb
from sidespeak_rules.moves.hits.consequences_without_a_hit import Suffer
from sidespeak_rules.moves.recovery import Recover
from sidespeak_rules.moves.rolls.answering import TakeBack
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.stunts import using_stunts
from sidespeak_rules.moves.stunts.using_stunts import UseStunts
from sidespeak_rules.state.roll import Term
from sidespeak_rules.state.sheet import Gear, Sheet
from sidespeak_rules.text import NotThere, key
from tests.support.rules import BRAN, GM, MIRA, OGRE, THREAD, give, item, stunt, using
from tests.support.rulesets import only_in

BRAWLER = stunt("Brawler", "+2 Fists")
GLARE = stunt("Glare", "Weapons instead of Intimidation")
BRUTAL = stunt("Brutal", "+2 stress")


def use(who, name, card=None, **more):
    return UseStunts(who, (key(name),), card, **more)


def offered(table, card, side="actor"):
    return [name for name, _ in table.buttons(card, side)]


def test_naming_a_stunt_presses_it_and_implies_its_skill(table):
    table.arrange(BRAN, stunts=[BRAWLER, BRUTAL])
    assert table.terms(table.roll(MakeRoll(BRAN, "Fists"))) == {"skill": 2}
    card = table[table.attack(BRAN, OGRE, extras=using(BRAWLER, BRUTAL))]
    assert (card.actor.terms, card.stake.extra_stress) == (
        [Term("skill", 2, skill="Fists"), Term("stunt", 2, "Brawler")],
        2,
    )
    assert card.actor.unsummed == ["Brutal"]
    assert (
        table.refused(benefit_costs.StuntDoesNotFit, BRAN, MakeRoll(BRAN, "Might", extras=using(BRAWLER))).source
        == BRAWLER
    )
    table.refused(benefit_costs.StuntDoesNotFit, BRAN, MakeRoll(BRAN, "Fists", extras=using(BRUTAL)))
    table.refused(NotThere, MIRA, MakeRoll(MIRA, extras=using(BRAWLER)))


@pytest.mark.parametrize(
    "line",
    [
        "Might instead of Art when posing; +2 Might when lifting",
        "Art instead of Might when singing; +2 Might when lifting",
    ],
)
@pytest.mark.parametrize("before_the_dice", [True, False])
def test_naming_a_stunt_leaves_a_roll_with_the_skill_that_was_asked_for(table, line, before_the_dice):
    give(table, BRAN, line)
    card = table.roll(MakeRoll(BRAN, "Might", extras=using("A") if before_the_dice else using()))
    if not before_the_dice:
        table.play(BRAN, use(BRAN, "A", card))
    assert table[card].actor.skill == "Might"
    assert table[card].actor.terms == [Term("skill", 1, skill="Might"), Term("stunt", 2, "A")]


def test_a_stunt_that_only_lends_a_skill_does_not_fit_a_plain_roll_of_that_skill(table):
    give(table, BRAN, "Might instead of Art")
    table.refused(benefit_costs.StuntDoesNotFit, BRAN, MakeRoll(BRAN, "Might", extras=using("A")))
    table.refused(benefit_costs.StuntDoesNotFit, BRAN, use(BRAN, "A", table.roll(MakeRoll(BRAN, "Might"))))


def test_an_attack_keeps_its_skill_when_the_stunt_is_also_for_that_one(table):
    give(table, BRAN, "Fists instead of Intimidation when looming; +2 Fists when enraged")
    card = table[table.attack(BRAN, OGRE, skill="Fists", extras=using("A"))]
    assert card.actor.skill == "Fists"
    assert card.actor.bonus == 4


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
    (off,) = table.options(BRAN, using_stunts.Press)
    table.refused(people.NotYours, MIRA, off)
    table.play(BRAN, off)
    table.refused(NotThere, BRAN, off)
    assert table[card].actor.total == 2
    table.press(card, "A")
    assert table[card].actor.total == 3
    table.refused(using_stunts.AlreadyApplies, BRAN, use(BRAN, "A", card))


def test_copies_add_what_stays_on_the_sheet_and_only_one_applies_to_a_roll(table, rules):
    table.arrange(MIRA, stunts=[stunt("A", "+1 when attacking; +1 Health box; +2 initiative")] * 2)
    table.fight()
    assert (table.up(), rules.boxes(table[MIRA].sheet, "Health") - rules.boxes(Sheet(""), "Health")) == ([MIRA], 2)
    assert table[table.attack(MIRA, OGRE, skill="Fists")].actor.total == 1


def test_the_best_defence_and_the_odds_count_what_is_automatic_and_orders_press_nothing(table):
    give(table, BRAN, "+4 Athletics when defending against Fists", "+5 when defending for 1 fate point")
    table.play(BRAN, SetOrders(BRAN, None, "stress"))
    foreseen = action_odds.of_action(table.seen(), Attack(OGRE, BRAN, "Fists")).roll.defence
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
    assert action_odds.of_action(table.seen(BRAN), Attack(BRAN, OGRE)).roll.defence.bonus == 3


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


@only_in("islands")
def test_a_tool_helps_its_skill_and_a_weapons_effects_go_with_the_weapon(table):
    picks, old = item("Picks", "1 die with Burglary"), Gear("Old Picks", 2, "Burglary")
    axe = item("Axe", "+1 stress; +1 Intimidation when bared", skill="Weapons")
    table.arrange(BRAN, gear=[picks, old, "Sword", axe])
    card = table.roll(MakeRoll(BRAN, "Burglary"))
    assert (table[card].actor.pool, offered(table, card)) == (5, ["Old Picks"])
    assert table[table.attack(BRAN, OGRE, weapon=key("Axe"))].stake.extra_stress == 1
    card = table.attack(BRAN, OGRE, weapon=key("Sword"))
    assert (table[card].stake.extra_stress, table.buttons(card)) == (0, [])
    assert offered(table, table.roll(MakeRoll(BRAN, "Intimidation"))) == ["Axe"]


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


@only_in("islands")
def test_the_library_has_two_stunts_for_each_skill_and_each_does_something(rules):
    assert [stunt.skill for stunt in rules.stunts] == [skill for skill in rules.skills for _ in range(2)]
    assert all(stunt.text and stunt.effects.clauses for stunt in rules.stunts)


@only_in("islands")
@pytest.mark.parametrize(
    ("line", "buttons"),
    [
        *(("Weapons complements Fists when wet", 1), ("Alertness complements Fists when wet", 0)),
        *(
            ("+1 range when wet", 0),
            ("free action", 0),
            ("1 step faster when wet", 0),
            ("Health rolls down when wet", 0),
        ),
        *(("Fists instead of any skill", 0), ("Art instead of Guns", 0), ("Art instead of any skill", 1)),
        *(
            ("+1 when wet; +1 stress when wet", 1),
            ("+1 when wet; +1 when cold", 2),
            ("+1 against eels; +1 against rats", 2),
        ),
        *(
            ("+1; +1 for 1 fp", 2),
            ("+1; +1 once per scene", 2),
            ("+1; hits the zone", 2),
            ("+1 when wet; hits the zone when wet", 1),
        ),
        *(("+1 when attacking; +1; 1 fp", 1), ("+1 when attacking; +1", 1), ("clears a Health box with Fists", 0)),
        *(
            ("+1 Art; +1 stress with Fists", 1),
            ("Art instead of Guns; forces a consequence", 0),
            ("+1 Art when wet; double stress when cold", 1),
        ),
    ],
)
def test_clauses_that_share_their_words_and_price_are_one_button_if_it_would_do_something(table, line, buttons):
    give(table, BRAN, line)
    assert len(table.buttons(table.attack(BRAN, OGRE, skill="Fists"))) == buttons


@only_in("islands")
def test_a_swap_that_is_named_after_the_dice_goes_first_so_that_a_bonus_fits_its_skill(table):
    give(table, BRAN, "+2 Weapons", "Weapons-1 instead of Art")
    card = table.roll(MakeRoll(BRAN, "Art"))
    table.play(BRAN, UseStunts(BRAN, (key("A"), key("B")), card))
    side = table[card].actor
    assert (side.skill, side.terms) == (
        "Art",
        [Term("skill", 3, skill="Weapons"), Term("stunt", -1, "B"), Term("stunt", 2, "A")],
    )


@only_in("islands")
@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("+1 stress", True),
        ("forces a consequence", True),
        ("double stress", True),
        ("Weapons instead of Fists", True),
        ("+1", False),
    ],
)
def test_what_counts_and_has_no_term_is_named_on_the_card_unless_it_is_a_secret(table, line, named):
    for who, other, name in [(BRAN, OGRE, "A"), (OGRE, BRAN, "")]:
        table.arrange(who, skills={"Weapons": 5}, stunts=[stunt("A", f"{line} when attacking")])
        assert table[table.attack(who, other, skill="Fists")].actor.unsummed == ([name] if named else [])


@only_in("islands")
def test_an_npcs_item_is_named_once_it_has_been_drawn_in_public(table):
    table.arrange(OGRE, gear=[item("Club", "+1", skill="Weapons")], skills={"Weapons": 5})
    table.attack(OGRE, BRAN, thread=THREAD)
    assert table[OGRE].shown.gear == []
    table.attack(OGRE, BRAN)
    assert (table[table.attack(OGRE, BRAN)].actor.terms[1], table[OGRE].shown.gear) == (
        Term("stunt", 1, "Club"),
        ["Club"],
    )


@only_in("islands")
@pytest.mark.parametrize(
    ("line", "skill"),
    [
        *(("+1 Fists when defending", "Weapons"), ("+2 Fists when defending", "Fists"), ("2 dice with Fists", "Fists")),
        *(("1 die with Fists", "Weapons"), ("Weapons complements Fists; 1 die with Fists", "Fists")),
        *(
            ("Weapons+1 instead of Athletics when defending", "Athletics"),
            ("Weapons-1 instead of Athletics when defending", "Weapons"),
        ),
    ],
)
def test_the_best_defence_counts_bonuses_swaps_complements_and_most_of_each_die(table, line, skill):
    table.arrange(BRAN, stunts=[stunt("A", line), stunt("B", "1 die with Weapons" if line.startswith("+1") else "")])
    assert table[table.attack(OGRE, BRAN)].defence.skill == skill
