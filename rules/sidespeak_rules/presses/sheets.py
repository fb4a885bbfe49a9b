"""Presses that build, approve and advance sheets."""

from sidespeak_rules.character import Character
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import people, waiting
from sidespeak_rules.moves import (
    advancement,
    approval,
    building,
)
from sidespeak_rules.panel import Form, Panel, Step
from sidespeak_rules.presses.verbs import Press, Reply, subject_of, verb
from sidespeak_rules.request import Request
from sidespeak_rules.sheets import drafts
from sidespeak_rules.views import builder, request


def _own(game: Game, pressed: Press) -> Character:
    if pressed.subject:
        return people.require_control(game, subject_of(game, pressed, Character))
    return waiting.whose(game, None)


@verb("approve", "plays", fresh=True)
def _approve(game: Game, pressed: Press) -> None:
    approval.approve(game, subject_of(game, pressed, Request), exception=bool(pressed.detail))


@verb("why-not", "looks")
def _why_not(game: Game, pressed: Press) -> Form:
    game.require_gm("send a sheet back")
    return request.rejection_form(subject_of(game, pressed, Request))


@verb("reject", "plays", fresh=True)
def _reject(game: Game, pressed: Press) -> None:
    approval.reject(game, subject_of(game, pressed, Request), pressed.typed.get("reason", "").strip())


@verb("advances", "looks")
def _advances(game: Game, pressed: Press) -> Panel:
    return request.affordable(game, advancement.advancing(game, _own(game, pressed).name))


@verb("raise", "plays", fresh=True)
def _raise(game: Game, pressed: Press) -> Reply:
    return advancement.advance(game, pressed.picked[0], as_=_own(game, pressed).name)


@verb("wording", "looks")
def _wording(game: Game, pressed: Press) -> Form:
    return request.aspect_form(_own(game, pressed))


@verb("buy", "plays")
def _buy(game: Game, pressed: Press) -> Reply:
    return advancement.advance(game, aspect=pressed.typed["aspect"], as_=_own(game, pressed).name)


@verb("create", "looks")
def _create(game: Game, _pressed: Press) -> Reply:
    return building.create(game)


@verb("begin", "plays")
def _begin(game: Game, pressed: Press) -> Panel:
    return building.begin(game, int(pressed.detail), pressed.typed)


@verb("edit", "plays")
def _edit(game: Game, pressed: Press) -> Panel:
    return building.edit(game, _own(game, pressed).name)


@verb("draft", "looks")
def _draft(game: Game, pressed: Press) -> Panel:
    return builder.panel(game, building.own_draft(game, pressed.subject))


@verb("part", "looks")
def _part(game: Game, pressed: Press) -> Form:
    step = Step(builder.PARTS.get(pressed.detail, "Bought aspects"), "save", pressed.subject)
    return builder.form(game, building.own_draft(game, pressed.subject), pressed.detail, step)


@verb("save", "plays")
def _save(game: Game, pressed: Press) -> Panel:
    return building.save(game, building.own_draft(game, pressed.subject), pressed.typed)


@verb("spread", "plays", fresh=True)
def _spread(game: Game, pressed: Press) -> Panel:
    return building.save(game, building.own_draft(game, pressed.subject), drafts.spread(pressed.picked[0]))


@verb("submit", "plays", fresh=True)
def _submit(game: Game, pressed: Press) -> Panel:
    return building.submit(game, building.own_draft(game, pressed.subject), exception=bool(pressed.detail))


@verb("discarding", "looks")
def _discarding(game: Game, pressed: Press) -> Panel:
    return building.confirm_discard(building.own_draft(game, pressed.subject))


@verb("discard", "plays", fresh=True)
def _discard(game: Game, pressed: Press) -> Panel:
    return building.discard(game, building.own_draft(game, pressed.subject))
