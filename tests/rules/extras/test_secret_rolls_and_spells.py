"""A secret roll counts and spends spells, and the table learns of that only at the next public roll."""

import pytest

from sidespeak_rules import action_odds
from sidespeak_rules.engine.cards.take_back import BuiltOn
from sidespeak_rules.extras.magic import Cast, Dispel, SetDuration, SpentBeforeTakeBack
from sidespeak_rules.moves.rolls.adjusting import Adjust
from sidespeak_rules.moves.rolls.answering import Accept, TakeBack
from sidespeak_rules.moves.rolls.calls import AnswerCall, CallForRolls
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.aspects import spells_seen
from sidespeak_rules.state.audience import EVERYONE, Viewer
from tests.support.rules import BRAN, GM, MIRA, OGRE, THREAD
from tests.support.rulesets import only_in

pytestmark = only_in("islands")


def enchant(table, *, thread=None, **how):
    """Put a spell on Bran's Weapons of 3. It is worth 4 for one roll, or 3 for two."""
    card = table.play(MIRA, Cast(MIRA, **{"target": BRAN, "skill": "Weapons", **how}), thread=thread).card
    table.play(GM, Accept(card), thread=thread)
    return card


def effort(table, skill="Weapons", *, by=BRAN, thread=None, **how):
    return table[table.play(by, MakeRoll(BRAN, skill, **how), thread=thread).card].actor.total


def rolls_seen(table, viewer=EVERYONE):
    return [spell.rolls_left for spell in spells_seen(table[BRAN].spells, viewer)]


@pytest.mark.parametrize(("hinder", "total"), [(False, 7), (True, -1)])
def test_a_secret_roll_counts_a_spell_and_spends_it(table, hinder, total):
    enchant(table, hinder=hinder)
    assert effort(table, secret=True) == total
    assert effort(table) == 3


@pytest.mark.parametrize("roller", [BRAN, GM])
def test_the_answer_to_a_secret_call_counts_a_spell(table, roller):
    enchant(table)
    call = table.play(GM, CallForRolls("Weapons", who=(BRAN,), secret=True)).card
    answer = table.play(roller, AnswerCall(call, BRAN)).card
    assert table[answer].actor.total == 7
    assert rolls_seen(table) == [1]


def test_only_those_who_know_of_a_secret_roll_see_the_spell_spent(table):
    enchant(table, rolls=2)
    effort(table, secret=True)
    assert rolls_seen(table, table.seen(BRAN).viewer) == [1]
    effort(table, by=GM, secret=True)
    assert rolls_seen(table, table.seen(GM).viewer) == []
    assert rolls_seen(table, table.seen(BRAN).viewer) == [1]
    assert rolls_seen(table, table.seen(MIRA).viewer) == [2]


def test_the_table_catches_up_at_that_characters_next_public_roll_of_any_skill(table):
    enchant(table, rolls=2)
    effort(table, secret=True)
    table.roll(MakeRoll(MIRA, "Weapons"))
    assert rolls_seen(table) == [2]
    effort(table, "Might")
    assert rolls_seen(table) == [1]


def test_the_odds_count_a_spell_as_their_reader_knows_it(table):
    enchant(table)
    effort(table, by=GM, secret=True)
    bonuses = {
        who: action_odds.of_action(table.seen(who), MakeRoll(BRAN, "Weapons")).roll.actor.bonus for who in (BRAN, GM)
    }
    assert bonuses == {BRAN: 7, GM: 3}


@pytest.mark.parametrize(("caught_up", "seen"), [(False, [2]), (True, [1])])
def test_adjusting_a_secret_roll_does_not_change_what_the_table_sees(table, caught_up, seen):
    enchant(table, rolls=2)
    card = table.roll(MakeRoll(BRAN, "Weapons", secret=True))
    if caught_up:
        table.attack(OGRE, BRAN, defence="Might")
    table.play(GM, Adjust(card, skill="Weapons", modifier=1))
    assert table[card].actor.total == 7
    assert rolls_seen(table) == seen


def test_a_spell_spent_in_secret_seems_to_outlast_the_scene_and_can_be_ended(table):
    enchant(table)
    effort(table, secret=True)
    table.play(GM, EndScene())
    assert rolls_seen(table) == [1]
    table.play(MIRA, Dispel(BRAN))
    assert table[BRAN].spells == []


def test_a_roll_in_a_private_thread_is_kept_from_the_table_in_the_same_way(table):
    enchant(table, rolls=2)
    assert effort(table, thread=THREAD) == 6
    assert rolls_seen(table) == [2]
    assert rolls_seen(table, Viewer.in_thread(THREAD)) == [1]


def test_a_secret_roll_in_a_secret_scene_counts_the_spells_on_that_place(table):
    table.play(GM, StartScene("Crypt", with_=(BRAN, MIRA)), thread=THREAD)
    enchant(table, target=None, place="The vault", thread=THREAD)
    assert effort(table, secret=True, thread=THREAD) == 5


@pytest.mark.parametrize("roller", [BRAN, GM])
def test_a_secret_roll_does_not_stop_the_caster_from_taking_the_spell_back(table, roller):
    card = enchant(table)
    effort(table, by=roller, secret=True)
    played = table.play(MIRA, TakeBack(card))
    assert table[BRAN].spells == []
    (call,) = (each for each in played.calls if isinstance(each.fact, SpentBeforeTakeBack))
    assert call.private
    assert call.users == [GM]


@pytest.mark.parametrize("roller", [BRAN, GM])
def test_whoever_knows_that_a_spell_was_spent_cannot_take_it_back(table, roller):
    card = enchant(table)
    effort(table, by=roller, secret=True)
    table.refused(BuiltOn, roller, TakeBack(card))


@pytest.mark.parametrize(("rolls", "efforts"), [(1, [3]), (3, [5, 3])])
def test_secret_rolls_still_count_against_a_spell_that_is_accepted_again(table, rolls, efforts):
    card = enchant(table, rolls=2)
    for _ in range(2):
        effort(table, by=GM, secret=True)
    for _ in range(2):
        table.play(MIRA, TakeBack(card))
        table.play(MIRA, SetDuration(card, rolls, settle=True))
    assert rolls_seen(table) == [rolls]
    assert [effort(table) for _ in efforts] == efforts
