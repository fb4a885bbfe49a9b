"""The commands that place, uncover, invoke and compel aspects, and that spend fate points."""

from typing import Literal

from sidespeak.errors import Explained
from sidespeak.features.open_cards import menus
from sidespeak.formats.typed import lists, rungs
from sidespeak.lookup import which_card, which_character
from sidespeak.lookup.by_name import NO_EXTRAS, Lookup, TypedExtras
from sidespeak.slash.declaring import slash
from sidespeak.slash.options import As, AspectName, CardNumber, Compellable, OwnSkill, Rung, Skill, Who
from sidespeak.ui.panel import Panel
from sidespeak_rules.engine import aspects
from sidespeak_rules.fate3.assessing import Assess, Guess
from sidespeak_rules.fate3.maneuvers import Declare, Maneuver
from sidespeak_rules.moves.compels import Compel
from sidespeak_rules.moves.invoke_costs import Tagging, within_reach
from sidespeak_rules.moves.invoking import ChangeFatePoints, Invoke, InvokeForEffect, Pick
from sidespeak_rules.text import tidy


@slash(
    "maneuver",
    aspect="The aspect to place, like Off Balance",
    target="Whom it goes on; by default the scene",
    remove="Remove a temporary aspect instead",
    disarm="The target loses the weapon in their hand, until they pick it up",
)
def maneuver(
    lookup: Lookup,
    aspect: str,
    skill: OwnSkill,
    target: Who | None = None,
    vs: Rung | None = None,
    defence: Skill | None = None,
    keep: bool = False,
    remove: bool = False,
    disarm: bool = False,
    as_: As | None = None,
    extras: TypedExtras = NO_EXTRAS,
) -> Maneuver:
    """Place a temporary aspect, and earn a free tag on it."""
    bearer, actor, removing = lookup.character_if_any(target), which_character.takes_action(lookup, as_), None
    if remove:
        candidates = (
            aspects.known(lookup.table, [bearer.last_seen_by(lookup.table.viewer)])
            if bearer
            else aspects.within_reach(lookup.table, [actor])
        )
        removing = lookup.aspect(aspect, candidates)
        bearer = removing.character
    return Maneuver(
        actor.id,
        lookup.skill(skill),
        aspect,
        bearer.id if bearer else None,
        rungs.read_if_any(vs),
        lookup.skill_if_any(defence),
        keep,
        removing.id if removing else None,
        lookup.extras(actor, extras),
        disarm,
    )


@slash(
    "assess",
    target="Whom you size up; by default the scene",
    skill="The skill to roll, if not the usual one for a person or a place",
)
def assess(
    lookup: Lookup,
    target: Who | None = None,
    skill: OwnSkill | None = None,
    vs: Rung | None = None,
    defence: Skill | None = None,
    as_: As | None = None,
    extras: TypedExtras = NO_EXTRAS,
) -> Assess:
    """Uncover a hidden aspect, and earn a free tag on it."""
    subject = lookup.character_if_any(target)
    actor = which_character.takes_action(lookup, as_, other_than=subject)
    return Assess(
        actor.id,
        subject.id if subject else None,
        lookup.skill_if_any(skill),
        rungs.read_if_any(vs),
        lookup.skill_if_any(defence),
        lookup.extras(actor, extras),
    )


@slash(
    "declare",
    aspect="What you know to be so",
    skill="A knowledge skill; by default your best of the usual ones",
    target="Whom it is about; by default the scene",
    vs="The difficulty that the GM named; without it the GM picks one",
)
def declare(
    lookup: Lookup,
    aspect: str,
    skill: OwnSkill | None = None,
    target: Who | None = None,
    vs: Rung | None = None,
    keep: bool = False,
    as_: As | None = None,
    extras: TypedExtras = NO_EXTRAS,
) -> Declare:
    """Make up a fact with a knowledge skill, and earn a free tag on it."""
    bearer, actor = lookup.id_if_any(target), which_character.takes_action(lookup, as_)
    rolled, difficulty = lookup.skill_if_any(skill), rungs.read_if_any(vs)
    return Declare(actor.id, aspect, rolled, bearer, difficulty, keep, lookup.extras(actor, extras))


@slash("guess", aspect="What you think the aspect is", target="Whose; by default the scene's")
def guess(lookup: Lookup, aspect: str, target: Who | None = None, as_: As | None = None) -> Guess:
    """Guess at a hidden aspect. If the GM finds it close enough, it comes to light."""
    bearer = lookup.character_if_any(target)
    return Guess(which_character.acts(lookup, as_, other_than=bearer).id, aspect, bearer.id if bearer else None)


@slash(
    "invoke",
    aspect="The aspect, or +1 for a fate point with none; leave it out to pick from a list",
    effect="+2 (the default), a reroll, or an effect on the story with no roll",
    pay="Spend a fate point even though the aspect has a free tag",
    card="The card's number, if not your latest open roll",
)
def invoke(
    lookup: Lookup,
    aspect: AspectName | None = None,
    effect: Literal["+2", "reroll", "story"] = "+2",
    pay: bool = False,
    card: CardNumber | None = None,
    as_: As | None = None,
) -> Invoke | InvokeForEffect | Panel:
    """Invoke or tag an aspect. A free tag is used where there is one."""
    table = lookup.table
    if effect == "story":
        if aspect is None:
            raise Explained("Name the aspect to invoke for effect.")
        actor = which_character.acts(lookup, as_)
        return InvokeForEffect(actor.id, lookup.aspect(aspect, aspects.within_reach(table, [actor])).id, pay)
    roller = which_character.named(lookup, as_) or which_card.bearer_who_rolled(lookup, card, aspect)
    roll, side, payer = which_card.own_roll(lookup, card, roller, to_invoke=True)
    if aspect is None:
        return menus.invoke_picker(table, roll, side, payer)
    tagging, picked = Tagging.on(table, roll, side, payer), None
    if tidy(aspect).translate(lists.DASHES).replace(" ", "") != "+1":
        # Of two aspects with one name, take one that can still be used, and for free if possible.
        used = {each.aspect for each in side.invokes}
        candidates = sorted(within_reach(table, roll, side), key=lambda one: (one.id in used, not tagging.usable(one)))
        picked = lookup.aspect(aspect, candidates).id
    picks = (Pick(picked, "paid" if pay else "usual"),)
    return Invoke(roll.id, tagging.roller.id, picks, reroll=effect == "reroll", defending=side is roll.defence)


@slash("fate", amount="Negative to spend; only the GM gives", character="Whose; by default yours")
def fate(lookup: Lookup, amount: int, character: As | None = None, reason: str | None = None) -> ChangeFatePoints:
    """Spend fate points, or as the GM give them."""
    return ChangeFatePoints(which_character.acts(lookup, character).id, amount, reason or "")


@slash(
    "compel",
    character="Who is compelled",
    aspect="One of their aspects, or the scene's",
    complication="What it would lead to",
)
def compel(lookup: Lookup, character: Who, aspect: Compellable, complication: str | None = None) -> Compel:
    """Compel an aspect, or raise a refused compel. From a player it is a proposal."""
    target = lookup.character(character)
    found = lookup.aspect(aspect, aspects.around(lookup.table, lookup.follow(target)))
    return Compel(target.id, found.id, complication or "")
