import pytest

from sidespeak_rules import limits
from sidespeak_rules.engine.cards.rolls import Rolled
from sidespeak_rules.engine.cards.sides import Extras, NoSuchSkill, SecondaryAlone
from sidespeak_rules.engine.people import NotYours
from sidespeak_rules.limits import OutOfRange
from sidespeak_rules.maths.dice import Throw
from sidespeak_rules.moves.rolls.rolling import (
    AgainstThemself,
    DefenceWithoutOpponent,
    MakeRoll,
    NeedsASheet,
    NoPoolForBonusDice,
    OpponentOrDifficulty,
)
from sidespeak_rules.state.journal import Tally
from sidespeak_rules.state.passage import description_id
from sidespeak_rules.state.roll import Term
from sidespeak_rules.text import NotThere
from tests.support.rules import BRAN, BRANS_PLAYER, GM, MIRA, OGRE, STRANGER, sheet
from tests.support.rulesets import games_with

D6 = Throw(2, 6, 2)


def test_effort_is_four_dice_plus_a_skill_plus_modifiers(table):
    table.dice("++0-")
    card = table.roll(MakeRoll(BRAN, "Weapons", numbers=(("", -1), ("Good", 3)), extras=Extras(modifier=2)))
    side = table[card].actor
    assert (side.name, side.faces, side.total) == ("Bran", [1, 1, 0, -1], 8)
    assert side.terms == [
        Term("skill", 3, skill="Weapons"),
        Term("number", -1),
        Term("number", 3, "Good"),
        Term("modifier", 2),
    ]
    assert table[card].stake.reading == "4dF + Weapons - 1 + 3"
    assert table.stakes(card).result == "roll"
    assert table.last.table.record.tallies == [Tally("dice", BRAN, 1)]
    assert (table.fact(Rolled), table.event(Rolled).card) == (Rolled(table[card]), card)


@games_with("the Islands' skills and gear")
def test_a_skill_that_is_not_on_the_sheet_is_mediocre(table):
    assert table.terms(table.roll(MakeRoll(BRAN, "Sailing"))) == {"skill": 0}


def test_a_comment_is_kept_tidy(table):
    assert table[description_id(table.roll(MakeRoll(BRAN, comment=" up  the mast ")))].text == "up the mast"


@pytest.mark.parametrize(("difficulty", "result", "shifts"), [(1, "success", 2), (3, "success", 0), (4, "failure", -1)])
def test_meeting_a_difficulty_succeeds(table, difficulty, result, shifts):
    card = table.roll(MakeRoll(BRAN, "Weapons", difficulty=difficulty))
    assert (table.stakes(card).result, table[card].shifts) == (result, shifts)


@pytest.mark.parametrize(("faces", "result"), [("0000", "failure"), ("+000", "draw"), ("++00", "success")])
def test_in_a_contest_a_tie_is_a_draw(table, faces, result):
    table.dice(faces, "0000")
    assert table.stakes(table.roll(MakeRoll(BRAN, "Might", against=OGRE))).result == result


@pytest.mark.parametrize(
    ("skill", "met_by"),
    [
        ("Might", "Might"),
        ("Stealth", "Alertness"),
        ("Sleight of Hand", "Alertness"),
        ("Deceit", "Empathy"),
        ("Intimidation", "Resolve"),
        (None, None),
    ],
)
@games_with("no house rules")
def test_an_opponent_rolls_the_same_skill_with_four_exceptions(table, skill, met_by):
    side = table[table.roll(MakeRoll(BRAN, skill, against=MIRA))].defence
    assert (side.character, side.name, side.skill, side.skill_by_hand) == (MIRA, "Mira", met_by, False)


def test_the_opponents_skill_can_be_named(table):
    side = table[table.roll(MakeRoll(BRAN, "Might", against=MIRA, defence="Art"))].defence
    assert (side.skill, side.total, side.skill_by_hand) == ("Art", 4, True)


@pytest.mark.parametrize(
    ("use", "bonuses"), [("modifies", [1, 0, -1]), ("complements", [1, 0, 0]), ("restricts", [0, 0, -1])]
)
def test_a_secondary_skill_is_one_up_if_higher_and_one_down_if_lower(table, use, bonuses):
    for second, bonus in zip(("Weapons", "Alertness", "Might"), bonuses, strict=True):
        card = table.roll(MakeRoll(BRAN, "Fists", extras=Extras(secondaries=(second,), secondary_use=use)))
        assert table[card].actor.terms[1:] == [Term("secondary", bonus, use, second)]


def test_a_supplemental_action_is_one_down(table):
    assert table[table.roll(MakeRoll(BRAN, "Fists", extras=Extras(supplemental=True)))].actor.total == 1


def test_of_bonus_dice_the_best_four_count(table):
    table.dice("--0+++")
    side = table[table.roll(MakeRoll(BRAN, bonus_dice=2))].actor
    assert (len(side.faces), side.total) == (6, 3)


def test_flat_bonus_dice_are_one_each(table):
    table.settings(bonus_dice="flat")
    card = table.roll(MakeRoll(BRAN, bonus_dice=2))
    assert (len(table[card].actor.faces), table.terms(card)) == (4, {"bonus dice": 2})
    assert table.terms(table.roll(MakeRoll(BRAN))) == {}


def test_a_pool_can_keep_its_lowest_and_then_is_not_tallied(table):
    table.dice("++-0")
    assert table[table.roll(MakeRoll(BRAN, throws=(Throw(4, keep=2, lowest=True),)))].actor.total == -1
    assert table.last.table.record.tallies == []


