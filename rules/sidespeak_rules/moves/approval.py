"""Sheets and changes on their way through the GM: submitted, imported, approved or sent back."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from sidespeak_rules import ladder, limits
from sidespeak_rules.character import Character
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Call, Game
from sidespeak_rules.mechanics import cards, fate, people, proposals
from sidespeak_rules.names import match
from sidespeak_rules.panel import Panel, Step, Tone, aside, line, notice, row
from sidespeak_rules.request import Draft, Request
from sidespeak_rules.sheet import Sheet
from sidespeak_rules.sheets import creation, pricing, record
from sidespeak_rules.sheets.reader import Reader
from sidespeak_rules.text import clean, count, fold, quote, room_for, series
from sidespeak_rules.views import request as request_view


def submit(game: Game, request: Request, *, exception: bool = False) -> Panel:
    """Put a request before the GM. The GM's own is approved at once, if it is legal or excepted."""
    name, proposal = request.sheet.name, proposals.weigh(game, request)
    people.require_free_name(game, name, but=request.character)
    if proposal.obstacle:
        raise Refused(f"That can't be approved. {proposal.obstacle}")
    changes = request_view.differences(proposal.before, proposal.after) if proposal.before else []
    if request.character and request.state:
        changes += request_view.state_differences(game.character(request.character), request.state, game.settings)
    handed_over = (
        request.character
        and not request.priced
        and game.character(request.character).player not in (None, request.player)
    )
    if proposal.before and not changes and not request.companions and not handed_over:
        raise Refused(f"That is {name}'s sheet as it already stands, so there is nothing to change.")
    changes += map(aside, creation.remarks(proposal.after))
    if game.is_gm and (exception or not proposal.problems):
        _apply(game, request, proposal)
        return notice(f"{name} is {'changed' if proposal.before else 'ready to play'}", *changes, tone=Tone.SUCCESS)

    for earlier in game.docs.every(Request):
        if earlier.character == request.character and fold(earlier.sheet.name) == fold(name):
            if earlier.character is None and earlier.author != game.user and not game.is_gm:
                raise Refused(f"Someone else's {name} is waiting for the GM. Choose another name.")
            if (earlier.raising, earlier.buying) == (request.raising, request.buying):
                if request.raising or request.buying:
                    raise Refused(f"That is already waiting for the GM, on card {earlier.number}.")
                _end(game, earlier, f"A newer sheet replaces this one for {name}")
    room_for(len(game.docs.ids(Request)), "sheets waiting for the GM", limits.WAITING_OFFERS)
    request.id = game.new_id()
    game.post(game.docs.add(deepcopy(request)))
    game.tell(f"{_summary(request)} waits for the GM's approval", request)
    rows = [row("Breaks a rule", text) for text in proposal.problems]
    rows += [line("It can't be played unless the GM grants an exception.")] * bool(rows)
    return notice(f"{_summary(request)} waits for the GM's approval", *rows, *changes, tone=Tone.OFFER)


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
    names = {request.id: request.sheet.name for request in requests}
    hint = f"Waiting: {series(names.values())}." if requests else "Nothing is waiting for approval."
    renamed = [each for each in requests if each.base and fold(each.base.name) == fold(name)]
    return renamed[0] if renamed else match(name, requests, "waiting sheet", lambda each: names[each.id], hint=hint)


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
    if request.player != game.user:
        game.calls.append(Call([request.player], "The GM has approved it.", request.id))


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
        news = f"{character} joins the {'party' if role == 'player' else 'cast'}"
    else:
        character = game.character(request.character)
        people.require_free_name(game, sheet.name, but=character.id)
        news = f"{_summary(request)} is approved" + f", for {count(proposal.cost, 'Advance')}" * bool(proposal.cost)
        if proposal.cost:
            fate.advance(game, character, -proposal.cost, _summary(request))
        _update(game, character, request, sheet)
    _bring(game, character, request.companions)
    news += ", by the GM's exception" * bool(proposal.problems and role == "player")
    if role == "player":
        game.tell(news, request if request.id else None)
    else:
        game.whisper(news.replace(str(character), character.name))
    return news


def _update(game: Game, character: Character, request: Request, sheet: Sheet) -> None:
    if not request.priced and character.role == "player":
        character.player = request.player
        people.share_with_followers(game, character)
    character.take_sheet(sheet)
    if request.state:
        take_state(game, character, request.state)
    cards.refresh(game, character)


def take_state(game: Game, character: Character, state: Character) -> None:
    fate.give(game, character, state.fate_points - character.fate_points, opening=True)
    if state.advances != character.advances:
        fate.advance(game, character, state.advances - character.advances, "Set by the GM", opening=True)
    for healed in [each for each in character.wounds.consequences if each not in state.wounds.consequences]:
        character.clear(healed)
    for part in ("wounds", "pieces", "prepared", "stunts_used"):
        setattr(character, part, deepcopy(getattr(state, part)))
    if character.role == state.role:
        character.quality, character.count = state.quality, state.count
        character.companion_advances = state.companion_advances
    if character.role in ("npc", "minions") and character.hidden != state.hidden:
        character.hidden = state.hidden
        people.share_with_followers(game, character)
    character.wounds.group_stress = min(character.wounds.group_stress, character.count * character.quality)
    if character.role == "minions" and not character.standing:
        character.wounds.taken_out = False  # it follows from the number standing
    character.ledger = deepcopy(state.ledger) or character.ledger
    character.take_sheet(character.sheet)


def _bring(game: Game, leader: Character, companions: Sequence[Character]) -> None:
    for filed in map(deepcopy, companions):
        present = people.followers(game, leader, "companion")
        known = next((one for one in present if fold(one.name) == fold(filed.name)), None)
        for other in present if filed.attached else ():
            other.attached = False
        if known:
            known.sheet, known.attached = filed.sheet, filed.attached
            take_state(game, known, filed)
        else:
            room_for(len(present), "companions", limits.COMPANIONS)
            people.follow(game, people.enrol(game, filed), leader)


def reject(game: Game, request: Request, reason: str | None = None) -> None:
    game.require_gm("send a sheet back")
    game.concern(request)
    why = clean(reason, "reason", limits.SENTENCE) if reason else ""
    _end(game, request, f"{_summary(request)} is sent back{f': {why}' * bool(why)}")
    steps = []
    if not (request.raising or request.buying):
        draft = Draft(id=game.new_id(), author=request.author, player=request.player, character=request.character)
        draft.base, draft.start, draft.sent_back = request.sheet, request.base, why or "Not as it stands."
        steps.append(Step("Open my draft", "draft", game.docs.add(draft).id))
    if request.author != game.user:
        game.calls.append(Call([request.author], "The GM has sent it back.", request.id, steps))


def _end(game: Game, request: Request, outcome: str) -> None:
    request.outcome = outcome
    game.tell(outcome, request)
    game.docs.drop(request)
