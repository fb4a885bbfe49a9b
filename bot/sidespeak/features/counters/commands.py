"""The commands for counters and clocks."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated

from sidespeak.errors import Explained
from sidespeak.features.counters import taps as counter_taps
from sidespeak.features.counters import views as counter_views
from sidespeak.features.shared.taps import OpenGmScreen
from sidespeak.formats.typed.names import match
from sidespeak.handlers import flows
from sidespeak.handlers.tap_handlers import on_tap
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.autocomplete import Given, Suggestions
from sidespeak.slash.declaring import declared, group, slash
from sidespeak.slash.options import Autocompleted
from sidespeak.ui.panel import Form, Option, Panel
from sidespeak_rules.engine import people
from sidespeak_rules.engine.table import Table
from sidespeak_rules.moves import counters
from sidespeak_rules.moves.counters import AddCounter, RemoveCounter, RevealCounter, SetCounter
from sidespeak_rules.state.counter import THE_PARTY, Counter, Lasts, Period
from sidespeak_rules.text import among, fold

counter = group("counter", "Counters and clocks, such as the party's money or a rising tide")


def _by_name(table: Table) -> dict[str, Counter]:
    """Return the counters that the user knows of, by name. One whose name is not clear here gets its number too."""
    known, here = counter_views.nearest_first(table), counters.in_scene(table, table.action_scene, table.viewer)

    def name(one: Counter) -> str:
        namesakes = [each for each in (here if one in here else known) if fold(each.name) == fold(one.name)]
        return f"{one.name} (counter {one.id})" if namesakes[1:] else one.name

    return {name(each): each for each in known}


def _changeable(lookup: Lookup, _given: Given) -> Suggestions:
    return [name for name, each in _by_name(lookup.table).items() if counters.speaks_for(lookup.table, each.owner)]


def _owners(lookup: Lookup, _given: Given) -> Suggestions:
    table = lookup.table
    heroes = [one.name for one in people.listed(table) if one.kind.in_the_party and counters.speaks_for(table, one.id)]
    return [Option("The party", "the party"), *heroes]


_ONE_NUMBER = "Give one number: either how much to add or take away, or the new value."
CounterName = Annotated[str, Autocompleted(_changeable), "Which counter or clock"]
Owner = Annotated[str, Autocompleted(_owners)]


def _find(lookup: Lookup, name: str, *, whole_words: bool = False) -> Counter:
    known = _by_name(lookup.table)
    hint = "/counter list shows them all." if known else "There are none yet. /counter add makes one."
    found = known[match(name, list(known), "counter", hint=hint, whole_words=whole_words)]
    lookup.secret_unless(lookup.room.knows(found.known_to))
    return counters.changeable(lookup.table, found.id)


def _owner(lookup: Lookup, name: str) -> int:
    is_party = among(name, ("party", "the party")) and not people.named(lookup.table, name)
    return THE_PARTY if is_party else lookup.character(name).id


@slash("add", counter)
def add(
    lookup: Lookup,
    name: Annotated[str, "What it counts, such as Money or The Watch Arrives"],
    boxes: Annotated[int | None, "Makes it a clock, which is full when this many boxes are filled"] = None,
    value: Annotated[int, "The number that it starts at, if not 0"] = 0,
    secret: Annotated[bool, "GM: hide it from the players"] = False,
    owner: Annotated[Owner | None, "Who can change it besides the GM: a character, or the party"] = None,
    tick: Annotated[Period | None, "Add 1 automatically at the end of each exchange, scene or session"] = None,
    lasts: Annotated[Lasts, "How long it stays, if not for the whole campaign"] = "campaign",
) -> AddCounter:
    """Add a number to keep track of, or a clock that fills up."""
    return AddCounter(name, boxes, value, secret, _owner(lookup, owner) if owner else None, tick, lasts)


def _change(key: int, value: int | None = None, by: int | None = None) -> SetCounter:
    if (value is None) == (by is None):
        raise Explained(_ONE_NUMBER)
    return SetCounter(key, by or 0, value)


@slash("set", counter)
def set_(
    lookup: Lookup,
    name: CounterName,
    value: Annotated[int | None, "Its new number"] = None,
    by: Annotated[int | None, "How much to add or take away, such as 3 or -3"] = None,
) -> SetCounter | Form:
    """Set a counter or a clock, or move it up or down."""
    found = _find(lookup, name)
    return counter_views.form(found) if value is None and by is None else _change(found.id, value, by)


@slash("reveal", counter)
def reveal(lookup: Lookup, name: CounterName) -> RevealCounter:
    """Show a secret counter or clock to the players."""
    return RevealCounter(_find(lookup, name).id)


@slash("remove", counter)
def remove(lookup: Lookup, name: CounterName) -> RemoveCounter:
    """Remove a counter or a clock. /undo brings it back."""
    return RemoveCounter(_find(lookup, name, whole_words=True).id)


@slash("list", counter)
def list_(lookup: Lookup) -> Panel:
    """See the counters and clocks, with buttons to change them."""
    return counter_views.listing(lookup.table)


@on_tap
def _list_counters(lookup: Lookup, tap: counter_taps.ListCounters) -> Panel:
    return counter_views.listing(lookup.table, tap.page)


@on_tap
def _open_counter(lookup: Lookup, tap: counter_taps.OpenCounter) -> Panel:
    return counter_views.page_for(lookup.table, tap.counter)


def _list_afterwards(lookup: Lookup, page: int = 0) -> None:
    """Show the list once the action is played, for the scene that it was showing."""
    lookup.then = lambda table: counter_views.listing(Lookup(table).table, page)


@on_tap
def _move_counter(lookup: Lookup, tap: counter_taps.MoveCounter) -> SetCounter:
    if tap.page is None:
        lookup.then = partial(counter_views.page_for, key=tap.counter)
    else:
        _list_afterwards(lookup, tap.page)
    return SetCounter(tap.counter, tap.by)


@on_tap
def _fill_a_box(lookup: Lookup, tap: counter_taps.FillABox) -> SetCounter:
    lookup.table.require_gm("open the GM's screen")
    flows.return_to(lookup, OpenGmScreen())
    return SetCounter(tap.counter, 1)


@on_tap
def _open_counter_form(lookup: Lookup, tap: counter_taps.OpenCounterForm) -> Form:
    return counter_views.form(counters.changeable(lookup.table, tap.counter))


@on_tap
def _save_counter(lookup: Lookup, tap: counter_taps.SaveCounter, typed: Mapping[str, str]) -> SetCounter:
    options = declared(set_).options
    numbers = {name: int(options[name].read(text)) for name in ("value", "by") if (text := typed.get(name, "").strip())}
    if less := typed.get("less", "").strip():
        if numbers:
            raise Explained(_ONE_NUMBER)
        numbers = {"by": -abs(int(options["by"].read(less)))}
    lookup.then = partial(counter_views.page_for, key=tap.counter)
    return _change(tap.counter, **numbers)


@on_tap
def _delete_counter(lookup: Lookup, tap: counter_taps.DeleteCounter) -> RemoveCounter:
    _list_afterwards(lookup)
    return RemoveCounter(tap.counter)
