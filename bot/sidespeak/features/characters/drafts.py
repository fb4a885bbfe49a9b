"""The views that list and discard drafts, and that show a sheet which is waiting for approval."""

from sidespeak.english import count
from sidespeak.features.characters import sheet as sheet_view
from sidespeak.features.characters import taps as character_taps
from sidespeak.features.characters.words import draft_title
from sidespeak.features.shared import taps as shared_taps
from sidespeak.ui.panel import Button, Menu, MenuItem, Panel, Person, Section, Tone, line, notice, row
from sidespeak_rules.characters import drafting
from sidespeak_rules.engine.table import Table
from sidespeak_rules.state.approval_request import ApprovalRequest, Draft


def listing(table: Table) -> Panel:
    """List the user's drafts, or for the GM everyone's, the oldest first."""
    kept = [one for one in table.docs.every(Draft) if table.is_gm or one.author == table.user]
    if not kept:
        return notice("There are no drafts", line("Start one with /character create or /character edit."))
    titled = [(f"{at}. {draft_title(one)}", one) for at, one in enumerate(kept, start=1)]
    rows = [row(title, Person(one.author), "" if one.sent_back is None else " · sent back") for title, one in titled]
    mine = [MenuItem(title, shared_taps.OpenDraft(one.id)) for title, one in titled if one.author == table.user]
    any_one = [MenuItem(title, character_taps.AskToDiscard(one.id)) for title, one in titled]
    menus = [Menu("Open one of mine", mine), Menu("Discard one", any_one)]
    return Panel(count(len(kept), "draft"), [Section("", rows)], menus=menus)


def confirm_discard(draft: Draft) -> Panel:
    """Show the question of whether to keep a draft or discard it."""
    buttons = [
        Button("Keep it", character_taps.ListDrafts(), "main"),
        Button("Discard it", drafting.DiscardDraft(draft.id), "grave"),
    ]
    rows = row(draft_title(draft), Person(draft.author)), line("Everything that was typed into it will be lost.")
    return notice("Discard this draft?", *rows, tone=Tone.OFFER, choices=buttons)


def already_waiting(table: Table, request: ApprovalRequest) -> Panel:
    """Show a sheet that is waiting for the GM, with buttons to change it or to make another character."""
    name = request.sheet.name
    return Panel(
        f"{name} is waiting for the GM",
        sheet_view.body(table.rules, request.sheet),
        Tone.OFFER,
        f"card {request.number}",
        [
            Button(f"Change {name}", drafting.Amend(request.id), "main"),
            Button("Make another character", character_taps.OpenFirstPart(request.player)),
        ],
    )
