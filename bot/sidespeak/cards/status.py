"""What waits on one person, and what they missed."""

from itertools import islice

from sidespeak_rules.card import number_of
from sidespeak_rules.character import Character
from sidespeak_rules.contest import Contest
from sidespeak_rules.documents import Document
from sidespeak_rules.game import Game
from sidespeak_rules.journal import News, Secret
from sidespeak_rules.mechanics import clock, people, turns, waiting
from sidespeak_rules.mechanics.waiting import Wait
from sidespeak_rules.offer import Offer
from sidespeak_rules.panel import Menu, Moment, Option, Panel, Part, Person, Row, Section, Step, Tone, aside, line, row
from sidespeak_rules.request import Draft, Request
from sidespeak_rules.scene import SCENE, Scene
from sidespeak_rules.text import count, possessive, shorten
from sidespeak_rules.views import board, builder, contest, offer, request, sheet

_GLANCE_BACK, _LOOK_BACK = 40, 1000  # entries: for the latest news, and for what befell a player who was away
_LINES = 6
_OWN_LINES = 20


def card(game: Game, document: Document) -> Panel | None:
    """Return the message that stands for a document, if it has one."""
    match document:
        case Contest():
            return contest.card(game, document)
        case Offer():
            return offer.card(game, document)
        case Request():
            return request.card(game, document)
        case Draft() if document.author == game.user:
            return builder.panel(game, document)
        case Scene():
            return board.board(game)
    return None


def status(game: Game) -> Panel:
    everything = [wait for wait in waiting.waits(game) if game.sees(wait.card)]
    mine = [wait for wait in waiting.on_me(game) if game.sees(wait.card)]
    up = turns.awaited(game)
    my_turns = [one for one in up if people.plays(game, one)]
    panels = {wait.card.id: panel for wait in (everything if game.is_gm else mine) if (panel := card(game, wait.card))}

    rows = [
        row(f"Card {wait.card.number}", shorten(panels[wait.card.id].title, 120), *_due(game, wait))
        for wait in mine[:_LINES]
    ]
    rows += [each for wait in mine[:_LINES] for each in offer.for_its_victim(game, wait.card)]
    rows += [row("Your turn", ", ".join(one.name for one in my_turns[:_LINES]))] * bool(my_turns)
    theirs = [wait for wait in everything if wait not in mine], [one for one in up if one not in my_turns]
    others = _holding_up(game, *theirs) if game.is_gm else []

    first = panels[mine[0].card.id] if mine else Panel("")
    rest = [Option(f"Card {number_of(key)}: {panel.title}", str(key)) for key, panel in panels.items()]
    rest += [
        Option(f"Card {one.number}: {contest.card(game, one).title}", str(one.id))
        for one in _idle(game)
        if one.id not in panels
    ]
    waits = len(mine) + bool(my_turns)
    return Panel(
        f"{count(waits, 'thing waits', 'things wait')} on you" if waits else "Nothing waits on you",
        [Section("", rows), Section("", _characters(game)), Section("Waiting on others", others), _missed(game)],
        Tone.OFFER if waits else Tone.PLAIN,
        game.campaign.name + (f" · the buttons answer card {mine[0].card.number}" if mine else ""),
        first.choices,
        [*first.menus, *[Menu(Step("Open a card", "card"), rest[:25])] * bool(rest)],
        [*first.tools[:2], *_errands(game, turn=bool(my_turns))],
    )


def for_the_table(game: Game) -> Panel:
    rows = _holding_up(
        game, [wait for wait in waiting.waits(game) if game.room.knows(wait.card.audience)], turns.awaited(game)
    )
    return Panel("The table waits on" if rows else "The table waits on nobody", [Section("", rows)], Tone.OFFER)


def _holding_up(game: Game, waits: list[Wait], up: list[Character]) -> list[Row]:
    rows = [
        line(f"Card {wait.card.number}: {shorten(panel.title, 80)} · ", Person(wait.user), *_due(game, wait))
        for wait in waits
        if (panel := card(game, wait.card))
    ]
    return rows + [line(f"{possessive(one)} turn · ", Person(people.answerer(game, one))) for one in up]


def _due(game: Game, wait: Wait) -> list[Part]:
    deadline = clock.of(game).deadlines.get(clock.wait_key(wait))
    if not deadline:
        return []
    return [" · overdue"] if deadline.reminded or not deadline.due else [" · due ", Moment(deadline.due)]


def _idle(game: Game) -> list[Contest]:
    """Return the user's cards that wait on nobody but can still be invoked on or taken back."""
    return [
        one
        for one in reversed(game.docs.every(Contest))
        if game.sees(one) and not (one.verdict and one.verdict.final)
        if any(people.plays(game, game.character(key)) for key in one.parties)
    ]


def _characters(game: Game) -> list[Row]:
    rows = []
    for one in people.own(game)[:3]:
        rows.append(row(one.name, count(one.fate_points, "fate point"), " · taken out" * one.out))
        rows += [aside(*sheet.tracks(one, game.viewer)), *sheet.effects(game, one, game.viewer)]
    return rows


def _errands(game: Game, *, turn: bool) -> list[Step]:
    scene = game.scene
    steps = [Step("End turn", "next", SCENE)] if turn else []
    earned = [each for each in scene.counterattacks if people.plays(game, game.character(each.blocker))]
    steps += [contest.counterattack(game, each, "Counterattack", game.viewer) for each in earned[:1]]
    drafts = [one for one in game.docs.every(Draft) if one.author == game.user]
    return steps + [Step("Open my draft", "draft", one.id) for one in drafts[-1:]]


def _missed(game: Game) -> Section:
    """Give the latest news, and everything that befell the user's own characters however long ago."""
    viewer = game.viewer
    mine = {one.id for one in game.docs.roster() if game.user in (one.player, one.stand_in)}
    latest: dict[object, News | Secret] = {}
    for entry in islice(game.history.newest_first(), _LOOK_BACK if mine else _GLANCE_BACK):
        if entry.user == game.user and entry.nature != "draft":
            break
        if not entry.undone and entry.nature != "draft":
            for at, event in reversed(list(enumerate(entry.told(viewer)))):
                card = event.card if isinstance(event, News) else None
                latest.setdefault(card or (entry.number, at), event)  # a card's last word will do
    events = list(latest.values())
    own = [at for at, event in enumerate(events) if isinstance(event, News) and mine.intersection(event.befell)]
    shown = sorted({*range(min(_LINES, len(events))), *own[:_OWN_LINES]}, reverse=True)
    rows = [line(events[at].text) if at in own else aside(shorten(events[at].text, 140)) for at in shown]
    if len(own) > _OWN_LINES:
        rows.insert(0, line(f"{count(len(own) - _OWN_LINES, 'more thing')} befell you before these: see /log."))
    elif len(events) > len(shown):
        rows.insert(0, aside("The rest is in /log."))
    return Section("Since you last acted", rows)
