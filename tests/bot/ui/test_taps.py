"""What a button may carry. Each feature declares its own, so these check the whole."""

import pytest

from sidespeak.features.notes.taps import ListNotes
from sidespeak.handlers import tap_handlers
from sidespeak.ui import button_ids, taps
from sidespeak_rules.engine.action import Action
from sidespeak_rules.moves.conflicts import EndConflict

ACTIONS = """
Absorb Accept Adjust Amend AnswerCall Approve Avoid BuyAspect CloseCall Concede Counterattack CutOff Defend DiscardDraft
EndExchange EndScene Enter Fall GetPast Invoke Move Press RaiseSkill Refuse RemoveNote RemoveNpc RemovePlan RevealNote
Run SendBack SetDuration Shield StartSession TakeBack TakeLonger Uncover UseSpin UseStunts
"""


def test_the_actions_on_buttons_that_are_already_posted_can_still_be_read():
    assert {name for name, kind in taps.KINDS.items() if issubclass(kind.cls, Action)} >= set(ACTIONS.split())


def test_an_action_that_no_feature_allows_is_not_read():
    assert button_ids.read("EndConflict:0:[]") is None


def test_an_action_that_no_feature_allows_is_not_written():
    with pytest.raises(LookupError, match="EndConflict"):
        button_ids.write(EndConflict(), 0)


def test_a_slash_in_a_field_is_not_taken_for_a_prefix():
    assert button_ids.read('1f/ListNotes:0:[1,"and/or"]').press == ListNotes(1, "and/or")


def test_two_presses_cannot_have_one_name():
    with pytest.raises(TypeError, match="Accept"):
        type("Accept", (taps.Tap,), {})


def test_every_tap_has_a_handler():
    declared = {kind.cls for kind in taps.KINDS.values() if issubclass(kind.cls, taps.Tap)}
    assert declared - tap_handlers.HANDLERS.keys() == {taps.TurnPage, taps.FinishTicking, taps.Answer}
