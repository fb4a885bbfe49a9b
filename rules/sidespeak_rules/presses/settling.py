"""Presses that settle a card."""

from sidespeak_rules import limits
from sidespeak_rules.character import Consequence
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import people, stakes
from sidespeak_rules.mechanics.stakes.aspect import AssessmentStakes
from sidespeak_rules.mechanics.stakes.attack import AttackStakes
from sidespeak_rules.moves import (
    answering,
    consequences,
)
from sidespeak_rules.offer import Guess, Offer
from sidespeak_rules.panel import Form, Panel
from sidespeak_rules.presses.verbs import Press, card_of, moved_on, open_contest, subject_of, verb
from sidespeak_rules.stress import SEVERITIES, Severity
from sidespeak_rules.text import clean
from sidespeak_rules.views import answers, offer


@verb("accept", "plays", fresh=True)
def _accept(game: Game, pressed: Press) -> None:
    answering.accept(game, card=card_of(pressed), rolls=int(pressed.detail) if pressed.detail else None)


@verb("refuse", "plays", fresh=True)
def _refuse(game: Game, pressed: Press) -> None:
    answering.refuse(game, card=card_of(pressed))


@verb("fall", "plays", fresh=True)
def _fall(game: Game, pressed: Press) -> None:
    answering.accept(game, card=card_of(pressed), taken_out=True)


@verb("shield", "plays", fresh=True)
def _shield(game: Game, pressed: Press) -> None:
    answering.accept(game, card=card_of(pressed), companion=True)


@verb("stretch", "plays", fresh=True)
def _stretch(game: Game, pressed: Press) -> None:
    answering.stretch(game, open_contest(game, pressed), int(pressed.detail))


@verb("absorb", "looks", fresh=True)
def _absorb(game: Game, pressed: Press) -> Form:
    now = stakes.of(game, open_contest(game, pressed))
    assert isinstance(now, AttackStakes)
    people.require_control(game, now.defender)
    taking = [Severity(int(digit)) for digit in pressed.detail]
    if not taking and not now.hit.forced:
        raise moved_on(game, pressed.subject)
    return answers.consequence_form(now, taking)


@verb("suffer", "plays", fresh=True)
def _suffer(game: Game, pressed: Press) -> None:
    worded = [
        Consequence(SEVERITIES[key.partition("-")[0]], clean(text, "consequence", limits.ASPECT))
        for key, text in pressed.typed.items()
    ]
    consequences.absorb(game, open_contest(game, pressed), worded)


@verb("take-back", "plays", fresh=True)
def _take_back(game: Game, pressed: Press) -> None:
    answering.take_back(game, card=card_of(pressed))


@verb("findings", "looks")
def _findings(game: Game, pressed: Press) -> Panel:
    now = stakes.of(game, open_contest(game, pressed))
    assert isinstance(now, AssessmentStakes)
    if not now.may_settle():
        game.require_gm("pick what comes to light")
    return answers.findings(now)


@verb("matches", "looks")
def _matches(game: Game, pressed: Press) -> Panel:
    game.require_gm("judge a guess")
    guessed = subject_of(game, pressed, Offer)
    assert isinstance(guessed.terms, Guess)
    return offer.matches(game, guessed, guessed.terms)


@verb("uncover", "plays", fresh=True)
def _uncover(game: Game, pressed: Press) -> None:
    answering.accept(game, card=card_of(pressed), aspect=pressed.picked[0])
