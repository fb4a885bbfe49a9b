"""The words for the GM's calls for rolls."""

from sidespeak.english import count, possessive, series
from sidespeak.features.shared.voice import Voice, word
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves.rolls import calls
from sidespeak_rules.state.roll_call import Answer, RollCall


def result_text(call: RollCall, answer: Answer) -> str:
    """Say what one roll's effort was, and by how much it met or missed its difficulty."""
    effort, margin = ladder.rung(answer.side.total), call.margin(answer)
    if margin is None:
        return effort
    if answer.difficulty is not None and answer.difficulty != call.difficulty:
        effort += f" against {ladder.rung(answer.difficulty)}"
    return f"{effort}: {count(margin, 'shift')}" if margin >= 0 else f"{effort}: short by {-margin}"


def against(call: RollCall) -> str:
    return "" if call.difficulty is None else f" against {ladder.rung(call.difficulty)}"


def _called(fact: calls.RollsCalled, _voice: Voice) -> str:
    call = fact.call
    return f"The GM calls for {call.skill}{'' if call.veiled else against(call)} from {series(call.asked.values())}"


def _secret_results(fact: calls.SecretResults, _voice: Voice) -> str:
    call = fact.call
    results = "; ".join(f"{answer.side.name} rolled {result_text(call, answer)}" for answer in call.answers.values())
    return f"In the secret call for {call.skill}{against(call)} on card {call.label}, {results}"


def _secret_difficulty(fact: calls.SecretDifficultySet, _voice: Voice) -> str:
    roll = f"{possessive(fact.answer.side.name)} secret {fact.call.skill} roll"
    return f"The GM sets the difficulty of {roll} to {ladder.rung(fact.answer.difficulty or 0)}"


def _nobody_to_call(_refused: calls.NobodyToCall, voice: Voice) -> str:
    if not voice.table.secrecy.in_the_open:
        return "I don't know of anyone in this private thread who can roll. Name them with the option who."
    return "No player character in this scene can roll. Type it in their scene's thread, or use the option who."


word(calls.RollsCalled, _called)
word(calls.CallClosed, lambda f, _: f"The call for {f.call.skill} is closed")
word(calls.SecretResults, _secret_results)
word(calls.SecretDifficultySet, _secret_difficulty)
word(calls.AllHaveRolled, lambda f, _: f"Everyone has rolled {f.call.skill}.")
word(calls.AlreadyCalled, lambda r, _: f"Card {r.call.label} asks for that roll already. /status has it.")
word(calls.NobodyToCall, _nobody_to_call)
word(calls.AlreadyAnswered, lambda r, _: f"{r.character.name} has rolled for card {r.call.number}, or was not asked.")
