"""A counter, the list of them, and the form that changes one."""

from sidespeak.english import dotted, sentence, shorten
from sidespeak.features.counters import taps as counter_taps
from sidespeak.features.counters.words import details, label, owner_name
from sidespeak.features.shared.taps import OnFlow, OpenGmScreen, OpenPlayerScreen
from sidespeak.features.shared.voice import Voice
from sidespeak.ui import paging
from sidespeak.ui.panel import Button, Field, Form, Menu, MenuItem, Panel, Section, Tone, line, row
from sidespeak_rules.engine.table import Table
from sidespeak_rules.moves import counters
from sidespeak_rules.state.counter import THE_PARTY, Counter, value_range
from sidespeak_rules.state.scene import Scene

NEW_CLOCK, NEW_NUMBER, NEW_FOR_A_PLAYER = "new-clock", "new-number", "new-counter"  # the names of flows
_PER_PAGE = 8
_WITH_BUTTONS = 2  # how many counters on a page of the list get buttons of their own
_NONE_YET = "There are none yet. A counter keeps a number, such as money. A clock has boxes that fill as time runs out."


def nearest_first(table: Table) -> list[Counter]:
    """List the counters that the user knows of: this scene's, those that outlast it, and then other scenes'."""
    here = counters.in_scene(table, table.action_scene, table.viewer)
    return [*here, *(each for each in counters.known(table) if each not in here)]


def _remarks(table: Table, counter: Counter) -> str:
    """Say in a few words what sets a counter apart in a list."""
    owner = owner_name(counter, Voice(table, table.viewer))
    scene = table.docs.peek_as(Scene, counter.scene if counter.scene != table.action_scene else None)
    return dotted(
        "full" if counter.is_full else "",
        "secret" if counter.secret else "private" if counter.known_to else "",
        owner and f"for {owner}",
        f"+1 each {counter.tick}" if counter.tick else "",
        f"in {scene.name or 'another scene'}" if scene else "",
    )


def _steps(counter: Counter, name: str = "", page: int | None = None) -> list[Button]:
    """Return the buttons that move a counter by 1, in the directions that it can go."""
    least, most = value_range(counter.boxes)
    return [
        Button(f"{name} {text}".strip(), counter_taps.MoveCounter(counter.id, by, page), "main" if by > 0 else "plain")
        for by, text in ((1, "+1"), (-1, "-1"))
        if least <= counter.value + by <= most
    ]


def listing(table: Table, page: int = 0) -> Panel:
    """Show one page of the counters that the user knows of."""
    shown, tools = paging.page_of(nearest_first(table), page, _PER_PAGE, counter_taps.ListCounters)
    theirs = [each for each in shown if counters.speaks_for(table, each.owner)]
    if table.is_gm:
        tools += [Button("New clock", OnFlow(NEW_CLOCK)), Button("New counter", OnFlow(NEW_NUMBER))]
    elif counters.speaks_for(table, THE_PARTY):
        tools.append(Button("New counter", OnFlow(NEW_FOR_A_PLAYER)))
    items = [MenuItem(label(each), counter_taps.OpenCounter(each.id), _remarks(table, each)) for each in theirs]
    return Panel(
        "Counters and clocks",
        [Section("", [row(label(each), _remarks(table, each)) for each in shown] or [line(_NONE_YET)])],
        choices=[button for each in theirs[:_WITH_BUTTONS] for button in _steps(each, shorten(each.name, 20), page)],
        menus=[Menu("Choose one to change", items)],
        tools=[*tools, Button("Back", OpenGmScreen() if table.is_gm else OpenPlayerScreen())],
    )


def page_for(table: Table, key: int) -> Panel:
    """Show a counter to someone who may change it."""
    counter = counters.changeable(table, key)
    said = [*(["Only you can see it"] if counter.secret else []), *details(counter, Voice(table, table.viewer))]
    hidden = counters.can_be_revealed(table, counter)
    return Panel(
        label(counter),
        [Section("", [line(" ".join(map(sentence, said)))] if said else [])],
        Tone.PLAIN if counter.known_to is None else Tone.SECRET,
        choices=[*_steps(counter), Button("Type a number", counter_taps.OpenCounterForm(key))],
        tools=[
            *([Button("Show it to the players", counters.RevealCounter(key))] if hidden else []),
            Button("Remove", counter_taps.DeleteCounter(key), "grave"),
            Button("Back", counter_taps.ListCounters()),
        ],
    )


def form(counter: Counter) -> Form:
    """Return the form that moves a counter or sets it."""
    fields = [
        Field("by", "Add this much", limit=20),
        Field("less", "Or take away this much", limit=20),
        Field("value", "Or set it to", f"It is now {counter.reading}", limit=20),
    ]
    return Form(counter.name, counter_taps.SaveCounter(counter.id), fields)
