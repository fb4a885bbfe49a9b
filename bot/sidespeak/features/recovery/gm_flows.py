"""The flows with which the GM lets characters rest and recover."""

from sidespeak.features.recovery import commands
from sidespeak.handlers.flows import Pick, flow, offering
from sidespeak.slash.autocomplete import here_who
from sidespeak.ui.panel import Option
from sidespeak_rules.maths import ladder

_LENGTHS = offering(
    Option("A short break", "breather", "Clears stress and mild consequences"),
    Option("A night's sleep", "night", "Also clears moderate consequences"),
    Option("Several days", "days", "Also clears severe consequences"),
    *(Option(f"Exactly {time}", time) for time in ladder.TIME[ladder.TIME.index("an hour") :]),
)

REST = flow(
    "rest",
    "Rest",
    commands.rest,
    Pick("length", "How long do they rest?", _LENGTHS),
    Pick("character", "Who rests?", here_who(lambda one: one.kind.takes_consequences), skip="The whole party"),
    gm=True,
    when=lambda table, _: not (table.peek_scene.conflict or table.peek_scene.running),
)
CLEAR = flow(
    "clear-consequence",
    "Clear a consequence",
    commands.recover,
    Pick("character", "Who recovers?", here_who(lambda one: bool(one.wounds.consequences))),
    Pick("consequence", "Which consequence goes away?"),
    gm=True,
)
