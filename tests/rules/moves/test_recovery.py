import pytest

from sidespeak_rules.characters.managing import Correct
from sidespeak_rules.engine.cards import offers
from sidespeak_rules.engine.cards.sides import Extras
from sidespeak_rules.engine.people import IsOut, NotYours
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.extras import magic
from sidespeak_rules.fate3 import first_aid, resting
from sidespeak_rules.fate3.blocking import Block
from sidespeak_rules.fate3.first_aid import FirstAid
from sidespeak_rules.fate3.resting import Rest
from sidespeak_rules.moves import recovery
from sidespeak_rules.moves.conflicts import EndExchange, PassTurn, StartConflict
from sidespeak_rules.moves.recovery import Healed, Recover
from sidespeak_rules.moves.rolls.answering import Accept, Refuse, TakeBack
from sidespeak_rules.moves.stunts.healing_effects import Cleared
from sidespeak_rules.state.character import Consequence, Wounds
from sidespeak_rules.text import NotThere, key
from tests.support.rules import BRAN, BRANS_PLAYER, GM, MIRA, OGRE, THREAD, sheet
from tests.support.rulesets import games_with, only_in

WINDED, RIBS, LEG = Consequence("mild", "Winded"), Consequence("moderate", "Ribs"), Consequence("severe", "Leg")


def hurt(table, who, *boxes, consequences=(), composure=()):
    wounds = Wounds(consequences=list(consequences))
    wounds.set_marks("Health", boxes)
    wounds.set_marks("Composure", composure)
    table.arrange(who, wounds=wounds)


def aid(table, patient=BRAN, *, shifts=1):
    return table.play(MIRA, FirstAid(MIRA, patient, extras=Extras(modifier=shifts - 1))).card


@pytest.mark.parametrize(("shifts", "box", "left"), [(1, 1, [2, 3]), (2, 1, [2, 3]), (3, 2, [1, 3]), (9, 3, [1, 2])])
@games_with("the Islands' skills and gear")
def test_first_aid_clears_the_highest_box_up_to_half_its_shifts_rounded_up(table, shifts, box, left):
    hurt(table, BRAN, 1, 2, 3, composure=[1])
    card = aid(table, shifts=shifts)
    assert (table[card].actor.skill, table[card].parties, table.notes(card)) == ("Academics", [MIRA, BRAN], [])
    table.play(MIRA, Accept(card))
    assert table.fact(first_aid.Treated) == first_aid.Treated(table[MIRA], Cleared(table[BRAN], (("Health", box),)))
    assert (table.marks(BRAN), table.marks(BRAN, "Composure"), table[card].verdict.result) == (left, [1], "success")


def test_first_aid_that_reaches_no_marked_box_fails(table):
    hurt(table, BRAN, 2)
    now = table.stakes(aid(table, shifts=2))
    assert (now.waits, now.result) == (False, "failure")


def test_first_aid_can_be_taken_back(table):
    hurt(table, BRAN, 1)
    card = aid(table)
    table.play(MIRA, Accept(card))
    table.play(MIRA, TakeBack(card))
    assert table.marks(BRAN) == [1]


def test_first_aid_may_use_another_skill_and_meet_a_block(table):
    hurt(table, BRAN, 1)
    block = table.play(OGRE, Block(OGRE, "Fists", action="help")).card
    card = table.play(MIRA, FirstAid(MIRA, BRAN, "Art", Extras(past=block))).card
    assert (table[card].actor.total, table[card].shifts) == (4, 1)


def test_first_aid_needs_a_marked_health_box_and_a_healer_who_stands(table):
    hurt(table, BRAN, composure=[1])
    assert table.refused(first_aid.NothingToTreat, MIRA, FirstAid(MIRA, BRAN)).patient.id == BRAN
    table.arrange(MIRA, wounds=Wounds(taken_out=True))
    table.refused(IsOut, MIRA, FirstAid(MIRA, BRAN))


