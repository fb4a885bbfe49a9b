"""Fits all that one action says in one place into one message: its cards, and then its news."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter

from sidespeak.english import series, shorten
from sidespeak.features.status import taps as status_taps
from sidespeak.messages.announcement import Announcement
from sidespeak.ui import phone_rows
from sidespeak.ui.layout import Layout
from sidespeak.ui.markdown import LOOKS
from sidespeak.ui.panel import (
    Button,
    Menu,
    MenuItem,
    Panel,
    Part,
    Person,
    Prose,
    Row,
    Section,
    aside,
    line,
    mentions,
    row,
)

UNDONE = Panel("", subtitle="This was undone.")
_CHOICES = 2
_ROWS_OF_BUTTONS = 3


@dataclass
class MessageContent:
    """The cards and news of one message. It is stored, so that an edit can keep all of it."""

    cards: dict[int, Panel] = field(default_factory=dict)
    news: list[Panel] = field(default_factory=list)
    version: int = 0  # of the campaign, when its cards were last drawn

    def packed(self) -> str:
        return _ADAPTER.dump_json(self, exclude_defaults=True).decode()

    @property
    def is_one_card(self) -> bool:
        return len(self.cards) == 1 and not self.news

    def redraw(self, announcement: Announcement, version: int) -> None:
        """Draw the cards as of one commit, unless they were drawn from a later one.

        A card that closed before that commit stays as it was last drawn.
        """
        if version >= self.version:
            self.version, undone = version, announcement.table.docs.gone
            for key, was in self.cards.items():
                self.cards[key] = announcement.card(key) or (UNDONE if key in undone else was)

    def panels(self, layout: Layout) -> Sequence[Panel]:
        """Return the panels in the fullest form that fits one message. News alone is never cut."""
        if not self.cards:
            return self.news
        if self.is_one_card:
            return list(self.cards.values())
        return next((each for each in self._forms() if layout.fits(each)), None) or [self._as_one()]

    def _standing(self) -> dict[int, Panel]:
        """Return the cards that are not undone or, if there are none, one panel that says so."""
        standing = {key: card for key, card in self.cards.items() if card != UNDONE}
        return standing or {0: UNDONE}

    def _forms(self) -> Iterator[list[Panel]]:
        """Yield the ways to show the cards and news, from the best to the shortest."""
        cards = self._standing()
        first, *rest = cards.values()
        if rest and all(card.brief for card in cards.values()):
            yield [_merged(cards), *self.news]
        yield [first, *(replace(each, portrait=None) for each in rest), *self.news]
        if rest:
            yield [*(_brief(key, card) for key, card in cards.items()), *self.news]
            yield [_listed(cards), *self.news]

    def _as_one(self) -> Panel:
        """Merge everything into one panel, for when no other form fits."""
        cards = self._standing()
        head = _listed(cards) if len(cards) > 1 else next(iter(cards.values()))
        return replace(
            head,
            sections=[*head.sections, *(section for each in self.news for section in each.sections)],
            tools=[*head.tools, *(button for each in self.news for button in each.choices)],
            calls=[user for each in (head, *self.news) for user in each.calls],
        )


_ADAPTER = TypeAdapter(MessageContent)


def unpacked(text: str) -> MessageContent:
    return _ADAPTER.validate_json(text)


def _headline(card: Panel) -> str:
    return f"{LOOKS[card.tone][0]} {card.title}".strip()


def _has_buttons(card: Panel) -> bool:
    return bool(card.choices or card.tools)


def _brief(key: int, card: Panel) -> Panel:
    """Return a short form of a card, with all its words but only its first choices.

    Its More button opens the whole card in private.
    """
    rows = [row(_headline(card)), aside(card.subtitle), *(each for section in card.sections for each in section.rows)]
    buttons = [button for at, button in enumerate(card.choices) if at < _CHOICES or button.weight == "grave"]
    buttons += [Button("More", status_taps.OpenCard(key))] if _has_buttons(card) else []
    return Panel("", [Section("", rows)], card.tone, choices=buttons, calls=card.calls)


def _summary(card: Panel) -> Row:
    waiting: list[Part] = [part for user in card.calls for part in (" · waiting for ", Person(user))]
    return line(shorten(_headline(card), 120), *waiting)


def _listed(cards: dict[int, Panel]) -> Panel:
    """Return one panel that lists the cards, with a menu to open each.

    Those that wait on someone come first, in case there are too many to show.
    """
    in_order = sorted(cards.items(), key=lambda each: not each[1].calls)
    items = [
        MenuItem(card.title, status_taps.OpenCard(key), card.subtitle) for key, card in in_order if _has_buttons(card)
    ]
    return Panel(
        "",
        [Section("", [_summary(card) for _, card in in_order])],
        in_order[0][1].tone,
        menus=[Menu("Open a card", items)],
        calls=[user for card in cards.values() for user in card.calls],
    )


def _merged(cards: dict[int, Panel]) -> Panel:
    """Return one short card for several hits: who takes how much, a button for each one's first choice, and a menu."""
    listed, briefs = _listed(cards), [(card, card.brief) for card in cards.values() if card.brief]
    waiting = [(card, brief) for card, brief in briefs if brief.who]
    by_size, buttons = dict[str, list[str]](), []
    for card, brief in waiting:
        by_size.setdefault(brief.what, []).append(brief.who)
        likeliest = [each for each in card.choices[:1] if each.weight == "main"]
        buttons += [replace(each, label=f"{brief.who}: {each.label.removeprefix('Mark ')}") for each in likeliest]
    rows = [row(f"{what}:", series(who)) for what, who in by_size.items()]
    rows += [aside(shorten(card.title, 120)) for card, brief in briefs if not brief.who]
    rows += [line(Prose(f"“{told}”")) for told in dict.fromkeys(brief.description for _, brief in briefs) if told]
    if users := list(dict.fromkeys(listed.calls)):
        rows.append(line(*mentions(users), "Choose how to take the hit."))
    heading = _headline(replace(listed, title=series(dict.fromkeys(brief.heading for _, brief in briefs))))
    return replace(
        listed,
        sections=[Section("", [row(heading), *rows])],
        choices=phone_rows.fitting(buttons, _ROWS_OF_BUTTONS, phone_rows.IN_A_CARD),
    )
