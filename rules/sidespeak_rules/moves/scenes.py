"""Scenes: starting and ending them, and who is in them. There is one to a channel or a thread."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from sidespeak_rules import limits
from sidespeak_rules.engine import aspects, people, stage, turns, waiting
from sidespeak_rules.engine.action import Action, CharacterId, SceneId, Words
from sidespeak_rules.engine.cards import offers, rolls
from sidespeak_rules.engine.secrets import thread_members
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused, Story
from sidespeak_rules.moves import calls, conflicts, prepared_scenes, recovery, scene_setup
from sidespeak_rules.state.approval_request import ApprovalRequest
from sidespeak_rules.state.audience import EVERYONE, GM, Viewer
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.card import Card
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.picture import Picture
from sidespeak_rules.state.preparation import PreparedScene
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.scene import Scene
from sidespeak_rules.text import Key, NotThere, clean, key


class CardsAreOpen(Refused):
    cards: tuple[Card, ...]
    ending: "EndScene | StartScene"  # what would end the scene in spite of them


class WhoComes(Refused):
    """The GM must say who comes to the new scene.

    A scene in a private thread is seldom for the whole party. Nor is a conflict ended, or a split party brought
    together, without asking.
    """

    at_hand: tuple[Character, ...]  # the player characters of those who play in that thread
    ends_a_conflict: bool = False
    ends_a_split: bool = False


class CastIsBusy(Refused):
    """Some of a prepared scene's cast are in another running scene, so the GM must say whether to take them."""

    busy: tuple[Character, ...]


class PlaceIsTaken(Refused):
    """This channel or thread has a running scene, with player characters who are not coming to the new one."""

    staying: tuple[Character, ...]


class AlreadyInScene(Refused):
    character: Character


class NotInScene(Refused):
    character: Character


class SceneBegan(Fact):
    name: str
    aspects: tuple[str, ...]
    text: str = ""
    picture: Picture | None = None

    def story(self) -> Story:
        return "began"


class SceneEnded(Fact):
    name: str

    def story(self) -> Story:
        return "ended"


class GoneFromScene(Fact):
    """The aspects, and the spells on places, that ended with a scene."""

    aspects: tuple[str, ...]
    enchanted: tuple[str, ...]


class Rejoined(Fact):
    characters: tuple[Character, ...]


def _open_cards(table: Table) -> tuple[Card, ...]:
    """Return this scene's cards that wait for an answer, apart from requests for approval."""
    cards = {wait.card.id: wait.card for wait in waiting.waits(table) if not isinstance(wait.card, ApprovalRequest)}
    return tuple(card for card in cards.values() if card.scene == table.action_scene)


