"""What one action has to say: to the table, and to the one who took it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from sidespeak.cards import status as status_view
from sidespeak.cards import taps
from sidespeak.cards.panel import CardLink, Panel, Part, Person, Row, Section, Step, Tone, aside, line, row
from sidespeak.english import sentence
from sidespeak_rules.characters import approval
from sidespeak_rules.engine import contests
from sidespeak_rules.engine.table import Call, Table
from sidespeak_rules.moves import campaigns, conflicts
from sidespeak_rules.state.card import Card
from sidespeak_rules.state.documents import Document
from sidespeak_rules.state.journal import Event
from sidespeak_rules.state.request import Draft

_OUTSIDER = "someone outside this thread"


@dataclass
class Bulletin:
    table: Table  # as the action left it
    events: Sequence[Event] = ()
    reply: Panel | None = None  # for the user alone
    shows: Sequence[Panel] = ()  # for everyone where the action was taken
    posts: Sequence[int] = ()  # documents that get a new message
    outdated: Collection[int] = ()  # documents whose messages must be redrawn
    board_is_over: bool = False
    discreet: bool = False  # the command's own options hold a secret, so nothing public may hang from it

    def _document(self, key: int) -> Document | None:
        return self.table.docs.peek(key) or self.table.docs.gone.get(key)

    def card(self, key: int, *, direct: bool = False) -> Panel | None:
        """Return a document's message, as it stands or as this action left it when it closed."""
        document = self._document(key)
        panel = status_view.card(self.table, document) if document and not isinstance(document, Draft) else None
        return self._for_thread(panel, self.venue(key)) if panel and not direct else panel

    def shown(self) -> list[Panel]:
        return [self._for_thread(panel, self.table.venue) for panel in self.shows]

    def _for_thread(self, panel: Panel, thread: int | None) -> Panel:
        """Take out every mention of someone outside a private thread, which would bring them into it."""
        if thread is None:
            return panel
        inside = self.table.inside(thread)

        def unnamed(each: Row) -> Row:
            parts = [_OUTSIDER if isinstance(part, Person) and part.user not in inside else part for part in each.parts]
            return replace(each, parts=parts)

        sections = [replace(section, rows=list(map(unnamed, section.rows))) for section in panel.sections]
        return replace(panel, sections=sections, calls=[user for user in panel.calls if user in inside])

    def venue(self, key: int | None) -> int | None:
        """Return the private thread that a card belongs to, if any."""
        document = None if key is None else self._document(key)
        return document.venue if isinstance(document, Card) else None

    # Calls

    def letter(self, call: Call) -> Panel:
        """Return a call as a direct message: with its card, since the reader can't go to it."""
        opening = Section("", [row(self.table.campaign.name, call.text)])
        panel = self.card(call.card, direct=True) if call.card else None
        if not panel:
            return Panel("", [opening], Tone.OFFER, choices=_steps(call))
        steps = [step for step in _steps(call) if not isinstance(step.press, taps.OpenCard)]
        return replace(panel, sections=[opening, *panel.sections], choices=[*steps, *panel.choices])

    def present(self, call: Call) -> list[int]:
        """Return those of a call's people who may be mentioned beside its card."""
        thread = self.venue(call.card)
        return [user for user in call.users if thread is None or user in self.table.inside(thread)]

    def sort_calls(self, *, reached: bool) -> tuple[list[Call], list[Call]]:
        """Return the calls that go with the news, if that has `reached` a channel, and those that go apart."""
        table, here, apart = self.table, [], []
        for call in table.calls:
            with_the_news = reached and not call.private and self.venue(call.card) == table.venue
            users = self.present(call) if with_the_news else []
            here.append(replace(call, users=users))
            apart.append(replace(call, users=[user for user in call.users if user not in users]))
        # A new card calls by itself, but only on those who are where it is posted.
        for key in self.posts:
            card, thread = self._document(key), self.venue(key)
            if thread and isinstance(card, Card) and (panel := self.card(key, direct=True)):
                told = table.inside(thread) if reached else set()
                users = [user for user in panel.calls if user != table.user and user not in told]
                apart.append(Call(users, contests.WaitsOnYou(card), "This waits on you.", key))
        return [call for call in here if call.users], [call for call in apart if call.users]

    # News

    def _is_news(self, event: Event) -> bool:
        """Say whether an event is for all of this action's audience, and no secret among them."""
        return event.audience is None or list(event.audience) == self.table.audience

    def _is_for_the_table(self, event: Event) -> bool:
        """Say whether an event of a private action is for everyone. What a public card shows needs no telling."""
        return event.audience is None and not event.card and self.table.audience is not None

    def for_the_table(self) -> Panel | None:
        rows = [line(sentence(event.text)) for event in self.events if self._is_for_the_table(event)]
        return Panel("", [Section("", rows)]) if rows else None

    def news(self, shown: Collection[int], calls: Sequence[Call] = ()) -> Panel | None:
        """Return what this action's audience should hear beyond the cards that are `shown` to it."""
        told = [
            event
            for event in self.events
            if self._is_news(event) and not self._is_for_the_table(event) and _needs_saying(event, shown)
        ]
        if not told and not calls:
            return None
        about = next((panel for event in told if event.card and (panel := self.card(event.card))), None)
        return Panel(
            "",
            [Section("", [*(line(sentence(event.text), *_link(event.card)) for event in told), *map(_called, calls)])],
            about.tone if about else Tone.PLAIN if told else Tone.OFFER,
            choices=[step for call in calls for step in _steps(call)],
            calls=[user for call in calls for user in call.users],
        )

    def private(self, *, in_full: bool, with_card: bool) -> Panel | None:
        """Return what is for the actor alone: their secrets, `in_full` the news too, or a card that has no channel."""
        table = self.table
        if with_card and table.about:
            return self.card(table.about.id, direct=True)
        known = [event for event in self.events if not self._is_news(event) and table.viewer.knows(event.audience)]
        secrets = [sentence(event.text) for event in known]
        if not secrets and not in_full:
            return None
        told = [sentence(event.text) for event in self.events if in_full and self._is_news(event)]
        rows = [*map(line, secrets), *map(aside if secrets else line, told)] or [line("Done.")]
        return Panel("", [Section("", rows)], Tone.SECRET if secrets else Tone.PLAIN)


