"""The flows with which the GM starts and ends a chase."""

from sidespeak.features.chases import commands
from sidespeak.handlers.flows import Pick, flow
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.autocomplete import Given, Suggestions
from sidespeak_rules.engine import people


def _runners(lookup: Lookup, given: Given) -> Suggestions:
    return [one.name for one in people.cast(lookup.table) if not one.out and one.name != given.get("fleeing")]


START = flow(
    "start-chase",
    "Start a chase",
    commands.start,
    Pick("fleeing", "Who is running away?", _runners),
    Pick(
        "pursuing",
        "Who chases them?",
        _runners,
        if_none="Nobody else is here. Bring someone into the scene first.",
        confirms=True,
    ),
    gm=True,
    when=lambda table, _: not table.peek_scene.running,
)
END = flow("end-chase", "End the chase", commands.end, gm=True, when=lambda table, _: bool(table.peek_scene.running))
