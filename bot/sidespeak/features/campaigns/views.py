"""The campaign's opening card and its settings."""

from collections.abc import Iterable

from sidespeak.english import count, dotted
from sidespeak.features.campaigns import examples, taps
from sidespeak.features.notes.taps import ListNotes
from sidespeak.features.rulesets.words import settings_explained
from sidespeak.features.shared.taps import OpenGmScreen, OpenPlayerScreen
from sidespeak.ui.panel import Button, Command, Panel, Person, Row, Section, Tone, line, notice, row
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.ruleset import Ruleset


def setting_rows(rules: Ruleset, names: Iterable[str] | None = None) -> list[Row]:
    """Explain the named settings, or all of them, leaving out any that these rules do not use."""
    explained = settings_explained(rules)
    heeded = [name for name in (explained if names is None else names) if rules.uses_setting(name.replace("-", "_"))]
    return [row(f"{name}: {explained[name][0]}", explained[name][1]) for name in heeded]


def settings(table: Table) -> Panel:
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
            Section("", [row("GM", Person(campaign.gm)), row("Pace", pace)]),
            Section("Settings", [*setting_rows(table.rules), change]),
        ],
        subtitle=dotted(table.rules.name, "house rules" if campaign.house_rules else ""),
    )


def opening(table: Table) -> Panel:
    """Welcome everyone to a new campaign, and tell the players and the GM what to do first."""
    rows = [
        line("This is a game of Fate: you tell a story together, and ", Person(table.campaign.gm), " is the GM."),
        row("Players:", "Tap Join the game to get a character. Then ", Command("/act"), " shows what you can do."),
        row("GM:", "Write a short pitch to say what the story is about, and run the game with ", Command("/gm"), "."),
    ]
    buttons = [Button("Join the game", OpenPlayerScreen(), "main"), Button("GM: write the pitch", taps.WritePitch())]
    if examples.is_offered(table):
        rows.append(line("Nothing prepared? The example adventure has ready-made heroes, and starts at once."))
        buttons.append(Button("GM: play the example", taps.PlayExample()))
    return Panel(
        f"Welcome to {table.campaign.name}",
        [Section("", rows)],
        Tone.OFFER,
        table.rules.name,
        buttons,
        tools=[Button("About", taps.OpenAbout()), Button("Settings", taps.OpenSettings())],
    )


ADVENTURE_BEGUN = notice(
    "The adventure has begun",
    line("While the players choose their heroes, open your notes and read “For the GM”. Only you can see them."),
    line("Your screen, ", Command("/gm"), ", tells you how to run each scene."),
    tone=Tone.SECRET,
    choices=[Button("GM screen", OpenGmScreen(), "main"), Button("Notes", ListNotes(0, ""))],
)
