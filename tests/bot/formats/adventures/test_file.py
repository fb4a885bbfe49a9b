import pytest

from sidespeak.errors import Explained
from sidespeak.formats.adventures import file as adventure_file
from sidespeak.formats.adventures import reader as adventure_reader
from sidespeak_rules import Game
from sidespeak_rules.adventures import importing
from sidespeak_rules.rulesets import ISLANDS
from tests.support.files import EXAMPLE

PLAIN = """\
name: The Bell
npcs:
  - {name: Sexton, skills: {Great: [Intimidation]}, aspects: {other: [Owes the Deep]}}
  - {name: Divers, kind: minions, count: 6, quality: Fair}
scenes:
  - name: Belfry
    text: It drips.
    aspects: [Dark, Cold]
    zones: Nave; Stair (1)
    cast: {Sexton: Stair, Divers: Nave}
notes:
  - {title: Letter, text: Ring once.}
"""
CASUAL = """\
Name: The Bell
NPCs:
  Sexton:
    Skills: Intimidation +4
    Aspects: Owes the Deep
  Divers: {count: 6, quality: fair}
Scenes:
  Belfry:
    Description: |
      It drips.
    Aspects: Dark; Cold
    Zones: [Nave, Stair (1)]
    Cast: sexton (stair); Divers (nave)
Notes:
  Letter: Ring once.
"""


def read(content):
    return adventure_reader.read(
        adventure_file.parse(content.encode() if isinstance(content, str) else content), ISLANDS, []
    )


def refusal(content):
    with pytest.raises(Explained) as refused:
        read(content)
    return "\n".join([str(refused.value), *refused.value.details])


@pytest.mark.parametrize(
    "saved", [CASUAL, PLAIN.replace("\n", "\r\n"), PLAIN.encode("utf-16"), PLAIN.encode("utf-8-sig"), f"---\n{PLAIN}"]
)
def test_a_file_as_people_write_it_reads_as_the_clean_one(saved):
    assert read(saved) == read(PLAIN)


def test_every_error_is_named_with_its_entry():
    said = refusal(
        PLAIN.replace("Intimidation", "Intimidaton!!x")
        .replace("Sexton: Stair", "Sexton: Roof")
        .replace(", text: Ring once.", "")
    )
    for part in ("npcs.Sexton", "Intimidaton", "scenes.Belfry", "Roof", "notes.Letter"):
        assert part in said


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name: Bran\nskills: {Good: Fists}", "not an adventure file"),
        ("npcs: [{name: A}, {name: a}]", "npcs"),
        ("scenes: [{text: Nameless, zones: A}]", "1 has no name"),
        ("scenes: [{name: A, cast: [Nobody]}]", "Nobody"),
        ("scenes: [{name: A, text: One, description: Two}]", "“description”"),
        ("npcs: [{name: A, kind: player}]", "/character import"),
        ("notes: [" + ", ".join(f"{{title: n{at}, text: x}}" for at in range(901)) + "]", "the limit is 900"),
        ("#" * 2**21, "1024 KB at most"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    assert cause in refusal(content)


@pytest.mark.parametrize(
    ("cast", "placed"),
    [
        ("{Guard: Deck (aft)}", ("Guard", "Deck (aft)")),
        ("Guard (Deck (aft))", ("Guard", "Deck (aft)")),
        ("Guard (left) (Deck (aft))", ("Guard (left)", "Deck (aft)")),
        ("{Guard: left}", ("Guard", "left")),
        ("{Guard (left): none}", ("Guard (left)", None)),
    ],
)
def test_brackets_in_a_name_or_a_zone_misplace_nobody(cast, placed):
    found = read(f"npcs: [Guard, Guard (left)]\nscenes:\n- name: A\n  zones: [Deck (aft), left]\n  cast: {cast}")
    assert found.scenes[0].cast == (placed,)
    assert read(adventure_file.export(found, ISLANDS).content).scenes == found.scenes


def test_the_example_comes_out_as_it_went_in():
    def brought_in(content):
        game = Game.new("A Bell for the Tide", 1)
        game.play(1, importing.ImportAdventure(read(content)))
        return game

    first = brought_in(EXAMPLE)
    second = brought_in(adventure_file.export(importing.export_adventure(first.table(1)), ISLANDS).content)
    assert len(first.store.ids(object)) > 15
    assert list(map(second.store.load, second.store.ids(object))) == list(
        map(first.store.load, first.store.ids(object))
    )
