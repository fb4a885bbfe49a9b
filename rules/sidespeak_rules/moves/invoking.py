"""Invoking and tagging aspects, and spending fate points."""

from sidespeak_rules import limits
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Contest, Invoke, Side
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import aspects, cards, fate, offers, people, sides, stakes, waiting
from sidespeak_rules.mechanics.aspects import Aspect
from sidespeak_rules.offer import Compel, Offer, Tagged
from sidespeak_rules.panel import Panel, Step
from sidespeak_rules.tags import BONUS, FreeTag
from sidespeak_rules.text import DASHES, clean, count, room_for, tidy, within
from sidespeak_rules.views import answers
from sidespeak_rules.views.answers import PLAIN


def invoke(
    game: Game,
    aspect: str | None = None,
    *,
    effect: str = "+2",
    pay: bool = False,
    card: str | None = None,
    as_: str | None = None,
) -> Panel | None:
    if effect == "story":
        if aspect is None:
            raise Refused("Name the aspect to invoke for effect.")
        for_effect(game, waiting.acting(game, as_), aspect, pay=pay)
        return None
    contest, side = own_roll(game, card, as_)
    if aspect is None:
        return answers.picker(game, contest, side)
    plain = tidy(aspect).translate(DASHES).replace(" ", "") == PLAIN
    chosen = None if plain else _find(game, contest, side, aspect)
    cards.changed(game, contest, put_on(game, contest, side, chosen, reroll=effect == "reroll", pay=pay))
    return None


def own_roll(game: Game, card: str | None, as_: str | None) -> tuple[Contest, Side]:
    """Return the user's latest open roll, that of a character who is waited on first."""
    who = waiting.acting(game, as_) if as_ else None
    named = cards.require_open(waiting.numbered(game, card)) if card is not None else None
    with game.docs.only_looking():
        contests = [named] if named else [one for one in game.docs.every(Contest) if not one.verdict and game.sees(one)]
        waited_on = [wait.character for wait in waiting.on_me(game) if not named or wait.card is named]
        rolls = [(contest, side, game.character(side.character or 0)) for contest in contests for side in contest.sides]
        rolls = [each for each in rolls if (each[2] is who if who else people.plays(game, each[2]))]
        # A miss that someone defended against is behind them once they are on a later card.
        rolls = [
            (contest, side, roller)
            for contest, side, roller in rolls
            if named or side is contest.actor or stakes.of(game, contest).waits or roller.cards[-1] == contest.id
        ]
        active = [
            one
            for mine in people.own(game)[: not game.is_gm]
            for one in (mine, *people.followers(game, mine, "companion"))
        ]
    if not rolls:
        settled = [one for one in game.docs.every(Contest) if cards.can_be_taken_back(one) and game.sees(one)]
        mine = [one for one in settled if any(people.plays(game, game.character(key)) for key in one.parties)]
        steps = [Step(f"Take back card {one.number}", "take-back", one.id) for one in mine[-1:] if not named]
        where = f"no roll on card {named.number}" if named else "no open roll"
        raise Refused(
            f"{who.name + ' has' if who else 'You have'} {where}. Roll first; /invoke effect:story needs no roll.",
            *steps,
        )
    contest, side, _ = max(rolls, key=lambda each: (each[2] in waited_on, each[2] in active, each[0].id))
    waiting.take_up(game, contest)
    return contest, side


def _find(game: Game, contest: Contest, side: Side, typed: str) -> Aspect:
    used = {invoke.key for invoke in side.invokes}
    reach = answers.invokable(game, contest, side)
    # Of two aspects with one name, take one that can still be used, and for free if possible.
    reach.sort(
        key=lambda one: (
            one.key in used,
            not (one.free_tags(game.viewer) and answers.price_on(game, contest, side, one).free_tag),
        )
    )
    return aspects.find(game, typed, reach)


