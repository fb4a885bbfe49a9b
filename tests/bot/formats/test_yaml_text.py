"""No text in a file is cut or changed in silence."""

import pytest
import yaml

from sidespeak.errors import Explained
from sidespeak.formats.adventures import file as adventure_file
from sidespeak.formats.adventures import reader as adventure_reader
from sidespeak.formats.characters import file as character_file
from sidespeak.formats.rulesets import file as ruleset_file
from sidespeak_rules.rulesets import ISLANDS

ZONES = ["The Long Lower Gun Deck", "The Captain's Great Cabin", "The Forward Powder Room", "The Orlop", "The Bilge"]


def parse(text):
    return adventure_file.parse(text.encode())


def scene(text):
    return adventure_reader.read(parse(text), ISLANDS, []).scenes[0].plan


def errors(read, text):
    with pytest.raises(Explained) as refused:
        read(text)
    return " ".join([str(refused.value), *refused.value.details])


@pytest.mark.parametrize("kind", [adventure_file, character_file, ruleset_file])
def test_every_kind_of_file_refuses_a_comment_that_has_eaten_text(kind):
    said = errors(kind.parse, b"name: A\ntext: Go to room # 4 and knock")
    assert "Line 2" in said
    assert "# 4 and knock" in said


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("text: Press # to call", 1),
        ("text: Go to room  # 4 and knock", 1),
        ("text: # 4 is the room", 1),
        ("name: Room # 4", 1),
        ("name: #1 Fan", 1),
        ("aspects:\n- #1 Fan", 2),
        ("aspects:\n- The # of the Beast", 2),
        ("Letter: Go to room # four", 1),
        ("text: Go to room\n  # 4 and knock\nname: A", 2),
        ("text:\n  Go to\n  room # 4", 3),
        ("text:\n  # The Belfry\n  It drips.", 2),
    ],
)
def test_a_comment_that_seems_to_be_text_is_refused_with_its_line(text, line):
    assert f"Line {line}: # starts a comment" in errors(parse, text)


@pytest.mark.parametrize(
    "text",
    [
        "count: 6 # 4 was too few",
        "based-on: sotc # the book",
        "name: Captain Vane  # the villain",
        "text: It drips.  # read this slowly",
        "text: It drips.\n# 2. The next scene\nname: A",
        "npcs: # the cast\n  # 1. The villain\n  - Vane",
        "gear:\n  # weapons\n  Dagger",
        "aspects: [Dark, Cold] # 2 is enough",
        'text: "Go to room # 4" # a clue',
        "text: |\n  # The Belfry\n  Go to room # 4",
        "name: C# Minor",
    ],
)
def test_an_ordinary_comment_is_read_as_yaml_reads_it(text):
    assert parse(text) == yaml.load(text, yaml.BaseLoader)


@pytest.mark.parametrize(
    "speech", ["“Run,” she said, “now.”", "“Who goes there”", "‘Run,’ she said, ‘now’", "“Halt: who goes there?”"]
)
@pytest.mark.parametrize("layout", ["text: {}", "text:\n  {}", "text: |-\n  {}", "text: >\n  {}"])
def test_dialogue_keeps_its_quotes(layout, speech):
    assert parse(layout.format(speech)) == {"text": speech}


def test_dialogue_keeps_its_quotes_under_a_notes_title_and_between_braces():
    assert parse("Letter: “Ring once.”") == {"Letter": "“Ring once.”"}
    assert parse("{text: “Run, now”, name: A}") == {"text": "“Run, now”", "name": "A"}


def test_each_line_of_dialogue_below_its_key_is_kept():
    assert scene("scenes:\n- name: A\n  text:\n    “Halt.”\n    “Why?”").text == '"Halt."\n"Why?"'


def test_dialogue_in_straight_quotes_is_refused_with_a_way_to_write_it():
    assert "put | after the key" in errors(parse, 'text: "Run," she said, "now."')


def test_curly_quotes_around_a_name_only_hold_it_together():
    assert parse("“a”: [“Late, but Thorough”, ‘Ship’s Cat’]") == {"a": ["Late, but Thorough", "Ship’s Cat"]}


def test_a_line_of_skills_changes_no_other_text():
    read = parse("skills: Great: Guns / Good: Art\ntext: |-\n  Good: say this: yes")
    assert read == {"skills": "Great: Guns / Good: Art", "text": "Good: say this: yes"}


@pytest.mark.parametrize("width", [30, 80])
def test_a_list_that_pyyaml_has_wrapped_is_whole(width):
    listed = "; ".join(ZONES)
    read = scene(yaml.safe_dump({"scenes": [{"name": "A", "zones": listed, "aspects": listed}]}, width=width))
    assert [name for name, _ in read.zones] == ZONES
    assert read.aspects == ZONES


@pytest.mark.parametrize("text", ["a: One\n  two", "a:\n- One\n  two", "a: [B,\n  One\n  two]", "{a:\n One\n two}"])
def test_a_value_that_starts_beside_its_key_or_in_brackets_folds_as_yaml_does(text):
    assert parse(text) == yaml.safe_load(text)


def test_a_folded_block_is_one_line():
    assert scene("scenes:\n- name: A\n  zones: >\n    Nave;\n    Stair (1)\n").zones == [("Nave", 0), ("Stair", 1)]


def test_a_value_that_starts_below_its_key_has_one_entry_on_each_line():
    assert scene("scenes:\n- name: A\n  zones:\n    Nave, north\n    Stair").zones == [("Nave, north", 0), ("Stair", 0)]


def test_several_zones_on_one_of_those_lines_are_refused():
    assert "“Nave; Aisle”" in errors(scene, "scenes:\n- name: A\n  zones:\n    Nave; Aisle;\n    Stair")


def test_a_comma_that_cuts_text_between_braces_is_refused():
    assert "a comma ends the text before “hidden”" in errors(parse, "{name: A, text: It lies there, hidden}")
