"""Sheets and changes on their way through the GM: submitted, imported, approved or sent back."""

import re
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from sidespeak_rules import ladder, limits
from sidespeak_rules.character import Character
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Call, Game
from sidespeak_rules.mechanics import cards, fate, people, proposals, secrecy
from sidespeak_rules.names import match
from sidespeak_rules.panel import Panel, Step, Tone, aside, line, notice, row
from sidespeak_rules.request import Draft, Request
from sidespeak_rules.sheet import Sheet
from sidespeak_rules.sheets import creation, pricing, record
from sidespeak_rules.sheets.reader import Reader
from sidespeak_rules.text import clean, count, fold, quote, room_for, series
from sidespeak_rules.views import request as request_view


def submit(game: Game, request: Request, *, exception: bool = False, instead_of: Request | None = None) -> Panel:
    """Put a request before the GM. The GM's own is approved at once, if it is legal or excepted."""
    name, proposal = request.sheet.name, proposals.weigh(game, request)
    people.require_free_name(game, name, but=request.character)
    if proposal.obstacle:
        raise Refused(f"That can't be approved. {proposal.obstacle}")
    changes = request_view.differences(proposal.before, proposal.after) if proposal.before else []
    if request.character and request.state:
        changes += request_view.state_differences(game.character(request.character), request.state, game.settings)
    handed_over = _hands_over(request)
    if proposal.before and not changes and not request.companions and not handed_over:
        raise Refused(f"That is {name}'s sheet as it already stands, so there is nothing to change.")
    changes += map(aside, creation.remarks(proposal.after))
    if instead_of and (instead_of.sheet, instead_of.companions) != (request.sheet, request.companions):
        _end(game, instead_of, f"{_summary(instead_of)} has been changed and sent again")
    if game.is_gm and (exception or not proposal.problems):
        _apply(game, request, proposal)
        return notice(f"{name} is {'changed' if proposal.before else 'ready to play'}", *changes, tone=Tone.SUCCESS)

    others = _also_waiting(game, request)
    if request.whole_sheet:
        proposals.require_room(game)
    room_for(len(game.docs.ids(Request)), "sheets waiting for the GM", limits.WAITING_OFFERS)
    request.id = game.new_id()
    request = game.docs.add(deepcopy(request))
    game.post(request)
    game.tell(f"{_summary(request)} waits for the GM's approval", request)
    rows = [row("Breaks a rule", text) for text in proposal.problems]
    if rows:
        rows.append(line("It can't be played unless the GM grants an exception."))
    if others:
        rows.append(line(f"What you sent before still waits too, on {series(f'card {one.number}' for one in others)}."))
    return notice(f"{_summary(request)} waits for the GM's approval", *rows, *changes, tone=Tone.OFFER)


def _also_waiting(game: Game, request: Request) -> list[Request]:
    """Return the user's other sheets for the same character. Refuse a repeat, or someone else's name."""
    name, others = request.sheet.name, []
    for earlier in game.docs.every(Request):
        if earlier.character != request.character or (not request.character and fold(earlier.sheet.name) != fold(name)):
            continue
        if earlier.character is None and earlier.author != game.user and not game.is_gm:
            raise Refused(f"Someone else's {name} is waiting for the GM. Choose another name.")
        same_purchase = (earlier.raising, earlier.buying) == (request.raising, request.buying)
        asked = [(one.sheet, one.companions, one.state, one.player) for one in (earlier, request)]
        if same_purchase and (not request.whole_sheet or asked[0] == asked[1]):
            raise Refused(f"That is already waiting for the GM, on card {earlier.number}.")
        if earlier.whole_sheet and request.whole_sheet and earlier.author == game.user:
            others.append(earlier)
    return others


def _hands_over(request: Request) -> bool:
    """Only a file of the GM's can name a new player."""
    return not request.priced and request.found is not None and request.found.player not in (None, request.player)


def _summary(request: Request) -> str:
    name = request.sheet.name
    if request.raising:
        return f"Raising {name}'s {request.raising} to {ladder.word(request.sheet.rank(request.raising))}"
    if request.buying:
        return f"{name}'s new aspect {quote(request.buying)}"
    return name if request.character is None else f"A change to {name}"


