from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from sidespeak_rules import action_odds
from sidespeak_rules.characters.giving_gear import GiveItem
from sidespeak_rules.characters.managing import SetOrders
from sidespeak_rules.engine.cards.sides import Extras
from sidespeak_rules.extras.magic import Cast
from sidespeak_rules.fate3.blocking import Block
from sidespeak_rules.maths.dice import Throw
from sidespeak_rules.moves.attacking import Attack
from sidespeak_rules.moves.npcs import Reveal
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.character import Orders
from sidespeak_rules.state.roll import Term
from tests.support.rules import BRAN, GM, MIRA, OGRE, THREAD, sheet
from tests.support.rulesets import games_with


def falls(dice=4):
    """Count the best four of a pool by throwing every way that it can fall."""
    return Counter(sum(sorted(faces)[-4:]) for faces in product((-1, 0, 1), repeat=dice))


def naive(happens, ours=4, theirs=4):
    pairs = product(falls(ours).items(), falls(theirs).items())
    return Fraction(
        sum(ways * more for (one, ways), (other, more) in pairs if happens(one, other)), 3 ** (ours + theirs)
    )


def odds(table, who, action, guess=None, **where):
    return action_odds.of_action(table.seen(who, **where), action, guess)


def flags(cast):
    return {name for name in ("unknown", "assumed", "harm_known") if getattr(cast, name) is True}


def test_a_difficulty_need_only_be_met(table):
    cast = odds(table, BRAN, MakeRoll(BRAN, "Fists", difficulty=3))
    assert cast.efforts == {total + 2: ways for total, ways in falls().items()}
    assert (cast.chance(), cast.needed, cast.results()) == (Fraction(31, 81), 0, {-1: 50, 0: 16, 1: 10, 2: 4, 3: 1})
    assert (cast.unknown, cast.assumed, cast.harm_known) == (False, False, False)


def test_plain_dice_have_odds_against_a_guessed_difficulty(table):
    assert odds(table, BRAN, MakeRoll(), 4).chance() == Fraction(1, 81)
    assert odds(table, BRAN, MakeRoll(throws=(Throw(2, keep=1, lowest=True),))).efforts == {-1: 5, 0: 3, 1: 1}


@games_with("gear-dice")
def test_an_attack_must_win_and_gear_adds_dice_to_both_sides(table):
    table.arrange(MIRA, skills={"Athletics": 2}, gear=["Heavy Armor"])
    cast = odds(table, BRAN, Attack(BRAN, MIRA))
    assert (cast.chance(), cast.needed) == (naive(lambda ours, theirs: ours + 3 > theirs + 2, 5, 6), 1)
    assert cast.chance(defence_bonus=2) == naive(lambda ours, theirs: ours + 3 > theirs + 4, 5, 6)
    assert cast.chance_of_a_draw(cast.roll.defence) == naive(lambda ours, theirs: ours + 3 == theirs + 2, 5, 6)
    assert flags(cast) == {"harm_known"}


def test_a_block_counts_where_it_is_higher_than_the_defence(table):
    table.play(BRAN, Block(BRAN, "Fists", MIRA))
    assert odds(table, GM, Attack(OGRE, MIRA)).chance() == naive(lambda ours, theirs: ours + 3 > max(theirs, 2))


@games_with("three boxes")
def test_the_odds_of_harm_follow_the_track(table):
    cast = odds(table, GM, Attack(OGRE, MIRA))
    assert cast.chance_of_a_hit(cast.roll.stake, lambda hit: True) == cast.chance()
    overflows = cast.chance_of_a_hit(cast.roll.stake, lambda hit: not hit.fits)
    assert overflows == naive(lambda ours, theirs: ours + 3 - theirs > 3)


@games_with("magic")
def test_a_spell_needs_a_shift_and_its_odds_need_no_piece(table):
    painter = table.pc(sheet("Ysolde", talents=["physical magus"], Art=2, Mystic_Lore=2))
    assert odds(table, painter, Cast(painter, place="The Deck")).chance() == Fraction(31, 81)


