"""A key of a ruleset file that has no effect is pointed out."""

import pytest

from sidespeak.formats.rulesets import file as ruleset_file
from sidespeak.formats.rulesets import reader as ruleset_reader


def read(text, base="sotc"):
    return ruleset_reader.read(ruleset_file.parse(text if isinstance(text, bytes) else text.encode()), base)


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        ("consequences: {mild: 2, moderate: 4, severe: 6}", "harm: absorb"),
        ("consequences: {mild: 1}", "harm: absorb"),
        ("stack-consequences: true", "harm: absorb"),
        ("bonus-dice: flat", "gear-dice: true"),
        ("tinkerer-refresh: 2", "toys: true"),
        ("uses: {alarm: Engineering}", "toys: true"),
        ("creation: {aspect-price: 3}", "advances: true"),
    ],
)
def test_it_names_what_would_give_the_key_an_effect(text, needed):
    (said,) = read(text).unused
    assert needed in said
    assert not read(f"{text}\n{needed}").unused


@pytest.mark.parametrize("text", ["half-lore: down", "creation: {magus-refresh: 3}", "uses: {casting: Might}"])
def test_the_numbers_of_magic_need_magic(text):
    (said,) = read(f"magic: false\n{text}", "islands").unused
    assert "magic: true" in said


@pytest.mark.parametrize(
    "text",
    [
        "consequences: [mild, severe]",
        "creation: {refresh: 5, aspects: 5}",
        "based-on: islands\nmagic: false\ntoys: false\nadvances: false\ngear-dice: false\nharm: replace",
    ],
)
def test_neither_a_sound_file_nor_its_download_is_warned_about(text):
    assert not read(text).unused
    assert not read(ruleset_file.export(read(text).rules).content).unused