class StartScene(Action):
    """Start a scene in the channel or thread where this is typed.

    A named scene that is already there ends, and play that had no name simply gains one. With nobody named the whole
    party comes, and the scenes that they leave end. A prepared scene's name opens a copy of it.
    """

    gm_only = where_typed = True
    reach = "scene"
    name: Words = ""
    aspects: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    zones: tuple[tuple[str, int], ...] = ()  # in a line, each with its border to the one before
    with_: tuple[CharacterId, ...] = ()
    whole_party: bool = False  # which must be said in a private thread, or to end a conflict or a split
    in_the_channel: bool = False  # although it is typed in a thread
    despite: int = 0  # the moment, as `Table.number`, at which the GM agreed to drop what is open
    take_busy_cast: bool | None = None  # whether to take its cast from other scenes; None asks

    def apply(self, table: Table) -> None:
        name = clean(self.name, "scene's name", limits.ASPECT)
        plan = prepared_scenes.meant_by(table, name) or PreparedScene(name=name)
        home = MAIN_SCENE if self.in_the_channel else table.thread or MAIN_SCENE
        coming = self._who_comes(table, home)
        ending = self._scenes_to_end(table, home, coming)
        cast = self._prepared_cast(table, plan, coming, staying_up=set(table.docs.ids(Scene)) - {home, *ending})
        for each in ending:
            _before_ending(table.at(each), going_on=cast)
        if not plan.id:
            room = Viewer.in_thread(home if home == table.private_thread else None)
            cast += stage.going_with(table, coming, room)
        if not table.docs.peek(home):
            limits.room_for(len(table.docs.ids(Scene)) - len(ending), "scenes at once", limits.SCENES)
            table.docs.add(Scene(home, secret=home == table.private_thread))
        table.action_scene = home
        came = self._change_scenes(table, home, ending, coming, cast)
        self._set_up(table, plan)
        if npcs := tuple(one for one in people.cast(table) if one.player is None and one.seen_by(table.secrecy.room)):
            table.news.tell(stage.Entered(npcs))
        stage.notify_entered(table, came)

    def _who_comes(self, table: Table, home: int) -> list[Character]:
        """Return those who were named, or else the party, or refuse if the GM must say who comes."""
        if self.with_:
            return [people.known(table, each) for each in self.with_]
        if home == table.private_thread and not self.whole_party:
            inside = table.secrecy.inside(home) - {table.campaign.gm}
            raise WhoComes(tuple(one for one in people.party(table) if inside.intersection(one.players)))
        party = people.party(table)
        places = {one.scene for one in party if one.stage != "offstage"}
        if not self.whole_party and any(table.at(each).peek_scene.conflict for each in places - {home}):
            raise WhoComes((), ends_a_conflict=True)
        if not self.whole_party and len(places) > 1:
            raise WhoComes((), ends_a_split=True)
        return party

    def _prepared_cast(
        self, table: Table, plan: PreparedScene, coming: Sequence[Character], staying_up: Collection[int]
    ) -> list[Character]:
        """Return the characters that a prepared scene brings in, or refuse if the GM must decide about busy ones."""
        found = (table.docs.find(Character, part.character) for part in plan.cast)
        cast = [one for one in found if one and one.role != "retired"]
        party = [*coming, *stage.going_with(table, coming, GM)]
        along = [one for each in party for one in stage.company(table, each)]
        busy = [one for one in cast if one.scene in staying_up and stage.is_busy(table, one) and one not in along]
        if busy and self.take_busy_cast is None:
            raise CastIsBusy(tuple(busy))
        return cast if self.take_busy_cast else [one for one in cast if one not in busy]

    def _scenes_to_end(self, table: Table, home: int, coming: Sequence[Character]) -> list[int]:
        """Return the ids of the scenes that end when this one starts, or refuse if they cannot end yet."""
        old = table.docs.peek(home)
        ending = [home] if isinstance(old, Scene) and old.name else []
        ending += self._emptied_scenes(table, home, coming)
        if self.with_ and isinstance(old, Scene) and old.is_up:
            staying = tuple(one for one in _player_characters(table.at(home)) if one not in coming)
            if staying:
                raise PlaceIsTaken(staying)
        still_open = tuple(card for each in ending for card in _open_cards(table.at(each)))
        if any(card.number >= self.despite for card in still_open):
            raise CardsAreOpen(still_open, replace(self, despite=table.number))
        return ending

    def _emptied_scenes(self, table: Table, home: int, coming: Sequence[Character]) -> list[int]:
        """Return the ids of the other running scenes whose player characters are all coming to this one.

        The channel's scene is left out if they were named, because it waits for them to come back.
        """
        left = sorted({one.scene for one in coming if one.stage != "offstage"} - {home})
        emptied = [each for each in left if all(one in coming for one in _player_characters(table.at(each)))]
        return [each for each in emptied if table.at(each).peek_scene.is_up and (each != MAIN_SCENE or not self.with_)]

    def _change_scenes(
        self, table: Table, home: int, ending: Sequence[int], coming: Sequence[Character], cast: Sequence[Character]
    ) -> tuple[Character, ...]:
        """End the old scenes, move everyone who is coming into the new one, and return those who entered."""
        waiting_for_it = [] if self.with_ or table.at(MAIN_SCENE).peek_scene.is_up else _npcs_for_next_scene(table)
        going_on = {one.id for each in (*coming, *cast) for one in stage.company(table, each)}
        for each in ending:
            _end_for_everyone(table.at(each), going_on=going_on)
        if home == MAIN_SCENE:
            stage.go_off(table, [one for one in _party_and_vehicles(table) if one.id not in going_on])
        came = stage.enter(table, [*coming, *waiting_for_it, *cast])
        for each in ending:
            _delete_scene(table.at(each), successor_id=home)
        return came

    def _set_up(self, table: Table, plan: PreparedScene) -> None:
        """Give the new scene its name, zones, positions and aspects, and report that it has begun."""
        scene = table.scene
        scene.name, scene.shoppers = plan.name, []
        scene_setup.lay_out_line(scene.zones, [*plan.zones, *self.zones])
        # A vehicle takes its crew along, so those with a place of their own are put there afterwards.
        for part in sorted(plan.cast, key=lambda each: not _is_a_vehicle(table, each.character)):
            if part.zone and (one := table.docs.find(Character, part.character)) and one.is_in(scene.id):
                people.put_in(table, one, scene_setup.zone(table, key(part.zone)).name)
        for name in (*plan.aspects, *self.aspects):
            aspects.place(table, scene, clean(name, "aspect", limits.ASPECT), fragile=False)
        shown = tuple(each.name for each in scene.aspects.placed if table.secrecy.room.knows(each.known_to))
        table.news.tell(SceneBegan(scene.name, shown, plan.text, plan.picture))
        for name in (*plan.hidden, *self.hidden):
            scene_setup.SetAspect(name, hidden=True).apply(table)


