"""What the GM's screen says: what is waiting, how the party is doing, and the party's aspects."""

from sidespeak.english import count, dotted, quote, series, shorten
from sidespeak.features.conflicts.taps import OpenActions
from sidespeak.features.status import taps as status_taps
from sidespeak.features.status import views as status_views
from sidespeak.ui.paging import first_few_names
from sidespeak.ui.panel import Button, Row, Section, aside, line, row
from sidespeak.ui.taps import OpenStatus
from sidespeak_rules.engine import aspects, people, turns, waiting
from sidespeak_rules.engine.table import Table
from sidespeak_rules.moves import counters
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.counter import Counter

_MOST_WAITS, _MOST_TURNS, _MOST_CLOCKS, _MOST_HEROES = 2, 2, 2, 6  # so that the screen fits a phone


def subtitle(table: Table) -> str:
    campaign, fight = table.campaign, table.peek_scene.conflict
    session = f"Session {len(campaign.sessions)}" if campaign.in_session else "No session is running"
    return dotted(session, f"Exchange {fight.exchange}" if fight else "")


def waiting_for_the_gm(table: Table) -> tuple[Section, list[Button]]:
    """List the cards and turns that wait for the GM, with a button for each of the first few."""
    cards = list({wait.card.id: wait.card for wait in waiting.on_me(table)}.values())
    up = [one for one in turns.awaited(table) if people.plays(table, one)]
    rows, buttons = [], []
    for card in cards[:_MOST_WAITS]:
        rows.append(line(f"Card {card.label}: {shorten(status_views.card_or_status(table, card.id).title, 70)}"))
        buttons.append(Button(f"Answer card {card.label}", status_taps.OpenCard(card.id), "main"))
    if cards[_MOST_WAITS:]:
        buttons.append(Button(f"See all {len(cards)} cards", OpenStatus()))
    if up:
        rows.append(line(f"It is your turn as {shorten(series(one.name for one in up), 100)}."))
        buttons += [Button(f"Play {one.name}", OpenActions(one.scene, one.id), "main") for one in up[:_MOST_TURNS]]
    return Section("Waiting for you", rows), buttons


def clocks(table: Table) -> list[Counter]:
    """List the first few clocks that run in this scene, starting with its own."""
    return [each for each in counters.in_scene(table, table.action_scene, table.viewer) if each.boxes][:_MOST_CLOCKS]


def clock_rows(table: Table) -> list[Row]:
    return [row(each.name, dotted(each.reading, "secret" if each.secret else "")) for each in clocks(table)]


def party(table: Table) -> list[Character]:
    """List the player characters, starting with those in this scene."""
    return sorted(people.party(table), key=lambda one: not one.is_in(table.action_scene))


def party_in_brief(table: Table) -> Section:
    """Give each player character's fate points and wounds."""
    heroes = party(table)
    rows = [_hero_row(table, one) for one in heroes[:_MOST_HEROES]]
    if rest := heroes[_MOST_HEROES:]:
        rows.append(aside(dotted(*(f"{one.name}: {count(one.fate_points, 'fate point')}" for one in rest))))
    return Section("", rows or [line("There are no player characters yet. Ask your players to type /act.")])


def party_aspects(heroes: list[Character]) -> Section:
    """List each player character's aspects, in small print so that a whole party fits a phone."""
    named = [(one, dotted(*(each.name for each in aspects.on(one))) or "No aspects yet") for one in heroes]
    return Section("", [Row(one.name, [text], small=True) for one, text in named])


def npcs_here(npcs: list[Character]) -> Section:
    names = first_few_names([f"{one.name} (hidden)" if one.hidden else one.name for one in npcs])
    return Section("", [line(f"In this scene: {names}." if npcs else "There are no NPCs in this scene.")])


def _hero_row(table: Table, hero: Character) -> Row:
    away = "" if hero.is_in(table.action_scene) else "not in this scene"
    return row(hero.name, dotted(count(hero.fate_points, "fate point"), _wounds(table, hero), away))


def _wounds(table: Table, hero: Character) -> str:
    marked = [(track, boxes) for track in table.rules.tracks_of(hero) if (boxes := hero.marks(track))]
    return dotted(
        "taken out" if hero.out else "",
        *(f"{track} {'boxes' if boxes[1:] else 'box'} {series(boxes)}" for track, boxes in marked),
        *(f"{quote(shorten(each.name, 30))} ({each.severity})" for each in hero.wounds.consequences),
    )
