"""Penalties, and the stunts that ignore them."""

import pytest

from sidespeak_rules import limits
from sidespeak_rules.engine.effects import relevance
from sidespeak_rules.extras.hazards import Strike
from sidespeak_rules.fate3.blocking import Block
from sidespeak_rules.fate3.movement import Move
from sidespeak_rules.moves import full_defence
from sidespeak_rules.moves.full_defence import FullDefence
from sidespeak_rules.moves.rolls.adjusting import Adjust, Adjusted, Adjustment
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.state.character import Wounds
from sidespeak_rules.state.roll import IgnoredPenalty, Penalty, Roll, Side, StandingBlock, Term
from sidespeak_rules.state.roll_data import AttackData
from sidespeak_rules.text import TooLong, key
from tests.support.rules import BRAN, GM, MIRA, OGRE, give, using
from tests.support.rulesets import only_in


def offered(table, card, side="actor"):
    return [name for name, _ in table.buttons(card, side)]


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
    card = table.roll(MakeRoll(BRAN, "Might", extras=using(penalties=(Penalty(5, "Thick Fog"),))))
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


def test_the_surprised_cannot_go_on_full_defence_unless_a_stunt_ignores_surprise(table):
    give(table, BRAN, "ignores surprise")
    table.fight(surprised=(BRAN, OGRE))
    table.refused(full_defence.TooSurprised, GM, FullDefence(OGRE))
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


def test_a_graze_on_a_marked_first_box_does_nothing(table):
    give(table, BRAN, "ignores grazes")
    for _ in range(2):
        table.play(BRAN, Accept(table.attack(OGRE, BRAN, by=1)))
    assert table.marks(BRAN) == [1]


@pytest.mark.parametrize(
    ("word", "penalty", "named"),
    [
        *(("fog", "Thick Fog", True), ("reefs", "a reef", True), ("dark of the moon", "moon dark", True)),
        *(("a fog", "fog", True), ("an ebb", "ebb", True)),
        *(("thick fog", "fog", False), ("fog", "foghorn", False), ("the", "the fog", False)),
    ],
)
def test_a_penalty_is_named_by_all_the_words_that_matter(word, penalty, named):
    assert relevance.is_named_in(word, penalty) is named


@only_in("islands")
def test_what_is_ignored_is_a_term_that_names_the_stunt_and_the_penalty(table):
    give(table, BRAN, "ignores 1 of fog", "ignores half of group bonus")
    card = table[table.attack(BRAN, table.minions(7, 1), extras=using(penalties=(Penalty(3, "sea fog"),)))]
    assert card.actor.lessens == [IgnoredPenalty("sea fog", "A", 1), IgnoredPenalty("group bonus", "B", half=True)]
    assert (card.actor.lessened, card.actor.unsummed) == ([Term("ignores", 1, "A", "sea fog")], [])
    assert card.defence.lessened == [Term("ignored", -2, "B", "group bonus")]


@only_in("islands")
def test_a_button_to_ignore_something_is_offered_only_where_it_is_in_the_way(table):
    give(
        table, BRAN, *(f"ignores {what} when wet" for what in ("spin", "surprise", "grazes", "borders", "supplemental"))
    )
    table.ship()
    assert offered(table, table.roll(MakeRoll(BRAN, "Art", extras=using(supplemental=True)))) == ["E"]
    assert offered(table, table.attack(BRAN, OGRE, by=-1)) == ["A"]
    assert offered(table, table.attack(OGRE, BRAN, by=-1), "defence") == []
    assert offered(table, table.roll(Move(BRAN, key("Top"), sprint=True), by=0)) == ["D"]
    table.arrange(BRAN, wounds=Wounds({"Health": [1]}))
    table.fight(surprised=(BRAN,))
    assert offered(table, table.attack(OGRE, BRAN), "defence") == ["B", "C"]


