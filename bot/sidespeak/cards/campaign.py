"""The campaign's opening card and its settings."""

from dataclasses import replace

from sidespeak.cards import taps
from sidespeak.cards.panel import Command, Panel, Person, Row, Section, Step, Tone, line, row
from sidespeak.cards.words.campaigns import settings_explained
from sidespeak.english import count
from sidespeak_rules.engine.table import Table
from sidespeak_rules.rulesets.ruleset import Ruleset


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
