import pytest

from sidespeak_rules.engine import turns
from sidespeak_rules.engine.people import NotYours
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.engine.turns import AlreadyActed, ExchangeBegan, ExchangeOpen, NoConflict, OutOfTurn, YourTurn
from sidespeak_rules.extras.magic import Cast
from sidespeak_rules.fate3.blocking import Block
from sidespeak_rules.fate3.maneuvers import Maneuver
from sidespeak_rules.limits import OutOfRange
from sidespeak_rules.moves.campaign.campaigns import SetPace
from sidespeak_rules.moves.conflicts import (
    AlreadyHolding,
    AlreadyInConflict,
    ConflictBegan,
    ConflictEnded,
    ConflictUnderWay,
    EndConflict,
    EndExchange,
    Held,
    Hold,
    JoinConflict,
    LeaveConflict,
    LeftConflict,
    LeftOut,
    NobodyPresent,
    NotInConflict,
    NoTurnLeft,
    PassTurn,
    PlacedInOrder,
    StartConflict,
    Surprise,
    Surprised,
    TooLateForSurprise,
    TurnPassed,
)
from sidespeak_rules.moves.full_defence import FullDefence
from sidespeak_rules.moves.rolls.answering import Accept
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.moves.scenes.entering import Enter, Leave
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.character import Wounds
from sidespeak_rules.state.roll import Term
from sidespeak_rules.text import NotThere
from tests.support.rules import BRAN, BRANS_PLAYER, GM, MIRA, MIRAS_PLAYER, OGRE, OPEN_THREAD, THREAD, sheet, stunt
from tests.support.rulesets import games_with

KINDS = (StartConflict, EndConflict, EndExchange, JoinConflict, LeaveConflict, Surprise, PassTurn, Hold)


def order(table):
    return table.scene.conflict.order


@pytest.mark.parametrize(
    ("kind", "expected"),
    [("physical", [BRAN, OGRE, MIRA]), ("social", [MIRA, BRAN, OGRE]), ("mental", [MIRA, BRAN, OGRE])],
)
def test_turns_go_by_alertness_or_in_a_social_or_mental_conflict_by_empathy(table, kind, expected):
    table.fight(kind)
    assert (order(table), table.facts(LeftOut)) == (expected, [])
    assert table.fact(ConflictBegan) == ConflictBegan(kind, tuple(table[one] for one in expected))
    assert (table.called(), table.fact(YourTurn).character.id) == ([(table.user(expected[0]), YourTurn)], expected[0])


def test_ties_go_by_resolve_then_to_player_characters_then_to_who_joined_first(table):
    wolf, cole = table.npc(sheet("Wolf", Alertness=1)), table.pc(sheet("Cole", Alertness=1))
    bear = table.npc(sheet("Bear", Alertness=1, Resolve=1))
    table.fight()
    assert order(table) == [BRAN, bear, cole, OGRE, wolf, MIRA]


def test_a_stunt_can_add_to_initiative(table):
    table.arrange(OGRE, stunts=[stunt("Quick", "+2 initiative")])
    table.fight()
    assert order(table) == [OGRE, BRAN, MIRA]


def test_those_hidden_or_offstage_stay_out_until_they_are_seen_to_take_part(table):
    spy = table.npc(sheet("Spy"), hidden=True)
    table.arrange(OGRE, stage="offstage")
    table.fight()
    assert (table.fact(LeftOut), table.event(LeftOut).audience) == (LeftOut((table[OGRE],)), ())
    table.attack(spy, MIRA)
    assert table.facts(OutOfTurn) == []
    table.attack(OGRE, MIRA, by=-1, thread=THREAD)
    table.roll(MakeRoll(BRAN, against=OGRE))
    assert (order(table), table.scene.conflict.acted) == ([BRAN, MIRA], [])
    table.attack(BRAN, OGRE)
    assert order(table) == [BRAN, OGRE, MIRA]


def test_someone_who_joins_by_acting_does_so_out_of_turn(table):
    table.arrange(OGRE, stage="offstage")
    table.fight()
    assert table.notes(table.attack(OGRE, MIRA)) == ["out-of-turn"]


def test_there_is_one_conflict_at_a_time_and_it_needs_someone_in_it(table):
    table.refused(OnlyTheGM, BRAN, StartConflict())
    table.refused(NoConflict, GM, EndConflict())
    table.fight()
    table.refused(ConflictUnderWay, GM, StartConflict())
    table.play(GM, EndConflict())
    assert (table.scene.conflict, table.facts(ConflictEnded)) == (None, [ConflictEnded()])
    for one in (BRAN, MIRA, OGRE):
        table.arrange(one, stage="offstage")
    table.refused(NobodyPresent, GM, StartConflict())


def test_blocks_and_full_defence_end_as_a_conflict_starts_and_as_it_ends(table):
    for change in (StartConflict(), EndConflict()):
        table.roll(Block(BRAN, "Weapons", MIRA))
        table.play(MIRA, FullDefence(MIRA))
        table.play(GM, change)
        assert (table.scene.blocks, table.scene.full_defence) == ([], [])


