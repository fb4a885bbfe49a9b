"""What a request would do to a sheet if it were approved now."""

from dataclasses import dataclass

from sidespeak_rules import limits
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.request import Draft, Request
from sidespeak_rules.sheet import Sheet
from sidespeak_rules.sheets import creation, merging, pricing
from sidespeak_rules.text import count, series

_DRAFTS_EACH = 10


@dataclass(frozen=True)
class Proposal:
    before: Sheet | None
    after: Sheet
    cost: int = 0
    problems: tuple[str, ...] = ()  # the GM's exception allows these
    obstacle: str = ""  # nothing allows this


def weigh(game: Game, request: Request) -> Proposal:
    settings = game.settings
    if request.character is None:
        found = [problem.text for problem in creation.problems(request.sheet, settings)]
        return Proposal(None, request.sheet, 0, tuple(text for text in found if text not in request.sheet.exceptions))
    character = game.character(request.character)
    current = character.sheet
    try:
        if character.role == "retired":
            raise Refused(f"{character.name} has retired.")
        if request.priced and request.author not in (character.player, game.campaign.gm):
            raise Refused(f"Only {character.name}'s own player, or the GM, can ask for a change to the sheet.")
        priced = _price(game, request, current)
    except Refused as refusal:
        return Proposal(request.base or current, request.sheet, obstacle=str(refusal))
    short = f"It costs {count(priced.cost, 'Advance')}, and {character.name} has {character.advances}."
    problems = () if character.role != "player" else tuple(priced.problems)
    return Proposal(current, priced.sheet, priced.cost, problems, short if priced.cost > character.advances else "")


def _price(game: Game, request: Request, current: Sheet) -> pricing.Priced:
    if request.raising:
        if current.rank(request.raising) + 1 != request.sheet.rank(request.raising):
            raise Refused(f"{current.name}'s {request.raising} has changed since this was asked for.")
        return pricing.raise_skill(current, request.raising, game.settings)
    if request.buying:
        return pricing.buy_aspect(current, request.buying)
    merged = merging.merge(request.base or current, request.sheet, current)
    wanted = merged.sheet
    if merged.clashes and request.id:  # the author of a draft sees what their edit overrules, and can mend it
        raise Refused(f"{current.name}'s {series(merged.clashes)} changed after this was sent.")
    if request.priced:
        return pricing.change(current, wanted, game.settings)
    found = [problem.text for problem in creation.new_problems(current, wanted, game.settings)]
    return pricing.Priced(wanted, 0, [text for text in found if text not in request.sheet.exceptions])


def require_room(game: Game) -> None:
    """Refuse one more sheet in the making. One that waits counts, since it comes back as a draft if it is refused."""
    authors = [one.author for one in game.docs.every(Draft)]
    authors += [one.author for one in game.docs.every(Request) if one.whole_sheet]
    if not game.is_gm and authors.count(game.user) >= _DRAFTS_EACH:
        raise Refused(f"You have {_DRAFTS_EACH} sheets drafted or waiting. Discard one with /character drafts.")
    if len(authors) >= limits.DRAFTS:
        raise Refused(f"The limit is {limits.DRAFTS} drafts in a campaign. The GM clears some with /character drafts.")
