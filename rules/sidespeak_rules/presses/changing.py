"""Presses that change a roll already on the table."""

from sidespeak_rules import limits
from sidespeak_rules.contest import Contest, Side
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import aspects, blocks, cards, people, stakes
from sidespeak_rules.moves import (
    attacking,
    bargaining,
    defending,
    invoking,
    stunts,
)
from sidespeak_rules.panel import Form, Panel
from sidespeak_rules.presses.verbs import Press, card_of, moved_on, open_contest, verb
from sidespeak_rules.sheets.reader import number
from sidespeak_rules.views import answers


def _side(contest: Contest, character: str) -> Side:
    return next(side for side in contest.sides if str(side.character) == character)


@verb("picker", "looks")
def _picker(game: Game, pressed: Press) -> Panel:
    contest = open_contest(game, pressed)
    if pressed.detail:
        side = _side(contest, pressed.detail)
        people.require_control(game, game.character(side.character or 0))
    elif game.is_gm and not any(people.plays(game, game.character(each.character or 0)) for each in contest.sides):
        side = contest.actor
    else:
        _, side = invoking.own_roll(game, card_of(pressed), None)
    return answers.picker(game, contest, side)


@verb("invoke", "plays", fresh=True)
@verb("reroll", "plays", fresh=True)
def _invoke(game: Game, pressed: Press) -> None:
    contest = open_contest(game, pressed)
    character, _, offered = pressed.detail.partition(" ")
    side, news = _side(contest, character), []
    reach = {one.key: one for one in answers.invokable(game, contest, side)}
    picked = [each.split() for each in pressed.picked or [offered]]
    picked.sort(key=lambda each: ("free", "either", "pay").index(each[0]))
    hoped_free = [reach[key] for how, key in picked if how != "pay" and key in reach]
    tags = answers.share_out(game, contest, side, hoped_free)
    # The menu showed a price, and nobody is charged more than they were shown.
    for how, key in picked:
        gone = key != answers.PLAIN and key not in reach
        if gone or (how == "free" and key not in tags) or (how == "either" and not reach[key].free_tags(game.viewer)):
            raise Refused(
                "One of those has been used since the menu opened.", showing=answers.picker(game, contest, side)
            )
    for _, key in picked:
        aspect = aspects.noted(game, reach[key]) if key in reach else None
        tag = tags.get(key)
        news.append(invoking.put_on(game, contest, side, aspect, reroll=pressed.verb == "reroll", pay=not tag, tag=tag))
    cards.changed(game, contest, ". ".join(news))


@verb("more", "looks")
def _more(game: Game, pressed: Press) -> Panel:
    return answers.more(game, open_contest(game, pressed))


@verb("defend", "plays", fresh=True)
def _defend(game: Game, pressed: Press) -> None:
    defending.defend(game, pressed.picked[0], card=card_of(pressed))


@verb("stunt", "plays", fresh=True)
def _stunt(game: Game, pressed: Press) -> None:
    contest = open_contest(game, pressed)
    side = _side(contest, pressed.detail)
    known = game.character(side.character or 0).sheet.stunts
    used = next((one for one in known if aspects.code(one.name) == pressed.picked[0]), None)
    if not used:
        raise moved_on(game, pressed.subject)
    stunts.on_roll(game, contest, side, used)


@verb("past", "plays", fresh=True)
def _past(game: Game, pressed: Press) -> None:
    contest = open_contest(game, pressed)
    named = [block.action for block in blocks.preventing(game, contest.room) if str(block.card) == pressed.picked[0]]
    if not named:
        raise moved_on(game, pressed.subject)
    defending.meet_block(game, contest, named[0])


@verb("adjusting", "looks")
def _adjusting(game: Game, pressed: Press) -> Form:
    game.require_gm("change a card")
    return answers.adjustment_form(open_contest(game, pressed))


@verb("adjust", "plays", fresh=True)
def _adjust(game: Game, pressed: Press) -> None:
    typed = {key: text for key, text in pressed.typed.items() if text.strip()}
    ours, theirs = (
        number(typed.get(key, 0), -limits.NUMBER, limits.NUMBER) for key in ("modifier", "defence-modifier")
    )
    skill, defence, vs = (typed.get(key) for key in ("skill", "defence", "vs"))
    defending.adjust(
        game, card=card_of(pressed), skill=skill, modifier=ours, defence=defence, defence_modifier=theirs, vs=vs
    )


@verb("difficulty", "plays", fresh=True)
def _difficulty(game: Game, pressed: Press) -> None:
    defending.adjust(game, card=card_of(pressed), vs=pressed.detail)


@verb("sticky", "plays", fresh=True)
def _sticky(game: Game, pressed: Press) -> None:
    defending.adjust(game, card=card_of(pressed), sticky=bool(pressed.detail))


@verb("spin", "plays")
def _spin(game: Game, pressed: Press) -> None:
    value, earned_on = map(int, pressed.detail.split())
    earned = next((each for each in game.scene.spins if each.earned_on == earned_on), None)
    if not earned or earned.value or pressed.subject != (earned.next_action or earned.earned_on):
        raise moved_on(game, pressed.subject)
    defending.use_spin(game, earned, value)


@verb("counter", "plays")
def _counter(game: Game, pressed: Press) -> None:
    earned = next((each for each in game.scene.counterattacks if each.earned_on == pressed.subject), None)
    if not earned or str(earned.cost) != pressed.detail:
        raise moved_on(game, pressed.subject)
    blocker, enemy = people.require_control(game, game.character(earned.blocker)), game.character(earned.enemy)
    attacking.attack(game, enemy, counter=True, as_=blocker.name)


@verb("terms", "looks")
def _terms(game: Game, pressed: Press) -> Form:
    return answers.concession_form(open_contest(game, pressed))


@verb("concede", "plays")
def _concede(game: Game, pressed: Press) -> None:
    defender = people.require_control(game, stakes.of(game, open_contest(game, pressed)).defender)
    bargaining.concede(game, pressed.typed["terms"], as_=defender.name)
