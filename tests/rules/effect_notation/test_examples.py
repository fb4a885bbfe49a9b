"""Whole stunts and items, played through. Mara has only the skills that each test gives her, and so has her Foe."""

from dataclasses import replace

import pytest

from sidespeak_rules.characters import approval, creation
from sidespeak_rules.characters.approval import SubmitCharacter
from sidespeak_rules.engine import turns
from sidespeak_rules.engine.effects import benefit_costs, limited_uses, relevance
from sidespeak_rules.fate3.movement import Move
from sidespeak_rules.fate3.spin import UseSpin
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.conflicts import EndConflict, EndExchange, PassTurn
from sidespeak_rules.moves.full_defence import FullDefence
from sidespeak_rules.moves.harm import Absorb, Fall
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.moves.stunts import using_stunts
from sidespeak_rules.moves.stunts.using_stunts import UseStunts
from sidespeak_rules.state.character import Character, Wounds
from sidespeak_rules.state.roll import Penalty
from sidespeak_rules.state.sheet import Gear, Sheet, Stunt
from sidespeak_rules.text import NotThere, key
from tests.support.rules import BRAN, GM, MIRA, OGRE, STRANGER, item, sheet, stunt, using
from tests.support.rulesets import only_in

pytestmark = only_in("islands")
MARA, FOE = MIRA, OGRE


def write(table, who, *held, points=None, marks=None, **skills):
    stunts_, gear = ([each for each in held if isinstance(each, kind)] for kind in (Stunt, Gear))
    fields = {"wounds": Wounds(marks or {})} | ({} if points is None else {"fate_points": points})
    table.arrange(who, sheet=sheet(table[who].name, stunts=stunts_, gear=gear, **skills), **fields)


@pytest.fixture(autouse=True)
def _blank(table):
    for who in (BRAN, MARA, FOE):
        write(table, who)


def outcome(table, card):
    return table[card].actor.total, table[card].shifts


def test_a_bare_bonus_is_a_button(table):
    write(table, MARA, stunt("Old Drill", "+2 Weapons"), Weapons=3)
    card = table.roll(MakeRoll(MARA, "Weapons", difficulty=4))
    assert outcome(table, card) == (3, -1)
    table.press(card, "Old Drill")
    assert outcome(table, card) == (5, 1)


def test_a_stunt_has_a_button_for_each_set_of_words(table):
    line = "+1 Academics when about the sea; +1 Academics and 1 step faster when about currents"
    write(table, MARA, stunt("Tide Tables", line), stunt("Index Cards", "2 steps faster with Academics"), Academics=2)
    table.dice("-000")
    card = table.roll(MakeRoll(MARA, "Academics", difficulty=2))
    assert (outcome(table, card), [name for name, _ in table.buttons(card)]) == ((1, -1), ["Tide Tables"] * 2)
    table.press(card, "Tide Tables")
    table.press(card, "Tide Tables")
    assert outcome(table, card) == (3, 1)


def test_a_paid_swap_adds_to_a_bonus_and_a_second_press_refunds_it(table):
    handy = stunt("Handy", "Crafts-1 instead of any skill; 1 fate point")
    write(table, MARA, handy, stunt("Soft Touch", "+1 Burglary when opening a lock"), Crafts=4, points=3)
    card = table.roll(MakeRoll(MARA, "Burglary", difficulty=4))
    assert table[card].actor.total == 0
    undo = table.press(card, "Handy")
    assert table[card].actor.total == 3
    table.press(card, "Soft Touch")
    assert (outcome(table, card), table.succeeds(card), table.points(MARA)) == ((4, 0), True, 2)
    table.play(MARA, undo)
    assert (table[card].actor.total, table.points(MARA)) == (1, 3)


def test_a_named_penalty_is_ignored_by_itself_or_else_each_has_a_button(table):
    write(table, MARA, stunt("Owl Eyes", "ignores darkness with Sailing"), Sailing=3)

    def roll(name):
        table.dice("+000")
        return table.roll(
            MakeRoll(MARA, "Sailing", difficulty=3, extras=using(penalties=(Penalty(2, name), Penalty(1, "swell"))))
        )

    card = roll("darkness")
    assert (outcome(table, card), table.buttons(card)) == ((3, 0), [])
    card = roll("night")
    assert (table[card].actor.total, [press.penalty for _, press in table.buttons(card)]) == (
        1,
        [key("night"), key("swell")],
    )
    table.press(card, "Owl Eyes")
    assert table[card].actor.total == 3


