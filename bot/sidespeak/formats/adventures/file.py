"""The adventure file's size limits, and its conversion to and from YAML."""

from sidespeak.errors import Explained
from sidespeak.formats import yaml_text
from sidespeak.formats.adventures import reader as adventure_reader
from sidespeak.formats.download import Download
from sidespeak_rules import limits
from sidespeak_rules.adventures.parts import Adventure
from sidespeak_rules.state.ruleset import Ruleset

KIND = yaml_text.Kind("adventure", most_bytes=2**20, most_items=60_000, advice=adventure_reader.FORMAT_ADVICE)


def parse(content: bytes) -> object:
    return yaml_text.parse(content, KIND)


def export(prepared: Adventure, rules: Ruleset) -> Download:
    """Write a campaign's prepared NPCs, scenes, notes and stunts as a file to download."""
    things = len(prepared.npcs) + len(prepared.heroes) + len(prepared.scenes) + len(prepared.notes)
    if not things and not prepared.stunts:
        raise Explained(
            "Nothing is prepared yet, so there is nothing to export. Use /gm to make an NPC or prepare a scene first."
        )
    content = yaml_text.dump(adventure_reader.write(prepared, rules))
    note = (
        "Here are your NPCs, scenes and notes, with all their secrets. The file has no pictures. "
        "To save those too, use `/campaign export`."
    )
    if len(content) > KIND.most_bytes or things > limits.ADVENTURE:
        note += " This file is too big to import in one go, so split it first."
    return Download(prepared.name, ".adventure.yaml", content, note)
