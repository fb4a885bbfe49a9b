"""Importing a whole adventure into a campaign, and exporting one.

Everything is imported off stage. A second import changes only what has not been changed in play.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from sidespeak_rules import limits
from sidespeak_rules.adventures import fingerprints, stunts
from sidespeak_rules.adventures import npcs as adventure_npcs
from sidespeak_rules.adventures.matching import Match, Matcher
from sidespeak_rules.adventures.npcs import NpcImporter
from sidespeak_rules.adventures.parts import Adventure, Imported, SceneEntry
from sidespeak_rules.adventures.stunts import HandleStunts
from sidespeak_rules.characters import heroes
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.moves.campaign import notes
from sidespeak_rules.moves.scenes import prepared_scenes
from sidespeak_rules.state.card import number_of
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.preparation import (
    Handout,
    NextScene,
    Note,
    Part,
    PreparedCall,
    PreparedConflict,
    PreparedHazard,
    PreparedScene,
)
from sidespeak_rules.text import fold, numbered

T = TypeVar("T", PreparedScene, Note)


class NothingNew(Refused):
    items: tuple[Imported, ...]


class AdventureImported(Fact):
    name: str
    items: tuple[Imported, ...]


class ImportAdventure(Action):
    """Add an adventure's NPCs, heroes, scenes, notes and stunts to the campaign, or update those imported before."""

    gm_only = where_typed = True
    adventure: Adventure

    def apply(self, table: Table) -> None:
        adventure = self.adventure
        everyone = (*adventure.npcs, *adventure.heroes)
        things = sum(1 + len(one.companions) for one in everyone) + len(adventure.scenes) + len(adventure.notes)
        limits.within(things, "number of NPCs, scenes and notes in one file", 0, limits.ADVENTURE)
        table.secrecy.openly = True  # so that nobody is made known to the thread where it is typed
        matcher = Matcher(adventure.name, table.campaign.name, adventure.exported)
        importer = NpcImporter(table, matcher, everyone)
        npcs = list(importer.import_all())
        subjects = {title: importer.named(name, title).id for title, name in adventure.subjects.items()}
        linked = [replace(note, about=subjects.get(note.title)) for note in adventure.notes]
        written, note_ids = _import_notes(table, matcher, linked)
        scenes = _import_scenes(table, matcher, importer, adventure.scenes, note_ids)
        items = (*npcs, *scenes, *written, *stunts.import_stunts(table, matcher, adventure.stunts))
        if not table.docs.changes():
            raise NothingNew(items)
        table.news.whisper(AdventureImported(adventure.name, items))


def _import_scenes(
    table: Table, matcher: Matcher, importer: NpcImporter, scenes: Sequence[SceneEntry], note_ids: Mapping[str, int]
) -> list[Imported]:
    """Import the scenes. Each new one gets its id first, because an earlier scene may lead to it."""
    names = [scene.plan.name for scene in scenes]
    matches = matcher.match(names, table.docs.every(PreparedScene), lambda plan: plan.name, limits.ASPECT)
    for match in (each for each in matches if not each.known):
        prepared_scenes.store(table, PreparedScene(name=match.name))
    plan_ids = _ids_by_name({plan.name: plan.id for plan in table.docs.every(PreparedScene)}, matches)
    report = []
    for match, scene in zip(matches, scenes, strict=True):
        beats = [
            *scene.plan.beats,
            *(Handout(note_ids.get(fold(title), 0)) for title in scene.handouts),
            *(NextScene(plan_ids.get(fold(name), 0)) for name in scene.next),
        ]
        for hazard, victims in scene.hazards:
            beats.append(replace(hazard, victims=tuple(importer.named(name, match.entry).id for name in victims)))
        cast = [Part(importer.named(name, match.entry).id, zone) for name, zone in scene.cast]
        plan = replace(scene.plan, id=plan_ids[fold(match.entry)], name=match.name, cast=cast, beats=beats)
        report.append(_import_scene(table, match, prepared_scenes.checked(table, plan)))
    return report