def test_a_miss_passes_the_turn_at_once_and_a_hit_when_it_is_settled(table):
    table.fight()
    assert table.notes(table.attack(BRAN, OGRE, by=0)) == []
    assert (table.up(), table.called()) == ([OGRE], [(GM, YourTurn)])
    hit = table.attack(OGRE, BRAN, by=1)
    assert (table.up(), turns.awaited(table.seen()), table.called()) == ([OGRE], [], [])
    table.play(BRAN, Accept(hit))
    assert (turns.awaited(table.seen()), table.called()) == ([table[MIRA]], [(MIRAS_PLAYER, YourTurn)])


def test_the_next_exchange_begins_when_everyone_who_is_still_in_has_acted(table):
    table.fight()
    table.arrange(MIRA, wounds=Wounds(taken_out=True))
    table.play(BRAN, PassTurn(BRAN))
    assert table.fact(TurnPassed) == TurnPassed((table[BRAN],))
    table.play(GM, PassTurn(OGRE))
    assert (table.fact(ExchangeBegan), table.called()) == (ExchangeBegan(2), [(BRANS_PLAYER, YourTurn)])


def test_someone_alone_in_a_conflict_is_called_in_each_exchange(table):
    for one in (MIRA, OGRE):
        table.arrange(one, stage="offstage")
    table.fight()
    table.play(BRAN, PassTurn(BRAN))
    assert table.called() == [(BRANS_PLAYER, YourTurn)]


def test_acting_out_of_turn_or_twice_is_noted_and_play_goes_on(table):
    table.fight()
    table.attack(OGRE, MIRA, by=1)
    assert (table.fact(OutOfTurn).up.id, table.up()) == (BRAN, [BRAN])
    table.attack(BRAN, MIRA, by=0)
    assert table.called() == []
    for again in (BRAN, OGRE):
        table.attack(again, MIRA, by=0)
        assert table.fact(AlreadyActed).character.id == again
    assert table.scene.conflict.acted == [BRAN, OGRE]


def test_a_card_from_an_earlier_exchange_or_conflict_uses_no_turn_in_this_one(table):
    table.fight()
    first, second = table.attack(BRAN, OGRE, by=1), table.attack(BRAN, MIRA, by=1)
    table.play(GM, EndExchange(1))
    table.play(GM, Accept(first))
    assert (table.up(), table[first].verdict.used_turn) == ([BRAN], False)
    table.play(GM, EndConflict())
    table.fight()
    table.play(GM, Accept(second))
    assert table.up() == [BRAN]


def test_someone_who_holds_acts_whenever_they_like_or_else_last(table):
    table.fight()
    table.play(BRAN, Hold(BRAN))
    assert (table.fact(Held), table.up()) == (Held(table[BRAN]), [OGRE])
    assert table.refused(AlreadyHolding, BRAN, Hold(BRAN)).character.id == BRAN
    table.play(GM, Hold(OGRE))
    assert table.notes(table.attack(OGRE, BRAN, by=0)) == []
    assert (table.up(), table.scene.conflict.holding) == ([MIRA], [BRAN])
    table.play(MIRA, PassTurn(MIRA))
    assert table.up() == [BRAN]


def test_only_ones_own_unused_turn_can_be_passed_or_held(table):
    table.fight()
    table.refused(NotYours, MIRA, PassTurn(BRAN))
    table.play(BRAN, PassTurn(BRAN))
    assert table.refused(NoTurnLeft, BRAN, PassTurn(BRAN)).character.id == BRAN
    table.refused(NoTurnLeft, BRAN, Hold(BRAN))


def test_the_gm_can_end_the_exchange_that_they_were_shown(table):
    table.fight()
    table.play(BRAN, PassTurn(BRAN))
    table.play(GM, EndExchange(1))
    assert (table.fact(TurnPassed).characters, table.scene.conflict.exchange) == ((table[OGRE], table[MIRA]), 2)
    table.refused(NotThere, GM, EndExchange(1))
    for one in (BRAN, MIRA, OGRE):
        table.arrange(one, wounds=Wounds(taken_out=True))
    assert table.refused(NoTurnLeft, GM, EndExchange(2)).character is None


def test_by_post_everyone_is_up_at_once_and_is_called_once_an_exchange(table):
    table.play(GM, SetPace(24))
    wolf = table.npc(sheet("Wolf"))
    table.fight()
    assert table.called() == [(user, ExchangeOpen) for user in (BRANS_PLAYER, GM, MIRAS_PLAYER)]
    assert table.notes(table.attack(MIRA, OGRE, by=0)) == []
    table.play(BRAN, PassTurn(BRAN))
    assert (table.up(), table.called()) == ([OGRE, wolf], [])
    table.play(GM, EndExchange(1))
    assert table.fact(ExchangeOpen) == ExchangeOpen(2)


