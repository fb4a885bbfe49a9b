"""What waits on one person, and what they missed."""

from itertools import islice

from sidespeak.cards import board as board_view
from sidespeak.cards import brief, builder, choices, roll_call, taps
from sidespeak.cards import chase as chase_view
from sidespeak.cards import contest as contest_view
from sidespeak.cards import offer as offer_view
from sidespeak.cards import request as request_view
from sidespeak.cards.panel import Item, Menu, Moment, Panel, Part, Person, Row, Section, Step, Tone, aside, line, row
from sidespeak.english import count, possessive, sentence, shorten
from sidespeak_rules.characters import keeping
from sidespeak_rules.engine import people, turns, waiting
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.waiting import Wait
from sidespeak_rules.state.card import Card
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.contest import Contest
from sidespeak_rules.state.documents import Document
from sidespeak_rules.state.journal import Event
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.request import Draft, Request
from sidespeak_rules.state.roll_call import RollCall
from sidespeak_rules.state.scene import Scene

_GLANCE_BACK, _LOOK_BACK = 40, 1000  # entries: for the latest news, and for what befell a player who was away
_LINES = 6
_OWN_LINES = 20


def card(table: Table, document: Document) -> Panel | None:
    """Return the message that stands for a document, if it has one."""
    match document:
        case Contest():
            return contest_view.card(table, document)
        case Offer():
            return offer_view.card(table, document)
        case Request():
            return request_view.card(table, document)
        case RollCall():
            return roll_call.card(table, document)
        case Draft() if document.author == table.user:
            return builder.panel(table, document)
        case Scene():
            return board_view.board(table.at(document.id))
    return None


def of_subject(table: Table, key: int) -> Panel:
    """Return a document's message if the user may see it, or else their status."""
    document = table.docs.peek(key)
    visible = (
        table.sees(document)
        if isinstance(document, Card)
        else not isinstance(document, Scene) or table.knows_of(document)
    )
    return (card(table, document) if document and visible else None) or status(table)


def status(table: Table) -> Panel:
    everything = [wait for wait in waiting.waits(table) if table.sees(wait.card)]
    mine = [wait for wait in waiting.on_me(table) if table.sees(wait.card)]
    up = [one for scene in table.every_scene() if table.knows_of(scene.setting) for one in turns.awaited(scene)]
    my_turns = [one for one in up if people.plays(table, one)]
    panels = {
        wait.card.id: panel for wait in (everything if table.is_gm else mine) if (panel := card(table, wait.card))
    }

    rows = [
        row(f"Card {wait.card.label}", shorten(panels[wait.card.id].title, 120), *_due(table, wait))
        for wait in mine[:_LINES]
    ]
    rows += [each for wait in mine[:_LINES] for each in offer_view.for_its_victim(table, wait.card)]
    if my_turns:
        rows.append(row("Your turn", ", ".join(one.name for one in my_turns[:_LINES])))
    holding = [
        one for one in people.own(table) if (fight := table.at(one.scene).setting.conflict) and one.id in fight.holding
    ]
    rows += [
        row("Holding", f"{one.name} may act at any point in this exchange") for one in holding if one not in my_turns
    ]
    runs = chase_view.due(table)
    rows += [row("Your run", f"{one.name} is fleeing") for one in runs]
    theirs = [wait for wait in everything if wait not in mine], [one for one in up if one not in my_turns]
    sent = [wait for wait in everything if isinstance(wait.card, Request) and wait.card.author == table.user]
    others = [*_holding_up(table, *theirs), *chase_view.awaited(table)] if table.is_gm else _holding_up(table, sent, [])

    first = panels[mine[0].card.id] if mine else Panel("")
    labels = {wait.card.id: wait.card.label for wait in everything}
    rest = [Item(f"Card {labels[key]}: {panel.title}", taps.OpenCard(key)) for key, panel in panels.items()]
    rest += [
        Item(f"Card {one.label}: {contest_view.card(table, one).title}", taps.OpenCard(one.id))
        for one in _idle(table)
        if one.id not in panels
    ]
    waits = len(mine) + bool(my_turns) + len(runs)
    return Panel(
        f"{count(waits, 'thing waits', 'things wait')} on you" if waits else "Nothing waits on you",
        [Section("", rows), Section("", _characters(table)), Section("Waiting on others", others), _missed(table)],
        Tone.OFFER if waits else Tone.PLAIN,
        table.campaign.name + (f" · the buttons answer card {mine[0].card.label}" if mine else ""),
        [*first.choices, *(Step("Run", taps.OpenRun(one.scene), "main") for one in runs[:1])],
        [*first.menus, Menu("Open a card", rest[:25])],
        [*first.tools[:2], *_tools(table.at(my_turns[0].scene) if my_turns else table, turn=bool(my_turns))],
    )


