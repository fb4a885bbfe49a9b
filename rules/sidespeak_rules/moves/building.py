"""Making or changing a character step by step. The draft is saved at every step."""

from collections.abc import Mapping
from copy import deepcopy

from sidespeak_rules import limits
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import people, waiting
from sidespeak_rules.moves import approval
from sidespeak_rules.panel import Form, Panel, Step, Tone, line, notice
from sidespeak_rules.request import Draft
from sidespeak_rules.sheets import drafts
from sidespeak_rules.text import room_for, tidy
from sidespeak_rules.views import builder


def _existing(game: Game, player: int, character: int | None) -> Draft | None:
    mine = (one for one in reversed(game.docs.every(Draft)) if one.author == game.user)
    return next((one for one in mine if (one.player, one.character) == (player, character)), None)


def _new(game: Game, player: int) -> Draft:
    if player != game.user:
        game.require_gm("build a character for someone else", "Leave the option player out.")
    return Draft(id=0, author=game.user, player=player)


def _keep(game: Game, draft: Draft) -> Panel:
    if not draft.id:
        room_for(len(game.docs.ids(Draft)), "drafts in a campaign", limits.DRAFTS)
        draft.id = game.new_id()
        game.docs.add(draft)
    game.nature = "draft"
    game.whisper("A draft sheet is saved", to=[game.user])
    return builder.panel(game, draft)


def create(game: Game, player: int | None = None) -> Panel | Form:
    """Open the user's draft, or the first form of a new one."""
    player = player or game.user
    if draft := _existing(game, player, None):
        return builder.panel(game, draft)
    return builder.form(game, _new(game, player), "who", Step("A new character", "begin", detail=str(player)))


def begin(game: Game, player: int, typed: Mapping[str, str]) -> Panel:
    return save(game, _existing(game, player, None) or _new(game, player), typed)


def edit(game: Game, character: str | None = None) -> Panel:
    subject = people.require_control(game, waiting.whose(game, character))
    if subject.role != "player":
        raise Refused(f"The builder is for player characters. The GM changes {subject.name} with /character set.")
    player = subject.player or game.user
    if draft := _existing(game, player, subject.id):
        if not draft.typed and not draft.sent_back:
            draft.start, draft.base = deepcopy(subject.sheet), deepcopy(subject.sheet)
        return _keep(game, draft)
    sheet = subject.sheet
    return _keep(
        game,
        Draft(id=0, author=game.user, player=player, character=subject.id, start=deepcopy(sheet), base=deepcopy(sheet)),
    )


def own_draft(game: Game, key: int) -> Draft:
    draft = game.docs.find(Draft, key)
    if not draft or draft.author != game.user:
        raise Refused("That draft is finished, or is not yours. Start with /character create or /character edit.")
    return draft


def save(game: Game, draft: Draft, typed: Mapping[str, str]) -> Panel:
    known = drafts.fields(draft)
    draft.typed |= {key: "\n".join(map(tidy, text.splitlines())) for key, text in typed.items() if key in known}
    return _keep(game, draft)


def submit(game: Game, draft: Draft, *, exception: bool = False) -> Panel:
    request, errors = builder.as_request(draft)
    if errors:
        raise Refused(
            "The draft is saved, but these need fixing first:", Step("Open my draft", "draft", draft.id), details=errors
        )
    request.priced = not game.is_gm
    game.docs.drop(draft)
    return approval.submit(game, request, exception=exception)


def confirm_discard(draft: Draft) -> Panel:
    steps = [Step("Keep it", "draft", draft.id, weight="main"), Step("Discard it", "discard", draft.id, weight="grave")]
    return notice("Discard this draft?", line("Everything typed into it goes."), tone=Tone.OFFER, choices=steps)


def discard(game: Game, draft: Draft) -> Panel:
    game.docs.drop(draft)
    game.nature = "draft"
    game.whisper("A draft sheet is discarded", to=[game.user])
    return notice("The draft is discarded")
