"""Preparing pieces of art, casting with them, and ending spells."""

from sidespeak_rules import catalog, limits
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Casting, Contest, Side
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.magic import CASTING_SKILLS, PLACE_DIFFICULTY, Spell
from sidespeak_rules.mechanics import actions, fate, people, secrecy, sides, waiting
from sidespeak_rules.mechanics.sides import NONE, Extras
from sidespeak_rules.names import candidates, match
from sidespeak_rules.scene import Scene
from sidespeak_rules.text import clean, count, quote, room_for, series, within


def _magus(character: Character) -> Character:
    if not character.sheet.magus:
        raise Refused(
            f"Only a magus works magic, and {character.name} is not one. A Wild Talent is /invoke effect:story."
        )
    return people.ready(character)


def cast(
    game: Game,
    target: str | None = None,
    *,
    place: str | None = None,
    effect: str = "boost",
    skill: str | None = None,
    rolls: int = 1,
    using: str | None = None,
    piece: str | None = None,
    extras: Extras = NONE,
    as_: str | None = None,
) -> None:
    caster = _magus(waiting.taking_action(game, as_))
    if (target is None) == (place is None):
        raise Refused("A spell is on a person or on a place. Give either target or place.")
    if target is not None and skill is None:
        raise Refused("Say which skill the spell affects, with the option skill.")
    if place is not None and rolls != 1:
        raise Refused("A spell on a place lasts until the task is done, with no trade for duration. Leave rolls out.")
    subject = people.find(game, target) if target is not None else None
    stake = Casting(
        hinder=effect == "hinder",
        skill=catalog.skill(skill) if skill is not None else None,
        place=clean(place, "place", limits.ASPECT) if place is not None else None,
        rolls=within(rolls, "number of rolls", 1, limits.RANK),
    )
    chosen = match(using, CASTING_SKILLS, "casting skill") if using else max(CASTING_SKILLS, key=caster.rank)
    contest = Contest(id=game.new_id(), stake=stake, actor=sides.side_for(game, caster, chosen, extras))
    contest.notes.append(_pay_for_casting(game, caster, piece))
    if subject:
        contest.defence = Side(subject.id, game.name(subject), "Resolve")
    else:
        contest.difficulty = PLACE_DIFFICULTY
    actions.open_card(game, contest, past=extras.past)


def _pay_for_casting(game: Game, caster: Character, piece: str | None) -> str:
    if piece is not None or caster.pieces:
        hint = f"{caster.name} holds {series(map(quote, caster.pieces)) or 'none'}."
        used = caster.pieces[0] if piece is None else match(piece, caster.pieces, "prepared piece", hint=hint)
        caster.pieces.remove(used)
        if caster.secret_sheet or not caster.shows(used, game.room):
            game.names_a_secret |= piece is not None
            return "Uses a prepared piece."
        return f"Uses {quote(used)} ({len(caster.as_seen_by(game.room).pieces)} left)."
    if not caster.sheet.somatic:
        raise Refused(f"A physical magus casts only with a prepared piece, and {caster.name} has none. Use /prepare.")
    fate.spend(game, caster, 1, "casting with no prepared piece")
    return f"Spontaneous: 1 fate point{fate.balance(game, caster)}."


def prepare(game: Game, piece: str, *, pay: bool = False, as_: str | None = None) -> None:
    magus = _magus(waiting.acting(game, as_))
    name = clean(piece, "piece", limits.ASPECT)
    if game.scene.conflict:
        raise Refused("Nobody prepares during a conflict. Wait until it ends.")
    room_for(len(magus.pieces), "prepared pieces", limits.PIECES)
    allowance = f"{magus.name} has used all {count(magus.sheet.free_pieces(game.settings), 'free preparation')}"
    if magus.preparations_left(game.settings):
        magus.prepared += 1
        cost = f"{count(magus.preparations_left(game.settings), 'free preparation')} left"
    elif magus.sheet.somatic:
        raise Refused(f"{allowance}, and a somatic magus can't buy more. Rest, or /cast with none for a fate point.")
    elif not pay:
        raise Refused(f"{allowance}. Another costs 1 fate point: add pay:true.")
    else:
        fate.spend(game, magus, 1, "an extra piece")
        cost = f"for a fate point{fate.balance(game, magus)}"
    with secrecy.writing_on(game, magus):
        magus.pieces.append(name)
    game.tell_of(magus, f"{magus} prepares {quote(name)}, {cost}", private=True)


def renew(magus: Character) -> None:
    """Free preparations renew, less the pieces still held."""
    magus.prepared = len(magus.pieces)


def dispel(game: Game, on: str) -> None:
    """End the user's spells on a place or a person; the GM ends anyone's."""
    bearer: Character | Scene = game.scene
    viewer = game.viewer
    places = [spell.place for spell in game.scene.spells if spell.place and viewer.knows(spell.known_to)]
    if candidates(on, places) or not candidates(on, [one.name for one in people.listed(game)]):
        place = match(on, places, "enchanted place", hint="Name the place or the character that the spell is on.")
        where, found = quote(place), [spell for spell in bearer.spells if spell.place == place]
    else:
        bearer = people.find(game, on)
        where, found = game.name(bearer), [spell for spell in bearer.spells if spell.rolls_left]
    ended = [spell for spell in found if game.is_gm or _cast_by_user(game, spell)]
    if not ended:
        raise Refused(f"You have no spell on {where}. A spell is ended by its caster or the GM.")
    bearer.spells = [spell for spell in bearer.spells if spell not in ended]
    game.tell_those(min((spell.known_to for spell in ended), key=game.room.knows), f"The spell on {where} ends")


def _cast_by_user(game: Game, spell: Spell) -> bool:
    caster = game.docs.find(Character, spell.caster)
    return caster is not None and people.plays(game, caster)
