"""Moving characters into and out of scenes, and deciding which scene an action takes place in."""

from collections.abc import Collection, Iterable, Sequence
from copy import deepcopy

from sidespeak_rules.engine import attaching_followers, character_changes, people, sightings, turns, waiting
from sidespeak_rules.engine.action import Action, SceneId
from sidespeak_rules.engine.cards import offers, rolls
from sidespeak_rules.engine.secrets import thread_members
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused, Story
from sidespeak_rules.state.audience import EVERYONE, Viewer
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.card import Card
from sidespeak_rules.state.character import Character, LastSeen
from sidespeak_rules.state.documents import Listing
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_call import RollCall
from sidespeak_rules.state.scene import Scene


class Elsewhere(Refused):
    character: Character


class CardIsOpen(Refused):
    character: Character
    card: Card


class Entered(Fact):
    characters: tuple[Character, ...]
    by_acting: bool = False

    def recap_heading(self) -> Story | None:
        """Return "met" if anyone who entered has no player, and otherwise leave it out of recaps."""
        return "met" if any(one.player is None for one in self.characters) else None


class Left(Fact):
    characters: tuple[Character, ...]


class StillASecret(Fact):
    """Characters who were first met in secret have entered the scene, and are still hidden."""

    characters: tuple[Character, ...]


class YouAreInAScene(Fact):
    name: str


def locate(table: Table, action: Action) -> None:
    """Decide which scene an action takes place in.

    It is the scene of its card, or of the thread where it is typed, or else of its first character.
    """
    named = table.docs.peek_all(Character, action.characters())
    table.secrecy.named.update(user for one in named for user in one.players)
    viewer = table.viewer if named else EVERYONE
    named = [one for one in named if one.seen_by(viewer) and one.kind.in_play]
    cards = [card for card in map(table.docs.peek, action.cards()) if isinstance(card, Roll | Offer | RollCall)]
    table.action_scene = MAIN_SCENE if action.reach == "table" else table.user_scene
    if (given := next(action.values_of(SceneId), None)) is not None:
        table.action_scene = table.docs.get(Scene, given).id
    elif cards and table.secrecy.sees(cards[0]):
        table.action_scene = cards[0].scene
    elif not action.where_typed and action.reach != "table":
        _use_characters_scene(table, named, stays_put=action.stays_put)
    if action.needs_everyone_in_scene():
        for one in named:
            _bring_into_scene(table, one)


def _use_characters_scene(table: Table, named: Sequence[Character], *, stays_put: bool) -> None:
    """Move an action to its first character's scene, where that is called for.

    What concerns someone in a secret scene happens there, wherever it is typed.
    """
    on_stage = [one for one in named if one.stage != "offstage"]
    if not on_stage:
        return
    first = on_stage[0]
    if table.user_scene == MAIN_SCENE or first.veil or (stays_put and not on_stage[1:] and is_busy(table, first)):
        table.action_scene = first.scene
    for one in on_stage:
        if one.veil and (one.scene != table.action_scene or not table.viewer.knows([one.scene])):
            raise Elsewhere(one)


def is_busy(table: Table, character: Character) -> bool:
    """Say whether someone is in a scene that is under way."""
    return character.stage != "offstage" and table.at(character.scene).peek_scene.is_up


def _bring_into_scene(table: Table, character: Character) -> None:
    """Bring someone who acts or is targeted into the scene, or refuse if they are busy in another."""
    if not table.secrecy.in_the_open:  # a private action, which changes nothing on the board
        if character.scene != table.action_scene and character.stage != "offstage":
            raise Elsewhere(character)
        if character.unmet:
            character_changes.reveal(table, character)
        return
    if character.is_in(table.action_scene):
        return
    # Entering a secret scene brings a player into its thread, so nobody does that to another by targeting them.
    unwilling = table.peek_scene.secret and character.player is not None and not people.plays(table, character)
    # Nor does a player show the table someone whom they met in secret.
    unknown = character.unmet and not table.is_gm and not character.seen_by(table.secrecy.room)
    if is_busy(table, character) or unwilling or unknown:
        raise Elsewhere(character)
    if seen := enter(table, [character]):
        table.news.tell(Entered(seen, by_acting=True))


def company(table: Table, character: Character) -> list[Character]:
    """Return someone with the followers who go where they go, or a vehicle with its own crew of NPCs."""
    if character.kind.has_crew:
        return [character, *(one for member in _npc_crew(table, character) for one in company(table, member))]
    followers = [one for one in map(table.character, character.followers) if one.attached or one.kind.belongs_to_leader]
    at_hand = [one for one in followers if people.are_together(one, character) or one.stage == "offstage"]
    return [character, *at_hand]


