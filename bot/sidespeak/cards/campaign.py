"""The campaign's opening card and its settings."""

from sidespeak_rules.game import Game
from sidespeak_rules.panel import Command, Panel, Person, Row, Section, Step, Tone, line, row
from sidespeak_rules.settings import Settings
from sidespeak_rules.text import count


def setting_rows(settings: Settings, *names: str) -> list[Row]:
    explained = settings.explained()
    return [row(f"{name}: {explained[name][0]}", explained[name][1]) for name in names or explained]


def rules(game: Game, *, opening: bool = False) -> Panel:
    campaign = game.campaign
    pace = f"by post, {count(campaign.deadline_hours, 'hour')} to answer" if campaign.deadline_hours else "live"
    rows = [row("GM", Person(campaign.gm)), row("Pace", pace)]
    if opening:
        rows.append(
            line("Players: ", Command("/character create"), ". GM: ", Command("/npc add"), ". Lost? ", Command("/help"))
        )
    change = line("The GM changes these with ", Command("/campaign rules"))
    return Panel(
        f"{campaign.name} begins" if opening else campaign.name,
        [Section("", rows), Section("Settings", [*setting_rows(game.settings), change])],
        Tone.OFFER if opening else Tone.PLAIN,
        "Spirit of the Islands",
        [Step("Make my character", "create", weight="main")] * opening,
    )