def put_on(
    game: Game,
    contest: Contest,
    side: Side,
    aspect: Aspect | None,
    *,
    reroll: bool,
    pay: bool,
    tag: FreeTag | None = None,
) -> str:
    """Put one invoke on a roll and return the news of it. `tag` says which free tag, if it has several."""
    roller = people.require_control(game, game.character(side.character or 0))
    room_for(len(side.invokes), "invokes on one roll", limits.INVOKES)
    if reroll and (aspect is None or not side.ladder):
        raise Refused("A reroll takes an aspect, and a roll of Fudge dice alone. With no aspect, a fate point buys +1.")
    if aspect is None:
        fate.spend(game, roller, 1, "a +1")
        side.invokes.append(Invoke(PLAIN, "fate point", 1))
        return f"{game.name(roller)} spends a fate point{fate.balance(game, roller)} for +1"
    if any(invoke.key == aspect.key for invoke in side.invokes):
        raise Refused(f"{aspect.name} is already on this roll, and each aspect counts once. Pick another.")

    price = answers.price_on(game, contest, side, aspect)
    if price.why_not_free and not pay:
        step = Step(
            "Pay 1 fate point", "reroll" if reroll else "invoke", contest.id, f"{roller.id} pay {aspect.key}", "main"
        )
        raise Refused(f"{aspect.name} is not free. {price.why_not_free} With pay:true it costs 1 fate point.", step)
    invoke = Invoke(aspect.key, aspect.name_for(game.room), 0 if reroll else BONUS)
    if tag := None if pay else tag or price.free_tag:
        invoke.contributor, paid = tag.contributor, f"with a {_free_tag(game, tag)}"
        invoke.label += f" ({_free_tag(game, tag)})"
    else:
        fate.spend(game, roller, 1, f"invoking {aspect.name}")
        paid = f"for a fate point{fate.balance(game, roller)}"
        _owe(game, contest, side, aspect, invoke)
    side.invokes.append(invoke)
    aspects.use(aspect, tag)
    if reroll:
        side.rolled = []
        sides.fill_pool(game, side)
    verb = "invokes" if aspect.bearer is roller else "tags"
    return f"{game.name(roller)} {verb} {aspect.name_for(game.room)} {paid}: {'a reroll' if reroll else '+2'}"


def _free_tag(game: Game, tag: FreeTag) -> str:
    known = game.room.knows(tag.known_to)
    return f"free tag from {game.name(game.character(tag.maker))}" if known else "free tag"


def _owe(game: Game, contest: Contest, side: Side, aspect: Aspect, invoke: Invoke) -> None:
    """Note that the tagged opponent is owed this point."""
    roller, bearer, other = game.character(side.character or 0), aspect.character, answers.opponent_of(contest, side)
    if bearer and bearer.role != "minions" and not aspects.allied(roller, bearer, other.character if other else None):
        if game.scene.conflict and contest.audience is None:
            game.scene.conflict.owed.append(bearer.id)
        else:
            invoke.owed_to = bearer.id


def for_effect(game: Game, actor: Character, typed: str, *, pay: bool) -> None:
    aspect = aspects.find(game, typed, aspects.within_reach(game, [actor]))
    price = aspects.price(game, aspect, actor, None)
    if price.why_not_free and not pay:
        raise Refused(f"{aspect.name} is not free. {price.why_not_free} With pay:true it costs 1 fate point.")
    tag = None if pay else price.free_tag
    if not tag:
        fate.spend(game, actor, 1, f"invoking {aspect.name}")
    paid = f"with a {_free_tag(game, tag)}" if tag else f"for a fate point{fate.balance(game, actor)}"
    game.nature = "final"
    who, what = game.name(actor), aspect.name_for(game.room)
    if aspect.character and aspect.character is not actor:
        terms = Compel(aspect=what, key=aspect.key, stage="proposed", tagged=Tagged(actor.id, tag, aspect.placed))
        news = f"{who} tags {what} on {game.name(aspect.character)} for effect {paid}, asking for a compel"
        offers.put(game, Offer(id=game.new_id(), character=aspect.character.id, terms=terms), news)
    else:
        wild = aspect.seen_by(game.room) and aspect.name in actor.sheet.wild_talents
        game.tell(f"{who} invokes {'the Wild Talent ' if wild else ''}{what} for effect {paid}")
    aspects.use(aspect, tag)


def fate_points(
    game: Game, amount: int, *, character: str | None = None, reason: str | None = None, as_: str | None = None
) -> None:
    holder = waiting.acting(game, character or as_)
    why = f": {clean(reason, 'reason', limits.SENTENCE)}" if reason else ""
    if not within(amount, "amount", -limits.POINTS, limits.POINTS):
        raise Refused("An amount of 0 changes nothing. A negative one spends, and the GM gives a positive one.")
    if holder.role == "minions":
        raise Refused(f"Minions have no fate points, so {holder.name} can't gain or spend any.")
    if amount < 0:
        fate.spend(game, holder, -amount, "this")
    else:
        game.require_gm("give fate points", "To spend one, use amount:-1.")
        within(fate.purse(game, holder).fate_points + amount, "number of fate points", 0, limits.POINTS)
        fate.give(game, holder, amount)
    verb, now = "spends" if amount < 0 else "gains", fate.purse(game, holder).fate_points
    game.tell_of(holder, f"{holder} {verb} {count(abs(amount), 'fate point')} (now {now}){why}", private=True)
