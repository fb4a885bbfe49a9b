"""The recap of a game session, scene by scene, for someone who missed it. It is built from the journal."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from sidespeak.english import count, dotted, sentence, shorten
from sidespeak.features.advancement import taps as advancement_taps
from sidespeak.features.counters import words as counter_words
from sidespeak.features.shared import taps as shared_taps
from sidespeak.terms import terms_for
from sidespeak.ui.panel import Button, Panel, Row, Section, Tone, aside, line, row
from sidespeak_rules.characters.advancement import Advances
from sidespeak_rules.engine import people
from sidespeak_rules.engine.cards import take_back
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Story
from sidespeak_rules.moves import counters
from sidespeak_rules.moves.campaign import campaigns
from sidespeak_rules.state.audience import EVERYONE, Viewer
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.journal import Entry, Event, Tally, earned_and_spent
from sidespeak_rules.state.scene import Scene

_MAX_LINES = 12  # under one heading of one scene
_MAX_HIGHLIGHTS = 5
_HEADINGS: dict[Story, str] = {
    "met": "Met",
    "learned": "Discovered",
    "compelled": "Compels",
    "hurt": "Hurt",
    "fell": "Taken out",
    "changed": "Changes",
}


@dataclass
class _SceneEvents:
    """The events of one scene, or of the play between two scenes."""

    title: str = ""
    events: list[Event] = field(default_factory=list)


def _entries(table: Table, number: int) -> list[Entry]:
    """Return the entries of a game session that have not been undone, oldest first.

    Play after the session's end is not part of it.
    """
    first, last = table.campaign.entries_of_session(number)
    entries = list(table.docs.store.entries(first + 1, last, standing=True))[::-1]
    return list(
        takewhile(lambda entry: all(each.code != campaigns.SessionEnded.code for each in entry.events), entries)
    )


def _recap_events(entries: Sequence[Entry], viewer: Viewer) -> list[Event]:
    """Return the events that belong in a recap, without those that were later taken back."""
    events: list[Event] = []
    for event in (event for entry in entries for event in entry.told(viewer)):
        if event.card and (event.code == take_back.TakenBack.code or event.big):
            events = [each for each in events if each.card != event.card]
        if event.story or event.big:
            events.append(event)
    return events


def _group_by_scene(table: Table, events: Sequence[Event], viewer: Viewer, *, latest: bool) -> list[_SceneEvents]:
    """Group events by the scene that they happened in.

    `latest` says whether this is the latest game session, whose scenes may still be open.
    """
    groups: list[_SceneEvents] = []
    under_way: dict[int, _SceneEvents] = {}
    for event in events:
        group = under_way.get(event.scene)
        # If a scene begins during play that has no title yet, that play takes the scene's name.
        if not group or (event.story == "began" and group.title):
            groups.append(group := _SceneEvents())
            under_way[event.scene] = group
        if event.story in ("began", "ended"):
            group.title = group.title or event.gist
        else:
            group.events.append(event)
        if event.story == "ended":
            del under_way[event.scene]
    for key, group in under_way.items():  # a scene that began in an earlier session, and goes on
        scene = table.docs.peek(key)
        if latest and isinstance(scene, Scene) and viewer.knows([key] if scene.secret else None):
            group.title = group.title or scene.name
    return [group for group in groups if group.title or group.events]


def _sections(groups: Sequence[_SceneEvents]) -> Iterator[Section]:
    """Yield a section for each scene.

    A character is listed as met only once, in the first scene that has them.
    """
    met: set[str] = set()
    for group in groups:
        names = [name for event in group.events if event.story == "met" for name in event.gist.split("\n")]
        yield _section(group, [name for name in names if name not in met])
        met.update(names)


def _section(group: _SceneEvents, met: Sequence[str]) -> Section:
    """Build one scene's section of the recap: its story under headings, then its last few other events."""
    rows = []
    for story, heading in _HEADINGS.items():
        said = met if story == "met" else [event.gist for event in group.events if event.story == story]
        said = list(dict.fromkeys(filter(None, said)))
        more = [f"and {len(said) - _MAX_LINES} more in /log"] if len(said) > _MAX_LINES else []
        if shown := [*said[:_MAX_LINES], *more]:
            text = ", ".join(shown) if story == "met" else " ".join(sentence(shorten(each, 400)) for each in shown)
            rows.append(row(heading, text))
    highlights = [event for event in group.events if not event.story][-_MAX_HIGHLIGHTS:]
    rows += [aside(shorten(sentence(event.text), 160)) for event in highlights]
    return Section(group.title or "Between scenes", rows or [aside("Nothing that the dice recorded.")])


