"""Every kind of effect, crossed with conditions, prices and limits: it does what it says, or has a flaw."""

from dataclasses import replace

import pytest

from sidespeak_rules.characters.inventing import Invent, NeedsAWorkshop
from sidespeak_rules.effect_notation import checking
from sidespeak_rules.engine.effects import benefit_costs, benefits
from sidespeak_rules.extras.falls import Drop
from sidespeak_rules.extras.hazards import Strike
from sidespeak_rules.fate3.assessing import Assess
from sidespeak_rules.fate3.blocking import Block
from sidespeak_rules.fate3.first_aid import FirstAid
from sidespeak_rules.fate3.maneuvers import Maneuver
from sidespeak_rules.fate3.movement import Move
from sidespeak_rules.fate3.resting import Rest
from sidespeak_rules.fate3.treatment import Treat
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves import harm
from sidespeak_rules.moves.harm import Absorb
from sidespeak_rules.moves.rolls import timed_tasks
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.stunts import using_stunts
from sidespeak_rules.moves.stunts.using_stunts import UseStunts
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.character import Consequence, Wounds
from sidespeak_rules.state.effects import KINDS_OF_ROLL
from sidespeak_rules.state.sheet import Design, Gear
from sidespeak_rules.text import key
from tests.support.rules import BRAN, GM, MIRA, OGRE, Table, effects, give, item, stunt
from tests.support.rulesets import only_in

pytestmark = only_in("islands")
HOUR, DAY = ladder.TIME.index("an hour"), ladder.TIME.index("a day")
USE_IT = UseStunts(BRAN, (key("A"),))


def attack(table):
    return table.attack(BRAN, OGRE, skill="Fists"), "actor"


def defence(table):
    return table.attack(OGRE, BRAN, by=4), "defence"


def research(table):
    return table.roll(MakeRoll(BRAN, "Academics", difficulty=3, time=DAY)), "actor"


def library(table, card):
    seen = table.seen()
    return timed_tasks.workspace(seen, seen.character(BRAN), "library", seen.docs.peek(card))


def mild_slots(table, card):
    return max([each.severity for each in way.taking].count("mild") for way in table.stakes(card).hit.ways)


# Each effect, with a roll that it bears on, and how to see on the card that it applies.
ON_A_ROLL = {
    "+2": (attack, lambda table, card: table[card].actor.bonus == 4),
    "Weapons instead of Fists": (attack, lambda table, card: table[card].actor.bonus == 3),
    "Weapons complements Fists": (attack, lambda table, card: table[card].actor.bonus == 3),
    "2 dice": (attack, lambda table, card: table[card].actor.pool == 6),
    "+2 stress": (attack, lambda table, card: table[card].stake.extra_stress == 2),
    "double stress": (attack, lambda table, card: table[card].stake.doubles == "on anyone"),
    "forces a consequence": (attack, lambda table, card: table[card].stake.forces == "mild"),
    "hits the zone": (attack, lambda table, card: bool(table[card].stake.volley)),
    "deals 2 stress": (attack, lambda table, card: any(each.card for each in table[card].actor.pressed)),
    "Health rolls down": (defence, lambda table, card: table[card].stake.rolls_down),
    "+1 Health box": (defence, lambda table, card: table.stakes(card).hit.fits),
    "extra mild consequence": (defence, lambda table, card: mild_slots(table, card) == 2),
    "2 steps faster": (research, lambda table, card: table[card].stake.steps == 2),
    "library at 4": (research, lambda table, card: library(table, card) == 4),
}


def flaw(line):
    whole = effects(line)
    return checking.flaw(whole, whole.clauses[0])


@pytest.mark.parametrize(
    "terms", [" when afloat for 1 fate point one time per scene", "; 1 fate point; once per scene"]
)
@pytest.mark.parametrize("effect", ON_A_ROLL)
def test_an_effect_waits_for_its_button_and_is_paid_for_and_counted(table, effect, terms):
    roll, applies = ON_A_ROLL[effect]
    give(table, BRAN, effect + terms)
    card, side = roll(table)
    assert not applies(table, card)
    undo = table.press(card, "A", side)
    assert applies(table, card)
    assert table.points(BRAN) == 9
    table.play(BRAN, undo)
    assert not applies(table, card)
    assert table.points(BRAN) == 10
    table.press(card, "A", side)
    assert table.buttons(*roll(table)) == []


@pytest.mark.parametrize("effect", ["+1 Health box", "extra mild consequence", "library at 4"])
@pytest.mark.parametrize("fighting", [True, False])
def test_a_lasting_effect_follows_a_condition_that_the_rules_can_see(table, effect, fighting):
    roll, applies = ON_A_ROLL[effect]
    give(table, BRAN, f"{effect} when in a physical conflict")
    if fighting:
        table.fight()
    assert applies(table, roll(table)[0]) == fighting


