"""The private questions that are asked in place of a refusal, where an answer would let the request go ahead."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from sidespeak.delivery.parse_and_play import NeedsConsent, Request
from sidespeak.lookup.which_character import Unclear
from sidespeak.messages.refusals import AskFirst, Ticks
from sidespeak.ui import taps
from sidespeak.ui.panel import Button, Menu, MenuItem, Panel, Row, Tone, Weight, line, notice
from sidespeak_rules import Refused

# Takes a function from the positions that were picked to the request that they mean, and returns the press for it.
Remember = Callable[[Callable[[list[int]], Request]], taps.Answer]


def for_refusal(refused: Refused, request: Request, remember: Remember) -> Panel | None:
    """Return the question that a refusal asks, if it asks one."""
    match refused:
        case Unclear(names=names):
            press = remember(lambda picked: replace(request, picked=names[picked[0]]))
            menu = Menu("Who acts?", [MenuItem(name, replace(press, picked=at)) for at, name in enumerate(names)])
            return replace(notice("", line(refused.text), tone=Tone.OFFER), menus=[menu])
        case NeedsConsent():
            answers = {"Show the whole table": replace(request, openly=True)}
            return _question([line(refused.text)], answers, None, request, remember)
        case AskFirst():
            answers = {label: request.agreeing(fields) for label, fields in refused.answers}
            return _question([line(refused.text), *refused.rows], answers, refused.ticks, request, remember)
    return None


def _question(
    rows: Sequence[Row], answers: Mapping[str, Request], ticks: Ticks | None, request: Request, remember: Remember
) -> Panel:
    """Draw a question with a button for each answer. The items of the `ticks` menu are numbered after the buttons."""
    requests, values = list(answers.values()), list(ticks.values.values()) if ticks else []

    def meant(picked: list[int]) -> Request:
        """Return the request to run for the answer that was pressed, or for the values that were ticked."""
        if ticks and picked[0] >= len(requests):
            return request.agreeing({ticks.field: tuple(values[at - len(requests)] for at in picked)})
        return requests[picked[0]]

    press = remember(meant)
    weight: Weight = "plain" if requests[1:] or ticks else "grave"
    buttons = [Button(label, replace(press, picked=at), weight) for at, label in enumerate(answers)]
    question = notice("", *rows, line("Nothing has changed yet."), tone=Tone.OFFER, choices=buttons)
    if not ticks:
        return question
    items = [MenuItem(label, replace(press, picked=at)) for at, label in enumerate(ticks.values, len(requests))]
    return replace(question, menus=[Menu(ticks.label, items, several=True)])
