"""Flows, which fill in a slash command by tapping: a few menus, then at most one form, and then the command itself.

A feature declares its own in `gm_flows.py` and `player_flows.py`. Nothing is remembered between taps. Each button
carries the picks so far as keys, which are looked up again among the choices that its presser has now.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sidespeak.delivery.parse_and_play import Request, Wanted
from sidespeak.english import dotted
from sidespeak.features.shared.taps import OnFlow, OpenGmScreen, OpenPlayerScreen
from sidespeak.handlers.tap_handlers import HANDLERS, Typed
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash import autocomplete
from sidespeak.slash.autocomplete import Source
from sidespeak.slash.declaring import Declared, SlashCommand, declared
from sidespeak.ui.panel import Button, Field, Form, Menu, MenuItem, Option, Panel, Section, Tone, line
from sidespeak.ui.taps import Press
from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.character import Character
from sidespeak_rules.text import NotThere, key

_MOST_PICKS = 3  # more would not fit in a button's id
_MOST_BUTTONS = 4  # more choices than this go in a menu
_MOST_IN_A_FORM = 25
SKIPPED = 0  # the key of a pick that was left out


@dataclass(frozen=True)
class Pick:
    """A step that asks for one of a command's options, with buttons or a menu."""

    option: str
    question: str
    choices: Source | None = None  # by default, what the option suggests while it is typed
    skip: str = ""  # the label of a button that leaves the option out
    if_none: str = "There is nothing to choose from here."


@dataclass(frozen=True)
class Write:
    """A text box in a flow's form."""

    option: str
    label: str
    hint: str = ""
    required: bool = False
    long: bool = False


@dataclass(frozen=True)
class Tick:
    """Choices in a flow's form. With `several`, those that are ticked are given to the command as a list."""

    option: str
    label: str
    choices: Source | None = None  # by default, what the option suggests while it is typed
    several: bool = False
    default: str = ""


@dataclass(frozen=True)
class Flow:
    """One way to run a command by tapping."""

    name: str  # it is in the ids of buttons
    label: str
    command: Declared
    picks: Sequence[Pick] = ()
    form: Sequence[Write | Tick] = ()
    given: Mapping[str, Any] = field(default_factory=dict)  # options that always have this value
    gm: bool = False  # it belongs to the GM's screen, and not to a character's
    when: Callable[[Table, Character | None], bool] | None = None  # it is worth offering only if this is true

    def is_offered(self, table: Table, actor: Character | None = None) -> bool:
        """Say whether the game has this flow's command, and the flow is of any use now."""
        return self.command.is_in(table.system) and (not self.when or self.when(table, actor))

    def button(self, actor: Character | None = None) -> Button:
        return Button(self.label, OnFlow(self.name, actor.id if actor else 0))


FLOWS: dict[str, Flow] = {}


def flow(name: str, label: str, command: SlashCommand | Declared, *steps: Pick | Write | Tick, **settings: Any) -> Flow:
    """Declare a flow. Its picks come first, and its other steps make one form. `settings` are fields of `Flow`."""
    picks = [step for step in steps if isinstance(step, Pick)]
    form = [step for step in steps if not isinstance(step, Pick)]
    run = command if isinstance(command, Declared) else declared(command)
    if name in FLOWS or len(picks) > _MOST_PICKS or not all(step.option in run.options for step in steps):
        raise ValueError(f"The flow {name} has a name that is taken, too many picks, or a step that is not an option.")
    FLOWS[name] = Flow(name, label, run, picks, form, **settings)
    return FLOWS[name]


def _request(tap: OnFlow, typed: Typed | None) -> Request:
    """Return the request for a tap on a flow. Only the last step locks the campaign."""
    if tap.name not in FLOWS:
        raise NotThere
    wanted = FLOWS[tap.name]
    is_last = len(tap.picked) >= len(wanted.picks) and (typed is not None or not wanted.form)
    return Request(lambda lookup: _step(lookup, wanted, tap, typed), writes=is_last and wanted.command.writes)


