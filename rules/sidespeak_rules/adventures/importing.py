"""Importing a whole adventure into a campaign, and exporting one.

Everything is imported off stage. A second import changes only what has not been changed in play.
"""

from collections.abc import Sequence
from dataclasses import replace

from sidespeak_rules import limits
from sidespeak_rules.adventures import fingerprints, stunts
from sidespeak_rules.adventures import npcs as adventure_npcs
from sidespeak_rules.adventures.matching import Match, Matcher
from sidespeak_rules.adventures.npcs import NpcImporter
from sidespeak_rules.adventures.parts import Adventure, Imported, SceneEntry
from sidespeak_rules.adventures.stunts import HandleStunts
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.moves.campaign import notes
from sidespeak_rules.moves.scenes import prepared_scenes
from sidespeak_rules.state.card import number_of
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.preparation import Note, Part, PreparedScene
from sidespeak_rules.text import fold, numbered


class NothingNew(Refused):
    items: tuple[Imported, ...]


class AdventureImported(Fact):
    name: str
    items: tuple[Imported, ...]


class ImportAdventure(Action):
    """Add an adventure's NPCs, scenes, notes and stunts to the campaign, or update those imported before."""

    gm_only = where_typed = True
    adventure: Adventure

    def apply(self, table: Table) -> None:
        adventure = self.adventure
        things = sum(1 + len(npc.companions) for npc in adventure.npcs) + len(adventure.scenes) + len(adventure.notes)
        limits.within(things, "number of NPCs, scenes and notes in one file", 0, limits.ADVENTURE)
        table.secrecy.openly = True  # so that nobody is made known to the thread where it is typed
        matcher = Matcher(adventure.name, table.campaign.name, adventure.exported)
        importer = NpcImporter(table, matcher, adventure.npcs)
        items = (
            *importer.import_all(),
            *_import_scenes(table, matcher, importer, adventure.scenes),
            *_import_notes(table, matcher, adventure.notes),
            *stunts.import_stunts(table, matcher, adventure.stunts),
        )
        if not table.docs.changes():
            raise NothingNew(items)
        table.news.whisper(AdventureImported(adventure.name, items))


def _import_scenes(
    table: Table, matcher: Matcher, importer: NpcImporter, scenes: Sequence[SceneEntry]
) -> list[Imported]:
    names = [scene.plan.name for scene in scenes]
    matches = matcher.match(names, table.docs.every(PreparedScene), lambda plan: plan.name, limits.ASPECT)
    return [_import_scene(table, match, importer, scene) for match, scene in zip(matches, scenes, strict=True)]


def _import_scene(table: Table, match: Match[PreparedScene], importer: NpcImporter, in_file: SceneEntry) -> Imported:
    """Add or update one prepared scene, unless the GM has changed it since the last import."""
    parts = [Part(importer.named(name, match.entry).id, zone) for name, zone in in_file.cast]
    plan = prepared_scenes.checked(table, replace(in_file.plan, name=match.name, cast=parts, origin=match.origin))
    plan.filed, known = fingerprints.of_scene(plan), match.known
    if not known:
        prepared_scenes.store(table, replace(plan, id=0))
        return match.report("scene", "added")
    if known.filed is not None:
        known.origin = match.origin
    current = fingerprints.of_scene(known)
    if plan.filed in (current, known.filed):
        return match.report("scene", "unchanged")
    # An NPC who was removed, and whom this import has added again, does not count as the GM's change to the cast.
    staying = [part for part in plan.cast if number_of(part.character) != table.number]
    if current not in (known.filed, fingerprints.of_scene(replace(plan, cast=staying))):
        return match.report("scene", "kept", clash=known.filed is None)
    prepared_scenes.store(table, replace(plan, id=known.id, picture=known.picture))
    return match.report("scene", "updated")


def _import_notes(table: Table, matcher: Matcher, written: Sequence[Note]) -> list[Imported]:
    titles = [note.title for note in written]
    matches = matcher.match(titles, _gm_notes(table), lambda note: note.title, limits.ASPECT)
    return [_import_note(table, match, note) for match, note in zip(matches, written, strict=True)]


def _import_note(table: Table, match: Match[Note], in_file: Note) -> Imported:
    """Add or update one note, unless the GM has changed it or shown it to someone."""
    known = match.known
    note = notes.checked(Note(title=match.name, text=in_file.text, author=table.user, known_to=[], by_gm=True))
    note.filed, note.origin = fingerprints.of_values(note.text), match.origin
    if not known:
        notes.store(table, note)
        return match.report("note", "added")
    if known.filed is not None:
        known.origin = match.origin
    current = fingerprints.of_values(known.text)
    if note.filed in (current, known.filed):
        return match.report("note", "unchanged")
    if current != known.filed or known.known_to != []:  # someone has read it as it is
        return match.report("note", "kept", clash=known.filed is None)
    known.text, known.filed = note.text, note.filed
    return match.report("note", "updated")


def _gm_notes(table: Table) -> list[Note]:
    """List the notes of the GM, and of everyone who was the GM before."""
    players = {user for one in table.docs.roster() for user in (one.player, one.stand_in)}

    def is_a_gms(note: Note) -> bool:
        """Say whether a note was written by a GM, now or before the campaign was handed over."""
        if note.by_gm or note.filed is not None or note.author == table.campaign.gm:
            return True
        # Older notes do not say. Only a GM writes one without a character, or is left out of those who know of it.
        return note.author not in (players if note.known_to is None else note.known_to)

    return [note for note in table.docs.every(Note) if is_a_gms(note)]


def export_adventure(table: Table) -> Adventure:
    """Export all that the GM has prepared or added as an adventure, with every NPC unhurt."""
    table.require_gm("export the adventure")
    names = {one.id: one.name for one in table.docs.roster()}
    npcs = [one for one in table.docs.every(Character) if one.kind.in_the_gms_cast]
    scenes = [
        SceneEntry(plan, tuple((names[part.character], part.zone) for part in plan.cast))
        for plan in table.docs.every(PreparedScene)
    ]
    return Adventure(
        table.campaign.name,
        tuple(adventure_npcs.export_npc(table, one) for one in npcs),
        tuple(scenes),
        tuple(_with_distinct_titles(_gm_notes(table))),
        tuple(stunts.beyond_the_built_in(table)),
        exported=True,
    )


def _with_distinct_titles(written: Sequence[Note]) -> list[Note]:
    """Return the notes with a number added to any repeated title.

    A GM who used to be a player may have a note with the same title as an earlier GM's, which a file does not allow.
    """
    by_title: dict[str, Note] = {}
    for note in written:
        title = note.title
        if fold(title) in by_title:
            title = numbered(title, [*by_title, *(each.title for each in written)], limits.ASPECT)
        by_title[fold(title)] = replace(note, title=title)
    return list(by_title.values())


class Adventures(Topic):
    """Importing adventure files, and sharing, hiding or removing their stunts."""

    actions = (ImportAdventure, HandleStunts)
