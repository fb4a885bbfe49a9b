"""The campaign's opening card and its settings."""

from collections.abc import Iterable
from dataclasses import replace

from sidespeak.english import count, dotted
from sidespeak.features.characters import taps as character_taps
from sidespeak.features.rulesets.words import settings_explained
from sidespeak.ui.panel import Button, Command, Panel, Person, Row, Section, Tone, line, row
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.ruleset import Ruleset


def setting_rows(rules: Ruleset, names: Iterable[str] | None = None) -> list[Row]:
    """Explain the named settings, or all of them, leaving out any that these rules do not use."""
    explained = settings_explained(rules)
    heeded = [name for name in (explained if names is None else names) if rules.uses_setting(name.replace("-", "_"))]
    return [row(f"{name}: {explained[name][0]}", explained[name][1]) for name in heeded]


def settings(table: Table, *extra: Row) -> Panel:
    """Show the campaign's GM, pace and settings."""
    campaign = table.campaign
    pace = f"by post, with {count(campaign.deadline_hours, 'hour')} to answer" if campaign.deadline_hours else "live"
    change = line(
        "The GM can change these with ",
        Command("/campaign rules"),
        ", and the other rules with ",
        Command("/campaign ruleset"),
    )
    return Panel(
        campaign.name,
        [
            Section("", [row("GM", Person(campaign.gm)), row("Pace", pace), *extra]),
            Section("Settings", [*setting_rows(table.rules), change]),
        ],
        subtitle=dotted(table.rules.name, "house rules" if campaign.house_rules else ""),
    )


def opening(table: Table) -> Panel:
    """Show the card that announces a new campaign, with the first steps to take."""
    first = line(
        *("Players, type ", Command("/act"), " to begin. GM, type ", Command("/gm"), " to run the game, or "),
        *(Command("/adventure import"), " to load an adventure. If you get lost, type ", Command("/help"), "."),
    )
    button = Button("Make my character", character_taps.CreateCharacter(), "main")
    return replace(settings(table, first), title=f"{table.campaign.name} begins", tone=Tone.OFFER, choices=[button])