def test_the_gm_brings_someone_in_at_their_initiative_or_at_any_place(table):
    table.arrange(OGRE, stage="offstage")
    table.fight()
    table.play(GM, JoinConflict(OGRE))
    assert table.fact(PlacedInOrder) == PlacedInOrder(table[OGRE], 2)
    assert table.refused(AlreadyInConflict, GM, JoinConflict(OGRE)).character.id == OGRE
    refusal = table.refused(OutOfRange, GM, JoinConflict(OGRE, 4))
    assert (refusal.low, refusal.high) == (1, 3)
    table.play(GM, JoinConflict(MIRA, 1))
    assert (order(table), table.called()) == ([MIRA, BRAN, OGRE], [(MIRAS_PLAYER, YourTurn)])


def test_someone_who_leaves_a_conflict_has_no_place_in_it(table):
    table.ship()
    table.fight(surprised=(BRAN, MIRA))
    table.play(GM, LeaveConflict(BRAN))
    fight = table.scene.conflict
    assert (fight.order, fight.surprised, fight.up) == ([OGRE, MIRA], [MIRA], OGRE)
    assert table.fact(LeftConflict) == LeftConflict(table[BRAN])
    assert table.refused(NotInConflict, GM, LeaveConflict(BRAN)).character.id == BRAN
    table.play(GM, LeaveConflict(MIRA))
    assert table.called() == []
    table.play(GM, LeaveConflict(OGRE))
    assert table.scene.conflict.up is None


def test_a_way_of_fighting_outlasts_the_conflict(table):
    table.attack(BRAN, OGRE)
    table.fight()
    table.attack(OGRE, BRAN, skill="Might")
    table.play(GM, EndConflict())
    assert table[OGRE].last_skill == "Might"
    table.fight("social")
    table.play(GM, EndConflict())
    assert table[BRAN].last_skill == "Weapons"


# Surprise


def test_surprise_drops_a_defence_to_mediocre_for_the_opening_exchange(table):
    table.fight(surprised=(BRAN,))
    assert table.fact(Surprised) == Surprised(table[BRAN])
    assert table[table.attack(OGRE, BRAN)].defence.terms == [Term("surprised", 0, skill="Weapons")]
    assert table[table.roll(Maneuver(OGRE, "Might", "Prone", BRAN))].defence.total == 0
    assert table[table.roll(MakeRoll(OGRE, "Fists", against=BRAN))].defence.total == 2
    card = table[table.attack(BRAN, OGRE, skill="Fists")]
    assert (card.actor.total, card.defence.total) == (2, 3)
    table.play(GM, EndExchange(1))
    assert table[table.attack(OGRE, BRAN)].defence.total == 3
    table.refused(TooLateForSurprise, GM, Surprise((BRAN,)))


@games_with("the Islands' skills and gear")
def test_surprise_never_raises_a_poor_skill(table):
    table.arrange(OGRE, skills={"Athletics": -1})
    table.fight(surprised=(OGRE,))
    assert table.terms(table.attack(BRAN, OGRE, skill="Guns"), "defence") == {"surprised": -1}
    assert table[OGRE].shown.skills == {}


@games_with("magic")
def test_someone_surprised_defends_with_the_skill_that_a_spell_helps(table):
    table.play(GM, Accept(table.roll(Cast(MIRA, target=BRAN, skill="Athletics"), by=1)))
    table.fight(surprised=(BRAN, BRAN))
    assert table.terms(table.attack(OGRE, BRAN), "defence") == {"surprised": 0, "spell": 1}
    assert table.scene.conflict.surprised == [BRAN]


def test_the_gm_is_offered_the_conflict_and_a_player_only_their_turn(table):
    assert table.options(GM, *KINDS) == [StartConflict("physical"), StartConflict("social"), StartConflict("mental")]
    table.arrange(OGRE, stage="offstage")
    table.fight()
    assert table.options(BRAN, *KINDS) == [PassTurn(BRAN), Hold(BRAN)]
    table.play(BRAN, PassTurn(BRAN))
    assert table.options(BRAN, *KINDS) == []
    assert set(table.options(GM, *KINDS)) == {
        *(EndConflict(), EndExchange(1), LeaveConflict(BRAN), LeaveConflict(MIRA), JoinConflict(OGRE)),
        *(Surprise((BRAN,)), Surprise((MIRA,)), PassTurn(MIRA), Hold(MIRA)),
    }


@pytest.mark.only_in("islands")
@pytest.mark.parametrize("joining", [JoinConflict(MIRA), Enter((MIRA,))])
@pytest.mark.parametrize("hours", [24, None])
def test_by_post_someone_who_joins_an_open_exchange_is_called(table, joining, hours):
    table.play(GM, SetPace(hours))
    table.play(GM, Leave((MIRA,)))
    table.fight()
    table.play(GM, joining)
    assert table.called() == ([(MIRAS_PLAYER, ExchangeOpen)] if hours else [])
    table.play(GM, JoinConflict(MIRA, position=3))
    assert table.called() == []


@pytest.mark.only_in("islands")
def test_by_post_someone_who_comes_back_from_another_scene_is_called(table):
    table.play(GM, SetPace(24))
    table.fight()
    table.play(GM, StartScene("Belfry", with_=(MIRA,)), thread=OPEN_THREAD)
    table.play(GM, EndScene(), thread=OPEN_THREAD)
    assert table.called() == [(MIRAS_PLAYER, ExchangeOpen)]
