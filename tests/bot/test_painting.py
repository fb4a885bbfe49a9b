"""The picture, from its chart."""

import io
import re
from itertools import combinations

import pytest
from PIL import Image

from benchmarks import scenes
from sidespeak.cards import art, lettering
from sidespeak.painting import board, brushes, emoji, plan

ODD = ["W" * 60, "Капитан Ворон", "海賊たち", "Ξένια 🐉", "سفينة", "Đặng Thị Ngọc", "🐉", "!!!"]


@pytest.mark.parametrize("zones", [0, 1, 6, 20])
@pytest.mark.parametrize("tokens", [3, 8, 30])
def test_everyone_is_shown_in_zones_that_do_not_overlap(zones, tokens):
    chart, portraits = scenes.chart(zones, tokens)
    laid = plan.of(chart, 0)
    assert sum(room.shown for room in laid.rooms) == tokens
    for one, other in combinations(laid.rooms, 2):
        assert one.right < other.left or other.right < one.left or one.bottom < other.top or other.bottom < one.top
    assert len(board.paint(chart, portraits)) < 200_000


def test_every_border_is_a_door_or_is_named_at_both_ends():
    chart, _ = scenes.chart(6, 8)
    laid = plan.of(chart, 0)
    assert 2 * len(laid.doors) + sum(len(room.ways) for room in laid.rooms) == 2 * len(chart.borders) == 16


def test_names_that_the_font_lacks_get_stand_ins_with_a_key_and_stay_whole_in_the_alt_text():
    chart, portraits = scenes.chart(2, 8, ODD, ["港", "Причал"])
    assert "Foe 1 is 海賊たち" in chart.key
    assert all(name in chart.alt for name in ODD)
    drawn = [text for area in chart.areas for token in area.tokens for text in (*token.names, token.face, area.name)]
    assert "Ξένια" in drawn
    assert re.fullmatch(f"[{lettering.LETTERS}]+", "".join(drawn))
    assert board.paint(chart, portraits)


def test_the_font_has_every_letter_that_is_left_to_it():
    font, letters = brushes.font(30), re.findall(f"[{lettering.LETTERS}]", "".join(map(chr, range(0x2100))))
    missing = bytes(font.getmask("海"))
    assert [each for each in letters if bytes(font.getmask(each)) == missing] == []


def test_each_emoji_is_its_own_small_square():
    drawn = emoji.pictures()
    assert len(set(drawn.values())) == len(art.EMOJI)
    assert {Image.open(io.BytesIO(each)).size for each in drawn.values()} == {(128, 128)}
