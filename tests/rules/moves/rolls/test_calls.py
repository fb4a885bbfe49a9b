import pytest

from sidespeak_rules import Refused, limits
from sidespeak_rules.engine import people, waiting
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.limits import OutOfRange
from sidespeak_rules.moves.rolls import calls
from sidespeak_rules.moves.rolls.adjusting import Adjust
from sidespeak_rules.moves.rolls.calls import AlreadyCalled, AnswerCall, CallForRolls, CloseCall
from sidespeak_rules.moves.rolls.rolling import MakeRoll
from sidespeak_rules.moves.scenes.ending import EndScene
from sidespeak_rules.moves.scenes.starting import StartScene
from sidespeak_rules.state.character import Wounds
from sidespeak_rules.state.roll_call import RollCall
from sidespeak_rules.text import NotThere
from tests.support.rules import (
    BRAN,
    GM,
    MIRA,
    MIRAS_PLAYER,
    OGRE,
    OPEN_THREAD,
    STUBBORN,
    THREAD,
    sheet,
)
from tests.support.rulesets import only_in


def totals(table, card):
    return {key: answer.side.total for key, answer in table[card].answers.items()}


def test_a_call_asks_each_player_character_once_and_tells_the_gm_when_all_have_rolled(table):
    card = table.play(GM, CallForRolls("Alertness", 2)).card
    assert table[card].parties == [BRAN, MIRA]
    table.refused(people.NotYours, BRAN, AnswerCall(card, MIRA))
    table.dice("+000")
    table.play(BRAN, AnswerCall(card, BRAN))
    table.refused(calls.AlreadyAnswered, BRAN, AnswerCall(card, BRAN))
    table.roll(MakeRoll(MIRA, "Art"))
    assert totals(table, card) == {BRAN: 3}
    answer = table.roll(MakeRoll(MIRA, "Alertness"))
    assert (totals(table, card), table[answer].difficulty) == ({BRAN: 3, MIRA: 0}, 2)
    assert (table.called(), waiting.waits(table.seen())) == ([(GM, calls.AllHaveRolled)], [])


def test_an_invoke_on_an_answer_shows_in_the_results(table):
    card = table.play(GM, CallForRolls("Alertness")).card
    table.invoke(table.play(BRAN, AnswerCall(card, BRAN)).card, BRAN, STUBBORN)
    assert totals(table, card) == {BRAN: 4}


def test_the_gm_rolls_for_the_rest_or_stops_waiting(table):
    card = table.play(GM, CallForRolls("Might", who=(BRAN, OGRE))).card
    table.refused(OnlyTheGM, BRAN, AnswerCall(card))
    table.play(GM, AnswerCall(card))
    assert totals(table, card) == {BRAN: 1, OGRE: 2}
    card = table.play(GM, CallForRolls("Might")).card
    table.play(GM, CloseCall(card))
    table.refused(NotThere, BRAN, AnswerCall(card, BRAN))
    table.refused(NotThere, GM, CloseCall(card))


def test_a_secret_calls_answers_are_for_each_roller_and_the_gm(table):
    card = table.play(GM, CallForRolls("Alertness", 3, secret=True)).card
    answer = table[table.play(BRAN, AnswerCall(card, BRAN)).card]
    assert (answer.secret, answer.difficulty, table.seen(MIRA).secrecy.sees(answer)) == (True, None, False)
    assert all(event.audience is not None for event in table.last)


def test_a_call_is_for_its_own_scene_and_stops_waiting_on_whoever_leaves(table):
    card = table.play(GM, CallForRolls("Alertness")).card
    table.play(GM, StartScene("Ball", with_=(MIRA,)), thread=OPEN_THREAD)
    apart = table.play(GM, CallForRolls("Alertness"), thread=OPEN_THREAD).card
    assert (table[card].parties, table[apart].parties) == ([BRAN], [MIRA])
    table.play(GM, EndScene(despite=table.game.store.number), thread=OPEN_THREAD)
    assert (table[apart], table[card].parties) == (None, [BRAN])


@only_in("islands")
def test_a_call_and_its_closing_are_told_on_its_card(table):
    (called,) = table.play(GM, CallForRolls("Alertness", 3))
    call = table[table.last.card]
    assert (call.skill, call.difficulty, call.veiled, call.asked) == (
        "Alertness",
        3,
        False,
        {BRAN: "Bran", MIRA: "Mira"},
    )
    (closed,) = table.play(GM, CloseCall(call.id))
    assert [(event.fact, event.card, event.audience) for event in (called, closed)] == [
        (calls.RollsCalled(call), call.id, None),
        (calls.CallClosed(table[call.id]), call.id, None),
    ]


