"""Making or changing a character step by step. The draft is saved at every step."""

from collections.abc import Mapping
from copy import deepcopy

from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Call, Game
from sidespeak_rules.mechanics import proposals, waiting
from sidespeak_rules.moves import approval
from sidespeak_rules.panel import Form, Panel, Step, notice
from sidespeak_rules.request import Draft, Request
from sidespeak_rules.sheets import drafts, merging
from sidespeak_rules.text import quote, tidy
from sidespeak_rules.views import builder
from sidespeak_rules.views import drafts as drafts_view


def _mine(game: Game) -> list[Draft]:
    return [one for one in reversed(game.docs.every(Draft)) if one.author == game.user]


def _sent(game: Game) -> list[Request]:
    return [one for one in reversed(game.docs.every(Request)) if one.author == game.user and one.whole_sheet]


def _new(game: Game, player: int) -> Draft:
    if player != game.user:
        game.require_gm("build a character for someone else", "Leave the option player out.")
    return Draft(id=0, author=game.user, player=player)


def _keep(game: Game, draft: Draft) -> Panel:
    if not draft.id:
        proposals.require_room(game)
        draft.id = game.new_id()
        game.docs.add(draft)
    _catch_up(game, draft)
    game.nature = "draft"
    game.whisper("A draft sheet is saved", to=[game.user])
    return builder.panel(game, draft)


def _catch_up(game: Game, draft: Draft) -> None:
    """Bring into a draft what has happened to the sheet since. Text that can't be read yet stays as it was typed."""
    if draft.character is None or draft.start is None:
        return
    current = game.character(draft.character).sheet
    edited, errors = drafts.sheet_of(draft)
    if current != draft.start and not errors:
        draft.base = merging.merge(draft.start, edited, current).sheet
        draft.start, draft.typed = deepcopy(current), {}


def create(game: Game, player: int | None = None) -> Panel | Form:
    """Open the user's draft, or the sheet that they have sent, or else the first form of a new one."""
    player = player or game.user
    if draft := next((one for one in _mine(game) if (one.player, one.character) == (player, None)), None):
        return builder.panel(game, draft)
    if request := next((one for one in _sent(game) if (one.player, one.character) == (player, None)), None):
        return drafts_view.already_waiting(request)
    return first_form(game, player)


def first_form(game: Game, player: int) -> Form:
    return builder.form(game, _new(game, player), "who", Step("A new character", "begin", detail=str(player)))


def begin(game: Game, player: int, typed: Mapping[str, str]) -> Panel:
    """A first form always begins a draft of its own, so that it can write over no other."""
    return save(game, _new(game, player), typed)


def edit(game: Game, character: str | None = None) -> Panel:
    subject = waiting.owned(game, character)
    if subject.role != "player" or subject.player is None:
        raise Refused(f"The builder is for player characters. The GM changes {subject.name} with /character set.")
    if draft := next((one for one in _mine(game) if one.character == subject.id), None):
        return _keep(game, draft)
    if request := next((one for one in _sent(game) if one.character == subject.id), None):
        return amend(game, request)
    draft = Draft(id=0, author=game.user, player=subject.player, character=subject.id)
    draft.start, draft.base = deepcopy(subject.sheet), deepcopy(subject.sheet)
    return _keep(game, draft)


def amend(game: Game, request: Request) -> Panel:
    """Go on from a sheet that waits. It keeps waiting until this draft is sent in its place."""
    if request.author != game.user:
        raise Refused("Only whoever sent a sheet can change it while it waits.")
    draft = next((one for one in _mine(game) if one.amends == request.id), None) or request.as_draft()
    draft.amends = request.id
    return _keep(game, draft)


def own_draft(game: Game, key: int, *, or_as_gm: bool = False) -> Draft:
    draft = game.docs.find(Draft, key)
    if not draft or not (draft.author == game.user or (or_as_gm and game.is_gm)):
        raise Refused("That draft is finished, or is not yours. Start with /character create or /character edit.")
    return draft


def save(game: Game, draft: Draft, typed: Mapping[str, str]) -> Panel:
    known = drafts.fields(draft)
    draft.typed |= {key: "\n".join(map(tidy, text.splitlines())) for key, text in typed.items() if key in known}
    return _keep(game, draft)


def submit(game: Game, draft: Draft, *, exception: bool = False) -> Panel:
    _catch_up(game, draft)
    request, errors = builder.as_request(draft)
    if errors:
        raise Refused(
            "The draft is saved, but these need fixing first:", Step("Open my draft", "draft", draft.id), details=errors
        )
    request.priced, request.companions = not game.is_gm, draft.companions
    game.docs.drop(draft)
    amended = game.docs.find(Request, draft.amends) if draft.amends else None
    return approval.submit(game, request, exception=exception, instead_of=amended)


def discard(game: Game, draft: Draft) -> Panel:
    game.docs.drop(draft)
    if draft.author == game.user:
        game.nature = "draft"
        game.whisper("A draft sheet is discarded", to=[game.user])
        return notice("The draft is discarded")
    news = f"The GM has discarded the draft {quote(drafts_view.title(draft))}, and can /undo that."
    game.whisper(news, to=[draft.author])
    game.calls.append(Call([draft.author], news, private=True))
    return drafts_view.listing(game)