HANDLERS[OnFlow] = _request


def _step(lookup: Lookup, wanted: Flow, tap: OnFlow, typed: Typed | None) -> Wanted:
    """Ask a flow's next question, or run its command if all have been answered."""
    if wanted.gm:
        lookup.table.require_gm("open the GM's screen")
    wanted.command.require_usable(lookup.table)
    actor = lookup.follow(people.mine(lookup.table, tap.actor)) if tap.actor else None
    answers = {"as_": actor.name} if actor else {}
    for pick, picked in zip(wanted.picks, tap.picked, strict=False):
        if picked != SKIPPED or not pick.skip:
            answers[pick.option] = _value_with_key(_choices(lookup, wanted, pick, answers), picked)
    if len(tap.picked) < len(wanted.picks):
        return _question(lookup, wanted, tap, answers)
    if wanted.form and typed is None:
        return Form(wanted.label, tap, [_field(lookup, wanted, step, answers) for step in wanted.form])
    for step in wanted.form:
        if text := (typed or {}).get(step.option, "").strip():
            answers[step.option] = text.replace("\n", "; ") if isinstance(step, Tick) else text
    options = wanted.command.options
    values = {name: options[name].read(text) for name, text in answers.items() if name in options}
    return wanted.command.run(lookup, {**wanted.given, **values})


def _choices(lookup: Lookup, wanted: Flow, step: Pick | Tick, answers: Mapping[str, str]) -> list[Option]:
    source = step.choices or wanted.command.options[step.option].suggestions
    given = {name.rstrip("_").replace("_", "-"): text for name, text in answers.items()}
    return [autocomplete.with_hint(each) for each in source(lookup, given)]


def _value_with_key(choices: Sequence[Option], picked: int) -> str:
    for choice in choices:
        if key(choice.value) == picked:
            return choice.value
    raise NotThere


def _question(lookup: Lookup, wanted: Flow, tap: OnFlow, answers: Mapping[str, str]) -> Panel:
    """Show the choices for a flow's next pick."""
    pick = wanted.picks[len(tap.picked)]
    choices = _choices(lookup, wanted, pick, answers)

    def press(picked: int) -> OnFlow:
        return replace(tap, picked=(*tap.picked, picked))

    as_buttons = len(choices) <= _MOST_BUTTONS and not any(each.hint for each in choices)
    buttons = [Button(each.label, press(key(each.value)), "main") for each in choices if as_buttons]
    items = [MenuItem(each.label, press(key(each.value)), each.hint) for each in choices if not as_buttons]
    return Panel(
        wanted.label,
        [Section("", [line(pick.question if choices or pick.skip else pick.if_none)])],
        Tone.OFFER,
        dotted(*answers.values()),
        [*buttons, *([Button(pick.skip, press(SKIPPED), "plain" if buttons else "main")] if pick.skip else [])],
        [Menu(pick.question, items)],
        [Button("Back", _back(wanted, tap))],
    )


def _back(wanted: Flow, tap: OnFlow) -> Press:
    if tap.picked:
        return replace(tap, picked=tap.picked[:-1])
    return OpenGmScreen() if wanted.gm else OpenPlayerScreen(tap.actor)


def _field(lookup: Lookup, wanted: Flow, step: Write | Tick, answers: Mapping[str, str]) -> Field:
    """Return the input of a form for one step. Choices that are too many for a form are typed instead."""
    limit = wanted.command.options[step.option].longest
    if isinstance(step, Write):
        return Field(step.option, step.label, step.hint, limit=limit, long=step.long, required=step.required)
    choices = _choices(lookup, wanted, step, answers)
    if not 0 < len(choices) <= _MOST_IN_A_FORM:
        return Field(step.option, step.label, "Names, with ; between them" if step.several else "", step.default, limit)
    return Field(step.option, step.label, value=step.default, options=choices, only_one=not step.several)
