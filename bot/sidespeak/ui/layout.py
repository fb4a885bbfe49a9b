"""Turns panels and forms into discord.py components, always within Discord's limits."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from math import ceil
from typing import Any, TypeVar

import discord
from discord import ui

from sidespeak.ui import button_ids, markdown, paging, phone_rows, taps
from sidespeak.ui.emoji_ids import DiscordIds
from sidespeak.ui.panel import Button, Field, Form, Menu, Option, Panel, notice
from sidespeak.ui.taps import Press
from sidespeak_rules.state.picture import Picture

T = TypeVar("T")
_MAX_CHARACTERS = 3900  # of 4,000, which leaves room to say that there is more
_MAX_BLOCKS = 8
_TRUNCATED = "\n-# …the rest does not fit in one message."
_MAX_COMPONENTS, _MAX_FIELDS, _CHECKBOXES_PER_GROUP = 40, 5, 10
_FORM_ID_MODULUS = 2**24 - 3  # a prime, so that every bit of an interaction's id affects its short form
_MAX_CLASSIC_CHARACTERS, _MAX_CLASSIC_ROWS = 1900, 5  # of 2,000 characters
_STYLES = {
    "main": discord.ButtonStyle.primary,
    "plain": discord.ButtonStyle.secondary,
    "spare": discord.ButtonStyle.secondary,
    "grave": discord.ButtonStyle.danger,
}


def fit(text: str, limit: int) -> str:
    """Shorten text to one of Discord's length limits, ending it with an ellipsis if it was cut."""
    if markdown.length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


