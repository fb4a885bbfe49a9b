"""What each tap does.

A tap is a button that opens a view, or that depends on who presses it. A button that carries an action needs nothing
here. Each handler takes one group of taps, and returns None for any other.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from sidespeak.delivery.playing import Share, Wanted
from sidespeak.errors import Explained
from sidespeak.features.advancement import taps as advancement_taps
from sidespeak.features.advancement import views as advancement_views
from sidespeak.features.board import taps as board_taps
from sidespeak.features.board import text_board
from sidespeak.features.calls import taps as call_taps
from sidespeak.features.calls import views as call_views
from sidespeak.features.characters import approval_card, builder
from sidespeak.features.characters import drafts as drafts_view
from sidespeak.features.characters import sheet as sheet_view
from sidespeak.features.characters import taps as character_taps
from sidespeak.features.characters.commands import (
    edit_sheet_action,
    open_builder,
    save_draft_action,
    set_background_action,
)
from sidespeak.features.chases import taps as chase_taps
from sidespeak.features.chases import views as chase_views
from sidespeak.features.conflicts import handlers
from sidespeak.features.conflicts import taps as conflict_taps
from sidespeak.features.gear import taps as gear_taps
from sidespeak.features.gear.commands import read_design
from sidespeak.features.help import search as help_search
from sidespeak.features.help import taps as help_taps
from sidespeak.features.journal import log
from sidespeak.features.journal import taps as journal_taps
from sidespeak.features.notes import taps as note_taps
from sidespeak.features.notes import views as note_views
from sidespeak.features.npcs import taps as npc_taps
from sidespeak.features.npcs import views as npc_views
from sidespeak.features.npcs.commands import pasted
from sidespeak.features.open_cards import forms as open_card_forms
from sidespeak.features.open_cards import menus
from sidespeak.features.open_cards import taps as open_card_taps
from sidespeak.features.open_cards.commands import adjustment
from sidespeak.features.scenes import taps as scene_taps
from sidespeak.features.scenes import views as scene_views
from sidespeak.features.scenes.commands import confirm_replacing_scene
from sidespeak.features.shared import taps as shared_taps
from sidespeak.features.status import taps as status_taps
from sidespeak.features.status import views as status_views
from sidespeak.features.stunts import library
from sidespeak.features.stunts import taps as stunt_taps
from sidespeak.features.stunts import views as stunt_views
from sidespeak.features.stunts.commands import take_stunt
from sidespeak.features.vehicles import taps as vehicle_taps
from sidespeak.features.vehicles.commands import on_a_vehicle
from sidespeak.formats.characters import builder_fields
from sidespeak.formats.typed.plain_data import number
from sidespeak.lookup import which_card, which_character
from sidespeak.lookup.by_name import Lookup
from sidespeak.messages.refusals import Advised
from sidespeak.ui import taps
from sidespeak.ui.panel import Button, Panel
from sidespeak.ui.taps import Tap
from sidespeak_rules import limits
from sidespeak_rules.adventures import stunts
from sidespeak_rules.characters import advancement, drafting
from sidespeak_rules.characters.inventing import DrawUp
from sidespeak_rules.engine import people, resolvers, rolls
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.table import OnlyTheGM, Table
from sidespeak_rules.fate3 import assessing
from sidespeak_rules.moves import adjusting, notes, npcs, scenes
from sidespeak_rules.state.approval_request import ApprovalRequest
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.offer import Offer
from sidespeak_rules.state.preparation import PreparedScene
from sidespeak_rules.state.roll import Roll, Side
from sidespeak_rules.state.roll_call import RollCall
from sidespeak_rules.state.scene import Scene
from sidespeak_rules.text import NotThere


def tapped(tap: Tap, typed: Mapping[str, str], lookup: Lookup) -> Wanted:
    """Return the view or the action that a tap asks for. `typed` holds the fields of the form that sent it."""
    for handler in _HANDLERS:
        if wanted := handler(tap, typed, lookup):
            return wanted
    raise LookupError(f"{tap} has no handler")


def _on_views(tap: Tap, _typed: Mapping[str, str], lookup: Lookup) -> Wanted | None:
    table = lookup.table
    match tap:
        case taps.OpenStatus():
            return status_views.status(table)
        case board_taps.OpenBoard(scene):
            return text_board.board(_in_scene(table, scene), table.viewer)
        case board_taps.OpenVehicles(scene):
            return text_board.vehicles(_in_scene(table, scene), table.viewer)
        case shared_taps.OpenSheet(character):
            return sheet_view.sheet(table, people.known(table, character))
        case status_taps.OpenCard(card):
            return status_views.card_or_status(table, card)
        case help_taps.OpenHelp(topic):
            return help_search.page(topic, table.rules)
        case journal_taps.OpenLog(before, session, character):
            return log.log(table, session, None if character is None else table.character(character), before)
        case character_taps.ShareSheet(character):
            return Share([sheet_view.sheet(table, table.character(character), public=True)])
        case character_taps.OpenLedger(character):
            return sheet_view.ledger(table.character(character), table.viewer)
    return None


def _on_a_card(tap: Tap, typed: Mapping[str, str], lookup: Lookup) -> Wanted | None:
    table = lookup.table
    match tap:
        case open_card_taps.OpenPicker(card, for_defence):
            roll = rolls.still_open(table, card)
            return menus.invoke_picker(table, roll, *_side(lookup, roll, for_defence))
        case open_card_taps.OpenMore(card):
            return menus.more(table, rolls.still_open(table, card))
        case open_card_taps.OpenFindings(card):
            return _findings(table, card)
        case open_card_taps.OpenAdjustment(card):
            table.require_gm(adjusting.Adjust.__name__)
            return open_card_forms.adjustment(rolls.still_open(table, card))
        case open_card_taps.SaveAdjustment(card):
            return _adjustment(lookup, rolls.still_open(table, card), typed)
    return None


def _on_a_turn(tap: Tap, typed: Mapping[str, str], lookup: Lookup) -> Wanted | None:
    match tap:
        case conflict_taps.OpenActions(scene):
            _in_scene(lookup.table, scene)
            return handlers.open_actions(lookup, tap)
        case conflict_taps.Act():
            return handlers.take_action(lookup, tap, typed)
        case conflict_taps.OnConflict():
            return handlers.start_or_end_conflict(lookup.table, tap)
        case character_taps.RollSkill():
            return handlers.roll_skill(lookup, tap)
        case conflict_taps.OnMyTurn(scene=scene):
            _in_scene(lookup.table, scene)
            return handlers.on_my_turn(lookup, tap)
    return None


def _in_scene(table: Table, key: int) -> Table:
    """Point the table at a scene and return it, or refuse if the user does not know of that scene."""
    if not table.secrecy.knows_of(table.docs.get(Scene, key)):
        raise NotThere
    table.action_scene = key
    return table


def _on_a_call(tap: Tap, _typed: Mapping[str, str], lookup: Lookup) -> Wanted | None:
    table = lookup.table
    match tap:
        case call_taps.OpenResults(card):
            return call_views.results(table, table.card(RollCall, card))
        case call_taps.InvokeOnCall(card, more):
            rolled = (table.docs.find(Roll, answer.card) for answer in table.card(RollCall, card).answers.values())
            for roll in filter(None, rolled):
                if people.plays(table, table.character(roll.actor.character)) and not roll.verdict:
                    rolls.still_open(table, roll.id)
                    return menus.more(table, roll) if more else menus.invoke_picker(table, roll, roll.actor)
            raise Explained("You have no open roll on that card. For another's, the GM uses /invoke with as.")
    return None


def _side(lookup: Lookup, roll: Roll, for_defence: bool | None) -> tuple[Side, Character]:
    """Return the side of a roll to invoke on, and the character who pays."""
    table = lookup.table
    if for_defence is None and table.is_gm:
        npcs_on_it = any(people.plays(table, table.character(side.character)) for side in roll.rollers)
        for_defence = None if npcs_on_it else roll.actor.character is None
    if for_defence is None:
        return which_card.own_roll(lookup, roll.label, None, to_invoke=True)[1:]
    side = roll.defence if for_defence and roll.defence else roll.actor
    return side, people.require_control(table, table.character(side.character))


def _findings(table: Table, card: int) -> Panel:
    """Return the menu from which to pick what a guess or an assessment reveals."""
    if isinstance(table.docs.peek(card), Offer):
        table.require_gm("judge a guess")
        guess = resolvers.for_offer(table, table.card(Offer, card))
        assert isinstance(guess, assessing.GuessOfferResolver)
        return menus.matches(guess)
    resolver = resolvers.for_roll(table, rolls.still_open(table, card))
    assert isinstance(resolver, assessing.AssessmentResolver)
    if not resolver.may_settle():
        raise OnlyTheGM("uncover")
    return menus.findings(resolver)


def _adjustment(lookup: Lookup, roll: Roll, typed: Mapping[str, str]) -> Action:
    """Return the action that the GM's form for changing a roll asks for."""
    given = {name: text for name, text in typed.items() if text.strip()}
    ours, theirs = (
        number(given.get(name, 0), -limits.NUMBER, limits.NUMBER) for name in ("modifier", "defence-modifier")
    )
    action = adjustment(lookup, roll, given.get("skill"), given.get("defence"), given.get("vs"))
    return replace(action, modifier=ours, defence_modifier=theirs)