def test_asking_changes_nothing_and_settles_nothing(table):
    table.play(MIRA, SetOrders(MIRA, None, "stress"))
    table.attack(OGRE, BRAN, by=1)
    before = table.documents(), table.drawn
    cast = odds(table, BRAN, Attack(BRAN, MIRA))
    assert (cast.roll.verdict, cast.table.character(MIRA).orders, (table.documents(), table.drawn)) == (
        None,
        Orders(),
        before,
    )


def test_a_player_gets_no_odds_from_what_an_npc_has_not_shown(table):
    table.arrange(OGRE, gear=["Heavy Armor"], orders=Orders("Might"))
    cast = odds(table, BRAN, Attack(BRAN, OGRE))
    defence = cast.roll.defence
    assert (flags(cast), defence.skill, defence.terms, defence.pool) == ({"unknown", "assumed"}, "Athletics", [], 4)
    assert flags(odds(table, GM, Attack(BRAN, OGRE))) == {"harm_known"}


def test_a_guess_stands_in_for_a_defence(table):
    table.play(GM, Reveal(table.minions(1, 1, leader=OGRE, hidden=True)))
    cast = odds(table, BRAN, Attack(BRAN, OGRE), 2)
    assert (flags(cast), cast.roll.defence.terms) == (set(), [Term("guess", 2), Term("minions", 1, "1")])


@games_with("gear-dice", "three boxes")
def test_what_an_npc_has_shown_in_public_is_assumed_to_be_its_best(table):
    table.arrange(OGRE, skills={"Endurance": 5}, gear=["Light Armor"])
    table.attack(BRAN, OGRE, by=1)
    table.arrange(OGRE, skills={"Athletics": 6})
    cast = odds(table, BRAN, Attack(BRAN, OGRE))
    assert (flags(cast), cast.chance()) == ({"assumed", "harm_known"}, naive(lambda ours, theirs: ours > theirs, 5, 5))
    assert cast.chance_of_a_hit(cast.roll.stake, lambda hit: not hit.fits) == naive(lambda a, b: a - b > 6, 5, 5)


def test_minions_and_a_contest_with_no_skill_hide_nothing(table):
    cast = odds(table, BRAN, Attack(BRAN, table.minions(2, 2)))
    assert (flags(cast), cast.roll.defence.bonus) == ({"harm_known"}, 3)
    assert flags(odds(table, BRAN, MakeRoll(BRAN, against=OGRE))) == set()


@pytest.mark.parametrize(("cats_rank", "known", "bonus"), [(4, {"assumed"}, 5), (2, {"unknown", "assumed"}, 1)])
@games_with("reloaded companions")
def test_a_companion_shows_a_rating_that_it_lent_but_not_its_leaders_by_helping(table, cats_rank, known, bonus):
    cat = table.companion(sheet("Cat", Athletics=cats_rank), OGRE, quality=4)
    table.arrange(OGRE, skills={"Athletics": 3})
    table.play(OGRE, MakeRoll(OGRE, "Athletics"))
    table.arrange(OGRE, shown=table[BRAN].shown)
    assert table[cat].shown.helps == ["Athletics"]
    cast = odds(table, BRAN, Attack(BRAN, OGRE, "Guns"))
    assert (flags(cast), cast.roll.defence.bonus) == (known, bonus)


def test_hidden_minions_add_nothing_to_a_players_odds(table):
    table.minions(9, 1, leader=OGRE, hidden=True)
    assert odds(table, BRAN, Attack(BRAN, OGRE), 0).roll.defence.bonus == 0


@games_with("gear-dice", "magic")
def test_armor_and_spells_from_a_private_thread_count_only_for_those_who_know(table):
    table.play(GM, GiveItem(MIRA, ISLANDS.item("Heavy Armor")), thread=THREAD)
    spell = table.play(MIRA, Cast(MIRA, MIRA, "Athletics", extras=Extras(modifier=-2)), thread=THREAD).card
    table.play(MIRA, Accept(spell))
    askers = odds(table, BRAN, Attack(BRAN, MIRA)), odds(table, BRAN, Attack(BRAN, MIRA), thread=THREAD)
    assert [(cast.roll.defence.pool, cast.roll.defence.bonus) for cast in askers] == [(4, 0), (6, 2)]
    assert askers[1].roll.venue == THREAD