@only_in("islands")
def test_nobody_who_is_taken_out_is_called_on(table):
    table.arrange(BRAN, wounds=Wounds(taken_out=True))
    assert table[table.play(GM, CallForRolls("Might")).card].parties == [MIRA]
    table.refused(people.IsOut, GM, CallForRolls("Might", who=(BRAN,)))
    table.refused(Refused, GM, CallForRolls("Juggling"))
    table.arrange(MIRA, wounds=Wounds(taken_out=True))
    table.refused(calls.NobodyToCall, GM, CallForRolls("Might"))


@only_in("islands")
def test_a_call_brings_on_whoever_it_names_and_keeps_back_a_hidden_name(table):
    spy, shade = table.npc(sheet("Spy"), offstage=True), table.npc(sheet("Shade"), hidden=True)
    asked = table[table.play(GM, CallForRolls("Might", who=(spy, shade))).card].asked
    assert (asked[spy], table[spy].stage, asked[shade] == "Shade") == ("Spy", "ready", False)


@only_in("islands")
def test_a_call_in_a_private_thread_is_for_those_that_it_asks(table):
    table.refused(calls.NobodyToCall, GM, CallForRolls("Might"), thread=THREAD)
    table.roll(MakeRoll(MIRA, "Art"), thread=THREAD)
    card = table.play(GM, CallForRolls("Might"), thread=THREAD).card
    assert table[card].parties == [MIRA]
    answer = table.play(MIRA, AnswerCall(card, MIRA)).card
    assert [(table[each].audience, table[each].venue) for each in (card, answer)] == [
        ([MIRAS_PLAYER, THREAD], THREAD)
    ] * 2


@only_in("islands")
def test_only_so_many_are_asked_and_only_so_many_calls_wait(table, monkeypatch):
    monkeypatch.setattr(limits, "CALLED", 2)
    monkeypatch.setattr(limits, "CALLS", 2)
    refusal = table.refused(limits.OutOfRange, GM, CallForRolls("Might", who=(BRAN, MIRA, OGRE)))
    assert vars(refusal) == {"what": "number of characters called on", "number": 3, "low": 1, "high": 2}
    first, _ = (table.play(GM, CallForRolls(skill)).card for skill in ("Might", "Art"))
    assert vars(table.refused(limits.NoRoom, GM, CallForRolls("Guns"))) == {"things": "calls waiting", "limit": 2}
    table.play(GM, AnswerCall(first))
    table.play(GM, CallForRolls("Guns"))


@only_in("islands")
def test_a_new_call_clears_away_only_the_finished_ones_of_its_own_scene(table):
    table.play(GM, StartScene("Ball", with_=(MIRA,)), thread=OPEN_THREAD)
    apart = table.play(GM, CallForRolls("Art"), thread=OPEN_THREAD).card
    finished, unanswered = (table.play(GM, CallForRolls(skill)).card for skill in ("Might", "Guns"))
    for card in (apart, finished):
        table.play(GM, AnswerCall(card))
    table.play(GM, CallForRolls("Art"))
    assert table[finished], "a roll on it can still be changed"
    table.roll(MakeRoll(BRAN, "Fists"))
    table.play(GM, CallForRolls("Fists"))
    assert [table[card] is None for card in (apart, finished, unanswered)] == [False, True, False]


@only_in("islands")
def test_an_answer_goes_to_the_call_that_was_pressed_and_a_finished_one_takes_no_more(table):
    first, second = (table.play(GM, CallForRolls("Might", rank)).card for rank in (1, 4))
    answer = table.play(BRAN, AnswerCall(second, BRAN)).card
    assert (table[answer].difficulty, table[first].answers, table[second].answers[BRAN].card) == (4, {}, answer)
    assert table.refused(OnlyTheGM, MIRA, AnswerCall(second)).to == "roll for the rest"
    table.play(GM, AnswerCall(second))
    assert (table[second].answers[BRAN].card, table[second].parties) == (answer, [])
    table.refused(NotThere, GM, AnswerCall(second))