@only_in("islands")
def test_named_before_the_dice_a_stunt_takes_the_only_penalty_whatever_its_name_but_not_one_of_two(table):
    give(table, BRAN, "ignores weather")
    rain, wind = Penalty(2, "rain"), Penalty(1, "wind")
    assert table[table.roll(MakeRoll(BRAN, "Might", extras=using("A", penalties=(rain,))))].actor.total == 1
    assert table[table.roll(MakeRoll(BRAN, "Might", extras=using("A", penalties=(rain, wind))))].actor.total == -2


@only_in("islands")
def test_a_hazard_with_no_dice_is_lessened_only_by_a_stunt_that_names_it(table):
    give(table, BRAN, "ignores 1 of fire", "+1 when wet")
    card = table.play(GM, Strike("Fire", (BRAN,), stress=3)).card
    assert (table[card].shifts, offered(table, card, "defence")) == (2, [])


@only_in("islands")
def test_a_roll_has_eight_penalties_of_twenty_at_most_each_with_a_short_name(table):
    for kind, penalties, carried in [
        (limits.OutOfRange, [Penalty(21, "fog")], ["penalty", 21, 0, 20]),
        (limits.OutOfRange, [Penalty(1, name) for name in "ABCDEFGHI"], ["number of penalties", 9, 0, 8]),
        (TooLong, [Penalty(1, "x" * 61)], ["penalty's name", "x" * 61, 60]),
    ]:
        refusal = table.refused(kind, BRAN, MakeRoll(BRAN, "Art", extras=using(penalties=tuple(penalties))))
        assert list(vars(refusal).values()) == carried


@only_in("islands")
def test_the_gms_change_of_penalties_lists_all_that_now_stand(table):
    card = table.roll(MakeRoll(BRAN, "Art", extras=using(penalties=(Penalty(2, "fog"),))))
    table.play(GM, Adjust(card, penalties=(Penalty(1, "swell"),)))
    assert table.fact(Adjusted).adjustments == (Adjustment("penalty", "fog -2, swell -1", table[card].actor),)


@pytest.mark.parametrize(
    ("lessening", "card", "strength", "left"),
    [
        *((IgnoredPenalty("blocks", ""), 1, 3, None), (IgnoredPenalty("blocks", ""), 1, -1, None)),
        *((IgnoredPenalty("blocks", "", 3), 1, 3, None), (IgnoredPenalty("blocks", "", half=True), 1, 1, None)),
        *((IgnoredPenalty("blocks", "", 2), 1, 3, 1), (IgnoredPenalty("blocks", "", half=True), 1, 3, 1)),
        *((IgnoredPenalty("blocks", "", 2), 1, 0, 0), (IgnoredPenalty("blocks", "", 2), 1, -1, -1)),
        *((IgnoredPenalty("fog", ""), 1, 3, 3), (IgnoredPenalty("blocks", ""), 0, 3, 3)),
    ],
)
def test_a_block_that_is_all_ignored_need_not_be_beaten_and_an_alarm_is_no_block(lessening, card, strength, left):
    roll = Roll(stake=AttackData(track="Health"), actor=Side(BRAN, "Bran", lessens=[lessening]))
    assert roll.strength_of(StandingBlock(card=card, blocker=OGRE, name="", strength=strength, known_to=None)) == left


@only_in("islands")
def test_flat_armor_is_ignored_as_a_term_and_dice_from_a_stunt_are_no_armor(table):
    table.settings(bonus_dice="flat")
    table.arrange(MIRA, gear=["Heavy Armor"])
    give(table, BRAN, "ignores 1 of armor")
    terms = [Term("gear", 2, "Heavy Armor"), Term("ignored", -1, "A", "armor")]
    assert table[table.attack(BRAN, MIRA)].defence.terms[1:] == terms
    give(table, MIRA, "3 dice when defending")
    assert table[table.attack(BRAN, MIRA)].defence.terms[1:] == [Term("gear", 3, "A")]