def is_captured(table: Table, vehicle: Character) -> bool:
    """Say whether a player character from the other side has a vehicle's helm."""
    helm = people.helm(table, vehicle)
    return helm is not None and helm.kind.in_the_party and helm.side != vehicle.side


def _npc_crew(table: Table, vehicle: Character) -> list[Character]:
    """Return a vehicle's own crew of NPCs, or none if it has been captured."""
    if is_captured(table, vehicle):
        return []
    where = Listing.of(vehicle).scene
    npcs = [one.id for one in table.docs.roster() if one.player is None and one.scene == where]
    return [one for one in table.docs.peek_all(Character, npcs) if (one.aboard, one.side) == (vehicle.id, vehicle.side)]


def enter(table: Table, characters: Sequence[Character], *, introduce: bool = True) -> tuple[Character, ...]:
    """Bring characters into this scene, and return those who came and can be seen here.

    Anyone not yet met here is revealed, unless they were met in secret and only follow someone who is known.
    """
    introduced = {one.id for each in characters if each.unmet and introduce for one in company(table, each)}
    coming = {one.id: one for each in characters for one in company(table, each) if not one.is_in(table.action_scene)}
    _depart(table, list(coming.values()))
    for one in coming.values():
        attaching_followers.detach_those_ahead(table, one)
    scene = table.scene
    for one in coming.values():
        _update_last_seen(one, scene)
        one.scene, one.stage = scene.id, "ready"
    _reveal_newcomers(table, list(coming.values()), introduced)
    for one in coming.values():
        for topic in table.system.hooked[Topic.enters]:
            topic.enters(table, one)
    return tuple(one for one in coming.values() if one.seen_by(table.secrecy.room))


def _update_last_seen(character: Character, scene: Scene) -> None:
    """Make, keep or drop the last-seen copy of a character who is about to enter a scene."""
    if not scene.secret:
        _drop_last_seen(character)
    elif character.veil:
        for name in _secret_wounds(character):
            character.private[name] = sorted({*character.private[name], scene.id})
        character.veil.thread = scene.id
    else:
        character.veil = LastSeen(scene.id, deepcopy(character))
        character.veil.seen.aspects.tags = []  # their makers may leave the campaign before the copy is dropped


def _reveal_newcomers(table: Table, coming: Sequence[Character], introduced: Collection[int]) -> None:
    """Reveal those who are met for the first time, and tell the GM of any who stay hidden."""
    for one in coming:
        if one.unmet and (one.id in introduced or not one.known_to):
            character_changes.reveal(table, one)
    if unseen := tuple(one for one in coming if one.unmet and not one.seen_by(table.secrecy.room)):
        table.news.whisper(StillASecret(unseen))


def _secret_wounds(character: Character) -> set[str]:
    """Return the names of the consequences that a character took in their secret scene."""
    veil, names = character.veil, (each.name for each in character.wounds.consequences)
    return {name for name in names if veil and veil.thread in character.private.get(name, ())}


def _drop_last_seen(character: Character) -> None:
    """Show a character as they really are again, after a secret scene.

    Their wounds become public. Anything else that they gained there stays private to that thread.
    """
    for name in _secret_wounds(character):
        del character.private[name]
    character.veil = None


def go_off(table: Table, characters: Iterable[Character]) -> None:
    """Take characters off stage, so that they are in no scene.

    Someone from a secret scene is still shown as they were last seen, until they next enter a scene.
    """
    going = list({one.id: one for each in characters for one in company(table, each)}.values())
    _depart(table, going)
    for one in going:
        one.scene, one.stage = MAIN_SCENE, "offstage"


def _depart(table: Table, characters: Sequence[Character]) -> None:
    """Take people out of the scenes that they are in, and tell each scene that goes on."""
    places = {one.id: place for one in characters if (place := _scene_to_leave(table, one)) is not None}
    _require_no_waiting_card(table, characters, places.keys())
    for one in characters:
        sightings.record(table, one)
    for key in dict.fromkeys(places.values()):
        _leave_scene(table.at(key), [one for one in characters if places.get(one.id) == key])


def _require_no_waiting_card(table: Table, characters: Sequence[Character], leaving: Collection[int]) -> None:
    """Refuse to move anyone away from a roll or an offer of theirs that still needs an answer."""
    for card in (wait.card for wait in waiting.waits(table)) if characters else ():
        for one in characters:
            is_theirs = isinstance(card, Roll | Offer) and one.id in card.parties
            if is_theirs and (one.id in leaving or card.scene != table.action_scene):
                raise CardIsOpen(one, card)


