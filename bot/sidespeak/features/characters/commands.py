"""The commands that make and change characters."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Literal

import discord

from sidespeak.delivery import uploads
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.pipeline import responding, run
from sidespeak.delivery.playing import Request, Share, shared_or_private
from sidespeak.english import possessive, series, shorten
from sidespeak.errors import Explained
from sidespeak.features.characters import builder, downloads
from sidespeak.features.characters import drafts as drafts_view
from sidespeak.features.characters import sheet as sheet_view
from sidespeak.features.characters import taps as character_taps
from sidespeak.formats import pictures
from sidespeak.formats.characters import builder_fields, corrections
from sidespeak.formats.characters import file as character_file
from sidespeak.formats.characters import reader as character_reader
from sidespeak.formats.download import Download
from sidespeak.formats.stat_blocks import reader as stat_block_reader
from sidespeak.handlers.tap_handlers import on_tap
from sidespeak.lookup import which_card, which_character
from sidespeak.lookup.by_name import Lookup
from sidespeak.slash.declaring import group, person, person_if_any, slash
from sidespeak.slash.options import Anyone, As, Owned, Switchable, Waiting
from sidespeak.storage import picture_store
from sidespeak.ui.panel import Field, Form, Panel, aside
from sidespeak_rules import limits
from sidespeak_rules.adventures import stunts as adventure_stunts
from sidespeak_rules.characters import companion_changes, drafting
from sidespeak_rules.characters.approval import Approve, SendBack, SubmitCharacter
from sidespeak_rules.characters.managing import Correct, Lend, Retire, SetPortrait, Switch
from sidespeak_rules.engine import people
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.approval_request import Draft
from sidespeak_rules.state.character import Allegiance, Character
from sidespeak_rules.state.picture import Picture
from sidespeak_rules.state.ruleset import Ruleset
from sidespeak_rules.text import among, clean_lines

_STATE_IGNORED = "The file's state (fate points, Advances, wounds and pieces) is ignored: only the GM sets those."
_MOST_UNREAD = 100
_COMPANIONS_STAY = "A companion stays until the GM uses /npc remove. To rename one, change only its name."


sheets = group("character", "Make and look after characters")


@slash("create", sheets, player="GM: build it for this player")
def create(lookup: Lookup, player: discord.User | None = None) -> Panel | Form:
    """Make a character step by step, or go back to your draft."""
    return open_builder(lookup.table, person(player) if player else lookup.table.user)


def open_builder(table: Table, player: int) -> Panel | Form:
    """Open the user's draft, or the sheet that they have sent, or else the first form of a new one."""
    if draft := next((one for one in drafting.mine(table) if (one.player, one.character) == (player, None)), None):
        return builder.panel(table, draft)
    if request := next((one for one in drafting.sent(table) if (one.player, one.character) == (player, None)), None):
        return drafts_view.already_waiting(table, request)
    return builder.form(table, drafting.blank(table, player), "who")


@slash("edit", sheets, character="Whose; by default yours")
def edit(lookup: Lookup, character: Owned | None = None) -> Action:
    """Reword aspects, shift skills, or change gear and stunts, for the GM to approve."""
    return edit_sheet_action(lookup.table, which_character.to_edit(lookup, character))


def edit_sheet_action(table: Table, character: Character) -> Action:
    """Return the action that opens a character's sheet in the builder.

    An existing draft is saved again, which brings in whatever has happened to the sheet since.
    """
    people.require_owner(table, character)
    draft = next((one for one in drafting.mine(table) if one.character == character.id), None)
    return save_draft_action(table.rules, draft, {}) if draft else drafting.EditSheet(character.id)


def save_draft_action(
    rules: Ruleset, draft: Draft, typed: Mapping[str, str], portrait: Picture | None = None
) -> Action:
    """Return the action that saves newly typed fields into a draft."""
    typed = builder_fields.tidied(rules, draft, typed)
    sheet, errors = builder_fields.sheet_of(rules, replace(draft, typed=draft.typed | typed))
    return drafting.SaveDraft(draft.id, typed, None if errors else sheet, portrait)


@slash("drafts", sheets)
def list_drafts(lookup: Lookup) -> Panel:
    """See your drafts, to open or discard one. The GM can discard anyone's."""
    return drafts_view.listing(lookup.table)


@slash(
    "import", sheets, file="A YAML or JSON character file, or a sheet as plain text", player="GM: whose character it is"
)
async def import_(
    interaction: Interaction, file: discord.Attachment, player: discord.User | None = None, exception: bool = False
) -> None:
    """Bring in a character from a file, or propose a change to one."""
    async with responding(interaction) as responder:
        character_file.KIND.require_small(file.size)
        data = await asyncio.to_thread(character_file.parse_either, await file.read(), file.filename)
        if isinstance(data, character_file.PlainText):
            await responder.run(Request(partial(_draft_from_text, data.text, person_if_any(player))))
            return
        await responder.run(Request(partial(submit_file, data=data, player=person_if_any(player), exception=exception)))