def _player_characters(table: Table) -> list[Character]:
    return [one for one in people.cast(table) if one.role == "player"]


def _is_a_vehicle(table: Table, character: int) -> bool:
    one = table.docs.peek(character)
    return isinstance(one, Character) and one.role == "vehicle"


def _party_and_vehicles(table: Table) -> list[Character]:
    return [*_player_characters(table), *stage.going_with(table, _player_characters(table), GM)]


def _npcs_for_next_scene(table: Table) -> list[Character]:
    """Return the NPCs who were added while no scene was under way, and who therefore join the next one."""
    main = table.at(MAIN_SCENE)
    ours = [one for each in _party_and_vehicles(main) for one in stage.company(main, each)]
    return [one for one in people.cast(main) if one.player is None and one.stage == "ready" and one not in ours]


class EndScene(Action):
    """End the scene, clearing stress, mild consequences, being taken out and temporary aspects.

    Its NPCs stay behind, off stage. Anyone else is then in the channel's scene.
    """

    gm_only = True
    reach = "scene"
    keep_stress: bool = False
    keep_mild: bool = False
    despite: int | None = None  # the moment, as `Table.number`, at which the GM agreed to drop what is open
    scene: SceneId | None = None

    def apply(self, table: Table) -> None:
        still_open = _open_cards(table)
        if self.despite is None and still_open:
            raise CardsAreOpen(still_open, replace(self, despite=table.number, scene=table.action_scene))
        if self.despite is not None and any(card.number >= self.despite for card in still_open):
            raise NotThere
        _before_ending(table)
        _end_for_everyone(table, keep_stress=self.keep_stress, keep_mild=self.keep_mild)
        _delete_scene(table, successor_id=MAIN_SCENE)


def _before_ending(table: Table, going_on: Sequence[Character] = ()) -> None:
    for topic in table.system.hooked[Topic.before_scene_ends]:
        topic.before_scene_ends(table, going_on)


def _end_for_everyone(
    table: Table, *, going_on: Collection[int] = (), keep_stress: bool = False, keep_mild: bool = False
) -> None:
    """End a scene for everyone in it.

    Those `going_on` are left where they are, for the next scene to take.
    """
    scene, cast = table.scene, people.cast(table)
    _close_cards(table)
    leaving = [one for one in cast if one.id not in going_on]
    crewed = [one for one in stage.going_with(table, leaving, EVERYONE) if one in leaving]
    table.news.tell(SceneEnded(scene.name))
    if scene.conflict:
        conflicts.EndConflict().apply(table)
    if scene.secret:
        thread_members.note_last_cast(table)
    sitting_out = _sitting_out(table)
    away = [one for one in table.docs.every(Character) if one.stage == "offstage"]
    back_to_a_fight = [one for one in leaving if _returns_to_a_conflict(table, one)]
    for one in [*cast, *(each for each in away if each.id in scene.left)]:
        if one not in back_to_a_fight:
            _end_for_character(table, one, keep_stress=keep_stress, keep_mild=keep_mild)
    _end_aspects(table, cast, away)
    behind = _npcs_left_behind(table, leaving, crewed)
    _reset_scene(table, cast, back_to_a_fight)
    stage.go_off(table, behind)
    returning = [one for one in (*leaving, *sitting_out) if one.player is not None and one.id not in going_on]
    _return_to_main_scene(table, [*returning, *crewed])


def _sitting_out(table: Table) -> list[Character]:
    """List the off-stage player characters who come back when this scene ends. Only the main scene has any."""
    return [one for one in people.party(table) if one.stage == "offstage"] if table.scene.id == MAIN_SCENE else []


def _npcs_left_behind(table: Table, leaving: Sequence[Character], crewed: Sequence[Character]) -> list[Character]:
    """List the NPCs who go off stage as the scene ends: those who do not travel with the party or its vehicles.

    If the scene had no name, only those who took part in it go.
    """
    with_the_party = [one for each in (*crewed, *_player_characters(table)) for one in stage.company(table, each)]
    npcs = [one for one in leaving if one.player is None and one not in with_the_party]
    return [one for one in npcs if table.scene.name or one.stage == "engaged"]


