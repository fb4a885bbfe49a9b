"""Turns panels and forms into discord.py components, always within Discord's limits."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from math import ceil
from typing import Any

import discord
from discord import ui

from sidespeak.ui import button_ids, markdown, paging, taps
from sidespeak.ui.emoji_ids import DiscordIds
from sidespeak.ui.panel import Button, Field, Form, Menu, Option, Panel, notice
from sidespeak.ui.taps import Press
from sidespeak_rules.state.picture import Picture

_MAX_CHARACTERS = 3900  # of 4,000, which leaves room to say that there is more
_MAX_BLOCKS = 8
_TRUNCATED = "\n-# …there is more than one message holds."
_MAX_COMPONENTS, _MAX_FIELDS, _CHECKBOXES_PER_GROUP = 40, 5, 10
_FORM_ID_MODULUS = 2**24 - 3  # a prime, so that every bit of an interaction's id affects its short form
_MAX_CLASSIC_CHARACTERS, _MAX_CLASSIC_ROWS = 1900, 5  # of 2,000 characters
_STYLES = {
    "main": discord.ButtonStyle.primary,
    "plain": discord.ButtonStyle.secondary,
    "spare": discord.ButtonStyle.secondary,
    "grave": discord.ButtonStyle.danger,
}


def _length(text: str) -> int:
    """Return a text's length in UTF-16 units, which is never less than the length that Discord counts."""
    return len(text.encode("utf-16-le")) // 2


def fit(text: str, limit: int) -> str:
    """Shorten text to one of Discord's length limits, ending it with an ellipsis if it was cut."""
    if _length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


