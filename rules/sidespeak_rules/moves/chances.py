"""Asking for the odds: the real move is made on a copy of what the asker knows, and its dice are then counted."""

from copy import deepcopy
from typing import Literal

from sidespeak_rules import catalog, ladder, notation
from sidespeak_rules.campaign import Campaign
from sidespeak_rules.character import Character, Orders
from sidespeak_rules.contest import Contest, Side, Term
from sidespeak_rules.documents import Document, Documents
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.magic import CASTING_SKILLS
from sidespeak_rules.mechanics import clock, people, waiting
from sidespeak_rules.mechanics.sides import NONE, Extras
from sidespeak_rules.moves import attacking, casting, rolling
from sidespeak_rules.names import among, candidates
from sidespeak_rules.panel import Panel
from sidespeak_rules.sheet import Sheet
from sidespeak_rules.views import chances

Action = Literal["roll", "attack", "spell"]


def odds(
    game: Game,
    what: str | None = None,
    *,
    vs: str | None = None,
    target: str | None = None,
    action: Action | None = None,
    bonus_dice: int = 0,
    extras: Extras = NONE,
    as_: str | None = None,
) -> Panel:
    trial, sheets = _as_known(game)
    victim = people.find(trial, target) if target is not None else None
    if what and among(what, ("cast", "spell", "magic")):
        what, action = None, "spell"
    if bonus_dice and (action or ("attack" if victim else "roll")) != "roll":
        raise Refused("An attack gets its bonus dice from its weapon, and a spell has none. Leave bonus-dice out.")
    actor = waiting.taking_action(trial, as_, other_than=victim) if victim or action == "spell" else None
    if actor and not action:
        action = "spell" if actor.sheet.magus and what and among(what, CASTING_SKILLS) else "attack"

    if action == "spell" and actor:
        actor.pieces.append("a piece")
        place = None if victim else "a place"
        casting.cast(trial, target, place=place, skill="Weapons", using=what, extras=extras, as_=actor.name)
    elif action == "attack":
        if not actor or target is None:
            raise Refused("The odds of an attack need a target.")
        armed = what and not among(what, catalog.SKILLS) and candidates(what, [item.name for item in actor.sheet.gear])
        attacking.attack(
            trial, target, skill=None if armed else what, weapon=what if armed else None, extras=extras, as_=actor.name
        )
    else:
        read = notation.read(what or "")
        throws = read.throws
        if read.against:
            raise Refused("For the odds of a contest, name the opponent with target, and choose the action roll.")
        if len(throws) > 1 or throws[0].sides or throws[0].sign < 0:
            raise Refused("I count the odds of one pool of Fudge dice. Try 4dF+2, 6dFk4 or a skill.")
        rolling.roll(
            trial, what, vs=None if victim else vs, against=target, bonus_dice=bonus_dice, extras=extras, as_=as_
        )

    contest = trial.docs.peek(trial.posts[0]) or trial.docs.dropped[trial.posts[0]]
    assert isinstance(contest, Contest)
    guessing = False
    if vs is not None and contest.defence:
        _guess(contest.defence, ladder.read(vs))
    elif vs is not None:
        contest.difficulty = ladder.read(vs)
    elif victim and contest.defence and contest.defence.skill and victim.id in sheets and victim.role != "minions":
        guessing = not _has_shown(trial, victim, contest.defence.skill)
    partly_known = victim is not None and victim.id in sheets and victim.role != "minions"
    if guessing:
        return chances.against_the_unknown(trial, contest)
    if victim and partly_known:
        victim.sheet = sheets[victim.id]
    tracks_known = not (victim and partly_known) or game.character(victim.id).shown.tracks
    return chances.panel(trial, contest, assumed=partly_known and vs is None, tracks_known=tracks_known)


def _guess(defence: Side, rank: int) -> None:
    defence.skill_terms[:1] = [Term("your guess", rank)]


def _has_shown(trial: Game, character: Character, skill: str) -> bool:
    companion = people.attached(trial, character, "companion")
    return skill in character.sheet.skills or (companion is not None and companion.rank(skill) > 1)


def _as_known(game: Game) -> tuple[Game, dict[int, Sheet]]:
    """Copy the game with every secret sheet cut down to what it has shown, and return the sheets that were cut."""
    documents: list[Document] = [*game.docs.every(Campaign), game.scene, clock.of(game), game.memory]
    documents += [*game.docs.every(Character), *game.docs.every(Contest)]
    trial = Game(Documents(deepcopy(documents)), game.user, number=game.number + 1)
    trial.private_thread, viewer, sheets = game.private_thread, game.viewer, {}
    for one in trial.docs.every(Character):
        one.orders.absorb = "ask"
        one.sheet = one.as_seen_by(viewer).sheet
        one.spells = [spell for spell in one.spells if viewer.knows(spell.known_to)]
        if not game.is_gm and one.secret_sheet:
            sheets[one.id] = one.sheet
            seen = [item for item in one.sheet.gear if item.name in one.shown.gear]
            skills = dict.fromkeys(one.shown.helps, ladder.AVERAGE) | one.shown.skills
            one.sheet, one.orders = Sheet(one.name, skills=skills, gear=seen), Orders()
            one.attached &= one.seen_by(viewer)
    return trial, sheets
