"""The commands that spend and earn fate points."""

from typing import Literal

from sidespeak.commands.options import As, Aspect, Card, Compellable, Stunt, Who, slash
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.path import play


@slash(
    "invoke",
    aspect="The aspect, or +1 for a fate point with none; leave it out to pick from a list",
    effect="+2 (the default), a reroll, or an effect on the story with no roll",
    pay="Spend a fate point even though the aspect has a free tag",
    card="The card's number, if not your latest open roll",
)
async def invoke(
    interaction: Interaction,
    aspect: Aspect | None = None,
    effect: Literal["+2", "reroll", "story"] = "+2",
    pay: bool = False,
    card: Card | None = None,
    as_: As | None = None,
) -> None:
    """Invoke or tag an aspect. A free tag is used where there is one."""
    await play(interaction, invoking.invoke, aspect, effect=effect, pay=pay, card=card, as_=as_)


@slash("fate", amount="Negative to spend; only the GM gives", character="Whose; by default yours")
async def fate(interaction: Interaction, amount: int, character: As | None = None, reason: str | None = None) -> None:
    """Spend fate points, or as the GM give them."""
    await play(interaction, invoking.fate_points, amount, character=character, reason=reason, as_=None)


@slash("stunt", name="Which stunt", card="The card's number, if not your latest open roll")
async def stunt(interaction: Interaction, name: Stunt, card: Card | None = None, as_: As | None = None) -> None:
    """Use a stunt on your open roll, or one that needs no roll."""
    await play(interaction, stunts.stunt, name, card=card, as_=as_)


@slash(
    "compel",
    character="Who is compelled",
    aspect="One of their aspects, or the scene's",
    complication="What it would lead to",
)
async def compel(
    interaction: Interaction, character: Who, aspect: Compellable, complication: str | None = None
) -> None:
    """Compel an aspect, or raise a refused compel. From a player it is a proposal."""
    await play(interaction, bargaining.compel, character, aspect, complication)


@slash("concede", terms="How you lose", to="To whom; by default whoever is hitting you, or the GM")
async def concede(interaction: Interaction, terms: str, to: Who | None = None, as_: As | None = None) -> None:
    """Offer to lose on your own terms."""
    await play(interaction, bargaining.concede, terms, to=to, as_=as_)


@slash("guess", aspect="What you think the aspect is", target="Whose; by default the scene's")
async def guess(interaction: Interaction, aspect: str, target: Who | None = None, as_: As | None = None) -> None:
    """Guess at a hidden aspect. If the GM finds it close enough, it comes to light."""
    await play(interaction, maneuvering.guess, aspect, target=target, as_=as_)