def test_other_dice_are_terms_drawn_after_the_pool(table):
    table.dice("++++", "+-0")
    side = table[table.roll(MakeRoll(BRAN, throws=(Throw(), D6, Throw(3, keep=1, lowest=True, sign=-1))))].actor
    assert side.terms == [Term("dice", 12, "2d6 (6, 6)"), Term("dice", 1, "-3dFkl1 (1, -1, 0)")]
    assert (side.total, side.ladder, table.last.table.record.tallies) == (17, False, [])


def test_numbered_dice_alone_draw_no_fudge_dice_and_are_final(table):
    played = table.play(GM, MakeRoll(throws=(D6,)))
    assert (table.fact(Rolled).roll.actor.total, table.drawn, played.table.record.nature) == (12, 0, "final")


def test_plain_dice_need_no_character_and_leave_no_card(table):
    table.dice("+++0")
    card = table.play(STRANGER, MakeRoll(extras=Extras(modifier=2, supplemental=True))).card
    side = table.fact(Rolled).roll.actor
    assert (side.character, side.name, side.total, table[card]) == (None, "", 4, None)


@pytest.mark.parametrize(("modifier", "big"), [(6, False), (7, True), (-7, True)])
def test_a_roll_seven_out_is_memorable(table, modifier, big):
    table.roll(MakeRoll(BRAN, extras=Extras(modifier=modifier)))
    assert table.event(Rolled).big is big


@pytest.mark.parametrize(
    ("action", "kind"),
    [
        (MakeRoll(BRAN, against=BRAN), AgainstThemself),
        (MakeRoll(BRAN, against=OGRE, difficulty=0), OpponentOrDifficulty),
        (MakeRoll(BRAN, defence="Art"), DefenceWithoutOpponent),
        (MakeRoll(skill="Art"), NeedsASheet),
        (MakeRoll(against=OGRE), NeedsASheet),
        (MakeRoll(extras=Extras(stunts=(1,))), NeedsASheet),
        (MakeRoll(extras=Extras(secondaries=("Art",))), NeedsASheet),
        (MakeRoll(BRAN, extras=Extras(secondaries=("Art",))), SecondaryAlone),
        (MakeRoll(BRAN, throws=(D6,), bonus_dice=1), NoPoolForBonusDice),
        (MakeRoll(BRAN, throws=(Throw(sign=-1),), bonus_dice=1), NoPoolForBonusDice),
        (MakeRoll(BRAN, throws=(Throw(keep=2, lowest=True),), bonus_dice=1), NoPoolForBonusDice),
        (MakeRoll(BRAN, "Piloting"), NoSuchSkill),
        (MakeRoll(BRAN, "Art", against=OGRE, defence="Piloting"), NoSuchSkill),
        (MakeRoll(BRAN, extras=Extras(past=1)), NotThere),
        (MakeRoll(MIRA), NotYours),
    ],
)
def test_a_roll_that_makes_no_sense_is_refused_before_any_dice(table, action, kind):
    table.refused(kind, BRAN, action)


@pytest.mark.parametrize(
    ("action", "bounds"),
    [
        (MakeRoll(throws=(Throw(101),)), (101, 1, 100)),
        (MakeRoll(throws=()), (0, 1, 100)),
        (MakeRoll(bonus_dice=11), (11, 0, 10)),
        (MakeRoll(extras=Extras(modifier=1001)), (1001, -1000, 1000)),
    ],
)
def test_dice_and_modifiers_have_limits(table, action, bounds):
    refusal = table.refused(OutOfRange, BRAN, action)
    assert (refusal.number, refusal.low, refusal.high) == bounds


def test_a_plain_roll_closes_earlier_misses_but_does_not_use_the_turn(table):
    miss = table.attack(BRAN, OGRE, by=-1)
    table.fight()
    card = table.roll(MakeRoll(BRAN))
    assert (table[miss], table[BRAN].cards, table.up()) == (None, [card], [BRAN])


def test_a_secret_roll_closes_only_the_secret_roll_before_it(table):
    miss = table.attack(BRAN, OGRE, by=-1)
    theirs = table.roll(MakeRoll(OGRE, against=BRAN, secret=True))
    table.roll(MakeRoll(BRAN, secret=True))
    second = table.roll(MakeRoll(BRAN, secret=True))
    assert table[BRAN].cards == [miss, theirs, second]
    assert (table[theirs].audience, table.event(Rolled).audience) == ([], (BRANS_PLAYER,))


def test_an_npcs_public_roll_shows_its_rank_and_a_secret_one_does_not(table):
    table.roll(MakeRoll(OGRE, "Fists", secret=True))
    table.roll(MakeRoll(OGRE, "Might", against=BRAN))
    assert (table[OGRE].shown.skills, table[BRAN].shown.skills) == ({"Might": 2}, {})


def test_someone_on_too_many_cards_loses_the_oldest_that_waits_for_nobody(table, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_CARDS", 2)
    hit = table.attack(OGRE, MIRA, by=1)
    table.roll(MakeRoll(BRAN, against=MIRA))
    last = table.roll(MakeRoll(table.npc(sheet("Wolf")), against=MIRA))
    assert table[MIRA].cards == [hit, last]


def test_a_player_is_offered_plain_dice_and_each_skill_on_their_own_sheet(table):
    skills = [None, "Weapons", "Fists", "Alertness", "Might", "Guns"]
    assert [one for one in table.options(BRAN, MakeRoll) if one.time is None] == [
        MakeRoll(BRAN, skill) for skill in skills
    ]