@only_in("islands")
def test_the_gm_hears_once_of_the_last_answer_unless_they_rolled_it(table):
    card = table.play(GM, CallForRolls("Might")).card
    assert table.play(MIRA, AnswerCall(card, MIRA)).calls == []
    played = table.play(BRAN, AnswerCall(card, BRAN))
    assert [(call.users, call.fact, call.card) for call in played.calls] == [
        ([GM], calls.AllHaveRolled(table[card]), card)
    ]
    assert table.invoke(played.card, BRAN, STUBBORN).calls == []
    assert table.play(GM, AnswerCall(table.play(GM, CallForRolls("Art")).card)).calls == []


def test_each_user_may_roll_for_their_own_characters_and_a_gm_with_none_for_anyone(table):
    card = table.play(GM, CallForRolls("Might", who=(BRAN, MIRA, OGRE))).card

    def left(user):
        seen = table.game.table(user)
        return [one.id for one in calls.left_to_roll(seen, seen.card(RollCall, card))]

    assert (left(MIRAS_PLAYER), left(GM)) == ([MIRA], [OGRE])
    for key in (MIRA, OGRE):
        table.play(GM, AnswerCall(card, key))
    assert left(GM) == [BRAN]
    with pytest.raises(calls.AlreadyAnswered):
        left(MIRAS_PLAYER)
    with pytest.raises(calls.NotCalled):
        left(987654)
    table.play(GM, CloseCall(card))
    with pytest.raises(NotThere):
        left(GM)


def test_each_is_offered_their_own_answer_and_the_gm_a_call_and_its_closing(table):
    kinds, card = (CallForRolls, AnswerCall, CloseCall), table.play(GM, CallForRolls("Might")).card
    table.play(MIRA, AnswerCall(card, MIRA))
    assert table.options(GM, *kinds) == [CallForRolls("Academics"), AnswerCall(card, BRAN), CloseCall(card)]
    assert (table.options(BRAN, *kinds), table.options(MIRA, *kinds)) == ([AnswerCall(card, BRAN)], [])


@pytest.mark.only_in("islands")
def test_the_same_call_is_not_made_twice_of_anyone(table):
    card = table.play(GM, CallForRolls("Alertness", 2, (BRAN,))).card
    assert table.refused(AlreadyCalled, GM, CallForRolls("Alertness", 2)).call.id == card
    for other in (CallForRolls("Alertness", 3), CallForRolls("Art", 2), CallForRolls("Alertness", 2, (MIRA,))):
        assert table[table.play(GM, other).card].parties


def test_a_calls_difficulty_is_within_the_limit_for_numbers(table):
    table.refused(OutOfRange, GM, CallForRolls("Might", 1001))
    assert table[table.play(GM, CallForRolls("Might", -1000)).card].difficulty == -1000


@pytest.mark.parametrize("guess", [2, 3])
def test_a_typed_difficulty_never_answers_a_secret_call_so_that_it_cannot_be_guessed(table, guess):
    card = table.play(GM, CallForRolls("Alertness", 3, secret=True)).card
    roll = table[table.roll(MakeRoll(BRAN, "Alertness", difficulty=guess))]
    assert roll.difficulty == guess
    assert BRAN in table[card].parties


def test_a_closed_secret_call_keeps_its_results_and_the_gms_log_gets_them_when_it_goes(table):
    card = table.play(GM, CallForRolls("Alertness", 3, secret=True)).card
    table.play(BRAN, AnswerCall(card, BRAN))
    table.play(GM, CloseCall(card))
    assert totals(table, card) == {BRAN: 2}
    assert waiting.waits(table.seen()) == []
    table.play(GM, EndScene())
    event = table.event(calls.SecretResults)
    assert event.audience == ()
    assert list(event.fact.call.answers) == [BRAN]


@pytest.mark.parametrize(("change", "margin"), [({"difficulty": 4}, -2), ({"modifier": -1}, -1)])
@pytest.mark.parametrize("then", [CloseCall, lambda _card: CallForRolls("Art")])
def test_a_call_follows_the_gms_change_to_a_roll_even_once_it_has_finished(table, change, margin, then):
    card = table.play(GM, CallForRolls("Alertness", 2)).card
    answer = table.play(BRAN, AnswerCall(card, BRAN)).card
    table.play(GM, then(card))
    table.play(GM, Adjust(answer, **change))
    assert table[card].margin(table[card].answers[BRAN]) == margin