def import_record(game: Game, data: object, *, player: int | None = None, exception: bool = False) -> Panel:
    if player not in (None, game.user) or exception:
        game.require_gm("import a character for someone else or grant an exception", "Leave those options out.")
    filed = record.read(data, game.settings)
    character, existing = filed.character, people.named(game, filed.character.name)
    if existing and not people.controls(game, existing):
        raise Refused(f"{existing.name} is someone else's character. Change the name in your file.")
    if existing:
        people.require_owner(game, existing)
    if existing and existing.role != character.role:
        raise Refused(f"{existing.name} is here already as another kind of character. Change the file's name or kind.")
    if player and character.role != "player":
        raise Refused(f"{character.name} is the GM's, and has no player. Leave that option out.")
    if character.role != "player":
        game.require_gm("import NPCs", "Take the key kind out of your file.")
    game.names_a_secret = True  # the attachment is an option, and may hold more than the table should see
    request = Request(
        id=0,
        author=game.user,
        player=player or (existing and existing.player) or game.user,
        sheet=character.sheet if game.is_gm else replace(character.sheet, exceptions=[]),
        character=existing.id if existing else None,
        base=existing.sheet if existing else None,
        priced=not game.is_gm,
        state=_state_from(game, filed, existing) if game.is_gm else None,
        found=deepcopy(existing) if game.is_gm else None,
        companions=[one if game.is_gm else _fresh(one) for one in filed.companions if game.is_gm or not existing],
    )
    reply = submit(game, request, exception=exception or character.role != "player")
    if filed.state and not game.is_gm:
        note = aside("The file's state (fate points, Advances, wounds and pieces) is ignored: only the GM sets those.")
        return replace(reply, sections=[replace(reply.sections[0], rows=[note, *reply.sections[0].rows])])
    return reply


def _state_from(game: Game, filed: record.Record, existing: Character | None) -> Character | None:
    """Over a character who is already here, only the parts of the state that the file gives are changed."""
    new = filed.character
    if not existing:
        return new
    state = replace(deepcopy(existing), quality=new.quality, count=new.count, hidden=new.hidden)
    state.take_sheet(new.sheet)
    record.read_state(Reader(), filed.state, state, game.settings)
    unchanged = not request_view.state_differences(existing, state, game.settings)
    return None if unchanged else state


def _fresh(companion: Character) -> Character:
    return Character(
        0, companion.sheet, "companion", quality=companion.quality, companion_advances=companion.companion_advances
    )


def waiting_for(game: Game, name: str, to: str) -> Request:
    game.require_gm(to)
    requests = game.docs.every(Request)
    if not requests:
        raise Refused("Nothing is waiting for approval.")
    if numbered := re.search(r"(?:^|card )(\d{1,12})\)?$", name.strip(), re.IGNORECASE | re.ASCII):
        for request in (each for each in requests if each.number == int(numbered[1])):
            return request
    names = [sheet.name for each in requests for sheet in (each.base, each.sheet) if sheet]
    meant = fold(match(name, names, "waiting sheet", hint=f"Waiting: {series(dict.fromkeys(names))}."))
    found = [each for each in requests if meant in (fold(sheet.name) for sheet in (each.base, each.sheet) if sheet)]
    if len(found) > 1:
        raise Refused(
            f"{len(found)} cards wait for that name. Open one, or pick it from the list that appears as you type.",
            *(Step(f"Card {each.number}", "card", each.id) for each in found),
            details=[f"Card {each.number}: {_summary(each)}" for each in found],
        )
    return found[0]


def approve(game: Game, request: Request, *, exception: bool = False) -> None:
    game.require_gm("approve a sheet")
    game.concern(request)
    proposal = proposals.weigh(game, request)
    if proposal.obstacle:
        raise Refused(f"That can't be approved now. {proposal.obstacle}", Step("Send back", "why-not", request.id))
    if proposal.problems and not exception:
        allow = Step("Approve with an exception", "approve", request.id, "y", "grave")
        raise Refused(
            "That sheet breaks the rules. Add exception:true to allow it anyway.", allow, details=proposal.problems
        )
    request.outcome = _apply(game, request, proposal)
    game.docs.drop(request)
    player = game.character(request.character).player if request.character else request.player
    if player and player != game.user:
        game.calls.append(Call([player], "The GM has approved it.", request.id))


def _apply(game: Game, request: Request, proposal: proposals.Proposal) -> str:
    role = (
        game.character(request.character).role if request.character else (request.state or Character(0, Sheet(""))).role
    )
    sheet = deepcopy(proposal.after)
    if role == "player":
        sheet = pricing.approved(sheet, game.settings, new=not proposal.before)
    if request.character is None:
        character = deepcopy(request.state) or Character(0, sheet, fate_points=sheet.refresh(game.settings))
        character.sheet = sheet
        character.player, character.side = (request.player, "party") if role == "player" else (None, "opposition")
        people.enrol(game, character)
        _balance_ledger(game, character)
        news = f"{character} joins the {'party' if role == 'player' else 'cast'}"
    else:
        character = game.character(request.character)
        people.require_free_name(game, sheet.name, but=character.id)
        news = f"{_summary(request)} is approved" + f", for {count(proposal.cost, 'Advance')}" * bool(proposal.cost)
        if proposal.cost:
            fate.advance(game, character, -proposal.cost, _summary(request))
        _update(game, character, request, sheet)
    _bring(game, character, request.companions)
    _carry_on(game, request, character)
    news += ", by the GM's exception" * bool(proposal.problems and role == "player")
    if role == "player":
        game.tell(news, request if request.id else None, befell=[character.id])
        if game.openly and request.audience is not None:
            game.tell(news)
    else:
        game.whisper(news.replace(str(character), character.name))
    return news


