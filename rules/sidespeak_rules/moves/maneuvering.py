"""Placing, uncovering, declaring and guessing at aspects."""

from sidespeak_rules import catalog, ladder, limits
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Assessment, Contest, Declaration, Maneuver
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import actions, aspects, offers, people, sides, waiting
from sidespeak_rules.mechanics.sides import NONE, Extras
from sidespeak_rules.offer import Guess, Offer
from sidespeak_rules.text import clean, quote


def maneuver(
    game: Game,
    aspect: str,
    skill: str,
    *,
    target: str | None = None,
    vs: str | None = None,
    defence: str | None = None,
    keep: bool = False,
    remove: bool = False,
    extras: Extras = NONE,
    as_: str | None = None,
) -> None:
    bearer = people.find(game, target) if target is not None else None
    actor = people.ready(waiting.taking_action(game, as_))
    name = clean(aspect, "aspect", limits.ASPECT)
    if remove:
        where = aspects.known(game, [bearer]) if bearer else aspects.within_reach(game, [actor])
        found = aspects.find(game, aspect, where)
        if not found.placed or not found.seen_by(game.room):
            raise Refused(f"A maneuver removes a temporary aspect that is in the open, and {found.name} is not one.")
        name, bearer = found.name, found.character
    side = sides.side_for(game, actor, catalog.skill(skill), extras)
    stake = Maneuver(aspect=name, bearer=bearer.id if bearer else None, keep=keep, remove=remove)
    contest = Contest(id=game.new_id(), stake=stake, actor=side)
    fitting = catalog.defences(side.skill or "", catalog.track_for(side.skill or ""))
    _oppose(game, contest, None if bearer is actor else bearer, fitting, vs, defence)
    actions.open_card(game, contest, past=extras.past)


def _oppose(
    game: Game,
    contest: Contest,
    opponent: Character | None,
    fitting: tuple[str, ...],
    vs: str | None,
    defence: str | None,
) -> None:
    if opponent and vs is not None:
        raise Refused(f"{opponent} rolls against this, so it has no difficulty. Leave vs out, or add a modifier.")
    if defence and not opponent:
        raise Refused("Nobody rolls against this, so it has no defence. Name a target, or give a difficulty with vs.")
    if opponent:
        contest.defence = sides.defender(game, opponent, fitting, defence)
    else:
        contest.difficulty = ladder.MEDIOCRE if vs is None else ladder.read(vs)
        contest.difficulty_by_hand = vs is not None and not game.is_gm


def assess(
    game: Game,
    target: str | None = None,
    *,
    skill: str | None = None,
    vs: str | None = None,
    defence: str | None = None,
    extras: Extras = NONE,
    as_: str | None = None,
) -> None:
    subject = people.find(game, target) if target is not None else None
    actor = people.ready(waiting.taking_action(game, as_, other_than=subject))
    if actor is subject:
        raise Refused(f"{actor.name} knows their own aspects. Name someone else, or nobody to assess the scene.")
    chosen = catalog.skill(skill) if skill else "Empathy" if subject else "Investigation"
    contest = Contest(id=game.new_id(), stake=Assessment(), actor=sides.side_for(game, actor, chosen, extras))
    _oppose(game, contest, subject, ("Rapport", "Deceit"), vs, defence)
    actions.open_card(game, contest, past=extras.past)


def declare(
    game: Game,
    aspect: str,
    *,
    skill: str | None = None,
    target: str | None = None,
    vs: str | None = None,
    keep: bool = False,
    extras: Extras = NONE,
    as_: str | None = None,
) -> None:
    bearer = people.find(game, target) if target is not None else None
    actor = people.ready(waiting.taking_action(game, as_))
    chosen = catalog.skill(skill) if skill else sides.best(game, actor, ("Academics", "Mystic Lore"))
    stake = Declaration(aspect=clean(aspect, "aspect", limits.ASPECT), bearer=bearer.id if bearer else None, keep=keep)
    contest = Contest(id=game.new_id(), stake=stake, actor=sides.side_for(game, actor, chosen, extras))
    if vs is not None:
        contest.difficulty, contest.difficulty_by_hand = ladder.read(vs), not game.is_gm
    if chosen not in catalog.KNOWLEDGE_SKILLS:
        contest.notes.append(f"{chosen} is an unusual skill to declare with.")
    actions.open_card(game, contest, *filter(None, [bearer]), past=extras.past)


def guess(game: Game, aspect: str, *, target: str | None = None, as_: str | None = None) -> None:
    """The GM judges every guess, so that a right one and a wrong one look the same until then."""
    bearer = people.find(game, target) if target is not None else None
    actor = waiting.acting(game, as_, other_than=bearer)
    terms = Guess(aspect=clean(aspect, "guess", limits.ASPECT), bearer=bearer.id if bearer else None)
    news = f"{game.name(actor)} guesses {quote(terms.aspect)} of {game.name(bearer) if bearer else 'the scene'}"
    offers.put(game, Offer(id=game.new_id(), character=actor.id, terms=terms), news)
