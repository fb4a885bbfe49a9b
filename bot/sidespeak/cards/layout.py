"""Panels and forms as components, always within Discord's limits."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import discord
from discord import ui

from sidespeak.cards import ids, markdown, taps
from sidespeak.cards.panel import Field, Form, Menu, Option, Panel, Step
from sidespeak.cards.taps import Press
from sidespeak_rules.state.picture import Picture

_CHARACTERS = 3900  # of 4,000, which leaves room to say that there is more
_BLOCKS = 8  # with their separators and the controls, under 40 components
_STYLES = {
    "main": discord.ButtonStyle.primary,
    "plain": discord.ButtonStyle.secondary,
    "spare": discord.ButtonStyle.secondary,
    "grave": discord.ButtonStyle.danger,
}


def _width(text: str) -> int:
    """Count as UTF-16 does, which is never fewer than Discord counts."""
    return len(text.encode("utf-16-le")) // 2


def fit(text: str, limit: int) -> str:
    if _width(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


@dataclass(frozen=True)
class Layout:
    stamp: Callable[[int], int] = lambda _subject: 0
    links: Mapping[int, str] = field(default_factory=dict)
    campaign: int | None = None  # its channel, for buttons that go in a direct message

    def pages(self, panel: Panel) -> list[ui.LayoutView]:
        """Draw a panel on as many messages as it takes, with the controls on the first."""
        return [self._view(panel, texts, controls=not at) for at, texts in enumerate(self._split(panel))]

    def card(self, panel: Panel) -> ui.LayoutView:
        """Draw a panel as the one message that will be edited in place."""
        first, *rest = self._split(panel)
        if rest:
            first[-1] += "\n-# …there is more than one message holds."
        return self._view(panel, first, controls=True)

    def _split(self, panel: Panel) -> list[list[str]]:
        pages: list[list[str]] = [list(filter(None, [markdown.heading(panel)]))]
        used = sum(map(_width, pages[0]))
        for lines in markdown.blocks(panel, self.links):
            for at, text in enumerate(lines):
                if used + _width(text) + 1 > _CHARACTERS or (not at and len(pages[-1]) >= _BLOCKS):
                    pages.append([])
                    used = 0
                if at and pages[-1]:
                    pages[-1][-1] += f"\n{text}"
                else:
                    pages[-1].append(text)
                used += _width(text) + 1
        return pages

    def _view(self, panel: Panel, texts: Sequence[str], *, controls: bool) -> ui.LayoutView:
        items: list[ui.Item[ui.LayoutView]] = []
        for text in texts:
            if items:
                items.append(ui.Separator())
            items.append(ui.TextDisplay(text))
        if controls and panel.portrait:
            items[0] = ui.Section(
                texts[0], accessory=ui.Thumbnail(_address(panel.portrait), description=fit(panel.title, 200))
            )
        if controls and panel.picture:
            items.insert(
                1, ui.MediaGallery(discord.MediaGalleryItem(_address(panel.picture), description=fit(panel.title, 200)))
            )
        if controls:
            rows = [
                *self._buttons(panel.choices),
                *([self._menu(menu, at)] for at, menu in enumerate(panel.menus) if menu.items),
                *self._buttons([step for step in panel.tools if step not in panel.choices]),
            ]
            items += [ui.ActionRow(*row) for row in rows if row]
        view = ui.LayoutView(timeout=None)
        view.add_item(ui.Container(*items, accent_colour=markdown.LOOKS[panel.tone][1]))
        view.stop()  # presses are routed by what they carry, so discord.py need not remember this view
        return view

    def _value(self, press: Press) -> str:
        return ids.write(press, self.stamp(taps.subject(press)) if taps.must_be_fresh(press) else 0)

    def _id(self, press: Press) -> str:
        return ids.address(self.campaign) + self._value(press)

    def _buttons(self, steps: Sequence[Step]) -> list[list[ui.Item[ui.LayoutView]]]:
        """Return up to two rows of them."""
        distinct = {self._id(step.press): step for step in steps}
        buttons: list[ui.Item[ui.LayoutView]] = [
            ui.Button(label=fit(step.label, 80), style=_STYLES[step.weight], custom_id=key)
            for key, step in distinct.items()
        ]
        return [buttons[:5], buttons[5:10]]

    def _menu(self, menu: Menu, at: int) -> ui.Item[ui.LayoutView]:
        options = _options(Option(item.label, self._value(item.press), item.hint) for item in menu.items)
        return ui.Select(
            custom_id=f"{ids.address(self.campaign)}menu {at}",
            placeholder=fit(menu.label, 150),
            options=options,
            max_values=len(options) if menu.several else 1,
        )

    def form(self, form: Form) -> ui.Modal:
        # Always with its stamp, since a phone shows the form that it last had under the same id.
        stamped = ids.write(form.press, self.stamp(taps.subject(form.press)))
        modal = ui.Modal(title=fit(form.title, 45), custom_id=ids.address(self.campaign) + stamped)
        for each in form.fields:
            modal.add_item(ui.Label(text=fit(each.label, 45), component=_input(each)))
        modal.stop()
        return modal


def filename(picture: Picture) -> str:
    return f"{picture.key}.webp"


def _address(picture: Picture) -> str:
    return f"attachment://{filename(picture)}"


def _options(options: Iterable[Option], chosen: Sequence[str] = ()) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=fit(each.label, 100),
            value=each.value,
            description=fit(each.hint, 100) or None,
            default=each.value in chosen,
        )
        for each in list({each.value: each for each in options}.values())[:25]
    ]


def _input(field: Field) -> ui.Item[ui.Modal]:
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
        max_length=min(4000, max(field.limit, _width(field.value))),
        required=field.required,
    )
