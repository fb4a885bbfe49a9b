"""The commands that answer or change a card. Each of a card's buttons has a command that does the same."""

from dataclasses import replace
from typing import Annotated

from sidespeak.errors import Explained
from sidespeak.formats.typed import rungs
from sidespeak.lookup import which_card
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import slash
from sidespeak.slash.options import As, BlockName, CardNumber, Findable, Rung, Skill, TrackName, Who
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.cards import resolvers
from sidespeak_rules.extras import magic
from sidespeak_rules.fate3.assessing import AssessmentResolver, GuessOfferResolver, Uncover
from sidespeak_rules.fate3.maneuvers import Avoid
from sidespeak_rules.fate3.spin import UseSpin
from sidespeak_rules.moves.harm import Fall, Shield
from sidespeak_rules.moves.rolls import answering
from sidespeak_rules.moves.rolls.adjusting import Adjust
from sidespeak_rules.moves.rolls.answering import Accept, Refuse, TakeBack
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.roll_data import SpellData


@slash("accept")
def accept(
    lookup: Lookup,
    rolls: Annotated[int | None, "For your spell: how many rolls it lasts"] = None,
    taken_out: Annotated[bool, "Be taken out, even if a consequence could save you"] = False,
    companion: Annotated[bool, "Your attached companion takes the whole hit"] = False,
    aspect: Annotated[Findable | None, "For an assessment or a guess: the aspect that comes to light"] = None,
    card: CardNumber | None = None,
    as_: As | None = None,
) -> Action:
    """Settle the card that waits on you, or accept a compel or a concession."""
    found: Roll | Offer | None
    if card is None and rolls is not None:
        found = which_card.own_spell(lookup, as_)
    elif taken_out or companion:
        _, found = which_card.oldest_hit(lookup, card, as_)
    else:
        found = which_card.to_answer(lookup, card, as_, "accept")
    if not found:
        raise Explained("The options taken-out and companion answer a hit, and none waits on you. Leave them out.")
    if aspect is not None:
        return _uncover(lookup, found, aspect)
    if rolls is not None and isinstance(found, Roll):
        return magic.choose_duration(lookup.table, found, rolls)
    if companion:
        return Shield(found.id)
    return Fall(found.id) if taken_out else Accept(found.id)


def _uncover(lookup: Lookup, card: Roll | Offer, aspect: str) -> Uncover | Accept:
    """Return the action that uncovers the named aspect, or a plain Accept if the card offers nothing to pick."""
    table = lookup.table
    resolver = resolvers.for_offer(table, card) if isinstance(card, Offer) else resolvers.for_roll(table, card)
    if not isinstance(resolver, AssessmentResolver | GuessOfferResolver):
        raise Explained(f"Card {card.label} brings no aspect to light. Leave aspect out, or did you mean /invoke?")
    lookup.named_a_secret = True
    if not any(isinstance(action, Uncover) for action in answering.choices(table, card)):
        return Accept(card.id)  # the rules' answer to this says why there is nothing to pick
    return Uncover(card.id, lookup.aspect(aspect, resolver.findable()).id)


@slash("refuse")
def refuse(lookup: Lookup, card: CardNumber | None = None, as_: As | None = None) -> Refuse | Avoid:
    """Buy off a compel or a maneuver, or turn down a concession or a request."""
    found = which_card.to_answer(lookup, card, as_, "refuse")
    refusable = isinstance(found, Offer) or Refuse(found.id) in answering.choices(lookup.table, found)
    return Refuse(found.id) if refusable else Avoid(found.id)


@slash("spin")
def spin(
    lookup: Lookup,
    amount: Annotated[int, "+1 or -1"] = 1,
    character: Annotated[Who | None, "Whose roll in that action; by default the one who acts"] = None,
    as_: As | None = None,
) -> UseSpin:
    """After a defence that won by 3, put +1 or -1 on the very next action."""
    earned = which_card.unused_spin(lookup, as_)
    return UseSpin(earned.earned_on, amount, earned.next_action, lookup.id_if_any(character))


@slash("take-back")
def take_back(
    lookup: Lookup,
    card: Annotated[CardNumber | None, "The card's number, if not your latest"] = None,
    as_: As | None = None,
) -> TakeBack:
    """Reopen a settled card, to invoke after all."""
    return TakeBack(which_card.to_take_back(lookup, card, as_).id)


@slash("adjust")
def adjust(
    lookup: Lookup,
    card: Annotated[CardNumber | None, "The card's number, if not the latest"] = None,
    skill: Annotated[Skill | None, "The skill of the one who acts"] = None,
    modifier: Annotated[int | None, "Their modifier"] = None,
    defence: Annotated[Skill | None, "The defender's skill"] = None,
    defence_modifier: Annotated[int | None, "The defender's modifier"] = None,
    vs: Rung | None = None,
    track: Annotated[TrackName | None, "The track that an attack is against"] = None,
    force: Annotated[bool | None, "Whether a hit forces a consequence"] = None,
    sticky: Annotated[bool | None, "Whether a maneuver's aspect is sticky"] = None,
    block: Annotated[BlockName | None, "A block that the action must get past"] = None,
    penalty: Annotated[str | None, "Named penalties on the one who acts, like 2 fog; 0 takes one off"] = None,
    defence_penalty: Annotated[str | None, "The same for the defender"] = None,
) -> Adjust:
    """GM: change an open card. The sums are redone with the same dice."""
    roll = which_card.to_adjust(lookup, card)
    return replace(
        adjustment(lookup, roll, skill, defence, vs),
        modifier=modifier,
        defence_modifier=defence_modifier,
        track=lookup.track_if_any(track),
        force=force,
        sticky=sticky,
        block=None if block is None else lookup.block(block, roll.room),
        penalties=rungs.penalties(penalty),
        defence_penalties=rungs.penalties(defence_penalty),
    )


def adjustment(lookup: Lookup, roll: Roll, skill: str | None, defence: str | None, vs: str | None) -> Adjust:
    """Build an `Adjust` from the typed skills and difficulty. Both /adjust and its form use this."""
    if skill and isinstance(roll.stake, SpellData):
        skill = lookup.casting_skill(skill)
    return Adjust(
        roll.id, rungs.read_if_any(vs), skill=lookup.skill_if_any(skill), defence=lookup.skill_if_any(defence)
    )
