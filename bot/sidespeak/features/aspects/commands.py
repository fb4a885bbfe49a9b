"""The commands that place, uncover, invoke and compel aspects, and that spend fate points."""

from typing import Annotated, Literal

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


@slash("maneuver")
def maneuver(
    lookup: Lookup,
    aspect: Annotated[str, "The aspect to place, like Off Balance"],
    skill: OwnSkill,
    target: Annotated[Who | None, "Whom it goes on; by default the scene"] = None,
    vs: Rung | None = None,
    defence: Skill | None = None,
    keep: bool = False,
    remove: Annotated[bool, "Remove a temporary aspect instead"] = False,
    disarm: Annotated[bool, "The target loses the weapon in their hand, until they pick it up"] = False,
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


@slash("assess")
def assess(
    lookup: Lookup,
    target: Annotated[Who | None, "Whom you size up; by default the scene"] = None,
    skill: Annotated[OwnSkill | None, "The skill to roll, if not the usual one for a person or a place"] = None,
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


@slash("declare")
def declare(
    lookup: Lookup,
    aspect: Annotated[str, "What you know to be so"],
    skill: Annotated[OwnSkill | None, "A knowledge skill; by default your best of the usual ones"] = None,
    target: Annotated[Who | None, "Whom it is about; by default the scene"] = None,
    vs: Annotated[Rung | None, "The difficulty that the GM named; without it the GM picks one"] = None,
    keep: bool = False,
    as_: As | None = None,
    extras: TypedExtras = NO_EXTRAS,
) -> Declare:
    """Make up a fact with a knowledge skill, and earn a free tag on it."""
    bearer, actor = lookup.id_if_any(target), which_character.takes_action(lookup, as_)
    rolled, difficulty = lookup.skill_if_any(skill), rungs.read_if_any(vs)
    return Declare(actor.id, aspect, rolled, bearer, difficulty, keep, lookup.extras(actor, extras))


@slash("guess")
def guess(
    lookup: Lookup,
    aspect: Annotated[str, "What you think the aspect is"],
    target: Annotated[Who | None, "Whose; by default the scene's"] = None,
    as_: As | None = None,
) -> Guess:
    """Guess at a hidden aspect. If the GM finds it close enough, it comes to light."""
    bearer = lookup.character_if_any(target)
    return Guess(which_character.acts(lookup, as_, other_than=bearer).id, aspect, bearer.id if bearer else None)


@slash("invoke")
def invoke(
    lookup: Lookup,
    aspect: Annotated[
        AspectName | None, "The aspect, or +1 for a fate point with none; leave it out to pick from a list"
    ] = None,
    effect: Annotated[
        Literal["+2", "reroll", "story"], "+2 (the default), a reroll, or an effect on the story with no roll"
    ] = "+2",
    pay: Annotated[bool, "Spend a fate point even though the aspect has a free tag"] = False,
    card: Annotated[CardNumber | None, "The card's number, if not your latest open roll"] = None,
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
        used = table.system.invokes.used_up(side)
        candidates = sorted(within_reach(table, roll, side), key=lambda one: (one.id in used, not tagging.usable(one)))
        picked = lookup.aspect(aspect, candidates).id
    picks = (Pick(picked, "paid" if pay else "usual"),)
    return Invoke(roll.id, tagging.roller.id, picks, reroll=effect == "reroll", defending=side is roll.defence)


@slash("fate")
def fate(
    lookup: Lookup,
    amount: Annotated[int, "Negative to spend; only the GM gives"],
    character: Annotated[As | None, "Whose; by default yours"] = None,
    reason: str | None = None,
) -> ChangeFatePoints:
    """Spend fate points, or as the GM give them."""
    return ChangeFatePoints(which_character.acts(lookup, character).id, amount, reason or "")


@slash("compel")
def compel(
    lookup: Lookup,
    character: Annotated[Who, "Who is compelled"],
    aspect: Annotated[Compellable, "One of their aspects, or the scene's"],
    complication: Annotated[str | None, "What it would lead to"] = None,
) -> Compel:
    """Compel an aspect, or raise a refused compel. From a player it is a proposal."""
    target = lookup.character(character)
    found = lookup.aspect(aspect, aspects.around(lookup.table, lookup.follow(target)))
    return Compel(target.id, found.id, complication or "")
