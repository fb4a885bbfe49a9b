"""The picture, from its chart."""

import io
import re
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image

from benchmarks import scenes
from sidespeak.features.board import picture_data_builder, text_board
from sidespeak.features.board.picture_data import Area, Chart, Label, Token
from sidespeak.features.shared import short_names
from sidespeak.painting import board, emoji, placement, tokens
from sidespeak.painting import canvas as painting_canvas
from sidespeak.ui import emoji_ids
from sidespeak_rules.characters.managing import SetPortrait
from sidespeak_rules.moves.conflicts import LeaveConflict
from sidespeak_rules.moves.counters import AddCounter
from sidespeak_rules.moves.npcs import CopyNpc
from sidespeak_rules.state.picture import Picture
from tests.support.rules import GM, OGRE, Table, sheet

ODD = ["W" * 60, "Капитан Ворон", "海賊たち", "Ξένια 🐉", "سفينة", "Đặng Thị Ngọc", "🐉", "!!!"]


@pytest.mark.parametrize("zones", [0, 1, 6, 20])
@pytest.mark.parametrize("cast", [3, 8, 30])
def test_everyone_is_shown_in_zones_that_do_not_overlap(zones, cast):
    chart, portraits = scenes.chart(zones, cast)
    laid = placement.lay_out(chart, 0)
    assert sum(room.shown for room in laid.rooms) == cast
    for one, other in combinations(laid.rooms, 2):
        assert one.right < other.left or other.right < one.left or one.bottom < other.top or other.bottom < one.top
    assert len(board.paint(chart, portraits)) < 200_000


def test_every_border_is_a_door_or_is_named_at_both_ends():
    chart, _ = scenes.chart(6, 8)
    laid = placement.lay_out(chart, 0)
    assert 2 * len(laid.doors) + sum(len(room.ways) for room in laid.rooms) == 2 * len(chart.borders) == 16


def test_names_that_the_font_lacks_get_stand_ins_with_a_key_and_stay_whole_in_the_alt_text():
    chart, portraits = scenes.chart(2, 8, ODD, ["港", "Причал"])
    assert "Foe 1 is 海賊たち" in chart.key
    assert all(name in chart.alt for name in ODD)
    drawn = [text for area in chart.areas for token in area.tokens for text in (*token.names, token.face, area.name)]
    assert "Ξένια" in drawn
    assert re.fullmatch(f"[{short_names.LETTERS}]+", "".join(drawn))
    assert board.paint(chart, portraits)


def test_the_font_has_every_letter_that_is_left_to_it():
    font, letters = (
        painting_canvas.font(30),
        re.findall(f"[{short_names.LETTERS}]", "".join(map(chr, range(0x2100)))),
    )
    missing = bytes(font.getmask("海"))
    assert [each for each in letters if bytes(font.getmask(each)) == missing] == []


def test_each_emoji_is_its_own_small_square():
    drawn = emoji.pictures()
    assert len(set(drawn.values())) == len(emoji_ids.EMOJI)
    assert {Image.open(io.BytesIO(each)).size for each in drawn.values()} == {(128, 128)}


LABELS = (Label("+4 Guns", "magic"), Label("Dazed", "tag"), Label("Winded", "harm"), Label("holding"))
FACE = Picture("face", 1)


def crowd(cast, labels):
    """Return a conflict in four zones, in which everyone has these labels."""
    everyone = [Token((f"Foe {at}",), f"F{at}", labels=labels) for at in range(cast)]
    return Chart(
        "The Harbour", order=tuple(everyone), areas=tuple(Area("Deck", tuple(everyone[at::4])) for at in range(4))
    )


@pytest.fixture
def written(monkeypatch):
    """Paint a chart, and return every text that is written on it."""

    def paint(chart, portraits=None):
        texts = []
        monkeypatch.setattr(painting_canvas.Canvas, "text", lambda _canvas, text, *_: texts.append(text))
        board.paint(chart, portraits or {})
        return texts

    return paint


def test_ten_tokens_in_four_zones_keep_their_labels(written):
    texts = written(crowd(10, LABELS[:2]))
    assert texts.count("+4 Guns") == 10
    assert texts.count("Dazed") == 10
    assert not any("Text board" in text for text in texts)