def _on_sheets(tap: Tap, typed: Mapping[str, str], lookup: Lookup) -> Wanted | None:
    table = lookup.table
    match tap:
        case character_taps.ReadRequest(card):
            return approval_card.card(table, table.card(ApprovalRequest, card), table.viewer)
        case advancement_taps.OpenAdvances(character):
            return advancement_views.affordable(
                table, advancement.advancing(table, character or which_character.to_edit(lookup, None).id)
            )
        case shared_taps.OpenEditor(character):
            return edit_sheet_action(
                table, table.character(character) if character else which_character.to_edit(lookup, None)
            )
        case character_taps.SaveBackground(character):
            return set_background_action(table, character, typed.get("background", ""))
        case gear_taps.SaveDesign(character):
            return DrawUp(character, read_design(table.rules, typed))
        case character_taps.CreateCharacter():
            return open_builder(table, table.user)
        case character_taps.ListDrafts():
            return drafts_view.listing(table)
        case character_taps.AskToDiscard(draft):
            return drafts_view.confirm_discard(drafting.own(table, draft, or_as_gm=True))
    return None


def _on_drafts(tap: Tap, typed: Mapping[str, str], lookup: Lookup) -> Wanted | None:
    table = lookup.table
    match tap:
        case character_taps.OpenFirstPart(player):
            return builder.form(table, drafting.blank(table, player), "who")
        case character_taps.SaveFirstPart(player):
            return drafting.BeginDraft(player, builder_fields.tidied(table.rules, drafting.blank(table, player), typed))
        case shared_taps.OpenDraft(draft):
            return builder.panel(table, drafting.own(table, draft))
        case character_taps.OpenPart(draft, part):
            return builder.form(table, drafting.own(table, draft), part)
        case character_taps.SavePart(draft):
            return save_draft_action(table.rules, drafting.own(table, draft), typed, lookup.picture)
        case character_taps.UseSpread(draft, name):
            return save_draft_action(table.rules, drafting.own(table, draft), builder_fields.spread(table.rules, name))
        case character_taps.FinishDraft(draft, exception):
            sheet, errors = builder_fields.sheet_of(table.rules, drafting.own(table, draft))
            if errors:
                step = Button("Open my draft", shared_taps.OpenDraft(draft))
                raise Advised("The draft is saved, but these need fixing first:", errors, [step])
            return drafting.SendDraft(draft, sheet, exception)
    return None