def _in_every_thread(viewer: Viewer, entries: Sequence[Entry]) -> Viewer:
    """Return a viewer who was in every private thread, to read the recap as the GM.

    That viewer is not the GM, because the GM's own secrets are not yet part of the story.
    """
    threads = {key for entry in entries for key in (entry.venue, *(event.scene for event in entry.events)) if key}
    return Viewer(viewer.ids | threads)


def recap(table: Table, number: int, viewer: Viewer = EVERYONE, after: Table | None = None) -> Panel:
    """Sum up a game session from what the viewer may know. `after` is the game once the session's end has ticked."""
    entries, latest = _entries(table, number), number == len(table.campaign.sessions)
    viewer = _in_every_thread(viewer, entries) if viewer.gm else viewer
    tallies: dict[tuple[int, str], list[Tally]] = defaultdict(list)
    for tally in (each for entry in entries if viewer.knows(entry.audience) for each in entry.tallies):
        if not tally.opening:
            tallies[tally.character, tally.what].append(tally)
    groups = _group_by_scene(table, _recap_events(entries, viewer), viewer, latest=latest)
    party = [one.as_seen_by(viewer) for one in people.party(table)] if latest else []
    summaries = [each for one in party for each in _character_summary(table, one, tallies)]
    sections = [*_sections(groups), Section("The party", summaries)]
    if latest and (kept := counters.known(after or table, viewer)):
        sections.append(Section("Counters", [line(dotted(*map(counter_words.label, kept)))]))
    return Panel(f"Session {number}", sections, Tone.OFFER, table.campaign.name)


def end_of_session(table: Table, after: Table) -> Panel:
    """Show the recap that ends a game session, with buttons for changing sheets."""
    number, advances = len(table.campaign.sessions), table.system.has(Advances)
    buttons = [Button("Change my sheet", shared_taps.OpenEditor(), "main")]
    if advances:
        buttons.append(Button("Spend Advances", advancement_taps.OpenAdvances()))
    shift = f"shift {terms_for(table.rules).skills}"
    changes = f"reword aspects, {shift} and spend Advances" if advances else f"reword aspects and {shift}"
    whole = recap(table, number, after=after)
    sections = [Section("", [line(f"Now is the time to {changes}.")]), *whole.sections]
    return replace(whole, title=f"Session {number} is over", sections=sections, choices=buttons)


def _character_summary(table: Table, character: Character, tallies: dict[tuple[int, str], list[Tally]]) -> list[Row]:
    """Sum up one character's game session: fate points, Advances, dice and consequences."""
    earned, spent = earned_and_spent(tallies[character.id, "fate points"])
    awarded = sum(each.amount for each in tallies[character.id, "advances"] if each.amount > 0)
    dice = [each.amount for each in tallies[character.id, "dice"]]
    held, flow = count(character.fate_points, "fate point"), f"Earned {count(earned, 'fate point')} and spent {spent}"
    if table.system.has(Advances):
        held, flow = f"{held} · {count(character.advances, 'Advance')}", f"{flow}; awarded {count(awarded, 'Advance')}"
    rows = [row(character.name, held), *([aside(flow)] if earned or spent or awarded else [])]
    if dice[1:]:
        spread = f"from {min(dice):+} to {max(dice):+}"
        rows.append(aside(f"Dice averaged {sum(dice) / len(dice):+.1f} over {len(dice)} rolls, {spread}"))
    elif dice:
        rows.append(aside(f"Dice gave {dice[0]:+} on their only roll"))
    carried = character.wounds.consequences
    return rows + [aside(f"Carries {each.name} ({each.severity})") for each in carried]
