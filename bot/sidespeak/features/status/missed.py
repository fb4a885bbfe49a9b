"""The part of /status that says what someone missed."""

from collections.abc import Iterable
from itertools import islice

from sidespeak.english import count, sentence, shorten
from sidespeak.ui.panel import Section, aside, line
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.waiting import HOUR
from sidespeak_rules.state.journal import Entry, Event

_RECENT_ENTRIES = 40  # journal entries to read for the latest news
_MAX_ENTRIES = 1000  # journal entries to search for what happened to an absent player's characters
_MAX_LINES, _MAX_OWN_LINES = 6, 20
_FIRST_ACTIONS = 10  # someone who comes back is still shown what they missed for this many actions


def section(table: Table) -> Section:
    """List the latest news, and what happened to the user's own characters even if that was long ago."""
    viewer = table.viewer
    mine = {one.id for one in table.docs.roster() if table.user in (one.player, one.stand_in)}
    latest: dict[object, Event] = {}
    for entry in _missed(table, islice(table.docs.store.entries(), _MAX_ENTRIES if mine else _RECENT_ENTRIES)):
        for at, event in reversed(list(enumerate(entry.told(viewer)))):
            latest.setdefault(event.card or (entry.number, at), event)  # keep only each card's latest event
    events = list(latest.values())
    texts = [sentence(event.text) for event in events]
    own = [at for at, event in enumerate(events) if mine.intersection(event.befell)]
    shown = sorted({*range(min(_MAX_LINES, len(events))), *own[:_MAX_OWN_LINES]}, reverse=True)
    rows = [line(texts[at]) if at in own else aside(shorten(texts[at], 140)) for at in shown]
    if len(own) > _MAX_OWN_LINES:
        rows.insert(0, line(f"{count(len(own) - _MAX_OWN_LINES, 'more thing')} happened to you earlier. See /log."))
    elif len(events) > len(shown):
        rows.insert(0, aside("Use /log to read the rest."))
    return Section("Since you last acted", rows)


def _missed(table: Table, newest_first: Iterable[Entry]) -> list[Entry]:
    """Return what others have done since the user was last here.

    Someone who comes back often answers a card before they read anything. So this looks past their latest actions
    for an absence of an hour or more. If there was none, it stops at their last action that others have followed.
    """
    viewer, back_at, own_actions = table.viewer, table.now, 0
    news: list[Entry] = []
    since_last_action: list[Entry] = []
    for entry in (each for each in newest_first if each.nature != "draft"):
        if entry.user != table.user:
            if not entry.undone and entry.told(viewer):
                news.append(entry)
            continue
        if news and back_at - entry.at >= HOUR:
            return news
        since_last_action = since_last_action or list(news)
        back_at, own_actions = entry.at, own_actions + 1
        if own_actions > _FIRST_ACTIONS:
            break
    return since_last_action or news