def _ids_by_name(ids: Mapping[str, int], matches: Sequence[Match[T]]) -> dict[str, int]:
    """Return ids by the folded names that a file may use: those of its own entries, or else the campaign's."""
    own = {fold(match.entry): match.known.id if match.known else ids[match.name] for match in matches}
    return {fold(name): key for name, key in ids.items()} | own


def _import_scene(table: Table, match: Match[PreparedScene], plan: PreparedScene) -> Imported:
    """Add or update one prepared scene, unless the GM has changed it since the last import."""
    plan.filed, plan.origin, known = fingerprints.of_scene(plan), match.origin, match.known
    if not known:
        prepared_scenes.store(table, plan)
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
    prepared_scenes.store(table, replace(plan, picture=known.picture, played=known.played))
    return match.report("scene", "updated")


def _import_notes(table: Table, matcher: Matcher, written: Sequence[Note]) -> tuple[list[Imported], dict[str, int]]:
    """Import the notes, and return the report with the ids of all that a scene may hand out."""
    titles = [note.title for note in written]
    matches = matcher.match(titles, gm_notes(table), lambda note: note.title, limits.ASPECT)
    report = [_import_note(table, match, note) for match, note in zip(matches, written, strict=True)]
    return report, _ids_by_name({note.title: note.id for note in gm_notes(table)}, matches)


def _import_note(table: Table, match: Match[Note], in_file: Note) -> Imported:
    """Add or update one note, unless the GM has changed it or shown it to someone."""
    known = match.known
    note = notes.checked(Note(title=match.name, text=in_file.text, author=table.user, known_to=[], by_gm=True))
    note.about, note.shared = in_file.about, in_file.shared
    note.filed, note.origin = fingerprints.of_note(note), match.origin
    if not known:
        notes.store(table, note)
        return match.report("note", "added")
    if known.filed is not None:
        known.origin = match.origin
    current = fingerprints.of_note(known)
    if note.filed in (current, known.filed):
        return match.report("note", "unchanged")
    if current != known.filed or known.known_to != []:  # someone has read it as it is
        return match.report("note", "kept", clash=known.filed is None)
    known.text, known.about, known.shared, known.filed = note.text, note.about, note.shared, note.filed
    return match.report("note", "updated")


def gm_notes(table: Table) -> list[Note]:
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
    plans, written = table.docs.every(PreparedScene), _with_distinct_titles(gm_notes(table))
    names = {one.id: one.name for one in table.docs.roster()}
    names |= {plan.id: plan.name for plan in plans} | {note.id: note.title for note in written}
    in_play = {one.id: one.name for one in table.docs.roster() if one.kind.in_play or one.kind.on_offer}
    npcs = [one for one in table.docs.every(Character) if one.kind.in_the_gms_cast]
    return Adventure(
        table.campaign.name,
        tuple(adventure_npcs.export_npc(table, one) for one in npcs),
        tuple(_export_scene(table, plan, names) for plan in plans),
        tuple(written),
        tuple(stunts.beyond_the_built_in(table)),
        exported=True,
        subjects={note.title: in_play[note.about] for note in written if note.about in in_play},
        heroes=tuple(adventure_npcs.export_npc(table, one) for one in heroes.offered(table)),
    )


def _export_scene(table: Table, plan: PreparedScene, names: Mapping[int, str]) -> SceneEntry:
    """Return a prepared scene as a file holds it, with names in place of ids."""
    beats = prepared_scenes.beats_of(table, plan)
    return SceneEntry(
        replace(plan, beats=[beat for beat in beats if isinstance(beat, PreparedCall | PreparedConflict)]),
        tuple((names[part.character], part.zone) for part in plan.cast),
        tuple((beat, tuple(names[key] for key in beat.victims)) for beat in beats if isinstance(beat, PreparedHazard)),
        tuple(names[beat.note] for beat in beats if isinstance(beat, Handout) and beat.note in names),
        tuple(names[beat.plan] for beat in beats if isinstance(beat, NextScene)),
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
