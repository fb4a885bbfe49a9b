from sidespeak_rules.engine import people, waiting
from sidespeak_rules.engine.table import OnlyTheGM
from sidespeak_rules.moves import calls
from sidespeak_rules.moves.calls import AnswerCall, CallForRolls, CloseCall
from sidespeak_rules.moves.rolling import Roll
from sidespeak_rules.moves.scenes import EndScene, StartScene
from sidespeak_rules.text import NotThere
from tests.support.rules import BRAN, GM, MIRA, OGRE, OPEN_THREAD, STUBBORN


def totals(table, card):
    return {key: answer.side.total for key, answer in table[card].answers.items()}


def test_a_call_asks_each_player_character_once_and_tells_the_gm_when_all_have_rolled(table):
    card = table.play(GM, CallForRolls("Alertness", 2)).card
    assert table[card].parties == [BRAN, MIRA]
    table.refused(people.NotYours, BRAN, AnswerCall(card, MIRA))
    table.dice("+000")
    table.play(BRAN, AnswerCall(card, BRAN))
    table.refused(calls.AlreadyAnswered, BRAN, AnswerCall(card, BRAN))
    table.roll(Roll(MIRA, "Art"))
    assert totals(table, card) == {BRAN: 3}
    answer = table.roll(Roll(MIRA, "Alertness"))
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


def test_a_secret_calls_answers_are_for_each_roller_and_the_gm(table):
    card = table.play(GM, CallForRolls("Alertness", 3, secret=True)).card
    answer = table[table.play(BRAN, AnswerCall(card, BRAN)).card]
    assert (answer.secret, answer.difficulty, table.seen(MIRA).sees(answer)) == (True, None, False)
    assert all(event.audience is not None for event in table.last)


def test_a_call_is_for_its_own_scene_and_stops_waiting_on_whoever_leaves(table):
    card = table.play(GM, CallForRolls("Alertness")).card
    table.play(GM, StartScene("Ball", with_=(MIRA,)), thread=OPEN_THREAD)
    apart = table.play(GM, CallForRolls("Alertness"), thread=OPEN_THREAD).card
    assert (table[card].parties, table[apart].parties) == ([BRAN], [MIRA])
    table.play(GM, EndScene(despite=table.game.keeper.number), thread=OPEN_THREAD)
    assert (table[apart], table[card].parties) == (None, [BRAN])
