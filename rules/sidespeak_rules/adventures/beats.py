"""Playing the beats of a prepared scene, and remembering which have been played."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from sidespeak_rules.adventures import fingerprints
from sidespeak_rules.engine import people, stage
from sidespeak_rules.engine.action import Action, CharacterId, Words
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.extras.hazards import Strike
from sidespeak_rules.facts import Refused
from sidespeak_rules.moves.campaign.notes import AddNote, RevealNote
from sidespeak_rules.moves.conflicts import StartConflict
from sidespeak_rules.moves.rolls.calls import CallForRolls
from sidespeak_rules.moves.scenes import prepared_scenes
from sidespeak_rules.moves.scenes.ending import player_characters
from sidespeak_rules.moves.scenes.prepared_scenes import PrepareScene
from sidespeak_rules.state.preparation import (
    Beat,
    Handout,
    NextScene,
    Note,
    PreparedCall,
    PreparedConflict,
    PreparedHazard,
    PreparedScene,
)
from sidespeak_rules.text import NotThere, key


class AlreadyPlayed(Refused):
    pass


def current_plan(table: Table) -> PreparedScene | None:
    """Return the prepared scene that the table's scene was opened from, as it is now. Only the GM gets one."""
    return table.docs.peek_as(PreparedScene, table.peek_scene.plan) if table.is_gm else None


def following(table: Table) -> list[NextScene]:
    """List for the GM the scenes that follow this prepared scene, or else the one that ended here last."""
    scene = table.peek_scene
    plan = table.docs.peek_as(PreparedScene, scene.plan or scene.last_plan) if table.is_gm else None
    return [beat for beat in prepared_scenes.beats_of(table, plan) if isinstance(beat, NextScene)] if plan else []


def key_of(beat: Beat) -> int:
    """Return the number that stands for a beat."""
    return fingerprints.of_fields(beat)


def is_played(table: Table, beat: Beat) -> bool:
    """Say whether a beat of the table's scene has been played."""
    scene = table.peek_scene
    match beat:
        case Handout():
            return any(scene.room.knows(note.known_to) for note in table.docs.peek_all(Note, [beat.note]))
        case NextScene():
            return any(plan.played for plan in table.docs.peek_all(PreparedScene, [beat.plan]))
    return key_of(beat) in scene.beats_played


class PlayBeat(Action):
    """Play one of this scene's handouts, calls or hazards, or its conflict. The next scene is `StartScene`'s job."""

    gm_only = where_typed = True
    plan: int
    beat: int  # its key
    again: bool = False  # without this, a second press of the same button is refused
    who: tuple[CharacterId, ...] = ()  # for a call: who rolls, if not everyone

    def apply(self, table: Table) -> None:
        plan = current_plan(table)
        beats = {key_of(beat): beat for beat in prepared_scenes.beats_of(table, plan)} if plan else {}
        if table.scene.plan != self.plan or self.beat not in beats:
            raise NotThere
        if is_played(table, beats[self.beat]) and not self.again:
            raise AlreadyPlayed
        action = _action_for(table, beats[self.beat], self.who)
        table.require(type(action))
        table.secrecy.scene_wide = action.reach == "scene"
        stage.locate(table, action)
        action.apply(table)
        _mark(table, beats[self.beat], beats.values())


def _mark(table: Table, beat: Beat, among: Iterable[Beat]) -> None:
    """Record that one of a scene's beats has been played, and forget any that it no longer has."""
    table.scene.beats_played = sorted({key_of(beat), *table.scene.beats_played} & set(map(key_of, among)))


def _action_for(table: Table, beat: Beat, who: tuple[int, ...]) -> Action:
    """Return the action that plays a beat. A hazard passes over those of its victims who are not in the scene."""
    match beat:
        case Handout():
            return RevealNote(beat.note)
        case PreparedCall():
            return CallForRolls(beat.skill, beat.difficulty, who, beat.secret)
        case PreparedConflict():
            return StartConflict(beat.conflict)
        case PreparedHazard():
            party = player_characters(table) if beat.party else []
            victims = tuple(one.id for one in people.cast(table) if one.id in beat.victims or one in party)
            stress, rating = (None, beat.size) if beat.rolled else (beat.size, None)
            zones = tuple(map(key, beat.zones))
            return Strike(
                beat.name, victims, zones, beat.everyone, stress, rating, beat.defence, beat.track, beat.repeat
            )
    raise NotThere


class WriteHandout(Action):
    """Write a secret note, and make it a handout of a prepared scene."""

    gm_only = where_typed = True
    plan: int
    title: Words = ""
    text: Words = ""

    def apply(self, table: Table) -> None:
        plan = table.docs.get(PreparedScene, self.plan)
        AddNote(self.title, self.text, secret=True).apply(table)
        PrepareScene(replace(plan, beats=[*plan.beats, Handout(max(table.docs.ids(Note)))])).apply(table)


class Beats(Topic):
    """Playing what the GM has prepared for the scene that is under way."""

    actions = (PlayBeat, WriteHandout)

    def options(self, table: Table) -> Iterator[Action]:
        """Propose playing each of the scene's beats, and writing another handout for it."""
        if plan := current_plan(table):
            yield WriteHandout(plan.id)
            for beat in prepared_scenes.beats_of(table, plan):
                if not isinstance(beat, NextScene):
                    yield PlayBeat(plan.id, key_of(beat), is_played(table, beat))

    def conflict_begins(self, table: Table) -> None:
        """Count the prepared conflict as played, however it was started."""
        if (plan := current_plan(table)) and (fight := table.scene.conflict):
            _mark(table, PreparedConflict(fight.kind), prepared_scenes.beats_of(table, plan))
