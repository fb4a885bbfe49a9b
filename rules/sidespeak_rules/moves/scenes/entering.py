"""Bringing characters into a scene that is under way, and taking them out."""

from sidespeak_rules.engine import people, stage, turns
from sidespeak_rules.engine.action import Action, CharacterId
from sidespeak_rules.engine.table import Table
from sidespeak_rules.facts import Refused
from sidespeak_rules.moves.scenes import scene_setup
from sidespeak_rules.moves.scenes.ending import return_to_main_scene
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.character import Character
from sidespeak_rules.text import Key


class AlreadyInScene(Refused):
    character: Character


class NotInScene(Refused):
    character: Character


class Enter(Action):
    """Bring characters into this scene, and into its conflict."""

    gm_only = where_typed = True
    reach = "scene"
    characters_entering: tuple[CharacterId, ...]
    zone: Key | None = None

    def apply(self, table: Table) -> None:
        named = [people.known(table, each) for each in self.characters_entering]
        zone = None if self.zone is None else scene_setup.zone(table, self.zone).name
        for one in named:
            if one.is_in(table.action_scene):
                raise AlreadyInScene(one)
        came = stage.enter(table, named)
        for one in named:
            people.put_in(table, one, zone)
            if table.scene.conflict:
                turns.join_if_seen(table, one)
        if came:
            table.news.tell(stage.Entered(came), befell=[one.id for one in came])
        if unseen := tuple(one for one in named if one not in came):
            table.news.whisper(stage.Entered(unseen))
        stage.notify_entered(table, came)
        turns.call_latecomers(table, came)


class Leave(Action):
    """Take characters out of their scene.

    A player's characters go back from a thread's scene to the channel's. Anyone else goes off stage.
    """

    gm_only = True
    reach = "scene"
    characters_leaving: tuple[CharacterId, ...]

    def apply(self, table: Table) -> None:
        named = [people.known(table, each) for each in self.characters_leaving]
        for one in named:
            if not one.is_in(table.action_scene):
                raise NotInScene(one)
        if not table.scene.is_up or not all(one.seen_by(table.secrecy.room) for one in named):
            table.news.whisper(stage.Left(tuple(named)))
        home = [one for one in named if one.player is not None and table.action_scene != MAIN_SCENE]
        return_to_main_scene(table, home)
        stage.go_off(table, [one for one in named if one not in home])