@dataclass(frozen=True)
class Layout:
    """Draws panels and forms. It knows the stamps, links and ids that their buttons and text need."""

    stamp: Callable[[int], int] = lambda _subject: 0  # gives a document's current stamp
    links: Mapping[int, str] = field(default_factory=dict)  # the URL of each card's message
    campaign: int | None = None  # its channel, for buttons that go in a direct message
    discord_ids: DiscordIds = field(default_factory=DiscordIds)

    def pages(self, panel: Panel) -> list[ui.LayoutView]:
        """Draw a panel on as many messages as it takes, with the controls on the first."""
        panel = paging.with_room_for_buttons(panel)
        pages = enumerate(self._split(panel))
        return [_view([self._container(panel, texts, set(), controls=not at)]) for at, texts in pages]

    def fits(self, panels: Sequence[Panel]) -> bool:
        """Say whether all of these panels fit in one message."""
        pages = [self._split(paging.with_room_for_buttons(panel)) for panel in panels]
        length = sum(markdown.length(text) for each in pages for text in each[0])
        if any(each[1:] for each in pages) or length > _MAX_CHARACTERS:
            return False
        return sum(1 + len(list(each.walk_children())) for each in self._containers(panels)) <= _MAX_COMPONENTS

    def card(self, *panels: Panel) -> ui.LayoutView:
        """Draw panels as a single message that can be edited in place, cutting any text that does not fit."""
        return _view(self._containers(panels))

    def _containers(self, panels: Sequence[Panel]) -> list[ui.Container[ui.LayoutView]]:
        """Draw each panel as one container, cutting off text that does not fit."""
        containers, taken = [], set[str]()
        for panel in map(paging.with_room_for_buttons, panels):
            first, *rest = self._split(panel)
            if rest:
                first[-1] += _TRUNCATED
            containers.append(self._container(panel, first, taken, controls=True))
        return containers

    def classic(self, panel: Panel) -> tuple[str, ui.View]:
        """Draw a panel as a classic message: plain text above its buttons.

        This is the only kind of message whose text a phone's notification shows.
        """
        lines, taken = (
            [each for block in markdown.blocks(panel, self.links, self.discord_ids) for each in block],
            set[str](),
        )
        menus = sum(1 for menu in panel.menus if menu.items)
        choices, tools = phone_rows.wrap(panel.choices), phone_rows.wrap(panel.tools)
        if len(choices) + menus + len(tools) > _MAX_CLASSIC_ROWS:
            choices, tools = _in_rows(list(panel.choices), 5), _in_rows(list(panel.tools), 5)
        rows = [self._buttons(each, taken) for each in choices] + self._menus(panel, taken)
        rows += [self._buttons(each, taken) for each in tools]
        view = ui.View(timeout=None)
        for at, row in enumerate(rows):
            for item in row:
                item.row = at
                view.add_item(item)
        view.stop()
        return _join_within(_MAX_CLASSIC_CHARACTERS, lines), view

    def _split(self, panel: Panel) -> list[list[str]]:
        """Split a panel's Markdown into pages, each a list of text blocks that fits in one message."""
        pages: list[list[str]] = [list(filter(None, [markdown.heading(panel)]))]
        foot = self._foot(panel)
        used = sum(map(markdown.length, [*pages[0], *foot]))
        blocks = min(_MAX_BLOCKS, (_MAX_COMPONENTS - _count_controls(panel)) // 2) - len(foot)
        for lines in markdown.blocks(panel, self.links, self.discord_ids):
            for at, text in enumerate(lines):
                length = markdown.length(text) + 1
                if used + length > _MAX_CHARACTERS or (not at and len(pages[-1]) >= blocks):
                    pages.append([])
                    used = 0
                if at and pages[-1]:
                    pages[-1][-1] += f"\n{text}"
                else:
                    pages[-1].append(text)
                used += length
        pages[0] += foot
        return pages

    def _foot(self, panel: Panel) -> list[str]:
        blocks = markdown.blocks(notice("", *panel.foot), self.links, self.discord_ids) if panel.foot else []
        return [_join_within(_MAX_CHARACTERS // 2, lines) for lines in blocks]

    def _container(
        self, panel: Panel, texts: Sequence[str], taken: set[str], *, controls: bool
    ) -> ui.Container[ui.LayoutView]:
        """Draw one page of a panel, with its pictures, buttons and menus if `controls` is set.

        `taken` holds the ids that the message already has, because Discord refuses the same id twice.
        """
        items: list[ui.Item[ui.LayoutView]] = []
        texts = ["\n".join(texts)] if panel.seamless else texts
        for text in texts:
            if items:
                items.append(ui.Separator())
            items.append(ui.TextDisplay(text))
        if controls:
            alt_text = fit(panel.title, 200)
            if panel.portrait:
                portrait = ui.Thumbnail[ui.LayoutView](_attachment_url(panel.portrait), description=alt_text)
                items[0] = ui.Section(texts[0], accessory=portrait)
            if panel.picture:
                picture = discord.MediaGalleryItem(_attachment_url(panel.picture), description=alt_text)
                items.insert(1, ui.MediaGallery(picture))
            rows = _in_rows(self._buttons(panel.choices, taken), 5) + self._menus(panel, taken)
            rows += _in_rows(self._buttons(panel.tools, taken), 5)
            items += [ui.ActionRow(*row) for row in rows]
        return ui.Container(*items, accent_colour=markdown.LOOKS[panel.tone][1])

    def _encode(self, press: Press) -> str:
        kind = taps.kind_of(press)
        return button_ids.write(press, self.stamp(kind.subject(press)) if kind.fresh else 0)

    def _buttons(self, buttons: Sequence[Button], taken: set[str]) -> list[ui.Item[Any]]:
        """Draw the buttons whose ids are not in `taken`, and add their ids to it."""
        address = button_ids.address(self.campaign)
        distinct = {key: button for button in buttons if (key := address + self._encode(button.press)) not in taken}
        taken.update(distinct)
        return [
            ui.Button(label=fit(button.label, 80), style=_STYLES[button.weight], custom_id=key)
            for key, button in distinct.items()
        ]

    def _menus(self, panel: Panel, taken: set[str]) -> list[list[ui.Item[Any]]]:
        """Draw a row for each of a panel's menus that has any items."""
        return [[self._menu(paging.in_public(menu, panel.in_full), taken)] for menu in panel.menus if menu.items]

    def _menu(self, menu: Menu, taken: set[str]) -> ui.Item[Any]:
        """Draw a menu as a select, with an id that is not in `taken`, and add that id to it."""
        key = f"{button_ids.address(self.campaign)}menu {len(taken)}"
        taken.add(key)
        ticked = [self._encode(item.press) for item in menu.items if item.ticked]
        listed = [Option(item.label, self._encode(item.press), item.hint) for item in menu.items]
        options = _options(discord.SelectOption, listed, ticked)
        return ui.Select(
            custom_id=key,
            placeholder=fit(menu.label, 150),
            options=options,
            max_values=len(options) if menu.several else 1,
        )

    def form(self, form: Form, opening: int) -> ui.Modal:
        """Draw a form as a modal.

        `opening` makes its id different each time, because a phone shows again the form that it last had under an id.
        """
        stamped = f"{opening % _FORM_ID_MODULUS:x}/{button_ids.write(form.press, self.stamp(taps.subject(form.press)))}"
        modal = ui.Modal(title=fit(form.title, 45), custom_id=button_ids.address(self.campaign) + stamped)
        spare = _MAX_FIELDS - len(form.fields)
        for each in form.fields:
            inputs = _inputs(each, spare)
            spare -= len(inputs) - 1
            for at, component in enumerate(inputs):
                hint = fit(each.hint, 100) if each.file else None
                modal.add_item(
                    ui.Label(text=fit(each.label, 45) if not at else "And more", description=hint, component=component)
                )
        modal.stop()
        return modal


def _join_within(limit: int, lines: Sequence[str]) -> str:
    """Join as many whole lines as fit."""
    fitting = bisect_right(list(accumulate([markdown.length(each) + 1 for each in lines])), limit)
    return "\n".join(lines[:fitting]) + (_TRUNCATED if lines[fitting:] else "")


def _count_controls(panel: Panel) -> int:
    """Count the components that a panel's buttons, menus and pictures take.

    Each block of text takes two more: itself and its separator.
    """
    buttons = [len(panel.choices), len(panel.tools)]
    menus = sum(1 for menu in panel.menus if menu.items)
    return sum(each + ceil(each / 5) for each in buttons) + 2 * (menus + len(panel.pictures))


def _in_rows(items: list[T], across: int) -> list[list[T]]:
    return [items[at : at + across] for at in range(0, len(items), across)]


def _view(containers: Iterable[ui.Container[ui.LayoutView]]) -> ui.LayoutView:
    """Wrap containers in a stopped view, so that discord.py draws them but does not handle their presses."""
    view = ui.LayoutView(timeout=None)
    for container in containers:
        view.add_item(container)
    view.stop()  # presses are routed by what they carry, so discord.py need not remember this view
    return view


def filename(picture: Picture) -> str:
    return f"{picture.key}.webp"


def _attachment_url(picture: Picture) -> str:
    return f"attachment://{filename(picture)}"


def _options(kind: Callable[..., T], options: Iterable[Option], chosen: Sequence[str]) -> list[T]:
    """Draw options as one of discord.py's classes for them, with each value only once."""
    return [
        kind(label=fit(each.label, 100), value=value, description=fit(each.hint, 100) or None, default=value in chosen)
        for value, each in {each.value: each for each in options}.items()
    ]


def _inputs(field: Field, spare: int) -> list[ui.Item[ui.Modal]]:
    """Draw one field of a form, using up to `spare` extra components.

    Its options are check boxes if the form has room for them all, and otherwise a menu.
    """
    key, chosen = field.key, field.value.splitlines()
    if field.file:
        return [ui.FileUpload(custom_id=key, required=False, min_values=0)]
    if field.only_one:
        return [ui.RadioGroup(custom_id=key, options=_options(discord.RadioGroupOption, field.options, [field.value]))]
    if not field.options:
        return [_text_box(field)]
    groups = _in_rows(_options(discord.CheckboxGroupOption, field.options, chosen), _CHECKBOXES_PER_GROUP)
    if not groups[1 + spare :]:
        return [
            ui.CheckboxGroup(custom_id=f"{key}#{at}", options=each, required=False, min_values=0, max_values=len(each))
            for at, each in enumerate(groups)
        ]
    options = _options(discord.SelectOption, field.options, chosen)
    most = len(options)
    return [
        ui.Select(custom_id=key, placeholder=field.hint, options=options, min_values=0, max_values=most, required=False)
    ]


def _text_box(field: Field) -> ui.Item[ui.Modal]:
    return ui.TextInput(
        custom_id=field.key,
        style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
        placeholder=fit(field.hint, 100) or None,
        default=(field.value if len(field.value) <= 4000 else fit(field.value, 4000)) or None,
        max_length=min(4000, max(field.limit, markdown.length(field.value))),
        required=field.required,
    )
