"""Awarding Advances, and asking to spend them."""

from sidespeak_rules import catalog, limits
from sidespeak_rules.character import Character
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import fate, people, proposals, waiting
from sidespeak_rules.moves import approval
from sidespeak_rules.names import among
from sidespeak_rules.panel import Panel, Step
from sidespeak_rules.request import Request
from sidespeak_rules.sheets import pricing
from sidespeak_rules.text import clean, count, series, within
from sidespeak_rules.views import request as request_view


def award(game: Game, character: str | None = None, amount: int = 1, reason: str | None = None) -> None:
    game.require_gm("award Advances")
    within(amount, "amount", 1, limits.POINTS)
    why = clean(reason, "reason", limits.SENTENCE) if reason else ""
    everyone = character is None or (
        among(character, ("everyone", "all", "party")) and not people.named(game, character)
    )
    party = people.party(game) if everyone else [people.find(game, character or "", "player")]
    if not party:
        raise Refused("There are no player characters to award yet. Players join with /character create.")
    for one in party:
        fate.advance(game, one, amount, why or "Awarded by the GM")
    totals = series(f"{one} (now {one.advances})" for one in party)
    news = f"{count(amount, 'Advance')} to {totals}" + (f": {why}" if why else "")
    game.tell(news, big=bool(why), befell=[one.id for one in party])
    for one in party:
        if game.audience is not None and one.player not in (*game.audience, game.user):
            game.whisper(f"{count(amount, 'Advance')} to {one} (now {one.advances})", to=one.players)


def advancing(game: Game, as_: str | None) -> Character:
    asks_who = game.is_gm and as_ is None and not people.own(game)
    character = waiting.acting(game, None) if asks_who else waiting.owned(game, as_)
    if character.role != "player":
        raise Refused(f"Advances are for player characters. The GM changes {character.name} with /character set.")
    return character


def advance(game: Game, skill: str | None = None, aspect: str | None = None, *, as_: str | None = None) -> Panel | None:
    character = advancing(game, as_)
    if skill is None and aspect is None:
        return request_view.affordable(game, character)
    if skill is not None and aspect is not None:
        raise Refused("Ask for one thing at a time: a skill, or an aspect.")
    sheet = character.sheet
    request = Request(
        id=0, author=game.user, player=character.player or 0, character=character.id, base=sheet, sheet=sheet
    )
    if skill is not None:
        request.raising = catalog.skill(skill)
        request.sheet = pricing.raise_skill(sheet, request.raising, game.settings).sheet
    else:
        request.buying = clean(aspect or "", "aspect", limits.ASPECT)
        request.sheet = pricing.buy_aspect(sheet, request.buying).sheet
    proposal = proposals.weigh(game, request)
    if trouble := " ".join(filter(None, [proposal.obstacle, *proposal.problems])):
        raise Refused(
            f"That can't be bought yet. {trouble}{' Widen the rank below first.' * bool(proposal.problems)}",
            Step("What can I afford?", "advances", character.id),
        )
    return approval.submit(game, request)
