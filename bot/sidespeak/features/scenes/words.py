"""The words for scenes, their aspects and zones, and who enters or leaves them."""

from collections.abc import Sequence

from sidespeak.english import quote, series
from sidespeak.features.npcs.words import descriptions
from sidespeak.features.shared.voice import Voice, fixed, several, whose, word
from sidespeak_rules.adventures import beats
from sidespeak_rules.engine import stage
from sidespeak_rules.moves.scenes import ending, entering, prepared_scenes, scene_setup, starting
from sidespeak_rules.state.character import Character

_CARDS_NAMED = 10


def _cards_are_open(refused: ending.CardsAreOpen, _voice: Voice) -> str:
    cards = series(f"card {card.label}" for card in refused.cards[:_CARDS_NAMED])
    still_open = f"Still open: {cards}{' and more' if len(refused.cards) > _CARDS_NAMED else ''}."
    return f"{still_open} If the scene ends now, what is open is dropped. End it anyway?"


def _scene_began(fact: starting.SceneBegan, _voice: Voice) -> str:
    return f"The scene is {fact.name}" + (f", with {series(map(quote, fact.aspects))}" if fact.aspects else "")


def _gone(fact: ending.GoneFromScene, _voice: Voice) -> str:
    gone = [*map(quote, fact.aspects), *(f"the spell on {quote(place)}" for place in fact.enchanted)]
    return f"Gone from the scene: {series(gone)}"


def _aspect_set(fact: scene_setup.AspectSet, _voice: Voice) -> str:
    aspect = fact.aspect
    kind = ("hidden " if fact.hidden else "") + ("fragile" if aspect.placed and aspect.placed.fragile else "sticky")
    lasts = aspect.placed.lasts if aspect.placed else "scene"
    lasting = f", for the {lasts}" if lasts != "scene" and aspect.character else ""
    return f"{quote(aspect.name)} {'is' if fact.new else 'is now'} a {kind} aspect of {whose(aspect)}{lasting}"


def _with_verb(characters: Sequence[Character], voice: Voice, singular: str, plural: str) -> str:
    return f"{several(characters, voice)} {plural}" if characters[1:] else voice.does(characters[0], singular, plural)


def _elsewhere(refused: stage.Elsewhere, voice: Voice) -> str:
    advice = (
        "/scene enter brings them here, and /scene list shows who is where."
        if voice.table.is_gm
        else "The GM can bring them in."
    )
    return f"{refused.character.name} is not in this scene. {advice}"


def _who_comes(asked: starting.WhoComes, _voice: Voice) -> str:
    why = "A scene in a private thread is a secret from everyone else."
    if asked.ends_a_conflict:
        why = "If the whole party comes, a conflict that is under way elsewhere ends."
    elif asked.ends_a_split:
        why = "The party is split. If all of it comes, the scenes that it leaves end."
    return f"Who is in this scene? {why}"


def _cast_is_busy(refused: starting.CastIsBusy, voice: Voice) -> str:
    fighting = any(voice.table.at(one.scene).peek_scene.conflict for one in refused.busy)
    where = "a conflict" if fighting else "another scene"
    return (
        f"{_with_verb(refused.busy, voice, 'is', 'are')} in this scene's cast, "
        f"but also in {where} that is still going on. Should they leave it and come here?"
    )


def _place_is_taken(refused: starting.PlaceIsTaken, voice: Voice) -> str:
    return (
        f"A channel or a thread holds one scene, and this one would go on with {several(refused.staying, voice)}. "
        "Start the new one in a thread of its own: a private thread keeps it secret."
    )


def _zone_laid(fact: scene_setup.ZoneLaid, _voice: Voice) -> str:
    if fact.neighbour:
        return f"The zone {fact.name} joins {fact.neighbour}, with a border of {fact.border}"
    return f"The zone {fact.name} is laid out"


word(
    stage.Entered,
    lambda f, v: f"{_with_verb(f.characters, v, 'enters', 'enter')} the scene{descriptions(f.characters, v)}",
)
word(stage.Left, lambda f, v: f"{_with_verb(f.characters, v, 'leaves', 'leave')} the scene")
word(ending.Rejoined, lambda f, v: f"{_with_verb(f.characters, v, 'is', 'are')} back")
word(
    stage.StillASecret,
    lambda f, v: (
        f"{_with_verb(f.characters, v, 'comes', 'come')} along unseen, because the others have not met them. "
        "Use /npc reveal to show them"
    ),
)
word(stage.YouAreInAScene, lambda f, _: f"You are in this scene: {f.name}.")
word(stage.Elsewhere, _elsewhere)
word(starting.WhoComes, _who_comes)
word(starting.CastIsBusy, _cast_is_busy)
word(starting.PlaceIsTaken, _place_is_taken)
word(
    entering.AlreadyInScene,
    lambda r, _: f"{r.character.name} is in this scene already. /move free:true changes their zone.",
)
word(entering.NotInScene, lambda r, _: f"{r.character.name} is not in this scene.")
fixed(
    scene_setup.ZonesDoNotLast,
    "Zones end with their scene, so an aspect on one can't outlast it. Leave zone or lasts out.",
)
word(
    scene_setup.SessionAspectsGone,
    lambda f, v: (
        f"Gone with the session{f', from {v.name(f.bearer)}' if f.bearer else ''}: {series(map(quote, f.names))}"
    ),
)
word(starting.SceneBegan, _scene_began)
word(ending.SceneEnded, lambda f, _: f"{f.name or 'The scene'} ends")
word(ending.GoneFromScene, _gone)
word(scene_setup.AspectSet, _aspect_set)
word(scene_setup.AspectCameToLight, lambda f, _: f"{quote(f.aspect.name)} comes to light on {whose(f.aspect)}")
word(scene_setup.AspectRemoved, lambda f, _: f"{quote(f.aspect.name)} is gone from {whose(f.aspect)}")
word(scene_setup.ZoneLaid, _zone_laid)
word(ending.CardsAreOpen, _cards_are_open)
fixed(scene_setup.ZoneOrCharacter, "An aspect goes on a zone or on a character, not both.")
word(scene_setup.AlreadyAnAspect, lambda r, v: f"That is already an aspect of {v.place(r.of)}.")
word(
    scene_setup.ZoneExists,
    lambda r, _: f"There is a zone called {quote(r.name)}. To set one of its borders, name the other zone with joins.",
)
word(
    scene_setup.BorderNeedsTwoZones,
    lambda r, _: f"A border lies between two zones, and {r.zone} has no other before it. Write: Deck; Rigging (2).",
)


word(
    prepared_scenes.ScenePrepared,
    lambda f, _: f"The scene {quote(f.plan.name)} is {'prepared' if f.new else 'changed'}",
)
word(prepared_scenes.PlanRemoved, lambda f, _: f"The prepared scene {quote(f.name)} is removed")
word(
    prepared_scenes.NoSuchZone,
    lambda r, _: f"{r.scene} has no zone {quote(r.zone)} for {r.character.name}. Give its cast again.",
)
word(
    prepared_scenes.HazardLacksZone,
    lambda r, _: f"The hazard {quote(r.hazard)} needs the zone {quote(r.zone)}. Keep it, or remove the hazard first.",
)
fixed(beats.AlreadyPlayed, "You have already played that. To play it again, open /gm and tap it there.")
word(prepared_scenes.PlanIsUnchanged, lambda r, _: f"{r.plan.name} is prepared just so already. /scene list shows it.")
word(prepared_scenes.LeftTheCast, lambda f, _: f"{f.name} is no longer in the cast of {series(f.scenes)}")