@pytest.mark.parametrize("cast", [2, 10, 20, 40])
def test_every_label_is_written_or_counted_on_a_line_of_its_own(written, cast):
    texts = written(crowd(cast, LABELS))
    counted = sum(int(text.split()[0]) for text in texts if re.fullmatch(r"\d+ more", text))
    assert counted + sum(texts.count(each.text) for each in LABELS) == cast * len(LABELS)
    assert any("Text board" in text for text in texts)


def test_fate_points_and_every_consequence_show_in_the_largest_crowd(written):
    hurt = Token(("Bran",), "Br", points=7, consequences=4)
    chart = crowd(100, ())
    texts = written(replace(chart, areas=(*chart.areas[1:], Area("Hold", (hurt,)))))
    assert "Bran" not in texts, "there is no room for names"
    assert {"7", "!×4"} <= set(texts)


@pytest.mark.parametrize("ending", [" 12", " (2)", " +3"])
def test_a_text_that_is_cut_short_keeps_the_number_at_its_end(ending):
    cut = painting_canvas.fitted(f"Sergeant of the Harbour Watch{ending}", 30, 160)
    assert cut.endswith(f"…{ending}")
    assert painting_canvas.width(cut, 30) <= 160


def tall_portrait():
    """Return a blue figure whose head, the top fifth, is red."""
    picture, saved = Image.new("RGB", (128, 384), "blue"), io.BytesIO()
    picture.paste("red", (0, 0, 128, 76))
    picture.save(saved, "WEBP", lossless=True)
    return saved.getvalue()


def test_a_tall_portrait_keeps_its_head():
    canvas = painting_canvas.Canvas(Image.new("RGB", (100, 100)))
    tokens.face(canvas, Token(("Ogre",), "Og", portrait=FACE), 50, 50, 100, {FACE.key: tall_portrait()})
    assert canvas.image.getpixel((50, 50)) == (255, 0, 0)


def test_copies_with_one_portrait_are_told_apart_on_the_map_and_in_the_order(written):
    table = Table()
    table.play(GM, SetPortrait(OGRE, FACE))
    assert "Og" not in written(picture_data_builder.build(table.seen()), {FACE.key: tall_portrait()})
    table.play(GM, CopyNpc(OGRE, 2))
    table.fight()
    texts = written(picture_data_builder.build(table.seen()), {FACE.key: tall_portrait()})
    assert [texts.count(initials) for initials in ("Og", "O2", "O3")] == [2, 2, 2]


def test_those_who_are_not_in_the_conflict_are_counted_unless_they_are_hidden():
    table = Table()
    table.fight()
    table.npc(sheet("Sniper"), hidden=True)
    table.play(GM, LeaveConflict(OGRE))
    assert [each.text for each in picture_data_builder.build(table.seen()).labels] == ["1 not in the conflict"]


def test_the_key_counts_the_names_that_it_leaves_out():
    chart, _ = scenes.chart(0, 10, [f"海賊{letter}" for letter in "abcdefghij"])
    assert "2 more names" in chart.key


@pytest.mark.parametrize(("zones", "cast"), [(0, 3), (4, 8), (6, 30), (20, 30)])
def test_no_text_shrinks_as_the_board_fills(monkeypatch, zones, cast):
    sizes = []
    monkeypatch.setattr(painting_canvas.Canvas, "text", lambda _canvas, _text, _x, _y, size, *_: sizes.append(size))
    board.paint(*scenes.chart(zones, cast))
    assert min(sizes) * 302 / placement.WIDTH > 11.5  # a phone shows the picture 302 px wide


def test_counters_are_on_the_picture_its_alt_text_and_the_text_board_unless_they_are_secret(written):
    table = Table()
    table.play(GM, AddCounter("Tide", boxes=4, value=3))
    table.play(GM, AddCounter("W" * 40, value=-123456789))
    table.play(GM, AddCounter("Plot", boxes=6, secret=True))
    chart = picture_data_builder.build(table.seen())
    assert {each.filled for each in chart.counters} == {0.75, None}
    for shown in (" ".join(written(chart)), chart.alt, text_board.board(table.seen()).words):
        assert ("Tide 3/4" in shown, "-123456789" in shown, "Plot" in shown) == (True, True, False)
    assert "Plot 0/6" in text_board.board(table.seen(), table.seen().viewer).words
