"""What /help says about stress, consequences and blocks."""

from collections.abc import Iterator

from sidespeak.english import count, series
from sidespeak.features.shared.help_page import Page, game_has, to_try
from sidespeak.features.shared.strategies import words_for
from sidespeak.ui.panel import Row, line, row
from sidespeak_rules.fate3.blocking import COUNTER_FROM, FREE_COUNTER_FROM, Blocking, Counterattacks
from sidespeak_rules.fate3.first_aid import FirstAid
from sidespeak_rules.maths import ladder
from sidespeak_rules.state.ruleset import Ruleset


def _stress_help(rules: Ruleset) -> Iterator[Row]:
    for name, track in rules.tracks.items():
        more = f", and one more at {series(map(ladder.word, track.more_at))} {track.skill}" if track.more_at else ""
        yield row(name, f"{count(track.boxes, 'box', 'boxes')}{more}.")
    yield from words_for(rules).stress.help(rules)
    healing = {
        "mild": "A mild consequence does too.",
        "moderate": "A moderate one needs six hours' rest.",
        "severe": "A severe one needs days.",
        "extreme": "An extreme one stays until the GM clears it.",
    }
    yield line(" ".join(["Stress clears with the scene.", *(healing[each] for each in rules.consequences)]))
    yield to_try("/concede", "offers terms before a hit lands.")
    if game_has(rules, FirstAid):
        skills = series(rules.skills_for("first-aid"), "or") or "a skill that you name"
        yield to_try("/recover", f"gives first aid, with {skills}.")


def _blocks_help(rules: Ruleset) -> Iterator[Row]:
    yield to_try("/block", "protects someone or prevents an action, at its effort, for the rest of the exchange.")
    if game_has(rules, Counterattacks):
        paid = series(range(COUNTER_FROM, FREE_COUNTER_FROM), "or")
        yield line(f"When an attack on your ward falls {paid} short of your block, a fate point buys a counterattack.")
        yield line(f"At {FREE_COUNTER_FROM} or more short, the counterattack is free.")
    else:
        yield line("In these rules a block earns no counterattack.")


STRESS_AND_CONSEQUENCES = Page(
    _stress_help,
    "damage, harm, wounds, hit, healing, first aid, taken out, boxes, tracks, "
    "death, rest, medicine, mild, moderate, severe, extreme",
    ["stack-consequences", "consequence-tag"],
)
BLOCKS_AND_COUNTERATTACKS = Page(_blocks_help, "blocking, protect, guard", topics=[Blocking])
