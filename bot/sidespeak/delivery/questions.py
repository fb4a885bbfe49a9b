"""The private questions that are asked in place of a refusal, where an answer would let the request go ahead."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from sidespeak.delivery.parse_and_play import NeedsConsent, Request
from sidespeak.errors import Misnamed
from sidespeak.features.rulesets.views import WARNING
from sidespeak.lookup.which_character import Unclear
from sidespeak.messages.refusals import Advised, AskFirst, Ticks
from sidespeak.ui import taps
from sidespeak.ui.panel import Button, Menu, MenuItem, Panel, Row, Section, Tone, Weight, line, notice
from sidespeak_rules import Refused

_ROOM = 600  # the characters that fit on a phone, beside a question's last line and its buttons
_DETAILS_ROOM = 450  # a page of details also has a title, and another row of buttons
_ROW_END = 20  # the characters that the end of a row wastes, on average

# What an answer means: a request to run, or another page of the question to draw.
Meant = Callable[[list[int]], "Request | Callable[[Remember], Panel]"]
# Takes a function from the positions that were picked to what they mean, and returns the press for it.
Remember = Callable[[Meant], taps.Answer]


def for_refusal(refused: Refused, request: Request, remember: Remember) -> Panel | None:
    """Return the question that a refusal asks, if it asks one."""
    match refused:
        case Unclear(names=names):
            press = remember(lambda picked: replace(request, picked=names[picked[0]]))
            menu = Menu("Who acts?", [MenuItem(name, replace(press, picked=at)) for at, name in enumerate(names)])
            return replace(notice("", line(refused.text), tone=Tone.OFFER), menus=[menu])
        case NeedsConsent():
            answers = {"Show the whole table": replace(request, openly=True)}
            return _Question([[line(refused.text)]], answers, None, request).page(0, remember)
        case AskFirst():
            answers = {label: request.agreeing(fields) for label, fields in refused.answers}
            pages = _pages(line(refused.text), refused.rows)
            return _Question(pages, answers, refused.ticks, request).page(0, remember)
    return None


def with_names(refused: Refused, request: Request, remember: Remember) -> Refused:
    """Give the refusal of a mistyped name a button for each likely one, which runs the request again with that name."""
    if not isinstance(refused, Misnamed) or not refused.meant:
        return refused
    mistake, names = (refused.what, refused.typed), refused.meant
    press = remember(lambda picked: replace(request, corrections={**request.corrections, mistake: names[picked[0]]}))
    weight: Weight = "plain" if names[1:] else "main"
    buttons = [Button(f"Use {name}", replace(press, picked=at), weight) for at, name in enumerate(names)]
    return Advised(refused.text, buttons=buttons)


def _size(rows: Sequence[Row]) -> int:
    return len(notice("", *rows).words) + _ROW_END * len(rows)


def _pages(asking: Row, rows: Sequence[Row]) -> list[list[Row]]:
    """Split a question that is too long for a phone into a first page with its warnings, and pages of details."""
    details = [each for each in rows if each.label != WARNING]
    if not details or _size([asking, *rows]) <= _ROOM:
        return [[asking, *rows]]
    pages = [[asking, *(each for each in rows if each.label == WARNING)], details[:1]]
    for each in details[1:]:
        if _size([*pages[-1], each]) > _DETAILS_ROOM:
            pages.append([])
        pages[-1].append(each)
    return pages


@dataclass(frozen=True)
class _Question:
    """A question, which can be answered from any of its pages."""

    pages: Sequence[Sequence[Row]]
    answers: Mapping[str, Request]  # by the label of each one's button
    ticks: Ticks | None
    request: Request

    def page(self, page: int, remember: Remember) -> Panel:
        """Draw one page. Its answers are numbered first, then the buttons that turn it, and then its ticks."""
        ticks, turns = self.ticks, self._turns(page)
        meanings: list[Request | Callable[[Remember], Panel]] = [
            *self.answers.values(),
            *(partial(self.page, to) for to in turns.values()),
        ]

        def meant(picked: list[int]) -> Request | Callable[[Remember], Panel]:
            """Return what the pressed button means, or the request to run for the values that were ticked."""
            if ticks and picked[0] >= len(meanings):
                values = list(ticks.values.values())
                return self.request.agreeing({ticks.field: tuple(values[at - len(meanings)] for at in picked)})
            return meanings[picked[0]]

        press = remember(meant)
        weight: Weight = "plain" if len(self.answers) > 1 or ticks else "grave"
        lines = enumerate(ticks.values if ticks else (), len(meanings))
        items = [MenuItem(label, replace(press, picked=at)) for at, label in lines]
        return Panel(
            f"Details, page {page} of {len(self.pages) - 1}" if page else "",
            [Section("", [*self.pages[page], line("Nothing has changed yet.")])],
            Tone.OFFER,
            choices=[Button(label, replace(press, picked=at), weight) for at, label in enumerate(self.answers)],
            menus=[Menu(ticks.label, items, several=True)] if ticks else [],
            tools=[Button(label, replace(press, picked=at)) for at, label in enumerate(turns, len(self.answers))],
        )

    def _turns(self, page: int) -> dict[str, int]:
        """Return the pages that can be reached from this one, by the labels of their buttons."""
        turns = {"Back": page - 1, "Next" if page else "See the details": page + 1}
        return {label: to for label, to in turns.items() if 0 <= to < len(self.pages)}
