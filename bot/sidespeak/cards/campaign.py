"""The campaign's opening card and its settings."""

from sidespeak.cards.panel import Command
from sidespeak.cards.panel import Panel
from sidespeak.cards.panel import Person
from sidespeak.cards.panel import Row
from sidespeak_rules.rulesets.ruleset import Ruleset
from sidespeak.cards.panel import Section
from sidespeak.cards.panel import Step
from sidespeak_rules.engine.table import Table
from sidespeak.cards.panel import Tone
from sidespeak.english import count
from sidespeak.cards.panel import line
from dataclasses import replace
from sidespeak.cards.panel import row
from sidespeak.cards import taps

from sidespeak.cards.words.campaigns import settings_explained


def setting_rows(rules: Ruleset, *names: str) -> list[Row]:
    explained = settings_explained(rules)
    return [row(f"{name}: {explained[name][0]}", explained[name][1]) for name in names or explained]


def settings(table: Table, *extra: Row) -> Panel:
    campaign = table.campaign
    pace = f"by post, {count(campaign.deadline_hours, 'hour')} to answer" if campaign.deadline_hours else "live"
    change = line("The GM changes these with ", Command("/campaign rules"))
    return Panel(
        campaign.name,
        [
            Section("", [row("GM", Person(campaign.gm)), row("Pace", pace), *extra]),
            Section("Settings", [*setting_rows(table.rules), change]),
        ],
        subtitle=table.rules.name,
    )


def opening(table: Table) -> Panel:
    first = line("Players: ", Command("/character create"), ". GM: ", Command("/npc add"), ". Lost? ", Command("/help"))
    step = Step("Make my character", taps.CreateCharacter(), "main")
    return replace(settings(table, first), title=f"{table.campaign.name} begins", tone=Tone.OFFER, choices=[step])
