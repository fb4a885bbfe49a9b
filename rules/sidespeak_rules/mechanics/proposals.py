"""What a request would do to a sheet if it were approved now."""

from dataclasses import dataclass, replace

from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.request import Request
from sidespeak_rules.sheet import Sheet
from sidespeak_rules.sheets import creation, pricing
from sidespeak_rules.text import count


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
    wanted = pricing.merge(request.base or current, request.sheet, current)
    if request.priced:
        return pricing.change(current, wanted, game.settings)
    wanted = replace(wanted, raised_to=request.sheet.raised_to)
    found = [problem.text for problem in creation.new_problems(current, wanted, game.settings)]
    return pricing.Priced(wanted, 0, [text for text in found if text not in request.sheet.exceptions])
