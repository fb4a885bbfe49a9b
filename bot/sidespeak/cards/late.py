"""Mail that is sent late says only what is still so."""

from collections.abc import Mapping

from sidespeak.cards.bulletin import Bulletin
from sidespeak.cards.calling import Summons
from sidespeak.cards.mail import Mail
from sidespeak.cards.panel import Panel, line, notice
from sidespeak.english import sentence
from sidespeak_rules.engine import waiting
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.card import number_of
from sidespeak_rules.state.journal import Entry


def catch_up(mail: Mail, bulletin: Bulletin, entry: Entry | None, posted: Mapping[int, int]) -> None:
    """`bulletin` has the game as it now is, and `posted` the channel of each card that has a message."""
    table = bulletin.table
    mail.calls += filter(None, [mail.receipt])
    mail.receipt = None
    if entry and entry.undone:
        mail.parcels, mail.calls = [], []
    mail.calls = [call for call in mail.calls if not call.waits or _still_waits(table, call)]
    for parcel in mail.parcels:
        parcel.cards = [key for key in parcel.cards if key not in posted or number_of(key) != mail.number]
    channels = {**posted, **{key: parcel.to.channel for parcel in mail.parcels for key in parcel.cards}}
    drawn = {*mail.closed, *(key for parcel in mail.parcels for key in parcel.cards)} & channels.keys()
    bulletin.closed = {key: mail.closed.get(key) or _in_words(entry, key, channels[key]) for key in drawn}
    # A card that has closed since was drawn by the action that closed it.
    mail.outdated = {key for key in mail.outdated if key in drawn or table.docs.peek(key)}


def _still_waits(table: Table, call: Summons) -> bool:
    if call.card:
        return any(wait.card.id == call.card for wait in waiting.waits(table))
    scenes = [each for each in table.every_scene() if each.here == call.scene]
    return any(waiting.exchange_key(each) or waiting.run_key(each) for each in scenes)


def _in_words(entry: Entry | None, card: int, channel: int) -> Panel:
    """A card that is out of play can't be drawn, but the log has what its readers were told."""
    told = [event for event in entry.told(Viewer.in_thread(channel)) if event.card == card] if entry else []
    return notice("", *[line(sentence(event.text)) for event in told] or [line("This card is no longer in play.")])