def _reset_scene(table: Table, cast: Sequence[Character], back_to_a_fight: Sequence[Character]) -> None:
    """Replace the scene with an unnamed one that keeps only what outlasts it, and mark its cast as ready."""
    scene = table.scene
    table.docs.add(Scene(scene.id, aspects=scene.aspects, alarms=scene.alarms, secret=scene.secret))
    for topic in table.system.hooked[Topic.scene_replaced]:
        topic.scene_replaced(table, scene, back_to_a_fight)
    for one in cast:
        one.stage = "ready"


def _close_cards(table: Table) -> None:
    """Close every roll, offer and call in this scene."""
    for roll in [each for each in table.docs.every(Roll) if each.scene == table.action_scene]:
        rolls.close(table, roll)
    for offer in [each for each in table.docs.every(Offer) if each.scene == table.action_scene]:
        offers.lapse(table, offer)
    calls.close_all(table)


def _end_aspects(table: Table, cast: Sequence[Character], away: Sequence[Character]) -> None:
    """End the aspects and free tags that last for this scene, and report those that were on the scene itself."""
    scene, makers = table.scene, {one.id for one in cast}
    for one in away:  # a tag on someone who is not here runs out with its maker's scenes
        if one.id not in scene.left and any(tag.maker in makers for tag in one.aspects.tags):
            one.aspects.end_scene()
    enchanted = tuple(spell.place for spell in scene.spells if spell.place and table.secrecy.room.knows(spell.known_to))
    gone = GoneFromScene(tuple(scene.aspects.end_scene(table.secrecy.room)), enchanted)
    if gone.aspects or gone.enchanted:
        table.news.tell(gone)
    table.backdrop.aspects.lapse_tags_of(makers)


def _returns_to_a_conflict(table: Table, character: Character) -> bool:
    """Say whether a player's character is going back to a conflict that they left in the main scene.

    If so they have had no breather, and do not recover when this scene ends.
    """
    main = table.at(MAIN_SCENE).peek_scene
    return table.action_scene != MAIN_SCENE and bool(character.player and main.conflict) and character.id in main.left


def _return_to_main_scene(table: Table, characters: Sequence[Character]) -> None:
    """Return characters to the main scene, and to any conflict that they left there."""
    main = table.at(MAIN_SCENE)
    if back := stage.enter(main, characters, introduce=False):
        main.news.announce(Rejoined(back))
    for one in (each for each in back if _returns_to_a_conflict(table, each)):
        turns.join(main, one)
    turns.call_latecomers(main, back)


def _end_for_character(table: Table, character: Character, *, keep_stress: bool, keep_mild: bool) -> None:
    """Clear whatever ends with a scene for one character, and report it."""
    was_out, character.wounds.taken_out = character.wounds.taken_out, False
    healed = recovery.heal(character, rest=0 if keep_mild else recovery.LENGTHS["breather"], boxes=not keep_stress)
    healed = replace(healed, was_out=was_out, aspects=tuple(character.aspects.end_scene(table.secrecy.room)))
    if character.side != "party" and (was_out or (character.is_a_group and healed.stress)):
        table.news.whisper(healed)  # in public, it would read as if beaten enemies had got up again
    elif was_out or healed.stress or healed.consequences or healed.aspects:
        table.news.tell_of(character, healed, secret=not character.wounds_known)
    for topic in table.system.hooked[Topic.scene_ends]:
        topic.scene_ends(table, character)


def _delete_scene(table: Table, successor_id: int) -> None:
    """Delete a scene that has ended, passing its alarms and remaining aspects to the scene that follows it.

    The main scene is emptied instead of being deleted.
    """
    scene = table.scene
    if scene.id == successor_id:
        return
    if scene.alarms or scene.aspects.placed:
        successor = table.at(successor_id).scene
        successor.alarms = [*successor.alarms, *scene.alarms][: limits.ALARMS]
        for placed in scene.aspects.placed[: max(0, limits.PLACED_ASPECTS - len(successor.aspects.placed))]:
            scene.aspects.hand_over(placed.name, successor.aspects)
    if scene.id == MAIN_SCENE:
        table.docs.add(Scene())
    else:
        table.docs.drop(scene)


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
        _return_to_main_scene(table, home)
        stage.go_off(table, [one for one in named if one not in home])


class Scenes(Topic):
    actions = (StartScene, EndScene, Enter, Leave)

    def options(self, table: Table) -> Iterator[Action]:
        if not table.is_gm:
            return
        yield StartScene(whole_party=table.private_thread is not None)
        yield from (StartScene(plan.name, whole_party=True) for plan in table.docs.every(PreparedScene))
        yield EndScene(despite=table.number)
        for one in people.present(table):
            yield Leave((one.id,)) if one.is_in(table.action_scene) else Enter((one.id,))
            if one.role == "player" and table.thread:
                yield StartScene(with_=(one.id,))
