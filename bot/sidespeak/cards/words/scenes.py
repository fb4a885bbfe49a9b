"""Scenes, zones, movement, conflicts and turns."""

from collections.abc import Sequence

from sidespeak.cards.words.voice import Voice, fixed, whose, word
from sidespeak.english import possessive, quote, series
from sidespeak_rules.engine import stage, turns
from sidespeak_rules.moves import conflicts, movement, scenery, scenes
from sidespeak_rules.state.character import Character

_NAMED = 20  # characters in one sentence
_CARDS_NAMED = 10


def several(characters: Sequence[Character], voice: Voice) -> str:
    return series(map(voice.name, characters[:_NAMED])) + (" and more" if len(characters) > _NAMED else "")


def _cards_are_open(refused: scenes.CardsAreOpen, _voice: Voice) -> str:
    cards = series(f"card {card.label}" for card in refused.cards[:_CARDS_NAMED])
    still_open = f"Still open: {cards}{' and more' if len(refused.cards) > _CARDS_NAMED else ''}."
    return f"{still_open} If the scene ends now, what is open is dropped. End it anyway?"


def _scene_began(fact: scenes.SceneBegan, _voice: Voice) -> str:
    return f"The scene is {fact.name}" + (f", with {series(map(quote, fact.aspects))}" if fact.aspects else "")


def _gone(fact: scenes.GoneFromScene, _voice: Voice) -> str:
    gone = [*map(quote, fact.aspects), *(f"the spell on {quote(place)}" for place in fact.enchanted)]
    return f"Gone from the scene: {series(gone)}"


def _aspect_set(fact: scenery.AspectSet, _voice: Voice) -> str:
    aspect = fact.aspect
    kind = ("hidden " if fact.hidden else "") + ("fragile" if aspect.placed and aspect.placed.fragile else "sticky")
    lasts = aspect.placed.lasts if aspect.placed else "scene"
    lasting = f", for the {lasts}" if lasts != "scene" and aspect.character else ""
    return f"{quote(aspect.name)} {'is' if fact.new else 'is now'} a {kind} aspect of {whose(aspect)}{lasting}"


def _moves(characters: Sequence[Character], voice: Voice, singular: str, plural: str) -> str:
    return f"{several(characters, voice)} {plural}" if characters[1:] else voice.does(characters[0], singular, plural)


def _elsewhere(refused: stage.Elsewhere, voice: Voice) -> str:
    advice = (
        "/scene enter brings them here, and /scene list shows who is where."
        if voice.table.is_gm
        else "The GM can bring them in."
    )
    return f"{refused.character.name} is not in this scene. {advice}"


def _who_comes(asked: scenes.WhoComes, _voice: Voice) -> str:
    why = "A scene in a private thread is a secret from everyone else."
    if asked.ends_a_conflict:
        why = "If the whole party comes, a conflict that is under way elsewhere ends."
    elif asked.ends_a_split:
        why = "The party is split. If all of it comes, the scenes that it leaves end."
    return f"Who is in this scene? {why}"


def _cast_is_busy(refused: scenes.CastIsBusy, voice: Voice) -> str:
    fighting = any(voice.table.at(one.scene).setting.conflict for one in refused.busy)
    where = "a conflict" if fighting else "another scene"
    return (
        f"{_moves(refused.busy, voice, 'is', 'are')} in this scene's cast, but also in {where} that is still going on. "
        "Should they leave it and come here?"
    )


def _place_is_taken(refused: scenes.PlaceIsTaken, voice: Voice) -> str:
    return (
        f"A channel or a thread holds one scene, and this one would go on with {several(refused.staying, voice)}. "
        "Start the new one in a thread of its own: a private thread keeps it secret."
    )


def _zone_laid(fact: scenery.ZoneLaid, _voice: Voice) -> str:
    if fact.neighbour:
        return f"The zone {fact.name} joins {fact.neighbour}, with a border of {fact.border}"
    return f"The zone {fact.name} is laid out"


def _moved(fact: movement.Moved, voice: Voice) -> str:
    parts = [f"{voice.does(fact.character, 'moves', 'move')} to {fact.zone}"]
    if fact.penalty:
        whose = "its helm's" if fact.character.role == "vehicle" else "their"
        when = " in the next exchange" if fact.already_acted else ""
        parts.append(f"for {-fact.penalty} on {whose} main roll{when}")
    if fact.detached:
        parts.append("and acts alone until the scene ends")
    return ", ".join(parts)


def _surprised(fact: conflicts.Surprised, voice: Voice) -> str:
    how = "but will defend as usual" if fact.ignores_it else "and will defend as Mediocre in the first exchange"
    return f"{voice.does(fact.character, 'is', 'are')} surprised, {how}"


def _in_the_way(refused: movement.BlockMayBeInTheWay, voice: Voice) -> str:
    blocks = series(f"{block.name} is blocking {quote(block.action)}" for block in refused.blocks)
    advice = voice.if_option("past", "Next time you can name the block, or none, with the option past.")
    return f"{blocks}. Is that in the way to {refused.goal}? Answer here.{advice}"


def _left_out(fact: conflicts.LeftOut, voice: Voice) -> str:
    absent = several(fact.absent[-10:], voice)
    return f"Left out, from earlier scenes: {absent}. They join when they act, or by /scene enter"


def _no_turn_left(refused: conflicts.NoTurnLeft, _voice: Voice) -> str:
    if refused.character:
        return f"{refused.character.name} has no turn left in this exchange."
    return "Nobody has a turn left. /conflict end finishes the conflict."