def for_the_table(table: Table) -> Panel:
    table.here = table.place
    rows = _holding_up(
        table, [wait for wait in waiting.waits(table) if table.room.knows(wait.card.audience)], turns.awaited(table)
    )
    return Panel("The table waits on" if rows else "The table waits on nobody", [Section("", rows)], Tone.OFFER)


def _holding_up(table: Table, waits: list[Wait], up: list[Character]) -> list[Row]:
    rows = [
        line(f"Card {wait.card.label}: {shorten(panel.title, 80)} · ", Person(wait.user), *_due(table, wait))
        for wait in waits
        if (panel := card(table, wait.card))
    ]
    return rows + [
        line(
            f"{possessive(one.name_for(table.at(one.scene).setting.room))} turn · ", Person(people.answerer(table, one))
        )
        for one in up
    ]


def _due(table: Table, wait: Wait) -> list[Part]:
    deadline = waiting.clock(table).deadlines.get(wait.key)
    if not deadline:
        return []
    return [" · overdue"] if deadline.reminded or not deadline.due else [" · due ", Moment(deadline.due)]


def _idle(table: Table) -> list[Contest]:
    """Return the user's cards that wait on nobody but can still be invoked on or taken back."""
    return [
        one
        for one in reversed(table.docs.every(Contest))
        if table.sees(one) and not (one.verdict and one.verdict.final)
        if any(people.plays(table, table.character(key)) for key in one.parties)
    ]


def _characters(table: Table) -> list[Row]:
    rows = []
    for one in people.own(table)[:3]:
        rows.append(row(one.name, count(one.fate_points, "fate point"), " · taken out" if one.out else ""))
        rows += [
            *brief.tracks_in_brief(table.rules, one, table.viewer),
            *brief.effects(table, one, table.viewer),
        ]
    return rows


def _tools(table: Table, *, turn: bool) -> list[Step]:
    scene = table.scene
    able = table.is_gm or people.own(table)
    steps = [Step("Act", taps.OpenActions(scene.id), "main" if turn else "plain")] if able else []
    steps += [Step("End turn", taps.OnMyTurn.at(scene, "end"))] if turn and scene.conflict else []
    earned = [each for each in scene.counterattacks if people.plays(table, table.character(each.blocker))]
    steps += [choices.counterattack(table, each, "Counterattack", table.viewer) for each in earned[:1]]
    drafts = [one for one in table.docs.every(Draft) if one.author == table.user]
    return steps + [Step("Open my draft", taps.OpenDraft(one.id)) for one in drafts[-1:]]


def _missed(table: Table) -> Section:
    """Give the latest news, and everything that befell the user's own characters however long ago."""
    viewer = table.viewer
    mine = {one.id for one in table.docs.roster() if table.user in (one.player, one.stand_in)}
    latest: dict[object, Event] = {}
    for entry in islice(table.docs.keeper.entries(), _LOOK_BACK if mine else _GLANCE_BACK):
        about_a_loan = any(event.code == keeping.LoanChanged.code for event in entry.events)  # the first step back
        if entry.user == table.user and entry.nature != "draft" and not about_a_loan:
            break
        if not entry.undone and entry.nature != "draft":
            for at, event in reversed(list(enumerate(entry.told(viewer)))):
                latest.setdefault(event.card or (entry.number, at), event)  # a card's last word will do
    events = list(latest.values())
    texts = [sentence(event.text) for event in events]
    own = [at for at, event in enumerate(events) if mine.intersection(event.befell)]
    shown = sorted({*range(min(_LINES, len(events))), *own[:_OWN_LINES]}, reverse=True)
    rows = [line(texts[at]) if at in own else aside(shorten(texts[at], 140)) for at in shown]
    if len(own) > _OWN_LINES:
        rows.insert(0, line(f"{count(len(own) - _OWN_LINES, 'more thing')} befell you before these: see /log."))
    elif len(events) > len(shown):
        rows.insert(0, aside("The rest is in /log."))
    return Section("Since you last acted", rows)
