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
from sidespeak_rules.views import drafts as drafts_view


def _own(game: Game, pressed: Press) -> Character:
    if pressed.subject:
        return people.require_owner(game, subject_of(game, pressed, Character))
    return waiting.owned(game, None)


def _draft_meant(pressed: Press) -> int:
    return int(pressed.picked[0]) if pressed.picked else pressed.subject


@verb("approve", "plays", fresh=True)
def _approve(game: Game, pressed: Press) -> None:
    approval.approve(game, subject_of(game, pressed, Request), exception=bool(pressed.detail))


@verb("request", "looks")
def _request(game: Game, pressed: Press) -> Panel:
    return request.card(game, subject_of(game, pressed, Request), game.viewer)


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
    return builder.panel(game, building.own_draft(game, _draft_meant(pressed)))


@verb("drafts", "looks")
def _drafts(game: Game, _pressed: Press) -> Panel:
    return drafts_view.listing(game)


@verb("amend", "plays")
def _amend(game: Game, pressed: Press) -> Panel:
    return building.amend(game, subject_of(game, pressed, Request))


@verb("another", "looks")
def _another(game: Game, pressed: Press) -> Form:
    return building.first_form(game, int(pressed.detail))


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
    return drafts_view.confirm_discard(building.own_draft(game, _draft_meant(pressed), or_as_gm=True))


@verb("discard", "plays", fresh=True)
def _discard(game: Game, pressed: Press) -> Panel:
    return building.discard(game, building.own_draft(game, pressed.subject, or_as_gm=True))