def _needs_saying(event: Event, shown: Collection[int]) -> bool:
    if isinstance(event.fact, campaigns.CampaignBegan | campaigns.SessionEnded):  # each has a card of its own
        return False
    return event.card not in shown or isinstance(event.fact, contests.TakenBack)


def _link(card: int | None) -> list[Part]:
    return [CardLink(card)] if card else []


def _steps(call: Call) -> list[Step]:
    match call.fact:
        case campaigns.Reminder() | campaigns.Overdue() if call.card:
            return [Step("Open the card", taps.OpenCard(call.card), "main")]
        case campaigns.ExchangeOverdue(exchange=exchange):
            return [Step("Pass their turns", conflicts.EndExchange(exchange), "main")]
        case approval.SentBackToYou(draft=int(draft)):
            return [Step("Open my draft", taps.OpenDraft(draft))]
    return []


def _called(call: Call) -> Row:
    mentions: list[Part] = [part for user in call.users for part in (Person(user), " ")]
    return line(*mentions, call.text, *_link(call.card))


def calling(call: Call) -> Panel:
    return Panel("", [Section("", [_called(call)])], Tone.OFFER, choices=_steps(call), calls=call.users)


def linked(panel: Panel | None) -> list[int]:
    rows = [each for section in panel.sections for each in section.rows] if panel else []
    return [part.card for each in rows for part in each.parts if isinstance(part, CardLink)]