def test_the_step_and_the_border_are_ignored_apart(table):
    line = "ignores movement; ignores 1 of borders when the border is rigging"
    write(table, MARA, stunt("Boarder", line), Weapons=3)
    write(table, FOE, Athletics=1)
    table.play(GM, StartScene("Ship", zones=(("Deck", 0), ("Foretop", 2))))
    table.fight()
    table.play(MARA, Move(MARA, key("Foretop")))
    card = table.attack(MARA, FOE, skill="Weapons")
    assert (outcome(table, card), table.succeeds(card)) == ((1, 0), False)
    table.press(card, "Boarder")
    table.play(GM, Accept(card))
    assert (table[card].actor.total, table.marks(FOE)) == (2, [1])


@pytest.mark.parametrize(("theirs", "shifts"), [("", 0), ("ignores full defence when attacking", 2)])
def test_full_defence_brings_its_bonus_and_only_the_two_is_ignored(table, theirs, shifts):
    write(table, MARA, stunt("Iron Gate", "+1 Weapons when on full defence"), Weapons=3)
    write(table, FOE, stunt("Batter", theirs), Fists=4)
    table.play(MARA, FullDefence(MARA))
    table.dice("+000", "-000")
    card = table.attack(FOE, MARA, skill="Fists")
    assert outcome(table, card) == (5, shifts)


def test_a_forced_consequence_comes_on_top_and_once_for_each_opponent(table):
    line = "forces a consequence with Fists; 1 fate point; once per opponent"
    write(table, MARA, stunt("Rib Cracker", line), Fists=4, points=2)
    card = table.attack(MARA, FOE, skill="Fists")
    table.press(card, "Rib Cracker")
    assert (table.stakes(card).hit.stress, table.points(MARA)) == (4, 1)
    assert table.stakes(card).choices() == [
        Absorb(card, ("mild", "moderate")),
        Absorb(card, ("mild", "severe")),
        Fall(card),
    ]
    table.play(GM, Absorb(card, ("mild", "moderate"), ("Ribs", "Winded")))
    assert table.marks(FOE) == []
    assert table.buttons(table.attack(MARA, FOE, skill="Fists")) == []
    assert [name for name, _ in table.buttons(table.attack(MARA, BRAN, skill="Fists"))] == ["Rib Cracker"]


def test_a_hit_rolls_down_once_consequences_have_brought_it_on_the_track(table):
    write(table, MARA, stunt("Old Oak", "+1 Health box; Health rolls down"), marks={"Health": [3, 4]})
    write(table, FOE, Guns=3)
    table.play(MARA, Accept(table.attack(FOE, MARA, skill="Guns")))
    assert table.marks(MARA) == [2, 3, 4]
    table.dice("++00")
    card = table.attack(FOE, MARA, skill="Guns")
    assert Accept(card) not in table.stakes(card).choices()
    table.play(MARA, Absorb(card, ("mild",), ("Grazed",)))
    assert table.marks(MARA) == [1, 2, 3, 4]


def test_a_stunt_clears_a_box_by_a_roll_for_an_action(table):
    line = "clears a Composure box up to the shifts with Resolve for an action; once per scene"
    write(table, MARA, stunt("Count to Ten", line), Resolve=2, Alertness=1, marks={"Composure": [1, 3]})
    table.fight()
    use = UseStunts(MARA, (key("Count to Ten"),))
    card = table.play(MARA, use).card
    assert (table[card].shifts, table.marks(MARA, "Composure"), table.scene.conflict.acted) == (2, [3], [MARA])
    table.play(GM, EndExchange(1))
    table.refused(benefit_costs.StuntUsedUp, MARA, use)


