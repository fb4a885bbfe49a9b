"""Undo: an entry's documents go back to how they were, as a new entry."""

import re
from itertools import islice

from sidespeak_rules import limits
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.journal import Entry, Secret
from sidespeak_rules.mechanics import integrity, waiting
from sidespeak_rules.scene import SCENE
from sidespeak_rules.text import quote, shorten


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
            told = each.sentences(game.user, gm=game.is_gm)
            what = f"entry {each.number} ({shorten(told[0], 120)})" if told else "something later"
            advice = "Undo that first, or correct the sheet with /character set." if game.is_gm else "Ask the GM."
            raise Refused(f"Entry {entry.number} can't be undone, because {what} depends on it. {advice}")


def _revert(game: Game, entry: Entry) -> None:
    gm = game.campaign.gm
    had_board = bool(game.scene.name or game.scene.conflict)
    game.history.revert(entry)
    if fault := next(integrity.faults(game), None):
        raise Refused(f"Entry {entry.number} can't be undone now{f': {fault}' * (game.user == gm)}.")
    game.nature = "bookkeeping"
    game.redraws |= {SCENE, *(wait.card.id for wait in waiting.waits(game))}
    if not had_board and (game.scene.name or game.scene.conflict):
        game.posts.append(SCENE)
    if public := entry.sentences(None):
        game.tell(f"Undone: {shorten(public[0], 300)}")
    else:
        readers = {user for event in entry.events if isinstance(event, Secret) for user in event.to}
        game.whisper(
            f"Undone: {shorten(entry.sentences(gm, gm=True)[0], 300)}", to=sorted({*readers, *(entry.audience or ())})
        )
    # The option is picked from a list of entries, whose words can be secret.
    game.names_a_secret |= not public