def _leave_scene(table: Table, leaving: Sequence[Character]) -> None:
    """Take characters out of the table's scene, and announce it there if the scene is under way."""
    seen = tuple(one for one in leaving if one.is_in(table.action_scene) and one.seen_by(table.peek_scene.room))
    if table.peek_scene.is_up:
        if seen:
            table.news.announce(Left(seen))
        table.scene.left = sorted({*table.scene.left, *(one.id for one in leaving)})
    for one in leaving:
        leader = people.led_by(table, one)
        if leader and leader not in leaving:
            attaching_followers.detach_and_tell(table, one)
    for one in leaving:
        _withdraw_from(table, one)


def _scene_to_leave(table: Table, character: Character) -> int | None:
    """Return the scene that a character must be taken out of, if any.

    Someone off stage may have acted in private, and so have a roll, a block or a full defence in a scene.
    """
    if character.stage != "offstage":
        return character.scene
    held = [card.scene for card in rolls.cards_of(table, character)]
    topics = table.system.hooked[Topic.keeps_in_scene]
    held += [
        scene.id for scene in table.docs.every(Scene) if any(each.keeps_in_scene(scene, character) for each in topics)
    ]
    return next((each for each in held if each != table.action_scene), None)


def withdraw(table: Table, character: Character) -> None:
    """Close every card that is about a character, and remove them from every scene's records."""
    sightings.record(table, character)
    _withdraw_from(table.at(_scene_to_leave(table, character) or character.scene), character)
    with table.docs.only_looking():  # from off stage they may have acted privately in several scenes
        for there in table.every_scene():
            for topic in table.system.hooked[Topic.leaves]:
                topic.leaves(there, character)


def _withdraw_from(table: Table, character: Character) -> None:
    """Take a leaving character out of the table's scene: close their cards, and end their turns and records."""
    for card in rolls.cards_of(table, character):
        rolls.close(table, card)
    for offer in table.docs.every(Offer):
        if character.id in offer.parties:
            offers.lapse(table, offer)
    turns.leave(table, character)
    for topic in table.system.hooked[Topic.leaves]:
        topic.leaves(table, character)
    if table.peek_scene.secret:
        table.secrecy.named.update(character.players)
        if character.player:
            thread_members.keep_what_was_seen(table, character.player)


def notify_entered(table: Table, came: Iterable[Character]) -> None:
    """Tell players that they are now in a thread's scene, which also brings them into the thread."""
    users = people.answerers(table, (one for one in came if one.player))
    if table.action_scene != MAIN_SCENE and (others := [user for user in users if user != table.user]):
        table.news.call(others, YouAreInAScene(table.scene.name))


def _affected_scenes(table: Table) -> list[int]:
    """List the scenes that an action could affect."""
    scenes = {table.action_scene}
    for document in map(table.docs.held.get, table.docs.used):
        if isinstance(document, Scene | Character):
            scenes.add(document.id if isinstance(document, Scene) else document.scene)
    return sorted(scenes)


def pass_time(table: Table) -> bool:
    """Run the hazards and chases that are due after an action, and say whether that made any cards."""
    posted = len(table.record.posted)
    for key in (key for key in _affected_scenes(table) if table.at(key).peek_scene.has_hazard_or_chase):
        there = table.seen_from(key)
        for topic in table.system.hooked[Topic.time_passes]:
            topic.time_passes(there)
    return len(table.record.posted) > posted


def advance_all_turns(table: Table) -> None:
    """Move the turn on in each scene that an action could affect."""
    for key in _affected_scenes(table):
        turns.advance_and_notify(table.at(key))


def is_their_vehicle(table: Table, vehicle: Character, passenger: Character) -> bool:
    """Say whether a vehicle belongs to a passenger's side, or has been captured."""
    return vehicle.side == passenger.side or is_captured(table, vehicle)


def going_with(table: Table, going: Sequence[Character], seen_by: Viewer) -> list[Character]:
    """Return the vehicles that go along with these people to a scene whose audience is `seen_by`.

    One goes if it is their side's or they have taken its helm, if it is not taken out, and if all its player
    characters go. One that the next scene has not met stays behind, so that it stays a secret.
    """
    aboard = [(people.aboard(table, one), one) for one in going if one.kind.in_the_party]
    theirs = {vehicle.id: vehicle for vehicle, one in aboard if vehicle and is_their_vehicle(table, vehicle, one)}
    return [
        vehicle
        for vehicle in theirs.values()
        if not vehicle.out and (vehicle.seen_by(seen_by) or not vehicle.unmet)
        if all(one in going for one in people.crew(table, vehicle) if one.kind.in_the_party)
    ]