def _draft_from_text(text: str, player: int | None, lookup: Lookup) -> drafting.BeginDraft:
    """Return the action that begins a draft from a sheet in plain text."""
    block = stat_block_reader.read(adventure_stunts.rules_for(lookup.table), text)
    if not (block.sheet.skills or block.sheet.aspects):
        raise Explained(f"I found no skills or aspects in that file. {character_reader.FORMAT_ADVICE}", block.unread)
    unread = tuple(shorten(each, limits.SENTENCE) for each in block.unread[:_MOST_UNREAD])
    if block.unread[_MOST_UNREAD:]:
        unread = (f"{len(block.unread)} pieces in all. Only the first {_MOST_UNREAD} are kept here.", *unread)
    return drafting.BeginDraft(player or lookup.table.user, {}, block.sheet, unread)


def submit_file(lookup: Lookup, data: object, player: int | None = None, exception: bool = False) -> SubmitCharacter:
    """Return the action that submits a parsed character file, as a new character or a change to one."""
    table = lookup.table
    lookup.named_a_secret = True  # the attachment is an option, and may hold more than the table should see
    existing = people.named(table, character_reader.name_in(data))
    here = [existing, *people.followers(table, existing, "companion")] if existing else []
    filed = character_reader.read(
        data, adventure_stunts.rules_for(table), [one for one in here if people.controls(table, one)]
    )
    character = filed.character
    if table.is_gm and existing and existing.role == character.role:
        character = character_reader.updated_from_file(filed, existing, table.rules)
    if filed.state and not table.is_gm:
        lookup.remarks.append(aside(_STATE_IGNORED))
    if existing and people.controls(table, existing):
        lookup.remarks += map(aside, _companion_remarks(table, existing, filed.companions))
    return SubmitCharacter(character, tuple(filed.companions), player, exception)


def _companion_remarks(table: Table, leader: Character, in_file: list[Character]) -> list[str]:
    """Say what happens to the existing companions that a file does not name."""
    renamed = companion_changes.renamed(table, leader, in_file)
    said = [f"{name} is a new name for {one.name}, since nothing else differs." for name, one in renamed.items()]
    staying = [one.name for one in (*in_file, *renamed.values())]
    if left_out := [one.name for one in people.followers(table, leader, "companion") if not among(one.name, staying)]:
        said.append(f"The file leaves out {series(left_out)}. {_COMPANIONS_STAY}")
    return said


@slash("export", sheets, character="Whose; by default yours", format_="yaml to import again, or html to print")
async def export(
    interaction: Interaction, character: Anyone | None = None, format_: Literal["yaml", "html"] = "yaml"
) -> None:
    """Get a character as a file."""
    async with responding(interaction) as responder:
        found: picture_store.Pictures = {}
        if format_ == "html":
            seen = await responder.look(
                lambda lookup: _character_to_export(lookup, character).as_seen_by(lookup.table.viewer)
            )
            keys = [seen.portrait.key] if seen.portrait else []
            found = await picture_store.fetch(interaction.client.database, responder.out.picture_campaign, keys)

        def download(lookup: Lookup) -> Download:
            return downloads.export(lookup.table, _character_to_export(lookup, character), format_, found)

        await responder.run(Request(download, writes=False))


def _character_to_export(lookup: Lookup, name: str | None) -> Character:
    """Find the character to export, and refuse if the user may not have their file."""
    subject = which_character.to_show(lookup, name, retired=True)
    if subject.kind.belongs_to_leader:  # a companion is exported in their leader's file
        subject = lookup.table.character(subject.leader)
    if not subject.kind.has_crew:
        people.require_control(lookup.table, subject)
    elif not (lookup.table.is_gm or people.is_their_sides(lookup.table, subject)):
        raise people.NotYours(subject)
    return subject


@slash("approve", sheets, character="Whose sheet or change")
def approve(lookup: Lookup, character: Waiting, exception: bool = False) -> Approve:
    """GM: approve the sheet or change that is waiting."""
    return Approve(which_card.request(lookup, character).id, exception)


@slash("reject", sheets, character="Whose sheet or change", reason="What should change")
def reject(lookup: Lookup, character: Waiting, reason: str | None = None) -> SendBack:
    """GM: send a waiting sheet or change back."""
    return SendBack(which_card.request(lookup, character).id, reason or "")