@dataclass(frozen=True)
class Layout:
    """Draws panels and forms. It knows the stamps, links and ids that their buttons and text need."""

    stamp: Callable[[int], int] = lambda _subject: 0  # gives a document's current stamp
    links: Mapping[int, str] = field(default_factory=dict)  # the URL of each card's message
    campaign: int | None = None  # its channel, for buttons that go in a direct message
    art: DiscordIds = field(default_factory=DiscordIds)

    def pages(self, panel: Panel) -> list[ui.LayoutView]:
        """Draw a panel on as many messages as it takes, with the controls on the first."""
        panel = paging.with_room_for_buttons(panel)
        pages = enumerate(self._split(panel))
        return [_view([self._container(panel, texts, set(), controls=not at)]) for at, texts in pages]

    def fits(self, panels: Sequence[Panel]) -> bool:
        """Say whether all of these panels fit in one message."""
        pages = [self._split(paging.with_room_for_buttons(panel)) for panel in panels]
        if (
            any(each[1:] for each in pages)
            or sum(_length(text) for each in pages for text in each[0]) > _MAX_CHARACTERS
        ):
            return False
        return sum(1 + len(list(each.walk_children())) for each in self._containers(panels)) <= _MAX_COMPONENTS

    def card(self, *panels: Panel) -> ui.LayoutView:
        """Draw panels as a single message that can be edited in place, cutting any text that does not fit."""
        return _view(self._containers(panels))

    def _containers(self, panels: Sequence[Panel]) -> list[ui.Container[ui.LayoutView]]:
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
        lines, taken = [each for block in markdown.blocks(panel, self.links, self.art) for each in block], set[str]()
        rows = [*_in_rows(self._buttons(panel.choices, taken), 5), *self._menus(panel, taken)]
        spare = _MAX_CLASSIC_ROWS - len(rows)
        tools = self._buttons(panel.tools, taken)
        rows += _in_rows(tools, max(3, ceil(len(tools) / spare)))  # a phone has room for three across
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
        used = sum(map(_length, [*pages[0], *foot]))
        blocks = min(_MAX_BLOCKS, (_MAX_COMPONENTS - _count_controls(panel)) // 2) - len(foot)
        for lines in markdown.blocks(panel, self.links, self.art):
            for at, text in enumerate(lines):
                if used + _length(text) + 1 > _MAX_CHARACTERS or (not at and len(pages[-1]) >= blocks):
                    pages.append([])
                    used = 0
                if at and pages[-1]:
                    pages[-1][-1] += f"\n{text}"
                else:
                    pages[-1].append(text)
                used += _length(text) + 1
        pages[0] += foot
        return pages

    def _foot(self, panel: Panel) -> list[str]:
        blocks = markdown.blocks(notice("", *panel.foot), self.links, self.art) if panel.foot else []
        return [_join_within(_MAX_CHARACTERS // 2, lines) for lines in blocks]

    def _container(
        self, panel: Panel, texts: Sequence[str], taken: set[str], *, controls: bool
    ) -> ui.Container[ui.LayoutView]:
        """Draw one page of a panel, with its pictures, buttons and menus if `controls` is set.

        `taken` holds the ids that the message already has, because Discord refuses the same id twice.
        """
        items: list[ui.Item[ui.LayoutView]] = []
        for text in texts:
            if items:
                items.append(ui.Separator())
            items.append(ui.TextDisplay(text))
        if controls and panel.portrait:
            items[0] = ui.Section(
                texts[0], accessory=ui.Thumbnail(_attachment_url(panel.portrait), description=fit(panel.title, 200))
            )
        if controls and panel.picture:
            items.insert(
                1,
                ui.MediaGallery(
                    discord.MediaGalleryItem(_attachment_url(panel.picture), description=fit(panel.title, 200))
                ),
            )
        if controls:
            rows = [
                *_in_rows(self._buttons(panel.choices, taken), 5),
                *self._menus(panel, taken),
                *_in_rows(self._buttons(panel.tools, taken), 5),
            ]
            items += [ui.ActionRow(*row) for row in rows]
        return ui.Container(*items, accent_colour=markdown.LOOKS[panel.tone][1])

    def _encode(self, press: Press) -> str:
        return button_ids.write(press, self.stamp(taps.subject(press)) if taps.must_be_fresh(press) else 0)

    def _custom_id(self, press: Press) -> str:
        return button_ids.address(self.campaign) + self._encode(press)

    def _buttons(self, steps: Sequence[Button], taken: set[str]) -> list[ui.Item[Any]]:
        """Draw the buttons whose ids are not in `taken`, and add their ids to it."""
        distinct = {key: step for step in steps if (key := self._custom_id(step.press)) not in taken}
        taken.update(distinct)
        return [
            ui.Button(label=fit(step.label, 80), style=_STYLES[step.weight], custom_id=key)
            for key, step in distinct.items()
        ]

    def _menus(self, panel: Panel, taken: set[str]) -> list[list[ui.Item[Any]]]:
        return [[self._menu(paging.in_public(menu, panel.in_full), taken)] for menu in panel.menus if menu.items]

    def _menu(self, menu: Menu, taken: set[str]) -> ui.Item[Any]:
        key = f"{button_ids.address(self.campaign)}menu {len(taken)}"
        taken.add(key)
        ticked = [self._encode(item.press) for item in menu.items if item.ticked]
        options = _options((Option(item.label, self._encode(item.press), item.hint) for item in menu.items), ticked)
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
    fitting = sum(1 for used in accumulate(_length(each) + 1 for each in lines) if used <= limit)
    return "\n".join(lines[:fitting]) + (_TRUNCATED if lines[fitting:] else "")


def _count_controls(panel: Panel) -> int:
    """Count the components that a panel's buttons, menus and pictures take.

    Each block of text takes two more: itself and its separator.
    """
    buttons = [len(panel.choices), len(panel.tools)]
    menus = sum(1 for menu in panel.menus if menu.items)
    return sum(each + ceil(each / 5) for each in buttons) + 2 * (menus + len(panel.pictures))


def _in_rows(buttons: list[ui.Item[Any]], across: int) -> list[list[ui.Item[Any]]]:
    return [buttons[at : at + across] for at in range(0, len(buttons), across)]


def _view(containers: Iterable[ui.Container[ui.LayoutView]]) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    for container in containers:
        view.add_item(container)
    view.stop()  # presses are routed by what they carry, so discord.py need not remember this view
    return view


def filename(picture: Picture) -> str:
    return f"{picture.key}.webp"


def _attachment_url(picture: Picture) -> str:
    return f"attachment://{filename(picture)}"


def _options(options: Iterable[Option], chosen: Sequence[str] = ()) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=fit(each.label, 100),
            value=each.value,
            description=fit(each.hint, 100) or None,
            default=each.value in chosen,
        )
        for each in {each.value: each for each in options}.values()
    ]


def _inputs(field: Field, spare: int) -> list[ui.Item[ui.Modal]]:
    """Draw one field of a form, using up to `spare` extra components.

    Its options are check boxes if the form has room for them all, and otherwise a menu.
    """
    if field.file:
        return [ui.FileUpload(custom_id=field.key, required=False, min_values=0)]
    options = _options(field.options, [field.value] if field.only_one else field.value.splitlines())
    if field.only_one:
        radios = [discord.RadioGroupOption(**_option_arguments(each)) for each in options]
        return [ui.RadioGroup(custom_id=field.key, options=radios)]
    groups = [options[at : at + _CHECKBOXES_PER_GROUP] for at in range(0, len(options), _CHECKBOXES_PER_GROUP)]
    if not groups or groups[1 + spare :]:
        return [_input(field)]
    return [
        ui.CheckboxGroup(
            custom_id=f"{field.key}#{at}",
            options=[discord.CheckboxGroupOption(**_option_arguments(each)) for each in group],
            required=False,
            min_values=0,
            max_values=len(group),
        )
        for at, group in enumerate(groups)
    ]


def _option_arguments(option: discord.SelectOption) -> dict[str, Any]:
    return {"label": option.label, "value": option.value, "description": option.description, "default": option.default}


def _input(field: Field) -> ui.Item[ui.Modal]:
    """Draw a field as a single component: a menu if it has options, or else a text box."""
    if field.options:
        options = _options(field.options, field.value.splitlines())
        return ui.Select(
            custom_id=field.key,
            placeholder=field.hint,
            options=options,
            min_values=0,
            max_values=len(options),
            required=False,
        )
    return ui.TextInput(
        custom_id=field.key,
        style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
        placeholder=fit(field.hint, 100) or None,
        default=fit(field.value, 4000) or None,
        max_length=min(4000, max(field.limit, _length(field.value))),
        required=field.required,
    )
