"""The commands that import and export an adventure, and that share its stunts."""

import asyncio
from typing import Annotated

import discord

from sidespeak.delivery.client import Interaction
from sidespeak.delivery.parse_and_play import Request
from sidespeak.delivery.pipeline import responding
from sidespeak.errors import Explained
from sidespeak.formats.adventures import file as adventure_file
from sidespeak.formats.adventures import reader as adventure_reader
from sidespeak.formats.typed import lists
from sidespeak.formats.typed.names import match
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.autocomplete import Given
from sidespeak.slash.declaring import group, slash
from sidespeak.slash.options import Autocompleted
from sidespeak.ui.panel import Option
from sidespeak_rules.adventures import importing, stunts
from sidespeak_rules.adventures.importing import ImportAdventure
from sidespeak_rules.adventures.stunts import HandleStunts, Handling
from sidespeak_rules.characters import heroes
from sidespeak_rules.engine import people
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.preparation import AdventureStunt, Note, PreparedScene
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.state.sheet import Stunt
from sidespeak_rules.text import key

adventure = group("adventure", "Load or save a whole adventure as one file")


@slash("import", adventure)
async def import_(
    interaction: Interaction, file: Annotated[discord.Attachment, "A YAML file of NPCs, scenes and notes"]
) -> None:
    """GM: load an adventure from a file. It stays secret, and never replaces changes made in play."""
    async with responding(interaction) as responder:
        adventure_file.KIND.require_small(file.size)
        data = await asyncio.to_thread(adventure_file.parse, await file.read())
        # Read outside the lock, since a long one would keep every other table waiting.
        read = await asyncio.to_thread(adventure_reader.read, data, *await responder.look(_import_context))
        await responder.run(Request(lambda _ask: ImportAdventure(read), had_options=True))


def _import_context(lookup: Lookup) -> tuple[Ruleset, list[Character], list[Stunt], list[Note | PreparedScene]]:
    """Return what the adventure reader needs: the rules, and the campaign's characters, stunts, notes and scenes.

    Anyone but the GM is refused.
    """
    table = lookup.table
    table.require_gm(ImportAdventure.__name__)
    stored_stunts = [entry.stunt for entry in stunts.stored(table).entries]
    prepared: list[Note | PreparedScene] = [*importing.gm_notes(table), *table.docs.every(PreparedScene)]
    offered = [one for hero in heroes.offered(table) for one in heroes.with_companions(table, hero)]
    return stunts.rules_for(table), people.present(table) + offered, stored_stunts, prepared


@slash("export", adventure)
async def export(interaction: Interaction) -> None:
    """GM: download your NPCs, prepared scenes and notes as one file."""
    async with responding(interaction) as responder:
        prepared, rules = await responder.look(
            lambda lookup: (importing.export_adventure(lookup.table), lookup.table.rules)
        )
        download = await asyncio.to_thread(adventure_file.export, prepared, rules)
        await responder.out.file(download, download.note)


def _stunts_by_name(lookup: Lookup) -> dict[str, list[AdventureStunt]]:
    """Map each name that the GM may type to its stunts: a stunt's name to one, and an adventure's to all of its own."""
    entries = stunts.stored(lookup.table).entries if lookup.table.is_gm else []
    found: dict[str, list[AdventureStunt]] = {}
    for entry in entries:
        found.setdefault(entry.origin.adventure, []).append(entry)
    return found | {entry.stunt.name: [entry] for entry in entries}


def _suggest_stunts(lookup: Lookup, _given: Given) -> list[Option]:
    options = []
    for name, entries in _stunts_by_name(lookup).items():
        secret = sum(not entry.shared for entry in entries)
        state = "shared" if not secret else "secret" if secret == len(entries) else "partly shared"
        options.append(Option(f"{name} ‧ {state}", name))
    return options


@slash("stunt", adventure)
def stunt(
    lookup: Lookup,
    name: Annotated[
        Annotated[str, Autocompleted(_suggest_stunts)],
        "Which stunts, with ; between them. An adventure's name means all of its stunts",
    ],
    action: Annotated[Handling, "What to do with them. Leave this out to share them with the players"] = "share",
) -> HandleStunts:
    """GM: share an adventure's stunts with the players, hide them again, or remove them."""
    lookup.table.require_gm(HandleStunts.__name__)
    lookup.named_a_secret = True
    known = _stunts_by_name(lookup)
    if not known:
        raise Explained("You have no stunts from an adventure. Load one that has some with /adventure import.")
    typed = lists.split(name, whole=known) or [name]
    names = [match(each, list(known), "stunt from an adventure", whole_words=True) for each in typed]
    return HandleStunts(action, tuple(key(entry.stunt.name) for each in names for entry in known[each]))
