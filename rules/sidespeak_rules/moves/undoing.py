"""Undo: an entry's documents go back to how they were, as a new entry."""

import re
from itertools import islice

from sidespeak_rules import limits
from sidespeak_rules.audience import GM
from sidespeak_rules.card import Card
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Call, Game
from sidespeak_rules.journal import Entry
from sidespeak_rules.mechanics import integrity, people, turns, waiting
from sidespeak_rules.scene import SCENE
from sidespeak_rules.text import possessive, quote, shorten

_LONGEST = 1000


def undo(game: Game, entry: str | None = None) -> None:
    found = re.match(r"\s*#?(\d{1,12})\b", entry, re.ASCII) if entry is not None else None
    if entry is not None and not found:
        raise Refused(f"I can't read the entry {quote(entry)}. Give its number, as /log shows it.")
    number = int(found[1]) if found else None
    later: list[Entry] = []
    for each in islice(game.history.newest_first(number or 1, standing=True), limits.UNDO_REACH):
        if each.number == number if found else each.nature != "draft" and (game.is_gm or each.user == game.user):
            _check_right(game, each)
            _check_later(game, each, later)
            _revert(game, each)
            return
        later.append(each)
    if found:
        raise Refused(f"Entry {number} is not one of the last {limits.UNDO_REACH} actions that stand. /log lists them.")
    raise Refused("There is nothing to undo." if game.is_gm else "You have no action to undo.")


def _check_right(game: Game, entry: Entry) -> None:
    if game.is_gm:
        return
    if entry.user != game.user:
        raise Refused("You can undo only your own last action. The GM can undo any.")
    if entry.nature == "final":
        raise Refused("That action rolled dice or bought a story effect, so only the GM can undo it.")


def _check_later(game: Game, entry: Entry, later: list[Entry]) -> None:
    if not game.is_gm and any(each.user == game.user and each.nature != "draft" for each in later):
        raise Refused("You can undo only your own last action. The GM can undo any.")
    for each in later:
        if each.nature == "removal" or set(entry.changed) & {*each.changed, *each.used}:
            told = each.text_for(game.viewer)
            what = f"entry {each.number} ({shorten(told, 120)})" if told else "something later"
            advice = "Undo that first, or correct the sheet with /character set." if game.is_gm else "Ask the GM."
            raise Refused(f"Entry {entry.number} can't be undone, because {what} depends on it. {advice}")


def _revert(game: Game, entry: Entry) -> None:
    gm = game.campaign.gm
    had_board = bool(game.scene.name or game.scene.conflict)
    was_up = [one.id for one in turns.awaited(game)]
    game.history.revert(entry)
    if fault := next(integrity.faults(game), None):
        raise Refused(f"Entry {entry.number} can't be undone now{f': {fault}' * (game.user == gm)}.")
    game.nature = "bookkeeping"
    game.redraws |= {SCENE, *(wait.card.id for wait in waiting.waits(game))}
    if not had_board and (game.scene.name or game.scene.conflict):
        game.posts.append(SCENE)
    _tell_undone(game, entry)
    for one in (one for one in turns.awaited(game) if one.id not in was_up):
        if people.answerer(game, one) != game.user:
            game.calls.append(Call([people.answerer(game, one)], f"It is {possessive(one)} turn."))


def _tell_undone(game: Game, entry: Entry) -> None:
    """Tell each audience all that it had been told, since all of it has come back."""
    if entry.venue is None:
        game.in_the_open()
    else:
        game.concern(Card(id=0, audience=entry.audience, venue=entry.venue))
    told: dict[tuple[int, ...] | None, list[str]] = {}
    for event in entry.told(GM):
        audience = entry.audience_of(event)
        told.setdefault(None if audience is None else tuple(audience), []).append(event.text)
    for audience, sentences in told.items():
        text = f"Undone: {shorten(' '.join(sentences), _LONGEST)}"
        if audience is None:
            game.announce(text)
        else:
            game.tell_those(audience, text)
