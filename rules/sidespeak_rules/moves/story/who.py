"""Who's who: the people whom a viewer has met, with only what that viewer may know of each.

Nothing here reads the journal, so it is as quick in a long campaign as in a new one.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from sidespeak_rules.engine import aspects
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.card import number_of
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.kinds import Kind
from sidespeak_rules.state.picture import Picture
from sidespeak_rules.state.preparation import Note
from sidespeak_rules.text import NotThere

# Which of the players know of someone. Anyone but the GM is shown only "everyone" and "some".
MetBy = Literal["everyone", "some", "nobody yet", "hidden"]


@dataclass(frozen=True)
class Seen:
    """Where a viewer last saw someone."""

    scene: str  # empty if it had no name
    entry: int
    session: int  # 0 before the first
    now: bool = False  # they are still there


@dataclass(frozen=True)
class Person:
    """What one viewer may know of a character. Minions and vehicles count too."""

    id: int
    name: str
    kind: Kind
    in_the_party: bool  # a hero, retired or not, or a companion or vehicle of the party's
    met_by: MetBy
    portrait: Picture | None
    description: str
    seen: Seen | None
    notes: Sequence[Note]  # oldest first
    _character: Character = field(repr=False)
    _viewer: Viewer = field(repr=False)

    @property
    def aspects(self) -> list[str]:
        """The aspects of theirs that the viewer knows."""
        return [each.name for each in aspects.on(self._character) if each.seen_by(self._viewer)]

    @property
    def is_met(self) -> bool:
        """Say whether any player knows of them."""
        return self.met_by in ("everyone", "some")


def people_met(table: Table, viewer: Viewer, *, with_notes: bool = True) -> list[Person]:
    """List the people whom a viewer has met, the most recently seen first, and then the party.

    For the GM, those whom no player knows of come last.
    """
    notes = _notes_by_subject(table, viewer) if with_notes else {}
    keys = [one.id for one in table.docs.roster() if viewer.gm or not one.hidden or one.shared or one.player]
    known = [one for one in table.docs.peek_all(Character, keys) if one.seen_by(viewer)]
    return sorted((_person(table, viewer, one, notes.get(one.id, ())) for one in known), key=_place_in_list)


def person(table: Table, viewer: Viewer, key: int) -> Person:
    """Return one person, or refuse as if they did not exist if the viewer has not met them."""
    one = table.docs.peek_as(Character, key)
    if not one or not one.seen_by(viewer):
        raise NotThere
    return _person(table, viewer, one, _notes_by_subject(table, viewer).get(key, ()))


def _place_in_list(one: Person) -> tuple[bool, bool, bool, int, int]:
    latest = one.seen.entry if one.seen else number_of(one.id)
    return not one.is_met, one.in_the_party, not one.kind.in_play, -latest, one.id


def _notes_by_subject(table: Table, viewer: Viewer) -> dict[int, list[Note]]:
    found = defaultdict(list)
    for note in table.docs.every(Note):
        if note.about and viewer.knows(note.known_to):
            found[note.about].append(note)
    return found


def _person(table: Table, viewer: Viewer, one: Character, notes: Sequence[Note]) -> Person:
    shown, seen = one.last_seen_by(viewer), _seen(table, viewer, one)
    description, in_the_party = shown.sheet.description, not shown.secret_sheet
    return Person(
        one.id, one.name, one.kind, in_the_party, _met_by(one), shown.portrait, description, seen, notes, shown, viewer
    )


def _met_by(one: Character) -> MetBy:
    if not one.hidden:
        return "everyone"
    if one.known_to or one.player:
        return "some"
    return "nobody yet" if one.unmet else "hidden"


def _seen(table: Table, viewer: Viewer, one: Character) -> Seen | None:
    """Return the scene in which a viewer can see someone now, or else the last one in which they saw them."""
    sessions = table.campaign.sessions
    if one.stage != "offstage":
        scene = table.at(one.scene).peek_scene
        can_see = viewer.gm or (one.seen_by(scene.room) and (not scene.secret or viewer.knows([scene.id])))
        if scene.is_up and can_see:
            return Seen(scene.name, table.number, len(sessions), now=True)
    if not one.secret_sheet and one.kind.in_play and not table.at(MAIN_SCENE).peek_scene.is_up:
        return None  # the party does not leave a scene that ends, so their last sighting may be far older
    last = next((each for each in reversed(one.sightings) if viewer.knows(each.known_to)), None)
    return Seen(last.scene, last.entry, bisect_right(sessions, last.entry)) if last else None