def test_a_defence_deals_its_shifts_for_spin_and_a_point(table):
    line = "deals the shifts as stress with Weapons when defending for spin and 1 fate point"
    write(table, MARA, stunt("Stop Thrust", line), Weapons=4, points=1)
    write(table, FOE, Fists=1, Endurance=1)
    table.dice("+000")
    assert table.buttons(table.attack(FOE, MARA, skill="Fists"), "defence") == []
    table.dice("0000", "+000")
    card, drawn = table.attack(FOE, MARA, skill="Fists"), table.drawn
    table.press(card, "Stop Thrust", "defence")
    table.play(GM, Accept(table.last.card))
    assert (table.marks(FOE), table.points(MARA), table.drawn) == ([4], 0, drawn)
    table.refused(NotThere, MARA, UseSpin(card, 1))


def test_initiative_is_lent_and_added_and_someone_cuts_in(table):
    line = "Guns for initiative when in a physical conflict; +1 initiative when in a physical conflict"
    write(table, MARA, stunt("Hair Spring", line), Alertness=1, Guns=2)
    write(table, FOE, Alertness=3, Resolve=3, Empathy=1)
    write(table, BRAN, stunt("Me First", "acts next; 1 fate point"), points=2)
    table.fight()
    assert table.scene.conflict.order == [MARA, FOE, BRAN]
    table.play(BRAN, UseStunts(BRAN, (key("Me First"),)))
    assert (turns.in_order(table.scene.conflict), table.up(), table.points(BRAN)) == ([MARA, BRAN, FOE], [MARA], 1)
    table.refused(using_stunts.NoTurnToMove, BRAN, UseStunts(BRAN, (key("Me First"),)))
    table.play(MARA, PassTurn(MARA))
    assert table.up() == [BRAN]
    table.play(GM, EndExchange(1))
    assert turns.in_order(table.scene.conflict) == [MARA, FOE, BRAN]
    table.play(GM, EndConflict())
    table.fight("social")
    assert table.up() == [FOE]


def test_one_throw_hits_a_whole_zone_and_uses_one_charge(table):
    pot = item("Fire Pot", "hits the zone; double stress against minions; 2 uses", dice=2, skill="Weapons", range=1)
    write(table, MARA, pot, Weapons=2)
    write(table, FOE, Athletics=2)
    write(table, BRAN, Athletics=3)
    table.play(GM, StartScene("Ship", zones=(("Far", 0), ("Near", 0))))
    thugs = table.minions(3, 2)
    table.play(GM, Move(MARA, key("Near"), free=True))
    table.dice("++00--", "0000", "-000", "+000")
    cards = table.play(MARA, Attack(MARA, FOE, weapon=key("Fire Pot"))).table.record.posted
    assert [(table[card].defence.character, *outcome(table, card)) for card in cards] == [
        (FOE, 4, 2),
        (thugs, 4, 2),
        (BRAN, 4, 0),
    ]
    for card in cards[:2]:
        table.play(GM, Accept(card))
    assert (table.marks(FOE), table[thugs].standing, limited_uses.charges_left(table[MARA], pot)) == ([2], 1, 1)


def test_budgets_languages_and_prerequisites_are_counted_on_the_sheet(table, rules):
    lad = stunt("Growing Lad", "+1 advance; requires Cabin Boy")
    held = [stunt("Port Patter", "+3 languages"), stunt("Cabin Boy", "companion with 2 advances"), lad]
    held.append(stunt("Back Room", "workshop at Resources-1"))
    ada = sheet("Ada", stunts=held, Might=4, Resources=3, Academics=2, Art=1)
    ada.languages = list("ABCDE")
    friend = Character(0, Sheet("Pip"), "companion", quality=3, companion_advances=["Independent"])

    def broken(sheet_, friend_):
        card = table.play(STRANGER, SubmitCharacter(Character(0, sheet_), (friend_,))).card
        return [each.rule for each in table.fact(approval.Submitted).proposal.problems if card]

    assert broken(ada, friend) == []
    assert relevance.rating(Character(0, ada), ada.passive_effects("workspace")[0]) == 2
    assert [each.rule for each in creation.problems(rules, replace(ada, languages=list("ABCDEF")))] == ["languages"]
    assert broken(ada, replace(friend, companion_advances=["Independent", "Skilled"])) == ["budget"]
    assert broken(replace(ada, stunts=[held[0], lad]), friend) == ["requires"]