def test_first_aid_to_the_other_side_needs_the_gm(table):
    hurt(table, OGRE, 1)
    assert table.refused(OnlyTheGM, MIRA, FirstAid(MIRA, OGRE)).to == "treat the other side"
    table.play(GM, FirstAid(MIRA, OGRE))


@games_with("the Islands' skills and gear")
def test_first_aid_takes_the_patients_action_and_is_given_once_an_exchange(table):
    hurt(table, BRAN, 1, 2)
    table.play(GM, StartConflict())
    aid(table)
    assert (table.fact(first_aid.TakesTheirAction).patient.id, table.scene.conflict.acted) == (BRAN, [BRAN])
    assert table.refused(first_aid.AlreadyTreated, MIRA, FirstAid(MIRA, BRAN)).patient.id == BRAN
    table.play(GM, EndExchange(1))
    assert table.scene.conflict.acted == []
    aid(table)


def test_a_patient_who_has_acted_loses_their_action_in_the_next_exchange(table):
    hurt(table, BRAN, 1)
    table.play(GM, StartConflict())
    table.play(BRAN, PassTurn(BRAN))
    aid(table)
    table.play(GM, EndExchange(1))
    assert (table.scene.conflict.exchange, table.scene.conflict.acted) == (2, [BRAN])


@games_with("the Islands' skills and gear")
def test_treating_oneself_takes_only_the_one_action(table):
    hurt(table, MIRA, 1)
    table.play(GM, StartConflict())
    card = aid(table, MIRA)
    assert ("takes-their-action" in table.notes(card), table.scene.conflict.acted) == (False, [])


def test_the_gm_clears_a_consequence_at_once(table):
    hurt(table, BRAN, consequences=[WINDED, RIBS])
    (event,) = table.play(GM, Recover(BRAN, key("Ribs")))
    assert (event.fact, event.audience) == (recovery.Recovered(table[BRAN], RIBS), None)
    assert table[BRAN].wounds.consequences == [WINDED]
    table.refused(NotThere, GM, Recover(BRAN, key("Ribs")))


def test_an_npcs_unseen_wounds_heal_in_secret(table):
    hurt(table, OGRE, 1, consequences=[WINDED, RIBS])
    assert [event.audience for event in table.play(GM, Recover(OGRE, key("Ribs")))] == [()]
    assert [event.audience for event in table.play(GM, Rest("night", (OGRE,)))] == [None, ()]


def test_a_player_asks_the_gm_to_recover_and_only_once(table):
    hurt(table, BRAN, consequences=[WINDED, RIBS])
    hurt(table, MIRA, consequences=[RIBS])
    table.refused(NotYours, MIRA, Recover(BRAN, key("Ribs")))
    ribs = table.play(BRAN, Recover(BRAN, key("Ribs"))).card
    assert table.fact(recovery.RecoveryAsked) == recovery.RecoveryAsked(table[BRAN], RIBS)
    table.refused(offers.AlreadyAsked, BRAN, Recover(BRAN, key("Ribs")))
    winded = table.play(BRAN, Recover(BRAN, key("Winded"))).card
    table.play(MIRA, Recover(MIRA, key("Ribs")))
    table.refused(OnlyTheGM, BRAN, Accept(ribs))
    table.play(GM, Refuse(winded))
    assert table.fact(recovery.NotYetRecovered) == recovery.NotYetRecovered(table[BRAN], WINDED)
    table.play(GM, Accept(ribs))
    assert table.fact(recovery.Recovered) == recovery.Recovered(table[BRAN], RIBS)
    assert (table[BRAN].wounds.consequences, table[ribs], table[winded]) == ([WINDED], None, None)


def test_a_request_to_recover_from_what_has_healed_can_still_be_answered(table):
    hurt(table, BRAN, consequences=[RIBS])
    card = table.play(BRAN, Recover(BRAN, key("Ribs"))).card
    table.play(GM, Rest())
    table.play(GM, Accept(card))
    assert table[card] is None


