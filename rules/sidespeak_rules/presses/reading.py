"""Presses that only show something."""

from sidespeak_rules.character import Character
from sidespeak_rules.game import Game
from sidespeak_rules.moves import (
    scenes,
)
from sidespeak_rules.panel import Panel
from sidespeak_rules.presses.verbs import Press, Reply, moved_on, subject_of, verb
from sidespeak_rules.views import chronicle, sheet, status
from sidespeak_rules.views import help as help_view


@verb("status", "looks")
def _status(game: Game, _pressed: Press) -> Panel:
    return status.status(game)


@verb("board", "looks")
def _board(game: Game, _pressed: Press) -> Reply:
    return scenes.board(game, private=True)


@verb("card", "looks")
def _open_card(game: Game, pressed: Press) -> Reply:
    subject = int(pressed.picked[0]) if pressed.picked else pressed.subject
    return moved_on(game, subject).showing


@verb("share", "looks")
def _share(game: Game, pressed: Press) -> None:
    game.shows.append(sheet.sheet(game, subject_of(game, pressed, Character), public=True))


@verb("ledger", "looks")
def _ledger(game: Game, pressed: Press) -> Panel:
    return sheet.ledger(subject_of(game, pressed, Character), game.viewer)


@verb("log", "looks")
def _log(game: Game, pressed: Press) -> Panel:
    session, _, before = pressed.detail.partition(" ")
    character = subject_of(game, pressed, Character) if pressed.subject else None
    return chronicle.log(game, int(session) if session else None, character, int(before))


@verb("help", "looks")
def _help(game: Game, pressed: Press) -> Panel:
    return help_view.page(pressed.picked[0], game.settings)