def _on_scene_and_npc_lists(tap: Tap, typed: Mapping[str, str], lookup: Lookup) -> Wanted | None:
    table = lookup.table
    if isinstance(tap, scene_taps.ListScenes | scene_taps.ReadPlan | scene_taps.OpenPlan | npc_taps.ListNpcs):
        table.require_gm("see the lists")
    match tap:
        case scene_taps.ListScenes(page, search):
            return scene_views.scenes(table, search, page)
        case scene_taps.ReadPlan(plan):
            return scene_views.plan(table, table.docs.get(PreparedScene, plan))
        case scene_taps.OpenPlan(plan):
            return confirm_replacing_scene(lookup, scenes.StartScene(table.docs.get(PreparedScene, plan).name))
        case scene_taps.EndFromList(scene):
            lookup.then = scene_views.scenes
            return scenes.EndScene(scene=scene)
        case npc_taps.ListNpcs(page, search):
            return npc_views.npcs(table, search, page)
        case npc_taps.FromNpcList(one, what, page, search):
            lookup.then = partial(npc_views.npcs, search=search, page=page)
            return {"enter": scenes.Enter((one,)), "leave": scenes.Leave((one,)), "remove": npcs.RemoveNpc(one)}[what]
        case npc_taps.PasteNpc():
            return pasted(lookup, tap, typed.get("text", ""), typed.get("name", ""))
    return None


def _on_notes(tap: Tap, typed: Mapping[str, str], lookup: Lookup) -> Wanted | None:
    table = lookup.table
    match tap:
        case note_taps.ListNotes(page, search):
            return note_views.listing(table, search, page)
        case note_taps.OpenNote(note):
            return note_views.note(table, notes.readable(table, note))
        case note_taps.OpenNoteForm(note):
            written = notes.own(table, note)
            return note_views.form(note_taps.SaveNote(note), written.title, written.text)
        case note_taps.SaveNote(0, secret):
            return notes.AddNote(typed.get("title", ""), typed.get("text", ""), secret=secret)
        case note_taps.SaveNote(note):
            return notes.EditNote(note, typed.get("title", ""), typed.get("text", ""))
    return None


def _on_stunts(tap: Tap, _typed: Mapping[str, str], lookup: Lookup) -> Wanted | None:
    match tap:
        case stunt_taps.ListStunts():
            return library.listing(stunts.rules_for(lookup.table), tap)
        case stunt_taps.TakeStunt():
            return take_stunt(lookup, tap)
        case stunt_taps.OpenStunts(scene):
            return stunt_views.without_a_roll(_in_scene(lookup.table, scene))
    return None


def _on_vehicles(tap: Tap, _typed: Mapping[str, str], lookup: Lookup) -> Wanted | None:
    match tap:
        case vehicle_taps.OnVehicle():
            return on_a_vehicle(lookup, tap)
        case chase_taps.OpenRun(scene):
            return chase_views.choice(_in_scene(lookup.table, scene), tap)
    return None


_HANDLERS = (
    _on_views,
    _on_a_turn,
    _on_a_card,
    _on_a_call,
    _on_stunts,
    _on_vehicles,
    _on_sheets,
    _on_drafts,
    _on_scene_and_npc_lists,
    _on_notes,
)