@pytest.mark.parametrize(
    ("length", "healed", "left"),
    [("breather", (WINDED,), [RIBS, LEG]), ("night", (WINDED, RIBS), [LEG]), ("days", (WINDED, RIBS, LEG), [])],
)
def test_a_longer_rest_heals_a_worse_consequence_and_any_rest_all_stress(table, length, healed, left):
    hurt(table, BRAN, 2, composure=[1], consequences=[WINDED, RIBS, LEG])
    table.play(GM, Rest(length))
    assert table[BRAN].wounds == Wounds(consequences=left)
    assert (table.fact(resting.Rested).length, table.fact(Healed)) == (
        resting.LENGTHS[length],
        Healed(table[BRAN], True, healed),
    )


def test_a_rest_is_for_the_party_and_their_companions_unless_it_names_others(table):
    pip, thugs = table.companion(sheet("Pip"), BRAN), table.minions(3, 2)
    for one in (pip, OGRE):
        hurt(table, one, 1)
    hurt(table, MIRA, consequences=[WINDED])
    table.arrange(thugs, wounds=Wounds(group_stress=3))
    table.play(GM, Rest())
    assert [(each.character.id, each.stress) for each in table.facts(Healed)] == [(pip, True), (MIRA, False)]
    assert table.marks(OGRE) == [1]
    table.play(GM, Rest("night", (OGRE, thugs)))
    assert (table.marks(OGRE), table[thugs].standing, len(table.facts(Healed))) == ([], 3, 2)


@games_with("magic")
def test_a_nights_rest_renews_preparations_less_the_pieces_still_held(table):
    table.arrange(MIRA, prepared=2, pieces=["Hymn"])
    table.play(GM, Rest("breather"))
    assert table[MIRA].prepared == 2
    table.play(GM, Rest("night"))
    assert (table[MIRA].prepared, table.fact(magic.PreparationsRenewed).magus.id) == (1, MIRA)
    witch = table.npc(sheet("Witch", talents=["somatic magus"], Mystic_Lore=2))
    assert [event.audience for event in table.play(GM, Rest("days", (witch,)))] == [None, ()]


def test_only_the_gm_calls_a_rest_and_never_in_a_conflict(table):
    table.refused(OnlyTheGM, BRAN, Rest())
    table.play(GM, StartConflict())
    table.refused(resting.NoRestInAConflict, GM, Rest())


def test_the_partys_rest_is_public_even_from_a_thread_but_one_persons_is_not(table):
    assert {event.audience for event in table.play(GM, Rest(), thread=THREAD)} == {None}
    (event,) = table.play(GM, Rest("night", (BRAN,)), thread=THREAD)
    assert event.audience == (BRANS_PLAYER, THREAD)


def test_recovery_is_offered_for_what_there_is_to_heal(table):
    hurt(table, BRAN, 1, consequences=[RIBS])
    kinds = FirstAid, Recover, Rest
    assert table.options(MIRA, *kinds) == [FirstAid(MIRA, BRAN)]
    assert table.options(BRAN, *kinds) == [FirstAid(BRAN, BRAN), Recover(BRAN, key("Ribs"))]
    assert table.options(GM, Rest) == [Rest("breather"), Rest("night"), Rest("days")]


@pytest.mark.parametrize(("thread", "known"), [(None, True), (THREAD, False)])
def test_first_aid_in_the_open_shows_an_npcs_boxes_as_a_hit_would(table, thread, known):
    ogre = table.game.table(GM).character(OGRE)
    ogre.wounds.set_marks("Health", [1])
    table.play(GM, Correct(OGRE, ogre))
    table.play(GM, FirstAid(BRAN, OGRE), thread=thread)
    assert table.game.table(GM).character(OGRE).wounds_known == known


@only_in("islands")
def test_first_aid_is_against_mediocre_and_a_rest_says_what_it_was_called(table):
    hurt(table, BRAN, 1)
    assert table[aid(table)].difficulty == 0
    assert table.play(GM, Rest("days")).facts(resting.Rested)[0].usual == "days"
