"""How a feature says what its buttons do, and how a press becomes a request.

A tap needs a handler. A button that carries an action needs nothing, unless a form must first ask for its words.
"""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, get_args

from sidespeak.delivery.parse_and_play import Request, Wanted
from sidespeak.lookup.by_name import Lookup
from sidespeak.ui.panel import Form
from sidespeak.ui.taps import Press, Tap
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.scene import Scene
from sidespeak_rules.text import NotThere

A = TypeVar("A", bound=Action)
Typed = Mapping[str, str]  # what was entered in a form, by field
HANDLERS: dict[type, Callable[[Any, Typed | None], Request]] = {}


def on_tap(handler: Callable[..., Wanted]) -> None:
    """Declare what a tap does. The handler takes a `Lookup`, the tap and, if it reads a form, `typed`.

    Its annotations say which tap it is for, and whether it may play an action.
    """
    signature = inspect.signature(handler)
    _, tap_parameter, *reads_a_form = signature.parameters.values()
    returns = get_args(signature.return_annotation) or (signature.return_annotation,)
    writes = any(issubclass(kind, Action) for kind in returns)

    def request(tap: Tap, typed: Typed | None) -> Request:
        arguments = (tap, typed or {}) if reads_a_form else (tap,)
        return Request(lambda lookup: handler(lookup, *arguments), writes=writes, anywhere=tap.anywhere)

    HANDLERS[tap_parameter.annotation] = request


def _with_first_field(action: Action, typed: Typed) -> Action:
    return action.worded(next(iter(typed.values()), ""))


def asks_for_words(
    kind: type[A],
    form_for: Callable[[Lookup, A], Form],
    with_words: Callable[[A, Typed], Action] = _with_first_field,
    *,
    when: Callable[[A], bool] = lambda _action: True,
) -> None:
    """Declare that a button carries an action without its words, which a form then asks for.

    `form_for` should refuse someone who would not be allowed to send the form, before they fill it in.
    """

    def request(action: A, typed: Typed | None) -> Request:
        """Return a request that opens the action's form, or that plays it if it needs no more words."""
        if not when(action):
            return Request(lambda _lookup: action)
        if typed is None:
            return Request(lambda lookup: form_for(lookup, action), writes=False)
        return Request(lambda _lookup: with_words(action, typed))

    HANDLERS[kind] = request


def request_for(press: Press, typed: Typed | None) -> Request:
    """Return the request that a press makes. `typed` is None unless the press sent a form."""
    if isinstance(press, Action) and type(press) not in HANDLERS:
        return Request(lambda _lookup: press)
    return HANDLERS[type(press)](press, typed)


def in_scene(table: Table, key: int) -> Table:
    """Point the table at a scene and return it, or refuse if the user does not know of that scene."""
    if not table.secrecy.knows_of(table.docs.get(Scene, key)):
        raise NotThere
    table.action_scene = key
    return table