@slash(
    "set",
    sheets,
    fate_points="Their fate points",
    advances="Their unspent Advances",
    health="The marked boxes, like 1 3, or none",
    composure="The marked boxes, like 1 3, or none",
    mild="The mild consequence, or none",
    moderate="The moderate consequence, or none",
    severe="The severe consequence, or none",
    taken_out="Whether they are taken out",
    skills="The skills that change, each with its rank; Mediocre takes one off",
    aspects="All their aspects, split by ;",
    wild_talents="Which aspects are Wild Talents, split by ;",
    gear="All their gear, split by commas",
    stunts="All their stunts, split by |",
    talents="Their talents, or none",
    languages="Their extra languages",
    pieces="Their prepared pieces, split by ;",
    preparations_left="Their free preparations left",
    name="A new name",
    people="Their people",
    homeland="Their homeland",
    side="Whose side they are on",
    player="Their player; this also brings back a retired character",
    marks="Any track or slot, split by ; like Wealth 1 3; extreme: Lost Eye",
)
async def set_(
    interaction: Interaction,
    character: Anyone,
    fate_points: int | None = None,
    advances: int | None = None,
    health: str | None = None,
    composure: str | None = None,
    mild: str | None = None,
    moderate: str | None = None,
    severe: str | None = None,
    taken_out: bool | None = None,
    skills: str | None = None,
    aspects: str | None = None,
    wild_talents: str | None = None,
    gear: str | None = None,
    stunts: str | None = None,
    talents: str | None = None,
    languages: str | None = None,
    pieces: str | None = None,
    preparations_left: int | None = None,
    name: str | None = None,
    people: str | None = None,
    homeland: str | None = None,
    side: Allegiance | None = None,
    player: discord.User | None = None,
    exception: bool = False,
    marks: str | None = None,
) -> None:
    """GM: correct anything on a sheet."""
    # Every other option is a part of the sheet, under the name that it has in a character file.
    parts = {
        key: value for key, value in interaction.namespace if key not in ("character", "side", "player", "exception")
    }

    def correct(lookup: Lookup) -> Correct:
        lookup.table.require_gm(Correct.__name__)
        subject = lookup.character(character, retired=True)
        lookup.secret_unless(not subject.private)  # the typed options may repeat the sheet's private words
        corrected = corrections.corrected(adventure_stunts.rules_for(lookup.table), subject, parts)
        return Correct(subject.id, corrected, person_if_any(player), side, exception)

    await run(interaction, Request(correct, had_options=True))


@slash(
    "portrait", sheets, picture="A PNG, JPEG, WebP or GIF", character="Whose; by default yours", remove="Take it off"
)
async def portrait(
    interaction: Interaction,
    picture: discord.Attachment | None = None,
    character: As | None = None,
    remove: bool = False,
) -> None:
    """Give a character a portrait, or see it."""

    def set_or_show(lookup: Lookup, shrunk: Picture | None) -> SetPortrait | Panel:
        if shrunk and remove:
            raise Explained("Give a new picture or take the old one off, not both.")
        if shrunk or remove:
            return SetPortrait(which_character.to_edit(lookup, character).id, shrunk)
        subject = which_character.to_show(lookup, character).last_seen_by(lookup.table.viewer)
        if not subject.portrait:
            raise Explained(f"{subject.name} has no portrait. Attach one with the option picture.")
        return Panel(subject.name, picture=subject.portrait)

    await uploads.run_with(interaction, picture, set_or_show, pictures.PORTRAIT_SIDE)


@slash("background", sheets, character="Whose; by default yours")
def background(lookup: Lookup, character: As | None = None) -> Form:
    """Write who a character is, for their sheet."""
    subject = which_character.to_edit(lookup, character)
    text = Field("background", "Who they are, and where they come from", value=subject.sheet.background, long=True)
    return Form(f"{possessive(subject.name)} background", character_taps.SaveBackground(subject.id), [text])


@on_tap
def _save_background(
    lookup: Lookup, tap: character_taps.SaveBackground, typed: Mapping[str, str]
) -> Correct | SubmitCharacter:
    """Return the action that changes a character's background.

    The GM's change is made at once. A player's waits for approval, like any other change.
    """
    table, key, text = lookup.table, tap.character, typed.get("background", "")
    character = people.require_owner(table, people.known(table, key))
    written = replace(
        character, sheet=replace(character.sheet, background=clean_lines(text, "background", limits.TEXT))
    )
    return Correct(key, written) if table.is_gm else SubmitCharacter(written)


@slash("switch", sheets)
def switch(lookup: Lookup, character: Switchable) -> Switch:
    """Choose which of your characters your commands act as."""
    return Switch(lookup.character(character).id)


@slash(
    "lend", sheets, player="The stand-in; leave it out to end the loan", character="Which; by default your active one"
)
def lend(lookup: Lookup, player: discord.User | None = None, character: Owned | None = None) -> Lend:
    """Let someone play your character while you are away."""
    return Lend(which_character.to_edit(lookup, character).id, person_if_any(player))


@slash("retire", sheets, character="Which; by default your active one")
def retire(lookup: Lookup, character: Owned | None = None) -> Retire:
    """Take a character out of play. The sheet is kept."""
    return Retire(which_character.to_edit(lookup, character).id)


@slash("sheet", character="Whose; by default yours")
def sheet(lookup: Lookup, character: Anyone | None = None, share: bool = False) -> Panel | Share:
    """See a character sheet."""
    subject = which_character.to_show(lookup, character, retired=True)
    if share and not subject.seen_by(lookup.room):
        raise Explained(f"{subject.name} is hidden. /npc reveal comes first.")
    return shared_or_private(sheet_view.sheet(lookup.table, subject, public=share), share=share)