@pytest.fixture(scope="module")
def every_kind_of_roll():
    """A game and a side of Bran's for each kind of roll. Wherever he is opposed, it is by Fists."""
    found = []
    for action in [
        MakeRoll(BRAN, "Academics", time=DAY),
        MakeRoll(BRAN, "Might", against=OGRE, defence="Fists"),
        Maneuver(BRAN, "Might", "Winded", OGRE, defence="Fists"),
        Assess(BRAN, target=OGRE, defence="Fists"),
        Block(BRAN, "Might", ward=MIRA),
        Move(BRAN, key("Top"), sprint=True),
        FirstAid(BRAN, MIRA),
        *(("actor", BRAN, OGRE), ("defence", OGRE, BRAN)),
    ]:
        table = Table(ISLANDS)
        table.ship()
        table.fight()
        table.arrange(MIRA, wounds=Wounds({"Health": [1]}))
        if isinstance(action, tuple):
            side, card = action[0], table.attack(*action[1:], skill="Fists", defence="Fists")
        else:
            side, card = "actor", table.roll(action)
        seen = table.seen()
        found.append((seen, seen.docs.peek(card), side))
    return found


@pytest.mark.parametrize("effect", [*(each for each in ON_A_ROLL if "Fists" not in each), "free action", "+1 range"])
def test_an_effect_has_a_flaw_exactly_when_it_fits_no_roll(every_kind_of_roll, effect):
    for against in ("", " against Fists"):
        for kind in sorted(KINDS_OF_ROLL):
            line, fitting = f"{effect}{against} when {kind}", []
            for seen, roll, side in every_kind_of_roll:
                seen.character(BRAN).sheet.stunts = [stunt("A", line)]
                fitting += benefits.for_side(seen, roll, getattr(roll, side)).fitting
            assert bool(fitting) == (flaw(line) is None), line


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("+2 languages when drunk", "always counts"),
        ("companion with 2 advances once per session", "always counts"),
        ("+1 advance for 1 fate point", "always counts"),
        ("+2 languages; +2 Art; 1 fate point", None),
        ("+2 Art when singing one time per day", "uncounted"),
        ("+2 Art when you spend a fate point", "uncounted"),
        ("ignores fog twice a night", "uncounted"),
        ("+2 Art when you have no fate points", None),
        ("2 steps faster when recovering", None),
        ("2 steps faster when recovering a wreck", None),
        ("2 steps faster when afloat and recovering", "only recovery"),
        ("2 steps faster when recovering for 1 fate point", "only recovery"),
        ("2 steps faster when recovering; once per session", "only recovery"),
        ("2 steps faster against minions", "no such roll"),
        ("+1 when in a physical conflict and in a social conflict", "no such roll"),
        ("+1 stress when attacking or defending", None),
        ("acts next when defending", "needs no roll"),
        ("acts next when surprised for spin", None),
        ("+2 initiative with Guns", "needs no roll"),
        ("+2 initiative against minions", "needs no roll"),
        ("+2 initiative when surprised", "needs no roll"),
        ("clears a Health box when attacking", "needs no roll"),
        ("+1 Academics and clears a Health box when giving first aid for 1 fate point", None),
        ("+2 Fists and acts next for 1 fate point", "two uses"),
        ("clears a Health box up to the shifts", "no shifts"),
        ("+2 Art with Guns", "other skills"),
        ("+2 Art with Guns; Guns instead of Art", None),
        ("Art instead of Guns with Fists", "other skills"),
        ("Art+1 instead of Art", "other skills"),
        ("ignores half of surprise", "all or nothing"),
        ("free action for an action", "not free"),
    ],
)
def test_a_clause_that_could_never_do_what_it_says_has_a_flaw(line, found):
    assert flaw(line) == found


def test_nothing_in_the_library_or_the_catalog_has_a_flaw():
    for source in (*ISLANDS.stunts, *ISLANDS.gear):
        assert not any(checking.flaw(source.effects, clause) for clause in source.effects.clauses), source.name


def test_a_box_for_some_hits_is_on_the_track_only_while_it_is_marked(table):
    give(table, BRAN, "+1 Health box when afloat")
    assert ISLANDS.track(table[BRAN], "Health").size == 3
    card, side = defence(table)
    table.press(card, "A", side)
    table.play(BRAN, Accept(card))
    assert ISLANDS.track(table[BRAN], "Health").marked == (4,)
    table.play(GM, Rest("breather"))
    assert ISLANDS.track(table[BRAN], "Health").size == 3


def test_a_marked_box_for_some_hits_opens_no_other_box(table):
    give(table, BRAN, "+2 Health boxes when afloat")
    table.arrange(BRAN, wounds=Wounds({"Health": [5]}))
    assert not table.stakes(defence(table)[0]).hit.fits


def test_a_box_of_one_track_is_not_offered_for_a_hit_on_another(table):
    give(table, BRAN, "+1 Composure box when afloat", "extra mild Composure consequence when afloat")
    assert table.buttons(*defence(table)) == []


def test_a_slot_for_some_hits_is_filled_only_by_such_a_hit(table):
    give(table, BRAN, "extra mild consequence when afloat")
    table.arrange(BRAN, wounds=Wounds(consequences=[Consequence("mild", "Cut")]))
    card, side = defence(table)
    table.refused(harm.SlotIsFull, BRAN, Absorb(card, ("mild",), ("Bruised",)))
    table.press(card, "A", side)
    table.play(BRAN, Absorb(card, ("mild",), ("Bruised",)))
    assert [each.name for each in table[BRAN].wounds.consequences] == ["Cut", "Bruised"]


