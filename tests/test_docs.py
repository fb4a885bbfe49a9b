import re
from pathlib import Path

import pytest

from scripts import command_reference
from sidespeak.formats.adventures import file as adventure_file
from sidespeak.formats.adventures import reader as adventure_reader
from sidespeak.formats.characters import file as character_file
from sidespeak.formats.characters import reader as character_reader
from sidespeak.formats.stat_blocks import reader as stat_block_reader
from sidespeak_rules.characters import creation
from sidespeak_rules.rulesets import ISLANDS
from tests.support.commands import COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_command_reference_is_up_to_date():
    assert command_reference.PAGE.read_text(encoding="utf-8") == command_reference.page(), "run make docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_option_and_file_that_a_page_names_exists(page):
    text = page.read_text(encoding="utf-8")
    for typed in re.findall(r"`/([a-z][^`]*)`", text):
        name = next((name for name in (" ".join(typed.split()[:2]), typed.split()[0]) if name in COMMANDS), None)
        assert name, typed
        assert set(re.findall(r" ([a-z-]+):", typed)) <= {option.display_name for option in COMMANDS[name].parameters}
    for link in re.findall(r'(?:\]\(|src=")(?!http|#)([^)#"]+)', text):
        assert (page.parent / link).exists(), link


def test_the_example_character_file_is_legal():
    sheet = character_reader.read(
        character_file.parse(example("character-files.md", "yaml").encode()), ISLANDS
    ).character.sheet
    assert (creation.problems(ISLANDS, sheet), sheet.gear[2].dice, sheet.stunts[0].effects.price.points) == ([], 2, 1)


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_example_adventure_and_stat_block_are_read_whole():
    read = adventure_reader.read(adventure_file.parse(example("scenes.md", "yaml").encode()), ISLANDS, [])
    assert [len(each) for each in (read.npcs, read.scenes, read.notes, read.stunts)] == [3, 2, 1, 1]
    block = stat_block_reader.read(ISLANDS, example("character-files.md", "text"))
    assert (len(block.sheet.skills), len(block.sheet.stunts), list(block.unread)) == (3, 1, [])


def test_every_file_and_folder_that_the_architecture_page_names_exists():
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    named = set(re.findall(r"`((?:\w+/)+(?:\w+\.py)?)`", text))
    bases = [ROOT, ROOT / "bot/sidespeak", ROOT / "rules/sidespeak_rules", ROOT / "migrations"]
    assert len(named) > 50
    assert {path for path in named if not any((base / path).exists() for base in bases)} == set()