def _carry_on(game: Game, approved: Request, character: Character) -> None:
    """Whatever was written on top of a sheet that is now approved becomes a change to the character."""
    for draft in (one for one in game.docs.every(Draft) if approved.id and one.amends == approved.id):
        draft.character, draft.start, draft.amends, draft.companions = character.id, deepcopy(approved.sheet), None, []
    if approved.character is not None:
        return
    for other in game.docs.every(Request):
        same = (other.character, other.player, fold(other.sheet.name)) == (None, approved.player, fold(character.name))
        if same and other.id != approved.id:
            other.character, other.base = character.id, deepcopy(character.sheet)
            other.companions = [one for one in other.companions if not people.named(game, one.name)]


def _update(game: Game, character: Character, request: Request, sheet: Sheet) -> None:
    if _hands_over(request):
        character.player, character.stand_in = request.player, None
        people.share_with_followers(game, character)
    with secrecy.writing_on(game, character):
        character.take_sheet(sheet)
        if request.state:
            take_state(game, character, _still_wanted(request.state, request.found, character))
    cards.refresh(game, character)


def _still_wanted(state: Character, found: Character | None, now: Character) -> Character:
    """A request may wait while play goes on, so it sets only the parts of the state that it changed."""
    parts = ("fate_points", "advances", "ledger", "wounds", "pieces", "prepared", "stunts_used")
    untouched = [part for part in parts if found and getattr(state, part) == getattr(found, part)]
    return replace(state, **{part: deepcopy(getattr(now, part)) for part in untouched})


def _balance_ledger(game: Game, character: Character) -> None:
    """The Advance history always adds up to the Advances held."""
    if gap := character.advances - sum(each.amount for each in character.ledger):
        fate.record(game, character, gap, "Set by the GM")


def take_state(game: Game, character: Character, state: Character) -> None:
    fate.give(game, character, state.fate_points - character.fate_points, opening=True)
    # A file does not say who may read each reason, so a line that is already here stays as it is.
    held = {(each.amount, each.reason): each for each in character.ledger}
    character.ledger = [held.get((each.amount, each.reason), each) for each in state.ledger] or character.ledger
    fate.set_advances(game, character, state.advances)
    _balance_ledger(game, character)
    for healed in [each for each in character.wounds.consequences if each not in state.wounds.consequences]:
        character.clear(healed)
    for part in ("wounds", "pieces", "prepared", "stunts_used"):
        setattr(character, part, deepcopy(getattr(state, part)))
    if character.role == state.role:
        character.quality, character.count = state.quality, state.count
        character.companion_advances = state.companion_advances
    if character.role in ("npc", "minions") and character.hidden != state.hidden:
        if state.hidden:
            character.hidden = True
            people.share_with_followers(game, character)
        else:
            people.reveal(game, character)
    character.wounds.group_stress = min(character.wounds.group_stress, character.count * character.quality)
    if character.role == "minions" and not character.standing:
        character.wounds.taken_out = False  # it follows from the number standing
    character.take_sheet(character.sheet)


def _bring(game: Game, leader: Character, companions: Sequence[Character]) -> None:
    for filed in map(deepcopy, companions):
        present = people.followers(game, leader, "companion")
        known = next((one for one in present if fold(one.name) == fold(filed.name)), None)
        attached, filed.attached = filed.attached, False
        if known:
            known.sheet = filed.sheet
            take_state(game, known, filed)
        else:
            room_for(len(present), "companions", limits.COMPANIONS)
            known = people.enrol(game, filed)
            people.follow(game, known, leader)
            people.put_in(game, known, people.zone(game, leader))
        if attached:
            people.attach(game, known, leader)
        else:
            people.detach(game, known)


def reject(game: Game, request: Request, reason: str | None = None) -> None:
    game.require_gm("send a sheet back")
    game.concern(request)
    why = clean(reason, "reason", limits.SENTENCE) if reason else ""
    _end(game, request, f"{_summary(request)} is sent back{f': {why}' * bool(why)}")
    steps = []
    if request.whole_sheet:
        draft = next((one for one in game.docs.every(Draft) if one.amends == request.id), None)
        if not draft:
            draft = game.docs.add(replace(request.as_draft(), id=game.new_id()))
        draft.sent_back, draft.amends = why or "Not as it stands.", None
        steps.append(Step("Open my draft", "draft", draft.id))
    if request.author != game.user:
        game.calls.append(Call([request.author], "The GM has sent it back.", request.id, steps))


def _end(game: Game, request: Request, outcome: str) -> None:
    request.outcome = outcome
    game.tell(outcome, request)
    game.docs.drop(request)
