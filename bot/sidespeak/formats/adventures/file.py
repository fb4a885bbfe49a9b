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
    things = len(prepared.npcs) + len(prepared.scenes) + len(prepared.notes)
    if not things and not prepared.stunts:
        raise Explained("Nothing is prepared yet. Start with /npc add, /scene prepare or /note add.")
    content = yaml_text.dump(adventure_reader.write(prepared, rules))
    note = "Your NPCs, scenes and notes, secrets included. Pictures stay here: `/campaign export` holds those."
    if len(content) > KIND.most_bytes or things > limits.ADVENTURE:
        note += " It is more than one import takes, so split it first."
    return Download(prepared.name, ".adventure.yaml", content, note)