def test_a_hazard_and_a_fall_can_use_the_room_that_a_stunt_gives(table):
    give(table, BRAN, "+1 Health box when afloat", "extra mild consequence when afloat")
    table.arrange(BRAN, wounds=Wounds(consequences=[Consequence("mild", "Cut")]))
    fall = table.play(GM, Drop(1, (BRAN,))).card
    table.press(fall, "B")
    assert table.stakes(fall).hit.forced.severity == "mild"
    wave = table.play(GM, Strike("Wave", (BRAN,), stress=4)).card
    table.press(wave, "A", "defence")
    assert table.stakes(wave).hit.fits


@pytest.mark.parametrize("line", ["+1 Health box; +2 Might; once per scene", "+2 Might and +1 Health box"])
def test_a_plain_box_stays_on_the_sheet_beside_a_button(table, line):
    give(table, BRAN, line)
    assert ISLANDS.track(table[BRAN], "Health").size == 4


@pytest.mark.parametrize(
    ("gear", "roll", "applies"),
    [
        (item("Spikes", "+2 stress", dice=1, armor=True), *ON_A_ROLL["+2 stress"]),
        (item("Spikes", "+2 stress with Fists", dice=1, armor=True), *ON_A_ROLL["+2 stress"]),
        (item("Staff", "+1 Health box once per scene", dice=1, skill="Weapons"), *ON_A_ROLL["+1 Health box"]),
        (item("Staff", "2 steps faster when wise", dice=1, skill="Weapons"), *ON_A_ROLL["2 steps faster"]),
    ],
)
def test_an_effect_that_cannot_go_with_its_weapon_or_armor_is_for_the_roll_that_it_fits(table, gear, roll, applies):
    table.arrange(BRAN, gear=[gear])
    card, side = roll(table)
    table.press(card, gear.name, side)
    assert applies(table, card)


def test_a_workshop_with_a_condition_counts_once_it_is_pressed(table):
    give(table, BRAN, "workshop at 3 when aboard")
    card = table.roll(Invent(BRAN, Design(Gear("Rope"), 2)))
    assert table.notes(card) == [NeedsAWorkshop.code]
    table.press(card, "A")
    assert table.notes(card) == []


def test_initiative_with_a_price_for_the_whole_stunt_waits_to_be_paid_for(table):
    give(table, MIRA, "+3 initiative; 1 fate point")
    table.fight()
    assert table.scene.conflict.order[-1] == MIRA
    table.play(MIRA, replace(USE_IT, actor=MIRA))
    assert table.scene.conflict.order[0] == MIRA
    assert table.points(MIRA) == 4


def test_each_clause_of_initiative_is_pressed_and_paid_for_by_itself(table):
    give(table, MIRA, "+1 initiative when wet; +3 initiative for 2 fate points")
    table.fight()
    table.play(MIRA, replace(USE_IT, actor=MIRA))
    assert table.scene.conflict.order == [BRAN, MIRA, OGRE]
    table.play(MIRA, replace(USE_IT, actor=MIRA))
    assert table.scene.conflict.order == [MIRA, BRAN, OGRE]
    assert table.points(MIRA) == 3
    table.refused(using_stunts.AlreadyApplies, MIRA, replace(USE_IT, actor=MIRA))


def test_words_for_the_table_are_paid_for_and_counted(table):
    give(table, BRAN, "can fly for a fate point once per scene")
    table.play(BRAN, USE_IT)
    assert table.points(BRAN) == 9
    table.refused(benefit_costs.StuntUsedUp, BRAN, USE_IT)


@pytest.mark.parametrize(
    ("line", "rest", "heals"),
    [
        ("2 steps faster when recovering", HOUR, True),
        ("2 steps faster when recovering", HOUR - 1, False),
        ("2 steps slower when recovering", DAY, False),
        ("2 steps faster when repairing", HOUR, False),
    ],
)
def test_steps_when_recovering_change_the_rest_that_a_consequence_needs(table, line, rest, heals):
    give(table, BRAN, line)
    table.arrange(BRAN, wounds=Wounds(consequences=[Consequence("moderate", "Gash")]))
    table.play(GM, Rest(rest))
    assert (not table[BRAN].wounds.consequences) == heals


def test_steps_when_recovering_add_to_a_treatment_and_are_no_button(table):
    give(table, BRAN, "2 steps faster when recovering")
    table.arrange(BRAN, wounds=Wounds(consequences=[Consequence("moderate", "Gash")]))
    assert table.stakes(table.roll(Treat(MIRA, BRAN, key("Gash")), by=0)).tended.rest == HOUR - 1
    assert table.buttons(*research(table)) == []


@only_in("islands")
def test_a_box_with_no_condition_takes_a_hit_unasked(table):
    give(table, BRAN, "+1 Health box")
    table.play(BRAN, Accept(table.attack(OGRE, BRAN, by=4)))
    assert table.marks(BRAN) == [4]
