"""What the table is waiting for, and which character a command means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sidespeak_rules.character import Character
from sidespeak_rules.contest import Contest
from sidespeak_rules.documents import Listing
from sidespeak_rules.errors import Refused, Unclear
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import offers, people, stakes, turns
from sidespeak_rules.offer import Offer
from sidespeak_rules.request import Draft, Request
from sidespeak_rules.text import quote


@dataclass(frozen=True)
class Wait:
    card: Contest | Offer | Request
    user: int
    character: Character | None


def waits(game: Game) -> list[Wait]:
    """List every card that needs an answer, oldest first."""
    with game.docs.only_looking():
        found = [
            Wait(contest, now.waits_on, now.settler)
            for contest in game.docs.every(Contest)
            if not contest.verdict and (now := stakes.of(game, contest)).waits
        ]
        found += [
            Wait(offer, offers.waits_on(game, offer), offers.decider(game, offer))
            for offer in game.docs.every(Offer)
            if offers.waits(offer)
        ]
        found += [Wait(request, game.campaign.gm, None) for request in game.docs.every(Request)]
    return sorted(found, key=lambda wait: wait.card.id)


def on_me(game: Game) -> list[Wait]:
    """List what waits on the user, or on a character that they have lent."""
    return [wait for wait in waits(game) if wait.user == game.user or _lent_by_me(game, wait)]


def _lent_by_me(game: Game, wait: Wait) -> bool:
    return wait.character is not None and (wait.character.player, wait.character.stand_in) == (game.user, wait.user)


def numbered(game: Game, number: str) -> Contest | Offer:
    found = re.match(r"\s*(?:card)?\s*#?(\d{1,12})\b", number, re.IGNORECASE | re.ASCII)
    cards: list[Contest | Offer] = [*game.docs.every(Contest), *game.docs.every(Offer)]
    for card in cards:
        if found and card.number == int(found[1]) and game.sees(card):
            return take_up(game, card)
    raise Refused(
        f"There is no open card {quote(number)}. Once play has moved on, a card stands. /status lists the open ones."
    )


def take_up(game: Game, card: Contest | Offer) -> Contest | Offer:
    game.docs.used.add(card.id)
    game.concern(card)
    return card


def taking_action(game: Game, as_: str | None, *, other_than: Character | None = None) -> Character:
    """Return the character that an action is taken as: first of all, the user's whose turn it is."""
    if as_ is None:
        up = [one for one in turns.awaited(game) if one is not other_than and people.plays(game, one)]
        if len(up) == 1:
            return game.character(up[0].id)
        if up and not game.is_gm:  # by post, where several are up at once
            with game.docs.only_looking():
                active = next((one for one in people.own(game) if one in up), up[0])
            return game.character(active.id)
    return acting(game, as_, other_than=other_than)


def acting(game: Game, as_: str | None, *, other_than: Character | None = None) -> Character:
    """Return the character that a command acts as."""
    if character := acting_if_any(game, as_, other_than=other_than):
        return character
    if not game.is_gm:
        if other_than and people.plays(game, other_than):
            return other_than
        if not game.campaign.gm:
            raise Refused("A skill needs a sheet, and there is no campaign here. Roll its rank instead, like /roll +3.")
        raise no_character(game)
    options = [one for one in people.listed(game) if not other_than or one.id != other_than.id]
    npcs = [one for one in options if one.player is None]
    if len(npcs) == 1 and game.character(npcs[0].id).seen_by(game.room):
        return game.character(npcs[0].id)
    if not options:
        raise Refused("There is nobody to act as yet. Add someone with /npc add.")
    raise Unclear(_likeliest_first(game, options))


def _likeliest_first(game: Game, options: Sequence[Listing]) -> list[str]:
    present = game.scene.conflict.order if game.scene.conflict else []
    return [one.name for one in sorted(options, key=lambda one: (one.player is not None, one.id not in present))]


def acting_if_any(
    game: Game, as_: str | None, *, other_than: Character | None = None, ask: bool = True
) -> Character | None:
    if as_ is not None:
        return people.require_control(game, people.find(game, as_))
    with game.docs.only_looking():
        choices = people.own(game)
        if game.is_gm or len(choices) > 1:
            waited_on = [
                wait.character for wait in on_me(game) if wait.character and people.plays(game, wait.character)
            ]
            waited_on = [one for one in waited_on if one.role != "companion"]  # acting as one costs a fate point
            up = turns.awaited(game) or turns.up(game)
            npcs_up = [one for one in up if game.is_gm and one.player is None]
            if len(npcs_up) > 1 and not waited_on:
                if not ask:
                    return None
                raise Unclear([one.name for one in (*npcs_up, *choices)])
            choices = [*waited_on, *npcs_up, *(one for one in choices if one in up), *choices]
        chosen = next((one for one in choices if one is not other_than), None)
    return game.character(chosen.id) if chosen else None


def whose(game: Game, character: str | None, *, retired: bool = False) -> Character:
    """Return the named character, or else the user's own."""
    if character is not None:
        return people.find(game, character, retired=retired)
    if mine := people.own(game):
        return mine[0]
    raise Refused("Name a character: you have none of your own here.") if game.is_gm else no_character(game)


def owned(game: Game, character: str | None) -> Character:
    """Return a character whose sheet the user may change. A stand-in only plays."""
    if character is None:
        mine = [one for one in people.own(game) if one.player == game.user]
        if mine:
            return mine[0]
    return people.require_owner(game, whose(game, character))


def no_character(game: Game) -> Refused:
    advice = "Make one with /character create."
    if any(one.author == game.user for one in game.docs.every(Draft)):
        advice = "Your draft is not sent yet: /character create opens it."
    for request in (one for one in game.docs.every(Request) if one.player == game.user):
        advice = f"{request.sheet.name} is waiting for the GM's approval."
    return Refused(f"You have no character in play here. {advice}")
