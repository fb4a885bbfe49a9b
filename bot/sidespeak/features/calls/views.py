"""The card on which several characters roll the same skill."""

from sidespeak.english import dotted
from sidespeak.features.calls import taps as call_taps
from sidespeak.features.calls import words as call_words
from sidespeak.features.rolls import arithmetic
from sidespeak.features.stunts import views as stunt_views
from sidespeak.ui.panel import Button, Menu, MenuItem, Panel, Person, Row, Section, Tone, aside, line, notice, row
from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import Table
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves.invoking import Invoke
from sidespeak_rules.moves.rolls import calls
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_call import Answer, RollCall
from sidespeak_rules.state.ruleset import Ruleset

_MAX_ROLL_BUTTONS = 10


def _result_rows(rules: Ruleset, call: RollCall, answer: Answer, *, judged: bool) -> list[Row]:
    """Return the rows for one character's roll. If `judged`, they also say whether it met the difficulty."""
    name, effort, margin = answer.side.name, ladder.rung(answer.side.total), call.margin(answer)
    _, dice, terms = arithmetic.side_rows(rules, answer.side)
    if judged and margin is not None:
        name, effort = f"{'✅' if margin >= 0 else '❌'} {name}", call_words.result_text(call, answer)
    return [row(name, effort), aside(*dice.parts, " ", *terms.parts)]


def _title(call: RollCall, *, judged: bool) -> str:
    return f"Roll {call.skill}{call_words.against(call) if judged else ''}"


def _best_first(call: RollCall) -> list[tuple[int, Answer]]:
    return sorted(call.answers.items(), key=lambda each: -each[1].side.total)


def card(table: Table, call: RollCall) -> Panel:
    """Show a call's card: who has rolled, who is awaited, and the buttons to roll."""
    is_open = table.docs.peek(call.id) is not None
    waiting_on = {key: people.answerer(table, table.character(key)) for key in call.parties} if is_open else {}
    rows = [*_answered_rows(table.rules, call), *_unanswered_rows(call, waiting_on)]
    rolls = [Button(f"Roll for {call.asked[key]}", calls.AnswerCall(call.id, key), "main") for key in waiting_on]
    tools = _buttons_after_rolling(table, call) if is_open and call.answers else []
    if waiting_on:
        tools += [
            Button("GM: roll for the rest", calls.AnswerCall(call.id)),
            Button("GM: close", calls.CloseCall(call.id)),
        ]
    return Panel(
        _title(call, judged=not call.veiled),
        [Section("", rows)],
        Tone.OFFER if waiting_on else Tone.ROLL,
        dotted(f"card {call.number}", "each result is a secret" if call.veiled else ""),
        rolls[:_MAX_ROLL_BUTTONS],
        [Menu("The others", [MenuItem(button.label, button.press) for button in rolls[_MAX_ROLL_BUTTONS:]])],
        tools,
        list(waiting_on.values()),
    )


def _answered_rows(rules: Ruleset, call: RollCall) -> list[Row]:
    """Return the results of those who have rolled, best first, or only their names if results are secret."""
    if call.veiled:
        return [row(name, "has rolled") for key, name in call.asked.items() if key in call.answers]
    return [each for _, answer in _best_first(call) for each in _result_rows(rules, call, answer, judged=True)]


def _unanswered_rows(call: RollCall, waiting_on: dict[int, int]) -> list[Row]:
    """Return a row for each character who has not rolled. `waiting_on` maps those who still may to their users."""
    rows = []
    for key, name in call.asked.items():
        if key in waiting_on:
            rows.append(row(name, "waiting on ", Person(waiting_on[key])))
        elif key not in call.answers:
            rows.append(row(name, "did not roll"))
    return rows


def _buttons_after_rolling(table: Table, call: RollCall) -> list[Button]:
    buttons = [Button("Invoke", call_taps.InvokeOnCall(call.id))] if table.system.has(Invoke) else []
    rolled = (table.docs.peek(answer.card) for answer in call.answers.values())
    if any(isinstance(each, Roll) and stunt_views.on_a_card(table.at(call.scene), each) for each in rolled):
        buttons.append(Button("Stunts", call_taps.InvokeOnCall(call.id, more=True)))
    if call.veiled:
        buttons.append(Button("Results", call_taps.OpenResults(call.id)))
    return buttons


def results(table: Table, call: RollCall) -> Panel:
    """Show the GM every result of a secret call, and a player their own."""
    mine = {one.id for one in people.listed(table) if table.is_gm or people.plays(table, one)}
    rows = [
        each
        for key, one in _best_first(call)
        if key in mine
        for each in _result_rows(table.rules, call, one, judged=table.is_gm)
    ]
    return notice(_title(call, judged=table.is_gm), *rows or [line("You have not rolled.")], tone=Tone.SECRET)
