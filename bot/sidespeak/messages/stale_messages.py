"""Mail that is sent late says only what is still so."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from sidespeak.english import sentence
from sidespeak.messages.announcement import Announcement
from sidespeak.messages.notifications import Notification
from sidespeak.messages.outbox import Outbox
from sidespeak.ui.panel import Moment, Panel, aside, line, notice, with_rows
from sidespeak_rules.engine import people, turns, waiting
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.card import number_of
from sidespeak_rules.state.journal import Entry


def catch_up(mail: Outbox, announcement: Announcement, entry: Entry | None, posted: Mapping[int, int]) -> None:
    """`announcement` has the game as it now is, and `posted` the channel of each card that has a message."""
    table = announcement.table
    mail.calls += filter(None, [mail.receipt])
    mail.receipt = None
    if entry and (entry.undone or entry.withdrawn):
        mail.messages = [replace(pending, withdrawn=True) for pending in mail.messages]
        mail.calls, mail.closed = [replace(call, withdrawn=True) for call in mail.calls if call.handout], {}
    mail.calls = [now for call in mail.calls if (now := _as_it_stands(table, call)).users]
    awaited = {wait.user for wait in waiting.waits(table)}
    for pending in mail.messages:
        if table.number > mail.number + 1 and pending.called:
            pending.called = [user for user in pending.called if user in awaited]
        pending.cards = [key for key in pending.cards if key not in posted or number_of(key) != mail.number]
    channels = {**posted, **{key: pending.to.channel for pending in mail.messages for key in pending.cards}}
    drawn = {*mail.closed, *(key for pending in mail.messages for key in pending.cards)} & channels.keys()
    announcement.closed = {key: mail.closed.get(key) or _in_words(entry, key, channels[key]) for key in drawn}
    # A card that has closed since was drawn by the action that closed it.
    mail.outdated = {key for key in mail.outdated if key in drawn or table.docs.peek(key)}


def _as_it_stands(table: Table, call: Notification) -> Notification:
    scene = table.at(call.scene)
    if not (call.card or call.handout) and not table.docs.peek(call.scene):
        return replace(call, users=[])
    if not call.waits:
        return call
    if call.card:
        awaited = [wait.user for wait in waiting.waits(table) if wait.card.id == call.card]
    elif call.turn == waiting.exchange_key(scene):
        awaited = [people.answerer(table, one) for one in turns.awaited(scene)]
    else:
        awaited = call.users if call.turn == waiting.run_key(scene) else []
    users = [user for user in call.users if user in awaited or (awaited and not call.on_them)]
    return replace(
        call, users=users, text=call.text if call.card or users == call.users else "This exchange waits on you."
    )


def dated(news: list[Panel], mail: Outbox, table: Table, at: datetime) -> list[Panel]:
    """News that comes after a later action's must not read as the latest."""
    if not news or table.number <= mail.number + 1:
        return news
    return [with_rows(news[0], aside("Sent late. This happened ", Moment(int(at.timestamp())), ".")), *news[1:]]


def _in_words(entry: Entry | None, card: int, channel: int) -> Panel:
    """A card that is out of play can't be drawn, but the log has what its readers were told."""
    told = [event for event in entry.told(Viewer.in_thread(channel)) if event.card == card] if entry else []
    return notice("", *[line(sentence(event.text)) for event in told] or [line("This card is no longer in play.")])