word(stage.Entered, lambda f, v: f"{_moves(f.characters, v, 'enters', 'enter')} the scene")
word(stage.Left, lambda f, v: f"{_moves(f.characters, v, 'leaves', 'leave')} the scene")
word(scenes.Rejoined, lambda f, v: f"{_moves(f.characters, v, 'is', 'are')} back")
word(
    stage.StillASecret,
    lambda f, v: (
        f"{_moves(f.characters, v, 'comes', 'come')} along unseen, because the others have not met them. "
        "Use /npc reveal to show them"
    ),
)
word(stage.YouAreInAScene, lambda f, _: f"You are in this scene: {f.name}.")
word(stage.Elsewhere, _elsewhere)
word(scenes.WhoComes, _who_comes)
word(scenes.CastIsBusy, _cast_is_busy)
word(scenes.PlaceIsTaken, _place_is_taken)
word(
    scenes.AlreadyInScene,
    lambda r, _: f"{r.character.name} is in this scene already. /move free:true changes their zone.",
)
word(scenes.NotInScene, lambda r, _: f"{r.character.name} is not in this scene.")
fixed(
    scenery.ZonesDoNotLast, "Zones end with their scene, so an aspect on one can't outlast it. Leave zone or lasts out."
)
word(
    scenery.SessionAspectsGone,
    lambda f, v: (
        f"Gone with the session{f', from {v.name(f.bearer)}' if f.bearer else ''}: {series(map(quote, f.names))}"
    ),
)
word(scenes.SceneBegan, _scene_began)
word(scenes.SceneEnded, lambda f, _: f"{f.name or 'The scene'} ends")
word(scenes.GoneFromScene, _gone)
word(scenery.AspectSet, _aspect_set)
word(scenery.AspectCameToLight, lambda f, _: f"{quote(f.aspect.name)} comes to light on {whose(f.aspect)}")
word(scenery.AspectRemoved, lambda f, _: f"{quote(f.aspect.name)} is gone from {whose(f.aspect)}")
word(scenery.ZoneLaid, _zone_laid)
word(scenes.CardsAreOpen, _cards_are_open)
fixed(scenery.ZoneOrCharacter, "An aspect goes on a zone or on a character, not both.")
word(scenery.AlreadyAnAspect, lambda r, v: f"That is already an aspect of {v.place(r.of)}.")
word(
    scenery.ZoneExists,
    lambda r, _: f"There is a zone called {quote(r.name)}. To set one of its borders, name the other zone with joins.",
)
word(
    scenery.BorderNeedsTwoZones,
    lambda r, _: f"A border lies between two zones, and {r.zone} has no other before it. Write: Deck; Rigging (2).",
)

word(movement.Moved, _moved)
word(movement.MovingCosts, lambda f, _: f"That is {-f.penalty} on card {f.contest.label}")
word(movement.ShiftsNeeded, lambda f, _: f"Shifts needed: {', '.join(f'{leg.zone} {leg.cost}' for leg in f.legs[:5])}.")
word(movement.AlreadyThere, lambda r, _: f"{r.character.name} is already in {r.zone}.")
word(movement.NoWay, lambda r, _: f"No way joins {r.start} to {r.goal}. The GM can add one with /scene zone.")
word(movement.GoesWithLeader, lambda r, _: f"{r.minions.name} go where {r.leader.name} goes. /npc detach frees them.")
word(movement.BlockMayBeInTheWay, _in_the_way)

word(conflicts.ConflictBegan, lambda f, v: f"A {f.kind} conflict begins. The order is {several(f.order, v)}")
word(conflicts.LeftOut, _left_out)
fixed(conflicts.ConflictEnded, "The conflict ends")
word(conflicts.Surprised, _surprised)
word(conflicts.TurnPassed, lambda f, v: f"The turn passes from {several(f.characters, v)}")
word(conflicts.Held, lambda f, v: f"{v.does(f.character, 'holds', 'hold')}, to act later in this exchange")
word(conflicts.PlacedInOrder, lambda f, v: f"{v.does(f.character, 'is', 'are')} number {f.position} in the order")
word(conflicts.LeftConflict, lambda f, v: f"{v.does(f.character, 'leaves', 'leave')} the conflict")
fixed(
    conflicts.ConflictUnderWay,
    "A conflict is already under way. /conflict end finishes it, and /conflict add brings someone in.",
)
fixed(conflicts.NobodyPresent, "Nobody is present to fight. Add someone with /npc add or /character create.")
fixed(
    conflicts.TooLateForSurprise,
    "Surprise lasts for the first exchange only. For a later one, use /adjust defence-modifier.",
)
word(conflicts.NoTurnLeft, _no_turn_left)
word(
    conflicts.AlreadyHolding,
    lambda r, _: f"{r.character.name} is already holding. Act when you like, or pass with /conflict next.",
)
word(
    conflicts.AlreadyInConflict,
    lambda r, _: f"{r.character.name} is already in the conflict. To move them in the order, give a position.",
)
word(conflicts.NotInConflict, lambda r, _: f"{r.character.name} is not in the conflict.")

word(turns.ExchangeBegan, lambda f, _: f"Exchange {f.exchange} begins")
word(turns.YourTurn, lambda f, v: f"It is {possessive(v.name(f.character))} turn.")
word(turns.ExchangeOpen, lambda f, _: f"Exchange {f.exchange} is open: act in any order.")
word(turns.AlreadyActed, lambda f, v: f"{v.name(f.character)} has already acted in this exchange.")
word(turns.OutOfTurn, lambda f, v: f"Out of turn: it is {possessive(v.name(f.up))}.")
word(turns.TurnRegained, lambda f, v: f"{possessive(v.name(f.character))} turn is not over")
word(turns.ExchangeReopened, lambda f, _: f"It is exchange {f.exchange} again")
fixed(turns.TurnStays, "Play has gone on to a later exchange, so the turn stays where it is")
fixed(turns.NoConflict, "There is no conflict under way. The GM starts one with /conflict start.")
