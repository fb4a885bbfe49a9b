"""Each strategy has words and help of its own, and the bot says those of the game that is being played."""

import importlib
import inspect
import pkgutil
from dataclasses import dataclass, replace
from typing import get_args, get_type_hints

import pytest

import sidespeak_rules
from sidespeak.features.help.list_of_pages import PAGES
from sidespeak.features.shared.strategies import STRATEGY_WORDS, GameWords, words_for
from sidespeak.ui.panel import line
from sidespeak_rules.engine.system import Strategy, System
from sidespeak_rules.moves.hits.stress_strategies import ConsequencesAbsorb
from sidespeak_rules.rulesets import ISLANDS
from tests.support.plays import hit
from tests.support.systems import change_system


def concrete_strategies():
    names = [each.name for each in pkgutil.walk_packages(sidespeak_rules.__path__, "sidespeak_rules.")]
    found = {kind for name in names for _, kind in inspect.getmembers(importlib.import_module(name), inspect.isclass)}
    return sorted((kind for kind in found if issubclass(kind, Strategy) and not inspect.isabstract(kind)), key=str)


def field_for(kind):
    """Name the field of `System`, and of `GameWords`, that holds this kind of strategy."""
    hints = get_type_hints(System).items()
    return next(name for name, base in hints if base in get_args(Strategy) and issubclass(kind, base))


def test_there_is_a_strategy_of_every_kind_to_check():
    assert set(map(field_for, concrete_strategies())) == get_type_hints(GameWords).keys()


@pytest.mark.parametrize("kind", concrete_strategies())
def test_every_strategy_has_words_of_the_right_kind(kind):
    wanted = get_type_hints(GameWords)[field_for(kind)]
    assert isinstance(STRATEGY_WORDS.get(kind), wanted), "give it an entry in its feature's strategy_words.py"


@pytest.mark.parametrize("kind", concrete_strategies())
def test_every_strategy_has_help_that_a_page_shows(kind, monkeypatch):
    change_system(monkeypatch, **{field_for(kind): kind()})
    lines = list(STRATEGY_WORDS[kind].help(ISLANDS))
    shown = [each for page in PAGES.values() for each in page.rows(ISLANDS)]
    assert lines
    assert [each for each in lines if each not in shown] == []


@dataclass(frozen=True)
class Circles(ConsequencesAbsorb):
    """A stress model that the bot has not heard of."""


def test_a_new_strategy_does_not_inherit_its_parents_words(monkeypatch):
    change_system(monkeypatch, stress=Circles())
    with pytest.raises(KeyError, match="Circles"):
        words_for(ISLANDS)


async def test_buttons_help_refusals_and_news_follow_the_stress_model(table, monkeypatch):
    change_system(monkeypatch, stress=Circles())
    words = replace(
        STRATEGY_WORDS[ConsequencesAbsorb],
        help=lambda _rules: [line("Fill in circles.")],
        boxes=lambda boxes: f"circle {boxes[0]}",
        slot=lambda _slot: "saves circles",
        not_enough=lambda _refused: "the circles have run out",
    )
    monkeypatch.setitem(STRATEGY_WORDS, Circles, words)

    page = (await table.bran("help", topic="Stress and consequences")).text
    assert "Fill in circles." in page
    assert "box 3" not in page
    assert "saves circles" in (await table.bran("consequence")).text
    assert "Mark circle 2" in (await hit(table, 2)).buttons
    assert "Health circle 2" in (await table.bran.does("accept")).all_text
    await hit(table, 12)
    assert "the circles have run out" in await table.bran.is_refused("consequence", mild="Winded")
