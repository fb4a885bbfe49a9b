"""Every page of /help fits a phone with its buttons, and nothing is lost from a page that is split."""

import pytest

from sidespeak.demo.playground import playground
from sidespeak.features.help import first_pages, search
from sidespeak.features.help.command_groups import GROUPS
from sidespeak.features.help.commands import usages
from sidespeak.features.help.list_of_pages import PAGES
from sidespeak.ui import phone_height
from sidespeak_rules.rulesets import ISLANDS, SOTC
from tests.support.browser import Visitor, chromium, height_of, needs_chromium


def screens(help_, topic):
    shown = [help_.about(topic)]
    while more := [each.press for each in shown[-1].choices if each.label == "Read more"]:
        shown.append(help_.about(more[0].topic, more[0].start))
    return shown


def rows(panels):
    return [row for panel in panels for section in panel.sections for row in section.rows]


@pytest.mark.parametrize("rules", [ISLANDS, SOTC], ids=lambda rules: rules.based_on)
def test_every_page_fits_and_keeps_all_its_rows(rules, monkeypatch):
    help_ = search.Help(usages(), rules, first_pages.PLAYER, started=True)
    topics = ["", *PAGES, *GROUPS, *(f"/{each.command}" for each in help_._listed)]
    split = {topic: screens(help_, topic) for topic in topics}
    assert [topic for topic in topics if max(map(phone_height.height, split[topic])) > 640] == []
    monkeypatch.setattr(search, "_ROOM", 100_000)
    assert [topic for topic in topics if rows(split[topic]) != rows([help_.about(topic)])] == []


@needs_chromium
async def test_the_tallest_pages_fit_in_a_browser(errors):
    help_ = search.Help(usages(), ISLANDS, first_pages.PLAYER, started=True)
    tallest = sorted(PAGES, key=lambda name: -phone_height.height(help_.about(name)))[:8]
    async with playground() as preview, chromium(viewport={"width": 390, "height": 640}) as page:
        visitor, heights = Visitor(page), {}
        await visitor.open(preview.url)
        for name in tallest:
            await visitor.slash("help", topic=name)
            card = visitor.messages.locator(".component-container", has_text=name).last
            heights[name] = await height_of(card)
        assert all(0 < each <= 640 for each in heights.values()), str(heights)
